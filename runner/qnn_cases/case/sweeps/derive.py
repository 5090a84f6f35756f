"""Reads a case's `sweeps`, and applies them."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from qnn_cases.case import edits
from qnn_cases.case.parse import Spec, as_list
from qnn_cases.case.sweeps import encodings, partial, surroundings
from qnn_cases.case.sweeps.subject import Subject, Sweep
from qnn_cases.errors import CaseError, KeyPath, require_known

TAG = "sweep"
_FAMILIES = {"encodings": encodings.SWEEPS, "partial": partial.SWEEPS, "surroundings": surroundings.SWEEPS}
SWEEPS: dict[str, Sweep] = {sweep.__name__: sweep for family in _FAMILIES.values() for sweep in family}
GROUPS = {name: [sweep.__name__ for sweep in family] for name, family in _FAMILIES.items()} | {"all": list(SWEEPS)}
# They describe the graph as the case wrote it.
_OUTDATED_EXPECTATIONS = ("qnn_ops", "ops", "shapes")


class Step(NamedTuple):
    sweep: str
    detail: str
    """Which of that sweep's cases it is."""

    def __str__(self) -> str:
        return f"{self.sweep}_{self.detail}" if self.detail else self.sweep


def combinations(written: object) -> list[tuple[str, ...]]:
    """Each is the sweeps to apply, one after another, for one kind of variant."""
    chosen: dict[tuple[str, ...], None] = {}
    for entry in map(str, as_list(written)):
        names = [_members(name.strip(), ("sweeps",)) for name in entry.removeprefix("not ").split("+")]
        if entry.startswith("not "):
            chosen = {kept: None for kept in chosen if not all(set(kept) & set(members) for members in names)}
        else:
            chosen |= dict.fromkeys(each for each in itertools.product(*names) if len(set(each)) == len(each))
    return list(chosen)


def sweeps_of_condition(written: object, changes: Spec, path: KeyPath) -> tuple[str, ...]:
    """Those that a `when` names under `sweep`. Any other change than a tolerance could undo what a sweep did."""
    for key in changes.keys() - {"tolerance"}:
        raise CaseError("a `when` on a `sweep` can set only the `tolerance`.", (*path, key))
    if written == []:
        raise CaseError("an empty list matches no sweep, so this can never hold.", (*path, "if", "sweep"))
    return tuple(member for name in as_list(written) for member in _members(str(name), (*path, "if", "sweep")))


def _members(name: str, path: KeyPath) -> list[str]:
    require_known(name, [*GROUPS, *SWEEPS], "sweep", path)
    return GROUPS.get(name, [name])


def derivations(spec: Spec, chosen: list[tuple[str, ...]]) -> Iterator[tuple[Step, ...]]:
    """The ways in which the chosen sweeps apply to a resolved case. Of several with one result, the first."""
    subject = _subject(spec)
    made: list[Spec] = []
    for sweeps in chosen:
        for steps, swept in _applied(subject, sweeps) if subject else ():
            if swept not in made:
                made.append(swept)
                yield steps


def _applied(subject: Subject, sweeps: tuple[str, ...]) -> Iterator[tuple[tuple[Step, ...], Spec]]:
    first, *rest = sweeps
    for detail, spec in SWEEPS[first](subject):
        for later, swept in _applied(Subject(spec), tuple(rest)) if rest else [((), spec)]:
            yield (Step(first, detail), *later), swept


def derived(spec: Spec, steps: tuple[Step, ...]) -> Spec:
    """A `when` can make a case unfit for a sweep on one target, and then the variant is disabled there."""
    tagged: Spec = spec | {"tags": [*spec.get("tags", ()), TAG]}
    swept = tagged
    for index, step in enumerate(steps):
        subject = Subject(swept) if index else _subject(swept)
        swept = dict(SWEEPS[step.sweep](subject)).get(step.detail, {}) if subject else {}
        if not swept:
            return {"disabled": f"the sweep {step} does not apply to this case on this target"} | tagged
    expect = edits.without(swept.get("expect", {}), *_OUTDATED_EXPECTATIONS)
    return edits.as_op(edits.with_entry(swept, "expect", expect))


def _subject(spec: Spec) -> Subject | None:
    """Only a case that should run wholly on the backend, and be right, is swept."""
    if ("op" not in spec and "nodes" not in spec) or "xfail" in spec or "disabled" in spec:
        return None
    subject = Subject(spec)
    expect = subject.case.expect
    is_plain = expect.assignment == "all" and not (expect.on_cpu or expect.values or expect.error)
    has_subgraphs = any(node.subgraphs for node in subject.case.nodes)
    return subject if is_plain and expect.has_outputs and not has_subgraphs else None
