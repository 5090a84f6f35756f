"""Turns what `--provider` names into files. Releases and wheels are unpacked once, into the user's cache."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from qnn_cases.backend.providers import PACKAGE, file_hash, installed_provider, installed_versions, provider_at
from qnn_cases.errors import InputError
from qnn_cases.targets import Provider, platform_names

CACHE_VARIABLE = "QNN_CASES_CACHE"

_RELEASE = re.compile(r"v?(\d{1,4}\.\d{1,4})(\.\d{1,4})?((?:a|b|rc|\.post|\.dev)\d{1,16})?")
_BUILD = re.compile(r"[\d.]+\+[0-9a-f]+")


@cache
def find_provider(choice: str) -> Provider:
    """A number is a release even where a folder has that name, as an output folder may."""
    if release := _release(choice):
        if _is_installed(release):
            return installed_provider()
        return provider_at(_cached(release, partial(_fetch, release)))
    path = Path(choice).expanduser()
    if not os.path.exists(path):  # noqa: PTH110 - it takes a name that is too long
        remedy = "Name that build by its path." if _BUILD.fullmatch(choice) else "Nor is it a release, such as 2.9.0."
        raise InputError(f"--provider {choice}: no such file or folder. {remedy}")
    if path.suffix.lower() == ".whl" and path.is_file():
        _check_wheel_name(path)
        return provider_at(_cached(f"wheel-{file_hash(path)[:16]}", partial(_unpack, path)))
    return provider_at(path)


def needs_fetching(choice: str) -> bool:
    release = _release(choice)
    return bool(release) and not (_cache_folder() / release).is_dir() and not _is_installed(release)


def _release(choice: str) -> str:
    match = _RELEASE.fullmatch(choice)
    return f"{match[1]}{match[2] or '.0'}{match[3] or ''}" if match else ""


def _is_installed(release: str) -> bool:
    return installed_versions()[0] == release and installed_provider().release == release


def _cache_folder() -> Path:
    from platformdirs import user_cache_path

    root = os.environ.get(CACHE_VARIABLE) or user_cache_path("qnn-cases", appauthor=False)
    return Path(root).absolute() / "providers" / platform_names()[0]


def _cached(name: str, fill: Callable[[Path], None]) -> Path:
    """The folder appears whole or not at all, so one that exists needs no lock."""
    folder = _cache_folder() / name
    if folder.is_dir():
        return folder
    from filelock import FileLock

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{name}.lock")):
            prefix = f"{name}.partial-"
            for abandoned in folder.parent.glob(f"{prefix}*"):
                shutil.rmtree(abandoned, ignore_errors=True)
            if not folder.is_dir():
                with tempfile.TemporaryDirectory(prefix=prefix, dir=folder.parent, ignore_cleanup_errors=True) as part:
                    fill(Path(part, "files"))
                    Path(part, "files").rename(folder)
    except OSError as error:
        remedy = f"{CACHE_VARIABLE} names another folder."
        raise InputError(f"cannot write the cache of providers, {folder.parent}: {error.strerror}. {remedy}") from None
    return folder


def _fetch(release: str, folder: Path) -> None:
    if importlib.util.find_spec("pip") is None:
        raise InputError(
            f"--provider {release}: this Python has no pip to fetch it with. Install pip, or give the wheel's path."
        )
    command = [sys.executable, "-P", "-m", "pip", "install", f"onnxruntime-qnn=={release}", "--target", str(folder)]
    command += ["--no-deps", "--only-binary=:all:", "--no-compile", "--no-input", "--no-user"]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    if done.returncode == 0:
        return
    offered = re.search(r"\(from versions: (\d[^)]*)\)", done.stderr)
    if offered:
        raise InputError(f"--provider {release}: pip finds no such release for this machine. It has {offered[1]}.")
    lines = [line for line in done.stderr.splitlines() if line.startswith(("ERROR", "WARNING: Retrying"))]
    raise InputError(f"--provider {release}: pip cannot fetch it. {' '.join(lines[-3:]) or done.stderr[-500:].strip()}")


def _check_wheel_name(wheel: Path) -> None:
    """The version of Python that it is for does not matter, since only its libraries are used."""
    from packaging.tags import platform_tags
    from packaging.utils import InvalidWheelFilename, parse_wheel_filename

    try:
        platforms = {tag.platform for tag in parse_wheel_filename(wheel.name)[3]}
    except InvalidWheelFilename:
        # A browser or a CI job has renamed it. Its contents still tell.
        return
    if platforms.isdisjoint({"any", *platform_tags()}):
        here = f"This machine takes {next(iter(platform_tags()))}."
        raise InputError(f"--provider {wheel}: this wheel is for {', '.join(sorted(platforms))}. {here}")


def _unpack(wheel: Path, folder: Path) -> None:
    import zipfile
    import zlib

    try:
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(folder)
    except (zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"--provider {wheel}: this wheel is damaged: {error}.") from None
    try:
        provider_at(folder / PACKAGE)
    except InputError:
        raise InputError(f"--provider {wheel}: this is no wheel of onnxruntime-qnn for this machine.") from None
