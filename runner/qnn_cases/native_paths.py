"""Spells paths so that the provider can open them.

On Windows it hands UTF-8 text to calls that read it in the ANSI code page, and that stop at 260 characters.
"""

import os
import sys
import tempfile
from functools import cache
from pathlib import Path

_LONGEST = 250
# Below the scratch folder come some folders of ours, and then the provider's file names of nearly 100 characters.
_LONGEST_SCRATCH = 100


def is_native(path: str, longest: int = _LONGEST) -> bool:
    return sys.platform != "win32" or (path.isascii() and len(path) <= longest)


def native_path(path: str, longest: int = _LONGEST) -> str:
    """With short names in place of others, if need be. A disk may have none, so check the result with `is_native`."""
    if is_native(path, longest):
        return path
    whole = Path(path).absolute()
    # The provider goes by a file's own name to tell one library from another, and to name the files beside it.
    candidates = whole.parents if whole.name.isascii() and not whole.is_dir() else (whole, *whole.parents)
    existing = next((candidate for candidate in candidates if candidate.exists()), None)
    return str(Path(_short_name(existing), whole.relative_to(existing))) if existing else path


@cache
def scratch_root() -> str:
    """Where to make the folders that the provider reads and writes."""
    folder = native_path(tempfile.gettempdir(), _LONGEST_SCRATCH)
    # Every user may make a private folder there.
    return folder if is_native(folder, _LONGEST_SCRATCH) else str(Path(os.environ["SYSTEMROOT"], "Temp"))


def _short_name(existing: Path) -> str:
    if sys.platform != "win32":
        return str(existing)
    import ctypes

    # The prefix lifts the limit on length. A network path has a form of its own, and does without.
    prefix = "" if existing.drive.startswith("\\") else "\\\\?\\"
    short = ctypes.create_unicode_buffer(32_768)
    ctypes.windll.kernel32.GetShortPathNameW(prefix + os.path.normpath(existing), short, len(short))
    return short.value.removeprefix(prefix) or str(existing)
