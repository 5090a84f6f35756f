"""Several ops that networks have in a row: activations and normalizations written out, and what gets fused."""

import math
from collections.abc import Callable

from qnn_cases.tools.fuzz.builder import Builder
from qnn_cases.tools.fuzz.draw import POSITIVE, SMALL, Operand, Shape, Value, require
from qnn_cases.tools.fuzz.ops.movement import regrouped, resized
from qnn_cases.tools.fuzz.ops.spatial import divisors

Pattern = Callable[[Builder, Value], Value]
"""Adds nodes that read a float tensor, and returns their result."""


def _weight(graph: Builder, shape: Shape) -> Operand:
    return graph.draw.tensor(shape, SMALL, static=1)


def _either_way(graph: Builder, op: str, first: object, second: object) -> Value:
    return graph.add(op, *graph.draw.pick((first, second), (second, first)))


def gated(graph: Builder, x: Value) -> Value:
    """SiLU, QuickGelu and HardSwish."""
    draw = graph.draw
    gate, attrs = draw.pick(("Sigmoid", {}), ("Sigmoid", {}), ("HardSigmoid", {}), ("HardSigmoid", {"alpha": 1 / 6}))
    scaled = graph.add("Mul", x, 1.702) if draw.chance(0.2) else x
    return _either_way(graph, "Mul", x, graph.add(gate, scaled, **attrs))


def hard_swish(graph: Builder, x: Value) -> Value:
    draw = graph.draw
    gate = graph.add("Clip", graph.add("Add", x, draw.pick(3, 3, 3, 1)), 0, draw.pick(6, 6, 6, 2))
    op, sixth = draw.pick(("Div", 6), ("Mul", 1 / 6))
    if draw.chance(0.5):
        return graph.add(op, _either_way(graph, "Mul", x, gate), sixth)
    gate = graph.add(op, gate, sixth)
    return _either_way(graph, "Mul", x, gate) if draw.chance(0.7) else gate


def mish(graph: Builder, x: Value) -> Value:
    return _either_way(graph, "Mul", x, graph.add("Tanh", graph.add("Softplus", x)))


def by_extremes(graph: Builder, x: Value) -> Value:
    """LeakyRelu, Relu6 and PRelu."""
    draw = graph.draw
    if draw.chance(0.4):
        return _either_way(graph, "Max", x, graph.add("Mul", x, draw.pick(0.1, 0.2)))
    positive = graph.add("Relu", x) if draw.chance(0.5) else graph.add("Max", x, 0)
    if draw.chance(0.5):
        return graph.add("Min", positive, draw.pick(6, 1))
    slope = _weight(graph, draw.broadcastable(x.shape))
    return graph.add("Add", positive, graph.add("Mul", graph.add("Min", x, 0), slope))


def gelu(graph: Builder, x: Value) -> Value:
    draw = graph.draw
    one, half = draw.pick(1, 1, 1, 2), draw.pick(0.5, 0.5, 0.5, 1.5)
    if draw.chance(0.3):
        inner = graph.add("Add", x, graph.add("Mul", graph.add("Pow", x, 3), 0.044715))
        curve = graph.add("Tanh", graph.add("Mul", inner, 0.7978846))
    else:
        op, constant = draw.pick(("Div", 2**0.5), ("Div", 2**0.5), ("Mul", 2**-0.5), ("Div", 2))
        curve = graph.add("Erf", graph.add(op, x, constant))
    gate = graph.add("Add", curve, one)
    if draw.chance(0.5):
        return graph.add("Mul", graph.add("Mul", x, gate), half)
    return graph.add("Mul", graph.add("Mul", x, half), gate)


def gated_halves(graph: Builder, x: Value) -> Value:
    require(x.shape)
    first, second = graph.halves(x, graph.draw.pick(-1, graph.draw.axis(len(x.shape))))
    if graph.draw.chance(0.3):
        # As a rotary embedding turns them.
        return graph.add("Concat", graph.add("Neg", second), first, axis=-1)
    return graph.add("Mul", first, graph.grow(graph.draw.pick("Sigmoid", "Gelu", "Tanh"), second))


def normalization(graph: Builder, x: Value) -> Value:
    """Layer and RMS normalization."""
    draw = graph.draw
    require(len(x.shape) > 1 and x.shape[-1] > 2)
    axes = draw.pick([-1], [-1], [-1], [-2, -1], [1])
    if draw.chance(0.5):
        x = graph.add("Sub", x, graph.add("ReduceMean", x, axes))
    squares = graph.add("Pow", x, 2) if draw.chance(0.7) else graph.add("Mul", x, x)
    spread = graph.add("Sqrt", graph.add("Add", graph.add("ReduceMean", squares, axes), draw.pick(1e-3, 0.5)))
    result = graph.add("Div", x, spread) if draw.chance(0.7) else graph.add("Mul", x, graph.add("Reciprocal", spread))
    return _either_way(graph, "Mul", result, _weight(graph, x.shape[-1:])) if draw.chance(0.7) else result


