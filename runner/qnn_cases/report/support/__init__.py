"""The support table and the list of known defects, as Markdown that depends only on the results."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from qnn_cases.errors import InputError
from qnn_cases.outcome import Outcome
from qnn_cases.report.markdown import code_block, escape, table
from qnn_cases.report.support.defects import defect_lines
from qnn_cases.report.support.tables import support_lines
from qnn_cases.results import Result, Run


def pages(run: Run, sources: Sequence[Path], out: Path) -> dict[str, str]:
    """By file name. `sources` and `out` are the arguments of the command, which each page states."""
    results = _qnn_results(run)
    origin = list(_origin(run, results, ["qnn-cases", "support", *map(_portable, sources), "--out", _portable(out)]))
    bodies = {"support.md": support_lines(results), "defects.md": defect_lines(results)}
    return {name: "\n".join([*lines, *origin]) for name, lines in bodies.items()}


def _qnn_results(run: Run) -> list[Result]:
    if run.interrupted:
        raise InputError("a run was interrupted, so the pages would have gaps. Run it again.")
    for result in run.results:
        if result.outcome == Outcome.INVALID:
            raise InputError(f"a run has an invalid case: {result.file}: {result.message}")
    down = [target.name for target in run.unavailable_targets]
    for name in [*down, *(result.target for result in run.results if result.outcome == Outcome.UNAVAILABLE)]:
        raise InputError(f"{name} was unavailable, so the results say nothing about it. Run without it.")
    if not (results := [result for result in run.results if result.target != "ort"]):
        raise InputError("no case ran on a QNN backend. Give the results of a run on htp, gpu or cpu.")
    return sorted(results, key=lambda result: (result.suite, result.line, result.name, result.target))


def _origin(run: Run, results: list[Result], command: list[str]) -> Iterator[str]:
    yield from ("## How this page was made", "")
    records = {target.name: target for target in run.targets}
    rows = []
    for name in sorted({result.target for result in results}):
        record, own = records.get(name), [result for result in results if result.target == name]
        hardware = "simulator" if record and record.simulator else "host CPU" if name == "cpu" else "device"
        counts = (
            len(own),
            sum(r.outcome in (Outcome.DISABLED, Outcome.SKIPPED) for r in own),
            sum(r.failed for r in own),
        )
        rows.append(
            [
                escape(name),
                hardware if record else "",
                escape(record.sdk if record else ""),
                *map("{:,}".format, counts),
            ]
        )
    yield table(["Target", "Ran on", "QNN SDK", "Variants", "Not run", "Unexpected failures"], rows)
    yield ""
    versions = ", ".join(f"{name} {version}" for name, version in sorted(run.versions.items()))
    yield from (f"Versions: {escape(versions)}.", "")
    if any(target.simulator for target in run.targets):
        yield from ("A device may differ from the simulator.", "")
    yield from ("This command generates the page from the results of `qnn-cases run`, and overwrites any edit:", "")
    yield from (code_block(command), "")


def _portable(path: Path) -> str:
    """Outside the working directory, a path would describe this machine, so only its last part is kept."""
    path, here = path.resolve(), Path.cwd().resolve()
    return path.relative_to(here).as_posix() if path.is_relative_to(here) else path.name
