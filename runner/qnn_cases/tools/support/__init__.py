"""The support table and the list of known defects, as Markdown that depends only on the record or the results."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from qnn_cases.errors import InputError
from qnn_cases.known.model import release_order
from qnn_cases.known.record import Record
from qnn_cases.outcome import Outcome
from qnn_cases.report.markdown import code_block, escape, table
from qnn_cases.report.merge import read_merged
from qnn_cases.results import Result, Run
from qnn_cases.targets import Target
from qnn_cases.tools.support.defects import defect_lines
from qnn_cases.tools.support.evidence import Evidence, from_record, from_result
from qnn_cases.tools.support.tables import support_lines

_NOT_A_DEVICE = "A device may differ from the simulator."


def pages_of_record(own: Path | None, out: Path) -> dict[str, str]:
    """By file name, for the built-in suite. `own` and `out` are the arguments, which each page states."""
    record = Record(own)
    found = list(from_record(record, record.load([]).valid()))
    arguments = ["--known", _portable(own)] if own else []
    origin = [*_recorded_setups(Counter(setup for setup, _ in found)), *_command(arguments, out)]
    return _pages([evidence for _, evidence in found], 0, origin)


def pages_of_results(sources: Sequence[Path], out: Path) -> dict[str, str]:
    """By file name. `sources` and `out` are the arguments of the command, which each page states."""
    run = read_merged(sources)
    results = _qnn_results(run)
    releases = {target.name: target.provider for target in run.targets}
    # Version 0.1.0 did not record it with each target.
    installed = run.versions.get("onnxruntime-qnn", "")
    evidence = [from_result(result, releases.get(result.target) or installed) for result in results]
    origin = [*_targets_run(run, results), *_command([_portable(source) for source in sources], out)]
    return _pages(evidence, sum(result.failed for result in results), origin)


def _pages(evidence: list[Evidence], unexpected: int, origin: list[str]) -> dict[str, str]:
    evidence = sorted(evidence, key=lambda item: (item.suite, item.name, item.target, item.release))
    bodies = {"support.md": support_lines(evidence), "defects.md": defect_lines(evidence, unexpected)}
    return {name: "\n".join([*lines, "## How this page was made", "", *origin]) for name, lines in bodies.items()}


def _qnn_results(run: Run) -> list[Result]:
    if run.interrupted or run.not_reached:
        raise InputError("a run was interrupted or stopped by -x, so the pages would have gaps. Run it again.")
    for result in run.results:
        if result.outcome == Outcome.INVALID:
            raise InputError(f"a run has an invalid case: {result.file}: {result.message}")
    down = [target.name for target in run.unavailable_targets]
    for name in [*down, *(result.target for result in run.results if result.outcome == Outcome.UNAVAILABLE)]:
        raise InputError(f"{name} was unavailable, so the results say nothing about it. Run without it.")
    if not (results := [result for result in run.results if result.target != "ort"]):
        raise InputError("no case ran on a QNN backend. Give the results of a run on htp, gpu or cpu.")
    return results


def _recorded_setups(variants: Counter[Target]) -> Iterator[str]:
    rows = []
    for setup in sorted(variants, key=lambda setup: (release_order(setup.provider), setup.name)):
        facts = [setup.provider, setup.name, _hardware(setup.name, setup.simulator), setup.sdk, setup.platform]
        rows.append([*map(escape, facts), f"{variants[setup]:,}"])
    yield from ("The record of known results keeps what the suite did on these setups.", "")
    yield from (table(["Release", "Target", "Ran on", "QNN SDK", "Platform", "Variants"], rows), "")
    if any(setup.simulator for setup in variants):
        yield from (_NOT_A_DEVICE, "")


def _targets_run(run: Run, results: list[Result]) -> Iterator[str]:
    records = {target.name: target for target in run.targets}
    rows = []
    for name in sorted({result.target for result in results}):
        record, own = records.get(name), [result for result in results if result.target == name]
        facts = [name, _hardware(name, record.simulator), record.sdk] if record else [name, "", ""]
        not_run = sum(result.outcome in (Outcome.DISABLED, Outcome.SKIPPED) for result in own)
        counts = len(own), not_run, sum(result.failed for result in own)
        rows.append([*map(escape, facts), *map("{:,}".format, counts)])
    yield from (table(["Target", "Ran on", "QNN SDK", "Variants", "Not run", "Unexpected failures"], rows), "")
    versions = ", ".join(f"{name} {version}" for name, version in sorted(run.versions.items()))
    yield from (f"Versions: {escape(versions)}.", "")
    if any(target.simulator for target in run.targets):
        yield from (_NOT_A_DEVICE, "")


def _hardware(target: str, is_simulator: bool) -> str:
    if is_simulator:
        return "simulator"
    return "host CPU" if target == "cpu" else "device"


def _command(arguments: list[str], out: Path) -> Iterator[str]:
    yield from ("This command generates the page from the results of `qnn-cases run`, and overwrites any edit:", "")
    yield from (code_block(["qnn-cases", "support", *arguments, "--out", _portable(out)]), "")


def _portable(path: Path) -> str:
    """Outside the working directory, a path would describe this machine, so only its last part is kept."""
    path, here = path.resolve(), Path.cwd().resolve()
    return path.relative_to(here).as_posix() if path.is_relative_to(here) else path.name
