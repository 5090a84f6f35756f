"""A case file and its variants, as pytest's nodes."""

import platform
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

import pytest

from qnn_cases.case.variant import Variant
from qnn_cases.errors import InputError, InvalidFilesError
from qnn_cases.loader.discovery import model_problem
from qnn_cases.loader.search import Source
from qnn_cases.loader.selection import searched_words
from qnn_cases.outcome import Change, Outcome
from qnn_cases.pytest_plugin.runner import Runner
from qnn_cases.report.wording import failure_text, one_line, title
from qnn_cases.results import Result
from qnn_cases.targets import Target
from qnn_cases.text import printable


class CaseFile(pytest.File):
    """A case file, or the model of an ONNX test folder."""

    def __init__(self, *, source: Source, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._source = source

    def collect(self) -> Iterator[pytest.Item]:
        file = PurePosixPath(self.nodeid or self.path.name)
        if self._source.is_test_folder:
            suite = ".".join(file.parts[:-2]) or self._source.path.parent.name
        else:
            suite = ".".join(file.with_suffix("").parts)
        try:
            runner = Runner.of(self.config)
            variants = runner.load(self._source, printable(suite))
        except (InputError, InvalidFilesError) as error:
            raise self.CollectError(printable(str(error))) from None
        for variant in variants:
            for target in runner.targets:
                # In brackets, pytest takes it for a parameter, so `file::case` selects its variants on every target.
                name = variant.name + (f"[{target.name}]" if len(runner.targets) > 1 else "")
                yield CaseItem.from_parent(self, name=one_line(name), variant=variant, target=target)


class DataWithoutModel(pytest.Directory):
    def __init__(self, *, source: Source, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._source = source

    def collect(self) -> Iterator[pytest.Item]:
        raise self.CollectError(f"{model_problem(self._source)} If it is no test, leave it out with `qnn_files`.")


class CaseItem(pytest.Item):
    def __init__(self, *, variant: Variant, target: Target, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._variant, self._target = variant, target
        self._result: Result | None = None
        # As markers, tags such as `skip` or `xfail` would change the verdict.
        self.extra_keyword_matches.update(searched_words(variant))
        self.add_marker("qnn")

    def setup(self) -> None:
        """An error even for a case that would be skipped, so that a run without its backend is never green."""
        target = Runner.of(self.config).probed(self._target)
        if target.unavailable:
            pytest.fail(printable(f"{target.name} is unavailable on {platform.node()}: {target.unavailable}"), False)

    def runtest(self) -> None:
        result = self._result = Runner.of(self.config).run(self._variant, self._target)
        if result.failed:
            self.add_report_section("call", "backend log", printable(result.log))
            pytest.fail(failure_text(result), pytrace=False)
        self.add_report_section("call", "notes", printable("\n".join(result.notes)))
        if result.outcome is Outcome.XFAIL:
            if self.config.getoption("runxfail", False):
                pytest.fail(failure_text(result), pytrace=False)
            pytest.xfail(one_line(result.message))
        if result.outcome is not Outcome.PASSED:
            pytest.skip(one_line(result.message))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, max(self._variant.line - 1, 0), f"{self.path.name}::{self.name}"

    def amend_qnn_report(self, report: pytest.TestReport) -> None:
        """Only what is in a report comes back from another machine."""
        if (result := self._result) is None or report.when != "call":
            return
        self._result = None
        target = _describe(Runner.of(self.config).probed(self._target))
        report.__dict__["qnn_target"] = f"{target}, judged against {result.baseline}" if result.baseline else target
        if result.change is Change.IMPROVED and not result.failed:
            report.__dict__["qnn_improved"] = f"{title(result)}, which was {result.recorded}"
        if isinstance(report.longrepr, tuple):
            # A skip is at the case, not in this file.
            report.longrepr = str(self.path), result.line, report.longrepr[2]
        elif result.failed and (summary := getattr(report.longrepr, "reprcrash", None)):
            summary.path, summary.lineno = str(self.path), result.line
            summary.message = one_line(f"{result.outcome}: {result.message}")


def _describe(target: Target) -> str:
    facts = ["simulator"] if target.simulator else ["device"] if target.is_device else []
    if target.sdk:
        facts.append(f"QNN {target.sdk}")
    if target.provider_choice:
        facts.append(f"onnxruntime-qnn {target.provider}")
    return f"{target.name} ({', '.join(facts) or 'no QNN'}) at {platform.node()}"
