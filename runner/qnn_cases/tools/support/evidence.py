"""What each variant shows of the backend, from the results of runs or from the record of known results."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from qnn_cases.behaviour import Behaviour
from qnn_cases.case.labels import op_labels, type_label, weights_label
from qnn_cases.case.types import Case
from qnn_cases.case.variant import Variant
from qnn_cases.known.model import Defect, DefectClass, Entry, release_order
from qnn_cases.known.record import Record
from qnn_cases.outcome import FAILURES, Outcome
from qnn_cases.report.markdown import escape, target_list
from qnn_cases.results import Result
from qnn_cases.targets import Target

_BACKEND_FAILURES = (*FAILURES, Outcome.CRASH, Outcome.TIMEOUT)


class State(StrEnum):
    WORKS = "works"
    REFUSED = "refused"
    DEFECT = "defect"


@dataclass(frozen=True)
class Evidence:
    """One variant on one target of one release."""

    release: str
    target: str
    file: str
    suite: str
    name: str
    ops: Sequence[str]
    type: str
    weights: str
    state: State | None
    """None where it shows nothing, as when no outputs were compared."""
    defect: Defect | None
    """That of an `xfail` has no id."""
    outcomes: Sequence[Outcome]
    varies: bool
    was_disabled: bool = False


def from_result(result: Result, release: str) -> Evidence:
    # A lenient xfail that did not fail this time has only the kinds that it lists.
    outcomes = [result.observed] if result.observed else result.xfail_kinds
    defect = _defect_of_result(result, outcomes)
    return Evidence(
        release,
        result.target,
        result.file,
        result.suite,
        result.name,
        result.ops,
        result.type,
        result.weights,
        State.DEFECT if defect else _state_of_result(result),
        defect,
        outcomes,
        result.varies,
        result.was_disabled,
    )


def _defect_of_result(result: Result, outcomes: Sequence[Outcome]) -> Defect | None:
    if result.outcome not in (Outcome.XFAIL, Outcome.PASSED):
        return None
    kind = _class_of(outcomes)
    if result.defect and result.outcome is Outcome.XFAIL:
        # Only a result that is just as on record has the defect's words as its message.
        return Defect(result.defect, "" if result.change else result.message, kind, result.link, result.workaround)
    return Defect("", result.xfail_reason, kind, result.link) if result.xfail_reason else None


def _state_of_result(result: Result) -> State | None:
    if result.outcome is Outcome.XFAIL and result.actual is Outcome.ASSIGNMENT:
        # The record has it, and names no defect.
        return State.REFUSED if result.is_declined else State.WORKS
    if result.outcome is Outcome.PASSED and result.varies:
        return State.DEFECT
    if result.outcome is not Outcome.PASSED:
        return State.DEFECT if result.actual in _BACKEND_FAILURES else None
    if result.is_declined:
        return State.REFUSED
    return State.WORKS if result.outputs else None


def from_record(record: Record, variants: Iterable[Variant]) -> Iterator[tuple[Target, Evidence]]:
    """For each setup of QNN that has a record of the variant."""
    for variant in variants:
        places = record.places(variant.path)
        setups = dict.fromkeys(setup for folder, _ in places for setup in folder.setups if setup.is_qnn)
        is_same_everywhere = not any(override.conditions for override in variant.overrides)
        case = None
        for setup in setups:
            known = record.lookup(variant.path, variant.name, setup)
            if known is None or not known.is_exact:
                continue
            case = case if case and is_same_everywhere else variant.case(setup)
            yield setup, _recorded(variant, case, setup, known.entry, known.defect)


def _recorded(variant: Variant, case: Case, setup: Target, entry: Entry | None, defect: Defect | None) -> Evidence:
    outcomes, varies = (entry.outcomes, entry.varies) if entry else ((), False)
    if case.xfail and not entry:
        outcomes, varies = case.xfail.kinds, not case.xfail.strict
        defect = Defect("", case.xfail.reason, _class_of(outcomes), case.link)
    return Evidence(
        setup.provider,
        setup.name,
        str(variant.path),
        variant.suite,
        variant.name,
        op_labels(case),
        type_label(case),
        weights_label(case),
        State.DEFECT if defect else _state_on_record(case, entry),
        defect,
        outcomes,
        varies,
    )


def _state_on_record(case: Case, entry: Entry | None) -> State | None:
    expect = case.expect
    expects_refusal = expect.is_refusal or expect.on_cpu or expect.error
    if entry.on_cpu if entry else expects_refusal:
        return State.REFUSED
    return State.WORKS if expect.has_outputs else None


def _class_of(outcomes: Sequence[Outcome]) -> DefectClass:
    return DefectClass.of(Behaviour.of(outcomes, ()).harm)


def releases_of(evidence: Iterable[Evidence]) -> list[str]:
    return sorted({item.release for item in evidence}, key=release_order)


def spans(setups: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """Pairs of a release and a target, as Markdown lists of each. Releases that have the same targets share a pair."""
    targets: dict[str, set[str]] = {}
    for release, target in setups:
        targets.setdefault(release, set()).add(target)
    releases: dict[str, list[str]] = {}
    for release in sorted(targets, key=release_order):
        releases.setdefault(target_list(targets[release]), []).append(release)
    return [(escape(", ".join(alike)), listed) for listed, alike in releases.items()]
