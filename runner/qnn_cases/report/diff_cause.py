"""Where a change comes from: the provider's choice of ops, its lowering of them, or what lies below."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from enum import Enum
from typing import NamedTuple

from qnn_cases.results import LoweredOp, Result, TargetRecord
from qnn_cases.text import some_of

_CONVERSIONS = ("Convert", "Cast")
# These come and go around an op as its type or layout changes.
_PLUMBING = (*_CONVERSIONS, "Quantize", "Dequantize", "Reshape", "Transpose")
_OP_FAMILIES = ("ElementWiseBinary", "ElementWiseNeuron", "ElementWiseUnary")
_MOST_CLAUSES = 3

_Ops = Counter[LoweredOp]


class Origin(Enum):
    """Each value is a sentence for the report."""

    LOWERING = "The provider lowered it differently"
    TAKEN = "The provider now takes ops that it left to the CPU"
    REFUSED = "The provider now leaves ops to the CPU"
    SDK = "The provider lowered it the same, so only the SDK's result changed"
    UNSEEN = "The lowered ops, the SDK and the chip are the same, so constants differ, or it varies"
    NO_GRAPH = "One of the runs left no lowered graph to compare"
    NOT_RECORDED = "How it was lowered is not recorded"
    NONE = ""


class Clause(NamedTuple):
    """One difference between two lowered graphs, such as `Add`, `now runs in 8 bits`."""

    ops: tuple[str, ...]
    predicate: str


class Cause(NamedTuple):
    origin: Origin
    clauses: tuple[Clause, ...] = ()

    @property
    def key(self) -> tuple[Origin, tuple[str, ...]]:
        """Equal where the same thing happened, even to other ops."""
        return self.origin, tuple(clause.predicate for clause in self.clauses)


def cause_of(old: Result, new: Result, targets: tuple[TargetRecord, TargetRecord]) -> Cause:
    if "ort" in (old.target, new.target):
        return Cause(Origin.NONE)
    is_placed = all(result.on_backend or result.on_cpu for result in (old, new))
    if set(new.on_cpu) - set(old.on_cpu) and (is_placed or not new.on_backend):
        return Cause(Origin.REFUSED)
    # An op that was on the CPU and now kills the process has no placement.
    if set(old.on_cpu) - set(new.on_cpu):
        return Cause(Origin.TAKEN)
    if not (old.lowered and new.lowered):
        had_graph = any(result.on_backend and not result.lowered for result in (old, new))
        return Cause(Origin.NOT_RECORDED if had_graph else Origin.NO_GRAPH)
    if clauses := differences(old.lowered, new.lowered):
        return Cause(Origin.LOWERING, clauses)
    below = {(target.sdk, target.arch, target.soc_model, target.simulator, target.platform) for target in targets}
    return Cause(Origin.SDK if len(below) > 1 else Origin.UNSEEN)


def explanation(causes: Sequence[Cause]) -> str:
    """One sentence for causes of one key."""
    first = causes[0]
    clauses = []
    for at, clause in enumerate(first.clauses):
        ops = sorted({op for cause in causes for op in cause.clauses[at].ops})
        clauses.append(f"{'each of ' if len(ops) > 1 else ''}{some_of(ops)} {clause.predicate}")
    if clauses:
        return f"{first.origin.value}: {'; '.join(clauses)}."
    return f"{first.origin.value}." if first.origin.value else ""


def differences(old: Sequence[LoweredOp], new: Sequence[LoweredOp]) -> tuple[Clause, ...]:
    """Of the ops that compute. Those that only convert or move values are named where nothing else differs."""
    before, after = _counted(old), _counted(new)
    removed, added = before - after, after - before
    clauses = list(_clauses(_computing(removed), _computing(added), added)) or list(_clauses(removed, added, Counter()))
    clauses = clauses or list(_tensor_clauses(old, new))
    by_predicate: dict[str, list[str]] = {}
    for clause in clauses:
        by_predicate.setdefault(clause.predicate, []).extend(clause.ops)
    return tuple(Clause(tuple(ops), predicate) for predicate, ops in by_predicate.items())[:_MOST_CLAUSES]


def _tensor_clauses(old: Sequence[LoweredOp], new: Sequence[LoweredOp]) -> Iterator[Clause]:
    """For graphs of the same ops, which fingerprints list in the same order."""
    for before, after in zip(old, new, strict=False):
        if before.shapes != after.shapes:
            yield Clause((_name(after),), "now has other shapes")
        elif before.encodings != after.encodings:
            yield Clause((_name(after),), "now has other scales or zero points")


def _counted(ops: Iterable[LoweredOp]) -> _Ops:
    return Counter({replace(op, count=1, shapes="", encodings=""): op.count for op in ops})


def _computing(ops: _Ops) -> _Ops:
    return Counter({op: count for op, count in ops.items() if op.op not in _PLUMBING})


def _clauses(removed: _Ops, added: _Ops, around: _Ops) -> Iterator[Clause]:
    old, new = ({_name(op): op for op in ops} for ops in (removed, added))
    gone, come = tuple(sorted(old.keys() - new.keys())), tuple(sorted(new.keys() - old.keys()))
    if gone and new and added.total() < removed.total():
        yield Clause(gone, f"is now fused into {some_of(come or sorted(new))}")
        return
    if gone:
        yield Clause(gone, f"is replaced by {some_of(come)}" if come else "is gone")
    elif come:
        yield Clause(come, "is added")
    for name in sorted(old.keys() & new.keys()):
        yield Clause((name,), _op_difference(old[name], new[name], around))


def _op_difference(old: LoweredOp, new: LoweredOp, around: _Ops) -> str:
    if old.outputs != new.outputs:
        text = f"now runs in {_precision(new.outputs, old.outputs)}"
        conversions = [op for op in around if op.op in _CONVERSIONS]
        if any(op.inputs == new.outputs for op in conversions):
            return f"{text}, then converts"
        return f"{text}, on a converted operand" if conversions else text
    if old.inputs != new.inputs:
        return f"now takes ({new.inputs}), not ({old.inputs})"
    changed = set(old.parameters.split()) ^ set(new.parameters.split())
    return f"now has another {some_of(sorted({text.partition('=')[0] for text in changed if '=' in text}))}"


def _precision(types: str, before: str) -> str:
    """A quantized type goes by its width, unless that stayed the same."""
    first, bits = types.partition(",")[0], types.partition(",")[0].rpartition("int")[2]
    if first.startswith("quantized") and not before.partition(",")[0].endswith(f"int{bits}"):
        return f"{bits} bits"
    return types


def _name(op: LoweredOp) -> str:
    return op.op if op.op in _OP_FAMILIES else op.op.removeprefix("ElementWise")
