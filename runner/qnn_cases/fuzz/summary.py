"""What a search prints."""

from collections.abc import Iterator
from pathlib import Path

from qnn_cases.fuzz.causes import Group
from qnn_cases.fuzz.search import Plan, Tally
from qnn_cases.run.labels import op_labels
from qnn_cases.shrink.symptom import DEFECTS
from qnn_cases.text import command_line, counted


def summary(plan: Plan, tally: Tally, groups: list[Group], out: Path, backend_path: Path | None) -> Iterator[str]:
    outcomes, tried = tally.outcomes, tally.outcomes.total()
    failed, passed = sum(outcomes[name] for name in DEFECTS), outcomes["passed"] + outcomes["vacuous"]
    invalid = outcomes["invalid"] + outcomes["reference"]
    rate = f", {tried / tally.screening_seconds:.0f} a second" if tried else ""
    yield (
        f"Tried {counted(tried, 'graph')} in {tally.screening_seconds:.1f} s{rate}, "
        f"and shrank for {tally.shrinking_seconds:.1f} s."
    )
    yield (
        f"{passed:,} passed, {tried - passed - failed - invalid:,} did not reach the backend, "
        f"{invalid:,} were not valid on the CPU, {failed:,} failed."
    )
    for doubt, count in tally.doubts.most_common():
        yield f"  {count:,} set aside: {doubt}"
    if known := sum(group.seen for group in groups if group.is_known):
        yield f"  {known:,} left out as known"
    if tally.unexamined:
        yield f"  {tally.unexamined:,} not examined, since the search ended first"
    if tally.avoided:
        yield f"{counted(tally.avoided, 'more graph')} resembled a crash or a hang already found, and did not run."
    if not (found := [group for group in groups if group.file]):
        yield "No findings."
        return
    ops = {op for group in found for op in op_labels(group.defect.spec)}
    failures = counted(sum(group.seen for group in found), "failure")
    yield f"{counted(len(found), 'finding')} in {counted(len(ops), 'op')}, from {failures}. To run them:"
    folder = f"./{out}" if str(out).startswith("-") else str(out)
    words = ["qnn-cases", "run", folder, "--backend", ",".join(target.name for target in plan.targets)]
    yield f"  {command_line([*words, *(['--backend-path', str(backend_path)] if backend_path else [])])}"
