"""Collects case files and ONNX test folders as pytest tests.

pytest loads this in every project, so the loader and the runner are imported only once a case is found.
"""

from collections import Counter
from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from qnn_cases import onnx_layout
from qnn_cases.limits import LONGEST_TIMEOUT
from qnn_cases.loader.search import has_yaml_suffix
from qnn_cases.pytest_plugin.recognition import Finder

if TYPE_CHECKING:
    from _pytest.terminal import TerminalReporter

_FINDER = pytest.StashKey[Finder]()


def pytest_addoption(parser: pytest.Parser) -> None:
    option = parser.getgroup("qnn-cases").addoption
    option("--qnn-backend", metavar="TARGETS", help="Comma-separated: htp (default), htp:v73, gpu, cpu, ort.")
    option("--qnn-provider", metavar="PROVIDERS", help="Comma-separated: releases, wheels, folders or libraries.")
    option("--qnn-backend-path", metavar="PATH", help="A backend library to use instead of the wheel's, or a folder.")
    option("--qnn-known", metavar="DIR", help="Your own record of known results, on top of the one beside the cases.")
    option("--qnn-run-disabled", action="store_true", help="Run disabled cases too.")
    option("--qnn-timeout", type=float, metavar="SECONDS", help="For each case that sets none.")
    option("--qnn-isolate", action="store_true", help="Start a fresh process for each case.")
    option("--qnn-out", metavar="DIR", help="The folder for artifacts (default: qnn-results).")
    option("--qnn-dump", choices=("failed", "all", "none"), help="Which cases get artifacts (default: failed).")
    parser.addini("qnn_files", "Patterns of the qnn-cases files. Default: tell them by their content.", type="args")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "qnn: a case from a qnn-cases file")
    if (timeout := config.getoption("qnn_timeout")) is not None and not 0 < timeout <= LONGEST_TIMEOUT:
        raise pytest.UsageError(f"--qnn-timeout {timeout:g}: give seconds above 0, up to {LONGEST_TIMEOUT:,.0f}.")
    if (backend := config.getoption("qnn_backend")) is not None:
        from qnn_cases.errors import InputError
        from qnn_cases.targets import parse_targets

        try:
            parse_targets(backend)
        except InputError as error:
            raise pytest.UsageError(f"--qnn-backend: {error}") from None


def pytest_sessionstart(session: pytest.Session) -> None:
    session.config.stash[_FINDER] = Finder(session)


@pytest.hookimpl(wrapper=True)
def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> Generator[None, bool | None, bool | None]:
    by_pytest = yield
    return config.stash[_FINDER].is_ignored(collection_path, by_pytest)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    finder = parent.config.stash[_FINDER]
    source = None
    if has_yaml_suffix(file_path.name):
        source = finder.source_at(file_path)
    elif onnx_layout.is_model(file_path.name):
        source = finder.test_folder_of(file_path)
    if source is None:
        return None
    from qnn_cases.pytest_plugin.nodes import CaseFile

    return CaseFile.from_parent(parent, path=file_path, source=source)


def pytest_collect_directory(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """A test folder is collected at its model. One that lacks a model is reported at its data."""
    if not onnx_layout.is_data_set(path.name):
        return None
    source = parent.config.stash[_FINDER].source_at(path.parent)
    if source is None or len(source.models or ()) == 1:
        return None
    from qnn_cases.pytest_plugin.nodes import DataWithoutModel

    return DataWithoutModel.from_parent(parent, path=path, source=source)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if amend := getattr(item, "amend_qnn_report", None):
        amend(report)
    return report


def pytest_terminal_summary(terminalreporter: "TerminalReporter") -> None:
    """Says what the cases ran on, since `htp` is the simulator on a machine without an NPU."""
    reports = [report for group in terminalreporter.stats.values() for report in group]
    targets = Counter(target for report in reports if (target := getattr(report, "qnn_target", "")))
    for target, count in sorted(targets.items()):
        terminalreporter.write_line(f"qnn-cases: {count:,} on {target}")
    for improved in sorted(text for report in reports if (text := getattr(report, "qnn_improved", ""))):
        terminalreporter.write_line(f"qnn-cases: improved: {improved}")
