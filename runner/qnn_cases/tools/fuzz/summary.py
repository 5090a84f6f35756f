"""What a search says when it ends."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from qnn_cases.outcome import Outcome
from qnn_cases.text import command_line, counted, run_command, some_of
from qnn_cases.tools.fuzz.causes import CauseGroup
from qnn_cases.tools.fuzz.records import SearchPlan, Tally
from qnn_cases.tools.fuzz.traits import essential, ops_of
from qnn_cases.tools.shrink.symptom import DEFECTS


def summary(tally: Tally, groups: Sequence[CauseGroup], seconds: float) -> Iterator[str]:
    outcomes, tried = tally.outcomes, tally.outcomes.total()
    rate = f"{tried / seconds:.0f} a second"
    yield f"Tried {counted(tried, 'graph')} in {seconds:.1f} s, {rate}, and shrank {tally.shrunk:,} of them."
    yield (
        f"{outcomes[Outcome.PASSED]:,} passed, {outcomes[Outcome.ASSIGNMENT]:,} did not reach the backend, "
        f"{outcomes[Outcome.INVALID]:,} were not valid on the CPU, {sum(outcomes[name] for name in DEFECTS):,} failed."
    )
    for doubt, count in tally.doubts.most_common():
        yield f"  {count:,} set aside: {doubt}"
    known: Counter[str] = Counter()
    other_ops = 0
    for group in groups:
        if group.known_as:
            known[group.known_as] += group.seen
        elif not group.is_wanted:
            other_ops += group.seen
    if known:
        yield f"  {known.total():,} left out as known: {some_of(name for name, _ in known.most_common())}"
    if tally.as_before:
        yield f"  {tally.as_before:,} left out, since the old provider does no better"
    if other_ops:
        yield f"  {other_ops:,} left out, since they come from ops that --op does not name"
    if tally.unexamined:
        yield f"  {tally.unexamined:,} not examined, since the search ended first"
    if tally.avoided:
        yield f"{counted(tally.avoided, 'more graph')} resembled a failure already found, and did not run."


def next_steps(
    plan: SearchPlan, groups: Sequence[CauseGroup], out: Path, results: Path | None, backend_path: Path | None
) -> Iterator[str]:
    if not (found := [group for group in groups if group.file]):
        yield "No findings."
        return
    ops = {op for group in found if group.finding for op in ops_of(essential(group.finding.nodes))}
    failures = counted(sum(group.seen for group in found), "failure")
    yield f"{counted(len(found), 'finding')} in {counted(len(ops), 'op')}, from {failures}. To run them:"
    targets = [target.argument for target in (*plan.baselines.values(), *plan.targets)]
    yield f"  {command_line(run_command([str(out)], targets, backend_path))}"
    if results and found[0].file:
        yield "To record one as a new defect, or with --defect ID as one that the record has:"
        # The name by itself would also select the findings whose names hold it.
        name = found[0].file.stem
        words = ["qnn-cases", "accept", str(results), "-k", f"{name}::{name}", "--reason", "What is wrong."]
        yield f"  {command_line(words)}"
