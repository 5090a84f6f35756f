"""The random choices that the table of ops is written in."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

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
_CENTRED: tuple[Range, ...] = ((-1, 1), (-1, 1), (-3, 3), (-2, 4))

_RANKS = (0, 1, 1, *[2] * 6, *[3] * 7, *[4] * 11, 5)
_SIZES = (1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7, 8)
# HTP works in tiles of 8 by 8 by 32 and in vectors of 128 bytes.
_TILE_EDGES = (7, 8, 9, 15, 16, 17, 31, 32, 33, 31, 32, 33, 63, 64, 65, 127, 128, 129, 255, 256, 257)
_IMAGE_EDGES = (7, 8, 9, 12, 15, 16, 17, 33)
_MOST_ELEMENTS = 800
_INTEGER_TYPES = ("int32", "int32", "int32", "int64", "int64", "uint8", "int8", "bool")


class UnfitError(Exception):
    """What was drawn does not go with the tensor that it should read."""


class Value(NamedTuple):
    """A tensor of the graph so far."""

    name: str
    shape: Shape
    dtype: str = "float32"
    op: str = ""
    """The one that computes it."""


class Operand(NamedTuple):
    """A tensor that a recipe asks for. It becomes an input, unless the graph has one that will do."""

    tensor: Spec
    ranges: tuple[Range, ...] = ANY
    """What its values were chosen from."""


@dataclass
class Call:
    """One node, with its operands in order. Each is an Operand, a Value, a bare constant or None."""

    inputs: Spec
    attrs: Spec = field(default_factory=dict)
    """None leaves an attribute at its default."""
    outputs: int = 1
    channel_axis: int | None = None
    """Of the second operand, where that is a weight that may be quantized per channel."""
    shape: Shape | None = None
    """Of a result that has the first operand's type. Stating it spares asking ONNX, which knows no contrib op."""


class Draw:
    def __init__(self, seed: str) -> None:
        self.random = random.Random(seed)
        self.op = ""
        self.opset = DEFAULT_OPSET
        self.dtype = "float32"
        """Of the data operands."""
        self.source: Value | None = None
        """What the first operand will be, if not a new input."""
        self.values: list[Value] = []
        self.is_deep = False
        """Whether the graph will have several ops."""

    def pick(self, *choices: Choice) -> Choice:
        require(choices)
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
        return self.tile_edge() if self.chance(0.1) else self.random.choice(_SIZES)

    def tile_edge(self) -> int:
        return self.random.choice(_TILE_EDGES)

    def image_axes(self) -> int:
        return self.pick(1, 1, 1, *[2] * 16, 3)

    def image_size(self) -> int:
        return self.random.choice(_IMAGE_EDGES if self.chance(0.1) else _SIZES)

    def given(self, least_rank: int = 0, most_rank: int = 5) -> Shape | None:
        """The shape of the first operand, if that is settled."""
        if self.source is None:
            return None
        require(least_rank <= len(self.source.shape) <= most_rank)
        return list(self.source.shape)

    def earlier(self, fits: Callable[[Shape], bool]) -> Shape | None:
        """As a rule, the shape of another tensor that fits, so that the graph can join there."""
        shapes = [value.shape for value in self.values if value != self.source and fits(value.shape)]
        return list(self.pick(*shapes)) if shapes and self.chance(0.6) else None

    def shape(self, least_rank: int = 0, most_rank: int = 5) -> Shape:
        """For the first operand."""
        if (given := self.given(least_rank, most_rank)) is not None:
            return given
        rank = self.pick(*(rank for rank in _RANKS if least_rank <= rank <= most_rank))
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

    def choose_type(self, *types: str) -> None:
        """Of the data operands, unless the first of them is settled."""
        if self.source is None:
            self.dtype = self.pick(*types)

    def allow_integers(self) -> None:
        """Now and then makes the data operands integers, of a type that the op's schema allows."""
        allowed = op_schema(self.op, self.opset).input(0).types
        if (
            self.source is None
            and self.chance(0.15)
            and (types := [name for name in _INTEGER_TYPES if name in allowed])
        ):
            self.dtype = self.pick(*types)

    def tensor(self, shape: Shape, ranges: tuple[Range, ...] = ANY, static: float = 0, dtype: str = "") -> Operand:
        """`static` is the chance that it is an initializer."""
        # Data of one sign would leave a later activation with a constant.
        is_centred = self.is_deep and ranges in (ANY, SMALL) and self.chance(0.8)
        dtype, (low, high) = dtype or self.dtype, self.pick(*(_CENTRED if is_centred else ranges))
        tensor: Spec = {"shape": list(shape)}
        if dtype != "float32":
            tensor["dtype"] = dtype
            low, high = math.floor(low), math.ceil(high)
            low, high = (max(low, 0), max(high, 3)) if dtype == "uint8" else (low, high)
            low, high = (1, 7) if ranges in (POSITIVE, NONZERO) and low <= 0 <= high else (low, high)
        if dtype != "bool" and (low, high) != (-1, 1):
            tensor["range"] = [low, high]
        return Operand(tensor | ({"static": True} if self.chance(static) else {}), ranges)

    def weight(self, shape: Shape, ranges: tuple[Range, ...] = SMALL) -> Operand:
        return self.tensor(shape, ranges, static=0.9)

    def indices(self, shape: Shape, values: list[int], types: tuple[str, ...] = ("int64", "int32")) -> Operand:
        tensor: Spec = {"shape": list(shape), "dtype": self.pick(*types), "values": values}
        return Operand(tensor | ({"static": True} if self.chance(0.6) else {}))


def require(condition: object) -> None:
    if not condition:
        raise UnfitError


def broadcasts(shape: Shape, to: Shape) -> bool:
    return len(shape) <= len(to) and all(size in (1, full) for size, full in zip(shape[::-1], to[::-1], strict=False))


def present(attrs: Spec) -> Spec:
    return {name: value for name, value in attrs.items() if value is not None}
