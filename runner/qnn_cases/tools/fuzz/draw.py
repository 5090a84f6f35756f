"""The random choices that the table of ops is written in."""

import math
import random
from dataclasses import dataclass, field
from typing import TypeVar

from qnn_cases.case.parse import Spec
from qnn_cases.case.types import DEFAULT_OPSET
from qnn_cases.graph.op_schemas import op_schema

Choice = TypeVar("Choice")
Shape = list[int]
Range = tuple[float, float]

# Small enough that a square or a sum of them fits float16.
ANY: tuple[Range, ...] = ((-1, 1), (-1, 1), (-10, 10), (-4, 4), (0, 6), (-2, 8), (-5, -1), (2, 5), (-0.2, 0.2))
POSITIVE: tuple[Range, ...] = ((0.5, 2), (1, 10), (0.25, 1), (2, 30))
NONZERO: tuple[Range, ...] = (*POSITIVE, (-4, -1), (-1, -0.25))
UNIT: tuple[Range, ...] = ((-0.9, 0.9), (0, 0.9), (-0.5, 0.25))
SMALL: tuple[Range, ...] = ((-1, 1), (-3, 3), (0, 2), (-4, -1))

_SIZES = (1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7, 8)
# HTP works in tiles of 8 by 8 by 32 and in vectors of 128 bytes.
_TILE_EDGES = (9, 16, 17, 31, 32, 33, 64, 65, 129)
_MOST_ELEMENTS = 1500
_INTEGER_TYPES = ("int32", "int32", "int32", "int64", "int64", "uint8", "int8", "bool")


@dataclass
class Call:
    """One node, with its operands in order. Text among them names another node's result."""

    inputs: Spec
    attrs: Spec = field(default_factory=dict)
    """None leaves an attribute at its default."""
    outputs: int = 1
    channel_axis: int | None = None
    """Of the second operand, where that is a weight that may be quantized per channel."""


class Draw:
    def __init__(self, seed: str) -> None:
        self.random = random.Random(seed)
        self.op = ""
        self.opset = DEFAULT_OPSET
        self.dtype = "float32"
        """Of the data operands."""

    def pick(self, *choices: Choice) -> Choice:
        return self.random.choice(choices)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def maybe(self, *choices: Choice) -> Choice | None:
        """One of these, or as often the default."""
        return self.pick(*choices) if self.chance(0.5) else None

    def rarely(self, *choices: Choice) -> Choice | None:
        return self.pick(*choices) if self.chance(0.2) else None

    def between(self, low: int, high: int) -> int:
        return self.random.randint(low, high)

    def several(self, count: int, low: int, high: int) -> list[int]:
        return [self.between(low, high) for _ in range(count)]

    def shuffled(self, count: int) -> list[int]:
        return self.random.sample(range(count), count)

    def size(self) -> int:
        return self.random.choice(_TILE_EDGES if self.chance(0.1) else _SIZES)

    def shape(self, least_rank: int = 0, most_rank: int = 5) -> Shape:
        rank = self.pick(*(r for r in (0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 4, 4, 5, 5) if least_rank <= r <= most_rank))
        while math.prod(shape := [self.size() for _ in range(rank)]) > _MOST_ELEMENTS:
            pass
        return shape

    def broadcastable(self, shape: Shape) -> Shape:
        """A shape that broadcasts to this one."""
        if self.chance(0.4):
            return list(shape)
        return [self.pick(1, size, size) for size in shape[self.pick(0, self.between(0, len(shape))) :]]

    def axis(self, rank: int) -> int:
        return self.between(-rank, rank - 1)

    def signed(self, index: int, count: int) -> int:
        """The same place, now and then counted from the end."""
        return index - count if self.chance(0.25) else index

    def axes(self, rank: int) -> list[int]:
        return [self.signed(axis, rank) for axis in self.shuffled(rank)[: self.between(1, rank)]]

    def allow_integers(self) -> None:
        """Now and then makes the data operands integers, of a type that the op's schema allows."""
        allowed = op_schema(self.op, self.opset).input(0).types
        if self.chance(0.15) and (types := [name for name in _INTEGER_TYPES if name in allowed]):
            self.dtype = self.pick(*types)

    def tensor(self, shape: Shape, ranges: tuple[Range, ...] = ANY, static: float = 0, dtype: str = "") -> Spec:
        """`static` is the chance that it is an initializer."""
        dtype, (low, high) = dtype or self.dtype, self.pick(*ranges)
        tensor: Spec = {"shape": list(shape)}
        if dtype != "float32":
            tensor["dtype"] = dtype
            low, high = math.floor(low), math.ceil(high)
            low, high = (max(low, 0), max(high, 3)) if dtype == "uint8" else (low, high)
            low, high = (1, 7) if ranges in (POSITIVE, NONZERO) and low <= 0 <= high else (low, high)
        if dtype != "bool" and (low, high) != (-1, 1):
            tensor["range"] = [low, high]
        return tensor | ({"static": True} if self.chance(static) else {})

    def weight(self, shape: Shape, ranges: tuple[Range, ...] = SMALL) -> Spec:
        return self.tensor(shape, ranges, static=0.8)

    def indices(self, shape: Shape, values: list[int], types: tuple[str, ...] = ("int64", "int32")) -> Spec:
        tensor: Spec = {"shape": list(shape), "dtype": self.pick(*types), "values": values}
        return tensor | ({"static": True} if self.chance(0.6) else {})


def present(attrs: Spec) -> Spec:
    return {name: value for name, value in attrs.items() if value is not None}
