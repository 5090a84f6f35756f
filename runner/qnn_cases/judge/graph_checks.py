"""Whether a session's optimized and lowered graphs are as the case expects."""

from collections import Counter
from collections.abc import Iterator, Sequence

from qnn_cases.backend.interface import Observation, partition_count
from qnn_cases.case.qnn_ops import QNN_OPS
from qnn_cases.case.types import Expect
from qnn_cases.op_facts import bare_op
from qnn_cases.outcome import Failure, Outcome
from qnn_cases.targets import Target
from qnn_cases.text import counted, some_of


def graph_failures(expect: Expect, target: Target, seen: Observation) -> Iterator[Failure]:
    if target.is_qnn:
        yield from _qnn_op_failures(expect, seen)
        yield from (Failure(Outcome.GRAPH, message) for message in _lowering_mismatches(expect, seen))
    if expect.ops is not None:
        wanted, placed = list(map(bare_op, expect.ops)), seen.placed or []
        found = [node.op_type for node in placed] if seen.optimized_ops is None else list(seen.optimized_ops)
        # ONNX Runtime reports partitions one provider at a time, which loses the order between them.
        is_ordered = seen.optimized_ops is not None or len({node.partition for node in placed}) == 1
        if found != wanted and (is_ordered or Counter(found) != Counter(wanted)):
            message = f"expected the ops [{', '.join(wanted)}], but the optimized graph has [{', '.join(found)}]"
            yield Failure(Outcome.GRAPH, message)
    for name, shape in expect.shapes.items():
        if seen.shapes.get(name) != shape:
            yield Failure(
                Outcome.GRAPH, f"expected {name} to be declared as {shape}, but it is {seen.shapes.get(name)}"
            )


def _qnn_op_failures(expect: Expect, seen: Observation) -> Iterator[Failure]:
    if expect.qnn_ops:
        lowered = dict(Counter(node.op_type for node in seen.lowered))
        counts = {op: lowered.get(op, 0) for op in expect.qnn_ops}
        if counts != expect.qnn_ops or not lowered:
            message = f"expected the QNN ops {expect.qnn_ops}, but the lowered graph has {lowered or 'none'}"
            yield Failure(Outcome.GRAPH, message, of_backend=all(op in QNN_OPS or counts[op] for op in counts))


def _lowering_mismatches(expect: Expect, seen: Observation) -> Iterator[str]:
    if expect.partitions is not None:
        found = partition_count(seen.placed or ())
        if found != expect.partitions:
            yield f"expected {counted(expect.partitions, 'partition')} on the backend, but there are {found}"
    if expect.qnn_types is not None and (strays := _stray_types(expect.qnn_types, seen)):
        yield f"expected only {', '.join(expect.qnn_types)} in the lowered graph, but {strays}"
    edges = ("inputs", expect.qnn_inputs, seen.lowered_inputs), ("outputs", expect.qnn_outputs, seen.lowered_outputs)
    for side, wanted, names in edges:
        if wanted is not None and (list(wanted) != list(names) or not seen.lowered):
            has = f"the lowered graph has [{', '.join(names)}]" if seen.lowered else "nothing was lowered"
            yield f"expected the QNN {side} [{', '.join(wanted)}], but {has}"


def _stray_types(allowed: Sequence[str], seen: Observation) -> str:
    """Constants count only if they are floats, so that nobody need list the types of biases, weights and shapes."""
    if not seen.lowered:
        return "nothing was lowered"
    strays: dict[str, str] = {}
    for node in seen.lowered:
        for tensor in (*node.inputs, *node.outputs):
            type_name = tensor.type.removeprefix("quantized ").replace("bool8", "bool")
            if tensor.bits and type_name not in allowed and (not tensor.is_static or "float" in type_name):
                strays.setdefault(tensor.name, f"'{tensor.name}' of {node.op_type} is {type_name}")
    return some_of(strays.values(), 3)
