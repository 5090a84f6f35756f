"""Finds the elements at which rounding decides the result of an op that jumps, such as Floor or ArgMax."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from onnx import NodeProto

from qnn_cases.backend.reference import Reference
from qnn_cases.compiler.compiled import compile_graph
from qnn_cases.evaluate.fair_data.draw import Draw
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.encoding import Array, Encoding
from qnn_cases.graph.qdq_reader import read_encodings
from qnn_cases.judge.pass_rule import default_tolerance
from qnn_cases.op_facts import facts

# HTP's Quantize may round to the other side when a value is this near a tie, as a share of the value and of a step.
_QUANTIZE_ERROR = 2**-10
_QUANTIZE_STEPS = 0.02
# Of a TopK. Each place costs a pass over the data.
_MOST_PLACES = 128


class Bounds(NamedTuple):
    """What a right backend may have for each element of a tensor."""

    low: Array
    high: Array

    @property
    def is_exact(self) -> Array:
        return np.asarray(self.low == self.high)


def jumps(node: NodeProto) -> bool:
    if node.op_type == "Cast":
        return not dtypes.is_float(dtypes.name_of_code(protos.int_attribute(node, "to", 1)))
    return bool(facts(node.op_type).jumps)


def deciding_operands(node: NodeProto) -> list[str]:
    return list(node.input[: 2 if facts(node.op_type).jumps == "between operands" else 1])


class Edges:
    def __init__(self, draw: Draw, nodes: list[NodeProto]) -> None:
        """`nodes` jump, and have float operands."""
        self._draw, self._nodes = draw, nodes
        self._float_type = "bfloat16" if draw.case.precision == "bfloat16" else "float16"

    def undecided(self, node: NodeProto, caution: float = 1.0) -> Array:
        """A mask over the node's operands, broadcast together.

        `caution` is the share of the default tolerance by which a computed operand is taken to be off.
        """
        bounds = self.bounds(node, caution)
        with np.errstate(all="ignore"):
            if facts(node.op_type).jumps == "in order":
                return _out_of_order(node, bounds[0], self._draw.values[node.output[0]].shape)
            if facts(node.op_type).jumps == "between operands":
                return _too_close(node, *bounds)
            side = _side_of_edge(node)
            return np.asarray((side(bounds[0].low) != side(bounds[0].high)) & np.isfinite(bounds[0].low))

    def bounds(self, node: NodeProto, caution: float = 1.0) -> list[Bounds]:
        names = deciding_operands(node)
        encodings = [self._quantized[name][1] for name in names if name in self._quantized]
        # To compare integers of two scales, a backend must round one to the other.
        is_rescaled = len({encoding.scale.tobytes() for encoding in encodings if encoding}) > 1
        return [
            self._of_computed(name, caution) if is_rescaled or self._is_computed(name) else self._of_given(name, node)
            for name in names
        ]

    def _is_computed(self, name: str) -> bool:
        node = self._draw.producers.get(name)
        if node is None or node.op_type == "Constant":
            return False
        is_moved = facts(node.op_type).moves_values and node.op_type not in ("Resize", "Upsample")
        return not is_moved or self._is_computed(node.input[0])

    def _of_given(self, name: str, reader: NodeProto) -> Bounds:
        low = high = values = self._draw.values[name].astype(np.float32)
        _, encoding = self._quantized.get(name, (None, None))
        if encoding:
            doubt = _QUANTIZE_ERROR * abs(low) + _QUANTIZE_STEPS * encoding.spread(encoding.scale, low.shape)
            low, high = (encoding.dequantize(encoding.quantize(np.asarray(end))) for end in (low - doubt, low + doubt))
        if reader.op_type == "Cast":
            # HTP drops a Q/DQ pair before a Cast.
            low, high = np.minimum(low, values), np.maximum(high, values)
        return Bounds(np.minimum(low, self._narrowed(low)), np.maximum(high, self._narrowed(high)))

    def _of_computed(self, name: str, caution: float) -> Bounds:
        in_float = self._draw.values[name].astype(np.float32)
        values, encoding = self._quantized.get(name, (in_float, None))
        values = values.astype(np.float32) if values.shape == in_float.shape else in_float
        tolerance = default_tolerance(encoding, self._float_type)
        if encoding:
            steps = tolerance.steps + tolerance.range * encoding.levels
            margin = steps * encoding.spread(encoding.scale, values.shape)
        else:
            finite = values[np.isfinite(values)]
            margin = tolerance.range * (np.ptp(finite) if finite.size else 0) + tolerance.rel * abs(values)
        # Chance gives no exact zero or whole number. An op such as Relu or Round does, on any backend.
        is_exact = (values == in_float) & (values == (0 if encoding else np.rint(values)))
        margin = np.where(is_exact, 0, caution * margin)
        return Bounds(np.asarray(values - margin), np.asarray(values + margin))

    def _narrowed(self, values: Array) -> Array:
        return dtypes.cast(np.asarray(values), self._float_type).astype(np.float32)

    @cached_property
    def _quantized(self) -> dict[str, tuple[Array, Encoding | None]]:
        """Each operand as its node reads it in the graph under test, on the CPU."""
        draw = self._draw
        if not draw.case.quantized:
            return {}
        compiled = compile_graph(draw.case, draw.graph, draw.computed)
        built = {node.name: node for node in compiled.model.graph.node}
        read_as = {
            name: built[node.name].input[slot]
            for node in self._nodes
            for slot, name in enumerate(deciding_operands(node))
        }
        exposed = protos.with_outputs(compiled.model, dict.fromkeys(read_as.values()))
        found = Reference(exposed, draw.case.reference).run(compiled.feeds)
        encodings = read_encodings(compiled.model, compiled.feeds, list(read_as.values()))
        return {name: (found[read], encodings.get(read)) for name, read in read_as.items()}


def _side_of_edge(node: NodeProto) -> Callable[[Array], Array]:
    """A function that differs between two values if the node jumps between them."""
    if node.op_type == "Cast":
        return np.sign if protos.int_attribute(node, "to", 1) == dtypes.onnx_type("bool") else np.trunc
    if node.op_type == "ThresholdedRelu":
        return lambda values: np.greater(values, np.asarray(protos.attribute(node, "alpha", 1.0)))
    if node.op_type == "Shrink":
        return lambda values: np.greater(abs(values), np.asarray(protos.attribute(node, "lambd", 0.5)))
    sides: dict[str, Callable[[Array], Array]] = {"Floor": np.floor, "Ceil": np.ceil, "Round": np.rint}
    return sides.get(node.op_type, np.sign)


def _too_close(node: NodeProto, first: Bounds, second: Bounds) -> Array:
    if node.op_type == "Mod":
        quotients = np.trunc([dividend / divisor for dividend in first for divisor in second])
        return np.asarray(quotients.min(axis=0) < quotients.max(axis=0))
    overlap = (first.low <= second.high) & (second.low <= first.high)
    return np.asarray(overlap & ~(first.is_exact & second.is_exact))


def order_axis(node: NodeProto) -> int:
    return protos.int_attribute(node, "axis", 0 if node.op_type.startswith("Arg") else -1)


def takes_least(node: NodeProto) -> bool:
    return node.op_type == "ArgMin" or not protos.int_attribute(node, "largest", 1)


def _out_of_order(node: NodeProto, bounds: Bounds, result_shape: tuple[int, ...]) -> Array:
    """The elements that could take the place of one that the node picks."""
    axis, is_top_k = order_axis(node), node.op_type == "TopK"
    low, high = (-bounds.high, -bounds.low) if takes_least(node) else bounds
    rivals, unpicked = np.zeros(low.shape, bool), np.ones(low.shape, bool)
    for _ in range(min(result_shape[axis], _MOST_PLACES) if is_top_k else 1):
        best = np.where(unpicked, low + high, -np.inf).argmax(axis, keepdims=True)
        np.put_along_axis(unpicked, best, False, axis)
        close = unpicked & (high >= np.take_along_axis(low, best, axis))
        # Backends agree on the first of equal values, but not on the order of several.
        if not is_top_k:
            close &= ~(bounds.is_exact & np.take_along_axis(bounds.is_exact, best, axis))
        rivals |= close
        unpicked &= ~close
        if not unpicked.any():
            break
    return rivals
