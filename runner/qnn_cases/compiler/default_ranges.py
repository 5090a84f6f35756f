"""The range of an input whose data a case leaves open: as wide as its type, or its quantization, and its ops allow."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from onnx import ModelProto

from qnn_cases.case.types import Node, Pair, Tensor, all_nodes
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.encoding import integer_limits
from qnn_cases.graph.qdq_reader import read_encodings
from qnn_cases.op_facts import facts

# Wider signed types hold indices and sizes as a rule, for which -1 to 1 is the safe choice.
_NARROW_SIGNED = ("int2", "int4", "int8", "int16")
_FEW_VALUES = (0, 3)
_ZERO_OR_ONE = (0, 1)


class _Use(NamedTuple):
    """A node, as far as it limits its operands."""

    op_type: str
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    cast_to: str


class DefaultRanges:
    def __init__(self, uses: Iterable[_Use], model: ModelProto | None = None) -> None:
        self._model = model
        self._readers: dict[str, list[tuple[_Use, int]]] = {}
        for use in uses:
            for slot, name in enumerate(use.inputs):
                self._readers.setdefault(name, []).append((use, slot))

    @classmethod
    def of_nodes(cls, nodes: tuple[Node, ...]) -> "DefaultRanges":
        return cls(_Use(n.op_type, n.inputs, n.outputs, _type_name(n.attrs.get("to"))) for n in all_nodes(nodes))

    @classmethod
    def of_model(cls, model: ModelProto) -> "DefaultRanges":
        nodes = protos.walk(model.graph.node)
        uses = (_Use(n.op_type, (*n.input,), (*n.output,), _type_name(protos.attribute(n, "to"))) for n in nodes)
        return cls(uses, model)

    def filled_in(self, name: str, tensor: Tensor, type_name: str) -> Tensor:
        """The tensor, with a `range` if it has no source of data."""
        found = None if tensor.sources else self._range_of(name, type_name)
        return tensor if found is None else replace(tensor, range=found)

    def _range_of(self, name: str, type_name: str) -> Pair | None:
        """None where nothing speaks against the plain default."""
        if dtypes.is_float(type_name):
            return self._calibrated_range(name)
        if not type_name.startswith("uint") and type_name not in _NARROW_SIGNED:
            return None
        whole = integer_limits(type_name)
        limits = [whole, *(_operand_limits(use, slot, whole) for use, slot in self._uses_of_values(name))]
        low, high = max(low for low, _ in limits), min(high for _, high in limits)
        if type_name in _NARROW_SIGNED and (low, high) == _ZERO_OR_ONE:
            return None
        return (low, high) if low < high else None

    def _uses_of_values(self, name: str) -> Iterator[tuple[_Use, int]]:
        """The nodes that take this tensor's values, itself or after ops that only pass them on. Nearest first."""
        names = [name]
        for current in names:
            for use, slot in self._readers.get(current, ()):
                yield use, slot
                known = facts(use.op_type)
                passes_on = known.picks_values or (known.moves_values and slot == 0) or use.op_type == "Cast"
                if passes_on and use.outputs[0] not in names:
                    names.append(use.outputs[0])

    def _calibrated_range(self, name: str) -> Pair | None:
        if self._model is None:
            return None
        for use, slot in self._uses_of_values(name):
            if (use.op_type, slot) != ("QuantizeLinear", 0):
                continue
            encoding = read_encodings(self._model, {}, [use.outputs[0]]).get(use.outputs[0])
            if encoding is None:
                continue
            least, most = integer_limits(encoding.type)
            low = float(np.min((least - encoding.zero_point) * encoding.scale))
            high = float(np.max((most - encoding.zero_point) * encoding.scale))
            return (low, high) if -math.inf < low < high < math.inf else None
        return None


def _operand_limits(use: _Use, slot: int, whole: tuple[int, int]) -> tuple[int, int]:
    """The values that this operand may hold without an overflow, a division by zero or a constant result."""
    known, (least, most) = facts(use.op_type), whole
    if known.needs_equal_values or use.cast_to == "bool":
        return _FEW_VALUES
    if use.cast_to:
        # HTP computes every float in float16.
        largest = dtypes.LARGEST_FLOAT16
        return (-largest, largest) if dtypes.is_float(use.cast_to) else _limits_of(use.cast_to, whole)
    if known.overflow == "easily" or (known.moves_values and slot > 0 and use.op_type != "Pad"):
        return _ZERO_OR_ONE
    if known.overflow == "sum":
        return -(-least // len(use.inputs)), most // len(use.inputs)
    if known.overflow == "difference":
        if least < 0:
            return least // 2, most // 2
        return (most // 2, most) if slot == 0 else (0, most // 2)
    if known.overflow == "product":
        return max(least, -math.isqrt(most)), math.isqrt(most)
    if known.overflow == "quotient" and slot == 1:
        return 1, math.isqrt(most)
    return whole


def _limits_of(type_name: str, otherwise: tuple[int, int]) -> tuple[int, int]:
    return integer_limits(type_name) if "int" in type_name else otherwise


def _type_name(code_or_name: object) -> str:
    for name in () if code_or_name is None else dtypes.TYPE_NAMES:
        if code_or_name in (name, dtypes.onnx_type(name)):
            return name
    return ""