def unit_length(graph: Builder, x: Value) -> Value:
    require(x.shape)
    length = graph.add("ReduceL2", x, [graph.draw.pick(-1, graph.draw.axis(len(x.shape)))])
    return graph.add("Div", x, graph.add(graph.draw.pick("Add", "Max", "Clip"), length, graph.draw.pick(1e-3, 0.1)))


def scaled_softmax(graph: Builder, x: Value) -> Value:
    draw = graph.draw
    require(x.shape)
    x = graph.add(draw.pick("Mul", "Mul", "Div"), x, draw.pick(0.125, 0.5, 2, -1))
    if draw.chance(0.3):
        x = graph.add("Add", x, draw.tensor(draw.broadcastable(x.shape), static=0.5))
    return graph.add("Softmax", x, axis=draw.rarely(draw.axis(len(x.shape))))


def written_softmax(graph: Builder, x: Value) -> Value:
    require(x.shape)
    powers = graph.add("Exp", graph.add("Sub", x, graph.add("ReduceMax", x, [-1])))
    return graph.add("Div", powers, graph.add("ReduceSum", powers, [-1]))


def attention(graph: Builder, x: Value) -> Value:
    draw, rank = graph.draw, len(x.shape)
    require(2 <= rank <= 4)
    keys = draw.pick(x, None) or graph.new_input(resized(x.shape, -2, draw.size()), SMALL)
    scores = graph.add("MatMul", x, graph.add("Transpose", keys, perm=[*range(rank - 2), rank - 1, rank - 2]))
    weights = scaled_softmax(graph, scores) if draw.chance(0.6) else graph.add("Softmax", scores)
    return graph.add("MatMul", weights, draw.tensor(keys.shape))


def squeeze_and_excite(graph: Builder, x: Value) -> Value:
    draw = graph.draw
    require(len(x.shape) == 4)
    gate = graph.add("GlobalAveragePool", x) if draw.chance(0.6) else graph.add("ReduceMean", x, [2, 3])
    if draw.chance(0.5):
        gate = graph.add("Relu", graph.add("Conv", gate, _weight(graph, [draw.between(1, 4), x.shape[1], 1, 1])))
    gate = graph.add("Conv", gate, _weight(graph, [x.shape[1], gate.shape[1], 1, 1]), _weight(graph, x.shape[1:2]))
    return _either_way(graph, "Mul", x, graph.grow(draw.pick("Sigmoid", "HardSigmoid"), gate))


