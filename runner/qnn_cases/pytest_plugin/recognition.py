"""Which of the files and folders that `qnn-cases run` would find are collected.

`run` takes every YAML file for a case file. pytest also meets a project's other YAML, so it must tell them apart.
"""

import json
import os
import re
import textwrap
from fnmatch import fnmatch
from pathlib import Path
from types import ModuleType

import pytest

from qnn_cases import limits
from qnn_cases.loader.search import Source, leads_back_up, search

_SCHEMA_LINE = re.compile(r"\$schema\b.{0,500}[/\\= ]case\.schema\.json")
# `case:` too, which is a slip to report rather than a reason to pass over the file.
_CASES_KEY = re.compile(
    r"""^(?:\{\s*)?["']?cases?["']? *:|\A\s*\{(?s:.*)["']cases["'] *:""", re.MULTILINE | re.IGNORECASE
)
_ONNX_MODEL = re.compile(r"""\bmodel["']? *:.{0,500}\.onnx\b""")
_MODEL_BY_NAME = re.compile(r"""\bmodel["']? *:\s*["']?[$*]""")
_SIGNS = (
    re.compile(r"""\bop["']? *:\s*["']?(?:[A-Z$*&]|com\.microsoft\.)"""),
    re.compile(r"""\binputs["']? *:(?! *\[)"""),
    re.compile(r"""\b(?:shape|quant|linspace)["']? *:"""),
)
# One may be misspelt.
_SIGNS_NEEDED = 2
# No case can run without one of these: an `op` has operands by name or, if it has none, attributes.
_NEEDED_BY_ANY_CASE = re.compile(r"""\b(?:model|nodes|attrs)\b|\binputs\b(?!["']? *: *\[)""")
# The default of `norecursedirs`, which is meant for Python files.
_PYTEST_SKIPS = ("*.egg", ".*", "_darcs", "build", "CVS", "dist", "node_modules", "venv", "{arch}")


class Finder:
    """Searches each of pytest's arguments once, and only when something in it could be a case."""

    def __init__(self, session: pytest.Session) -> None:
        self._session = session
        self._config = session.config
        self._found: dict[Path, dict[Path, Source]] = {}
        self._first_names: dict[str, Path] = {}
        self._entered_for_cases: set[Path] = set()

    def source_at(self, path: Path) -> Source | None:
        return self._sources_around(path).get(path)

    def test_folder_of(self, model: Path) -> Source | None:
        source = self.source_at(model.parent)
        if self._session.isinitpath(model):
            # A test's id names the model, and pytest was not asked for its folder.
            source = next(search(model.parent), None)
        if source and source.path == model.parent and source.models == (model.name,):
            return source
        return None

    def is_ignored(self, path: Path, by_pytest: bool | None) -> bool | None:
        """Corrects pytest where its own way through the folders would differ from that of `run`."""
        if by_pytest and self._is_skipped_by_default(path) and self._leads_to_cases(path):
            self._entered_for_cases.add(path)
            return False
        if not self._entered_for_cases.isdisjoint(path.parents):
            return by_pytest or not self._leads_to_cases(path)
        if leads_back_up(path) and self._sources_around(path):
            return True
        return by_pytest

    def _leads_to_cases(self, path: Path) -> bool:
        sources = self._sources_around(path)
        if path.parent in sources and path.suffix != ".py":
            return True
        return any(source.is_relative_to(path) for source in sources)

    def _is_skipped_by_default(self, path: Path) -> bool:
        if path.name.startswith(".") or not any(fnmatch(path.name, pattern) for pattern in _PYTEST_SKIPS):
            return False
        return not self._is_ignored_on_purpose(path)

    def _is_ignored_on_purpose(self, path: Path) -> bool:
        skips = tuple(self._config.getini("norecursedirs"))
        if skips != _PYTEST_SKIPS and any(path.match(pattern) for pattern in skips):
            return True
        options = [*(self._config.getoption("ignore") or ()), *(self._config.getoption("ignore_glob") or ())]
        patterns = [self._config.invocation_params.dir / option for option in options]
        for plugin in self._config.pluginmanager.get_plugins():
            if isinstance(plugin, ModuleType) and plugin.__file__:
                entries = [*getattr(plugin, "collect_ignore", ()), *getattr(plugin, "collect_ignore_glob", ())]
                patterns += [Path(plugin.__file__).parent / entry for entry in entries]
        return any(path == pattern or fnmatch(str(path), os.path.normpath(pattern)) for pattern in patterns)

    def _sources_around(self, path: Path) -> dict[Path, Source]:
        """Those of the argument that leads to `path`."""
        root = next(filter(self._session.isinitpath, (path, *path.parents)), None)
        if root is None:
            return {}
        if root not in self._found:
            sources = search(root, is_left_out=self._is_ignored_on_purpose)
            self._found[root] = {source.path: source for source in sources if self._is_collected(source, root)}
        return self._found[root]

    def _is_collected(self, source: Source, root: Path) -> bool:
        if patterns := self._config.getini("qnn_files"):
            relative = Path(os.path.relpath(source.path, self._config.rootpath)).as_posix()
            recognized = any(fnmatch(relative, pattern) for pattern in patterns)
        else:
            recognized = source.is_test_folder or _is_case_file(source.path)
        if not recognized:
            return False
        first_name = self._first_names.setdefault(os.path.realpath(source.path), source.path)
        return source.path in (first_name, root)


def _is_case_file(path: Path) -> bool:
    """The text comes first, so that a broken case file is still reported. In doubt, the loader decides."""
    text = _text(path)
    if _SCHEMA_LINE.search(text):
        return True
    if _CASES_KEY.search(textwrap.dedent(text)) and _has_signs(text):
        return True
    if "cases" not in text or not _NEEDED_BY_ANY_CASE.search(text):
        return False
    from qnn_cases.loader.files import load_file

    return bool(load_file(path).variants)


def _text(path: Path) -> str:
    try:
        if not path.is_file():
            return ""
        with path.open("rb") as file:
            raw = file.read(limits.FILE_BYTES)
    except OSError:
        # It may well be someone else's, and must not stop their tests.
        return ""
    return raw.decode(json.detect_encoding(raw), errors="replace")


def _has_signs(text: str) -> bool:
    if _ONNX_MODEL.search(text) or (_MODEL_BY_NAME.search(text) and ".onnx" in text):
        return True
    return sum(bool(sign.search(text)) for sign in _SIGNS) >= _SIGNS_NEEDED
