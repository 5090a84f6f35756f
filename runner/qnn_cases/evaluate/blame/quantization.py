"""Which tensors' quantization costs the outputs most. The float model is replayed with some of them quantized."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from qnn_cases.decompile.model_graph import ModelGraph
from qnn_cases.evaluate.blame.bench import Distortions, Replay, Score, tensor_sqnr
from qnn_cases.evaluate.blame.causes import cost
from qnn_cases.evaluate.blame.narrowing import MOST_KINDS, Noise
from qnn_cases.evaluate.blame.parts import Parts
from qnn_cases.evaluate.blame.progress import report_progress
from qnn_cases.evaluate.blame.search import trace
from qnn_cases.evaluate.records import Blame
from qnn_cases.graph import dtypes
from qnn_cases.graph.encoding import Array, Encoding, integer_limits
from qnn_cases.judge.pass_rule import OutputRule
from qnn_cases.judge.sqnr_rule import in_decibels
from qnn_cases.op_facts import QDQ_OPS
from qnn_cases.results import Culprit, CulpritKind
from qnn_cases.text import counted, some_of


@dataclass(frozen=True, eq=False)
class _Quantized:
    """A tensor of the float model, and what the quantized model makes of it."""

    name: str
    node: str
    """The node that gives it, or for an input or a weight one that takes it."""
    op_type: str
    role: str
    type: str
    distort: Callable[[Array], Array]
    sqnr: float
    is_clipped: bool = False


def quantization_culprits(quantized: ModelGraph, original: ModelGraph, rules: Sequence[OutputRule]) -> Blame:
    """Both graphs have been run. `rules` hold outputs to the float model's alone."""
    report_progress("ranking the quantized tensors")
    tensors = list({tensor.name: tensor for tensor in _tensors(quantized, original)}.values())
    replay = Replay(Parts(original, fuse=False, fed={tensor.name for tensor in tensors}))

    def score(some: Sequence[_Quantized] | frozenset[_Quantized]) -> Score:
        return Score(rules, replay.outputs(_distortions(some)))

    kinds: dict[tuple[str, ...], list[_Quantized]] = {}
    for tensor in sorted(tensors, key=lambda tensor: -tensor.sqnr):
        kinds.setdefault((tensor.role, tensor.op_type, tensor.type), []).append(tensor)
    noise = Noise[_Quantized](lambda some: score(some).headroom)
    guilty = noise.harmful(list(kinds.values()), goal=0.0)
    if not guilty:
        reason = f"the {counted(len(tensors), 'tensor')} that could be found in the float model by name"
        return Blame(lines=[f"quantization is at fault, but not that of {reason}"])
    guilty[MOST_KINDS - 1 :] = filter(None, [[tensor for kind in guilty[MOST_KINDS - 1 :] for tensor in kind]])
    spared = {tensor for kind in guilty for tensor in kind}
    harmless = [tensor for tensor in tensors if tensor not in spared]
    repaired = score(harmless)
    culprits = [_culprit(kind, noise.worst(kind), score([*harmless, *kind]), repaired) for kind in guilty]
    output = min(repaired.sqnrs, key=repaired.sqnrs.__getitem__)
    subject = f"with those {len(spared):,} of {counted(len(tensors), 'quantized tensor')} left in float"
    proof = f"proof: {subject}, the CPU gets {in_decibels(repaired.sqnrs[output])} for {output}"
    culprits.sort(key=lambda culprit: -(culprit.cost or 0))
    return Blame(culprits, lines=[proof], trace=trace(replay, _distortions(tensors)))


def _distortions(tensors: Sequence[_Quantized] | frozenset[_Quantized]) -> Distortions:
    return {tensor.name: tensor.distort for tensor in tensors}


def _culprit(kind: list[_Quantized], worst: _Quantized, left_in: Score, repaired: Score) -> Culprit:
    ops = list(dict.fromkeys(tensor.op_type for tensor in reversed(kind)))
    roles = "/".join(sorted({f"{tensor.role}s" for tensor in kind}))
    types = " or ".join(sorted({tensor.type for tensor in kind}))
    clipped = ", as it exceeds its range" if worst.is_clipped else ""
    where = f"in {len(kind)} places, worst at" if len(kind) > 1 else "at"
    cause = f"quantizing the {roles} of {some_of(ops, 3)} to {types} {where} '{worst.name}'"
    cause += f" ({in_decibels(worst.sqnr)} there{clipped})"
    nodes = list(dict.fromkeys(tensor.node for tensor in (worst, *reversed(kind))))
    return Culprit(nodes, cause, cost(left_in, repaired), CulpritKind.QUANTIZATION, ops, [worst.node], repaired.passed)


def _tensors(quantized: ModelGraph, original: ModelGraph) -> Iterator[_Quantized]:
    """A quantizer keeps the names of nodes, and a tensor's name on one side of its Q/DQ."""
    for at in sorted(quantized.live):
        node = quantized.nodes[at]
        if node.op_type != "DequantizeLinear" or node.output[0] not in quantized.encodings:
            continue
        result, source = node.output[0], quantized.source(node.output[0])
        readers = [quantized.nodes[other] for other in quantized.consumers[result]]
        if all(reader.op_type in QDQ_OPS for reader in readers) and result not in quantized.outputs:
            continue
        operands = [
            name
            for reader in readers
            if reader.name in original.positions and reader.op_type not in QDQ_OPS
            for name, own in zip(original.nodes[original.positions[reader.name]].input, reader.input, strict=False)
            if own == result
        ]
        shape = quantized.values[node.input[0]].shape
        for name in (result, *operands, source):
            values = original.values.get(name)
            if dtypes.holds_floats(values) and values.shape == shape and values.size:
                yield _quantized(quantized, original, result, name)
                break


def _quantized(quantized: ModelGraph, original: ModelGraph, result: str, name: str) -> _Quantized:
    values = original.values[name]
    node = original.nodes[original.producers[name] if name in original.producers else original.consumers[name][0]]
    source, chain = quantized.source(result), list(_chain(quantized, result))
    if source in quantized.constants and not dtypes.holds_floats(quantized.values[source]):
        stored = chain[0].dequantize(quantized.values[source]).astype(values.dtype)
        sqnr = tensor_sqnr(values, stored)
        return _Quantized(name, node.name, node.op_type, "weight", chain[0].type, lambda _: stored, sqnr)

    def distort(given: Array) -> Array:
        for encoding in chain:
            given = encoding.dequantize(encoding.quantize(np.nan_to_num(given))).astype(values.dtype)
        return given

    low, high = integer_limits(chain[0].type)
    unclamped = chain[0].unclamped(values)
    is_clipped = bool(unclamped.min() < low - 1 or unclamped.max() > high + 1)
    role = "result" if name in original.producers else "input"
    sqnr = tensor_sqnr(values, distort(values))
    return _Quantized(name, node.name, node.op_type, role, chain[-1].type, distort, sqnr, is_clipped)


def _chain(graph: ModelGraph, name: str) -> Iterator[Encoding]:
    """That of each DQ which leads to this tensor, in order."""
    node = graph.nodes[graph.producers[name]] if name in graph.producers else None
    if node and node.op_type in QDQ_OPS:
        yield from _chain(graph, node.input[0])
        if node.op_type == "DequantizeLinear" and name in graph.encodings:
            yield graph.encodings[name]