def _keeping_size(graph: Builder, x: Value) -> Value:
    draw, (_, channels, *sizes) = graph.draw, x.shape
    size = draw.pick(1, 3, 3, 5)
    kernel, pads = [size] * len(sizes), [size // 2] * 2 * len(sizes) if size > 1 else None
    if size > 1 and draw.chance(0.25):
        return graph.add(draw.pick("MaxPool", "AveragePool"), x, kernel_shape=kernel, pads=pads)
    group = draw.maybe(channels)
    weight, bias = _weight(graph, [channels, 1 if group else channels, *kernel]), _weight(graph, [channels])
    result = graph.add("Conv", x, weight, draw.maybe(bias), pads=pads, group=group)
    return graph.grow(draw.pick("Relu", "Relu", "Clip", "HardSwish"), result) if draw.chance(0.5) else result


def residual(graph: Builder, x: Value) -> Value:
    require(len(x.shape) in (3, 4))
    branch, other = _keeping_size(graph, x), _keeping_size(graph, x) if graph.draw.chance(0.3) else x
    return graph.add("Concat", branch, other, axis=1) if graph.draw.chance(0.4) else graph.add("Add", other, branch)


def channel_shuffle(graph: Builder, x: Value) -> Value:
    require(len(x.shape) == 4)
    batch, channels, *sizes = x.shape
    groups = graph.draw.pick(*divisors(channels))
    require(1 < groups < channels)
    perm = graph.draw.pick([0, 2, 1, 3, 4], [0, 2, 1, 3, 4], [0, 2, 1, 4, 3])
    split = graph.add("Reshape", x, [batch, groups, channels // groups, *sizes])
    return graph.add("Reshape", graph.add("Transpose", split, perm=perm), list(x.shape))


def rearrangement(graph: Builder, x: Value) -> Value:
    """Heads, windows and pixel shuffles."""
    draw, inner = graph.draw, list(x.shape)
    require(inner)
    for axis in sorted(draw.shuffled(len(inner))[: draw.between(1, 2)], reverse=True):
        factor = draw.pick(*divisors(inner[axis]))
        inner[axis : axis + 1] = inner[axis] // factor, factor
    perm = draw.shuffled(len(inner))
    if len(inner) == 6:
        perm = draw.pick(perm, [0, 3, 5, 1, 2, 4], [0, 1, 3, 5, 2, 4], [0, 1, 3, 2, 4, 5], [0, 1, 4, 2, 5, 3])
    moved = graph.add("Transpose", graph.add("Reshape", x, inner), perm=perm)
    at = draw.between(0, len(inner) - 2)
    merged = [*moved.shape[:at], math.prod(moved.shape[at : at + 2]), *moved.shape[at + 2 :]]
    return graph.add("Reshape", moved, draw.pick(merged, regrouped(draw, inner)))


def between_transposes(graph: Builder, x: Value) -> Value:
    draw = graph.draw
    require(len(x.shape) > 1)
    perm = draw.shuffled(len(x.shape))
    op = draw.pick("Reshape", "Reshape", "Softmax", "LayerNormalization", "MatMul", "Add", "Gather", "Pad", "Slice")
    middle = graph.grow(op, graph.add("Transpose", x, perm=perm))
    if len(middle.shape) == len(perm) and draw.chance(0.5):
        return graph.add("Transpose", middle, perm=[perm.index(axis) for axis in range(len(perm))])
    return graph.grow("Transpose", middle)


def dense(graph: Builder, x: Value) -> Value:
    draw = graph.draw
    require(x.shape)
    split = draw.pick(len(x.shape) - 1, draw.between(0, len(x.shape)))
    rows, depth, columns = math.prod(x.shape[:split]), math.prod(x.shape[split:]), draw.size()
    flat = graph.add("Reshape", x, [rows, depth])
    result = graph.add(draw.pick("Gemm", "MatMul"), flat, _weight(graph, [depth, columns]))
    if draw.chance(0.5):
        result = graph.add("Add", result, _weight(graph, draw.pick([columns], draw.broadcastable([rows, columns]))))
    if draw.chance(0.3):
        return result
    return graph.add("Reshape", result, draw.pick([*x.shape[:split], columns], regrouped(draw, [rows, columns])))


def padded(graph: Builder, x: Value) -> Value:
    draw = graph.draw
    require(len(x.shape) > 2)
    pads = [amount for _ in range(2) for amount in (0, 0, *draw.several(len(x.shape) - 2, 0, 2))]
    return graph.grow(draw.pick("Conv", "AveragePool", "MaxPool"), graph.add("Pad", x, pads, mode=draw.rarely("edge")))


def convolution_then_affine(graph: Builder, x: Value) -> Value:
    draw, result = graph.draw, graph.grow("Conv", x)
    _, channels, *sizes = result.shape
    if draw.chance(0.5):
        return graph.add(draw.pick("Add", "Mul"), result, _weight(graph, [channels, *[1] * len(sizes)]))
    parameters = (draw.tensor([channels], ranges, static=1) for ranges in (SMALL, SMALL, SMALL, POSITIVE))
    return graph.add("BatchNormalization", result, *parameters)


def reciprocal_product(graph: Builder, x: Value) -> Value:
    inverse = graph.add("Reciprocal", graph.draw.tensor(graph.draw.broadcastable(x.shape), POSITIVE))
    return _either_way(graph, "Mul", x, inverse)


def selection(graph: Builder, x: Value) -> Value:
    draw = graph.draw
    test = graph.add(draw.pick("Greater", "Less"), draw.pick(x, draw.tensor(x.shape)), draw.pick(0, 0.5))
    if draw.chance(0.5):
        return graph.add("Where", test, x, draw.pick(0, -8))
    return graph.add("Mul", x, graph.add("Cast", test, to="float32"))


PATTERNS: dict[Pattern, tuple[str, ...]] = {
    gated: ("Sigmoid", "HardSigmoid", "HardSwish", "Mul", "Relu"),
    hard_swish: ("Clip", "HardSwish", "Relu"),
    mish: ("Softplus", "Mish"),
    by_extremes: ("Max", "Min", "LeakyRelu", "PRelu"),
    gelu: ("Erf", "Gelu"),
    gated_halves: ("Split",),
    normalization: ("ReduceMean", "LayerNormalization"),
    unit_length: ("ReduceL2", "LpNormalization"),
    scaled_softmax: ("Softmax",),
    written_softmax: ("Exp", "Softmax"),
    attention: ("MatMul",),
    squeeze_and_excite: ("GlobalAveragePool",),
    residual: ("Conv", "Add", "Concat"),
    channel_shuffle: ("Transpose",),
    rearrangement: ("Reshape", "Transpose"),
    between_transposes: ("Transpose",),
    dense: ("Gemm", "MatMul"),
    padded: ("Pad", "Conv", "AveragePool", "MaxPool"),
    convolution_then_affine: ("Conv", "BatchNormalization"),
    reciprocal_product: ("Reciprocal", "Div"),
    selection: ("Where", "Greater", "Less"),
}
"""Each with the ops that it may be drawn in place of."""
