"""Keeps users' text as text in terminals, XML, paths and printed commands."""

import re
import shlex
import sys
import unicodedata
import zlib
from collections.abc import Iterable
from pathlib import Path

# What XML 1.0 forbids, and what a terminal would obey.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_UNSAFE_IN_NAME = re.compile(r"[^\w.\[\]+=,@-]|^\.|\.$|(?<=\])\]")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_PLAIN_WORD = re.compile(r"[\w./-][\w.:/@,+=-]*")
# PowerShell takes curly quotes for straight ones.
_SPECIAL_IN_DOUBLE_QUOTES = re.compile(r'[$`"!%\n\u201c-\u201e]|\\\\|\\\Z')
# Leaves room for the folders around it in Windows' 260 characters.
_NAME_BYTES = 100


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def from_argument(text: str) -> str:
    """An argument or a file's name as UTF-8, where the locale could not decode it, so that it equals a case's text."""
    try:
        return text.encode(errors="surrogateescape").decode()
    except UnicodeError:
        return text


def shorten(text: str, limit: int) -> str:
    """`text` with its middle left out, where it is longer than `limit`."""
    if len(text) <= limit:
        return text
    return f"{text[: limit // 2]} [... {len(text) - limit} characters left out ...] {text[-(limit // 2) :]}"


def general(message: str) -> str:
    """Without the names, sizes and addresses that differ between cases of one cause."""
    message = re.sub(r"'[^']*'|\"[^\"]*\"|`[^`]*`", "_", message)
    message = re.sub(r"\b0x[0-9a-f]+\b|(?<![A-Za-z\d])\d+(\.\d+)?", "N", message)
    return re.sub(r"N(, ?N)+", "N", message)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some_of(names: Iterable[str], most: int = 5) -> str:
    """The first few, and how many more there are."""
    listed = list(names)
    return ", ".join(listed[:most]) + (f" {and_more(len(listed) - most)}" if len(listed) > most else "")


def and_more(number: int) -> str:
    return f"and {number:,} more"


def run_command(
    paths: Iterable[str],
    targets: Iterable[str] = (),
    backend_path: Path | str | None = None,
    run_disabled: bool = False,
    keywords: str = "",
    known: Path | str | None = None,
) -> list[str]:
    """The words of a command that runs these cases."""
    # A leading dash would read as a flag.
    words = ["qnn-cases", "run", *(f"./{path}" if path.startswith("-") else path for path in paths)]
    if keywords:
        words += ["-k", keywords]
    if backend := ",".join(targets):
        words += ["--backend", backend]
    if backend_path:
        words += ["--backend-path", str(backend_path)]
    if known:
        words += ["--known", str(known)]
    if run_disabled:
        words.append("--run-disabled")
    return words


def command_line(words: Iterable[str]) -> str:
    """A command to paste into a POSIX shell, PowerShell or cmd."""
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    if _PLAIN_WORD.fullmatch(word):
        return word
    if not _SPECIAL_IN_DOUBLE_QUOTES.search(word):
        return f'"{word}"'
    # No quoting of these suits every shell, so this is for the one here, which on Windows is PowerShell.
    if sys.platform == "win32":
        return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", word) + "'"
    return shlex.quote(word)


class FileNames:
    """Hands out names for one folder that are valid and distinct on every disk, case-insensitive ones included."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {self._folded(name) for name in taken}

    def claim(self, text: str, suffix: str = "") -> str:
        stem = _UNSAFE_IN_NAME.sub("_", text) or "_"
        # In a locale such as C, a file's name cannot hold every letter.
        encoding = sys.getfilesystemencoding()
        stem = stem.encode(encoding, errors="replace").decode(encoding).replace("?", "_")
        if _WINDOWS_DEVICE.match(stem):
            stem = f"_{stem}"
        if len(encoded := stem.encode()) > _NAME_BYTES:
            stem = f"{encoded[: _NAME_BYTES - 9].decode(errors='ignore')}-{zlib.crc32(encoded):08x}"
        name, copy = stem + suffix, 1
        while self._folded(name) in self._taken:
            copy += 1
            name = f"{stem}~{copy}{suffix}"
        self._taken.add(self._folded(name))
        return name

    @staticmethod
    def _folded(name: str) -> str:
        return unicodedata.normalize("NFC", name).casefold()
