"""defects.md: the expected failures, grouped by their reason."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from pathlib import PureWindowsPath

from qnn_cases.outcome import Outcome
from qnn_cases.report.markdown import code_block, escape, target_list
from qnn_cases.resources import SUITE_FOLDER
from qnn_cases.results import Result
from qnn_cases.text import counted, run_command

_MOST_OPS_IN_A_HEADING = 4


@dataclass
class _Defect:
    reason: str = ""
    kinds: set[Outcome] = field(default_factory=set)
    results: list[Result] = field(default_factory=list)

    @property
    def ops(self) -> list[str]:
        return sorted({op for result in self.results for op in result.ops})

    @property
    def heading(self) -> str:
        shared = [op for op in self.ops if all(op in result.ops for result in self.results)] or self.ops
        return ", ".join(shared) if 0 < len(shared) <= _MOST_OPS_IN_A_HEADING else "Several ops"


def defect_lines(results: list[Result]) -> Iterator[str]:
    defects = sorted(_defects(results), key=lambda defect: (defect.heading, defect.reason))
    yield from ("# Known backend defects", "")
    yield f"The cases record {counted(len(defects), 'defect')}, each as an `xfail` with its own reason."
    yield from ("The [support table](support.md) shows what works.", "")
    if unexpected := sum(result.failed for result in results):
        yield from (f"**The results also hold {counted(unexpected, 'unexpected failure')}, not listed here.**", "")
    for heading, members in groupby(defects, key=lambda defect: defect.heading):
        yield from (f"## {escape(heading)}", "")
        for defect in members:
            yield from _entry(defect)


def _defects(results: list[Result]) -> list[_Defect]:
    by_reason: dict[str, _Defect] = defaultdict(_Defect)
    for result in results:
        if not result.xfail_reason or result.outcome not in (Outcome.XFAIL, Outcome.PASSED):
            continue
        defect = by_reason[escape(result.xfail_reason)]
        defect.reason = result.xfail_reason
        # A lenient xfail that did not fail this time has only the kinds that it lists.
        defect.kinds.update([result.observed] if result.observed else result.xfail_kinds)
        defect.results.append(result)
    return list(by_reason.values())


def _entry(defect: _Defect) -> Iterator[str]:
    results = defect.results
    variants = counted(len({(result.suite, result.name) for result in results}), "variant")
    kinds, types = " or ".join(sorted(defect.kinds)), ", ".join(sorted({result.type for result in results}))
    varies = " The result varies from run to run." if any(result.varies for result in results) else ""
    yield from (escape(defect.reason), "")
    yield (
        f"*Kind: {escape(kinds)}. Ops: {escape(', '.join(defect.ops))}. Types: {escape(types)}. "
        f"On {target_list(result.target for result in results)}, in {variants}.{varies}*"
    )
    yield ""
    example = min(results, key=lambda result: result.varies)
    paths, keywords = _selection(example)
    words = run_command(paths, [example.target], run_disabled=example.was_disabled, keywords=keywords)
    yield from (code_block(words), "")


def _selection(result: Result) -> tuple[list[str], str]:
    """The paths or the `-k` that pick this variant, with no path of the machine that ran it."""
    # A Windows path splits at both kinds of slash.
    file = PureWindowsPath(result.file)
    if not file.anchor and ".." not in file.parts:
        return [f"{file.as_posix()}::{result.name}"], ""
    within_suite = file.as_posix().rpartition(f"/{SUITE_FOLDER.name}/")[2]
    built_in = within_suite != file.as_posix() and within_suite in _suite_files()
    if built_in and not re.search(r"[\s()]", result.name):
        return [], f"{within_suite.rpartition('.')[0].replace('/', '.')}::{result.name}"
    return [f"./{file.name}::{result.name}"], ""


@cache
def _suite_files() -> set[str]:
    return {file.relative_to(SUITE_FOLDER).as_posix() for file in SUITE_FOLDER.rglob("*.yaml")}
