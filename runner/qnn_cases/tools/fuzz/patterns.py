"""Short chains of ops in the patterns that the provider or the optimizer fuses."""

from collections.abc import Callable

from qnn_cases.tools.fuzz.draw import NONZERO, POSITIVE, SMALL, Call, Draw
from qnn_cases.tools.fuzz.ops import RECIPES
from qnn_cases.tools.fuzz.ops.movement import regrouped
from qnn_cases.tools.fuzz.ops.spatial import image

Calls = list[tuple[str, Call]]
"""The result of node N is the tensor tN."""


def drawn(draw: Draw, op: str) -> tuple[str, Call]:
    draw.op = op
    return op, RECIPES[op](draw)


def after(source: str, op: str, call: Call) -> tuple[str, Call]:
    """The node with `source` as its first operand."""
    call.inputs[next(iter(call.inputs))] = source
    return op, call


def _node(op: str, *operands: object, **attrs: object) -> tuple[str, Call]:
    """For a node whose operands are results, `x`, or at most one constant."""
    return op, Call({f"k{slot}": operand for slot, operand in enumerate(operands)}, attrs)


def _on_x(draw: Draw, op: str, shape: list[int], *operands: object, **attrs: object) -> tuple[str, Call]:
    return op, Call({"x": draw.tensor(shape)} | _node(op, *operands)[1].inputs, attrs)


def gated(draw: Draw) -> Calls:
    gate, attrs = draw.pick(("Sigmoid", {}), ("HardSigmoid", {}), ("HardSigmoid", {"alpha": 1 / 6}))
    return [_on_x(draw, gate, draw.shape(1), **attrs), _node("Mul", *draw.pick(("x", "t0"), ("t0", "x")))]


def gelu(draw: Draw) -> Calls:
    divisor, one, half = draw.pick(2**0.5, 2**0.5, 2), draw.pick(1, 1, 1, 2), draw.pick(0.5, 0.5, 0.5, 1.5)
    start = [_on_x(draw, "Div", draw.shape(1), divisor), _node("Erf", "t0"), _node("Add", "t1", one)]
    if draw.chance(0.5):
        return [*start, _node("Mul", "x", "t2"), _node("Mul", "t3", half)]
    return [*start, _node("Mul", "x", half), _node("Mul", "t3", "t2")]


def layer_norm(draw: Draw) -> Calls:
    shape = [*draw.shape(1, 3), draw.between(3, 9)]
    axes = draw.pick([-1], [-1], [-2, -1], [0])
    return [
        _on_x(draw, "ReduceMean", shape, axes),
        *(_node("Sub", "x", "t0"), _node("Pow", "t1", 2), _node("ReduceMean", "t2", axes)),
        *(_node("Add", "t3", draw.pick(1e-3, 0.5)), _node("Sqrt", "t4"), _node("Div", "t1", "t5")),
        *(_node("Mul", "t6", draw.weight(shape[-1:])), _node("Add", "t7", draw.weight(shape[-1:]))),
    ]


def scaled_softmax(draw: Draw) -> Calls:
    shape = draw.shape(1)
    scale = _on_x(draw, draw.pick("Mul", "Mul", "Div"), shape, draw.pick(0.125, 0.5, 2, -1))
    return [scale, _node("Softmax", "t0", axis=draw.maybe(draw.axis(len(shape))))]


def channel_shuffle(draw: Draw) -> Calls:
    (batch, _, *sizes), groups, members = image(draw), draw.between(2, 4), draw.between(2, 4)
    shape = [batch, groups * members, *sizes]
    perm = draw.pick([0, 2, 1, 3, 4], [0, 2, 1, 3, 4], [0, 2, 1, 4, 3])
    split = _on_x(draw, "Reshape", shape, [batch, groups, members, *sizes])
    return [split, _node("Transpose", "t0", perm=perm), _node("Reshape", "t1", shape)]


def rearrangement(draw: Draw) -> Calls:
    inner = draw.several(draw.pick(3, 4, 5, 6, 6), 1, 3)
    perm = draw.shuffled(len(inner))
    if len(inner) == 6:
        perm = draw.pick(perm, [0, 3, 5, 1, 2, 4], [0, 1, 3, 5, 2, 4], [0, 1, 3, 2, 4, 5], [0, 1, 4, 2, 5, 3])
    first = _on_x(draw, "Reshape", regrouped(draw, inner), inner)
    return [first, _node("Transpose", "t0", perm=perm), _node("Reshape", "t1", regrouped(draw, inner))]


def between_transposes(draw: Draw) -> Calls:
    shape = draw.shape(2)
    first, rank = _on_x(draw, "Transpose", shape, perm=draw.shuffled(len(shape))), len(shape)
    if draw.chance(0.5):
        middle, rank = _node("Reshape", "t0", target := regrouped(draw, shape)), len(target)
    else:
        middle = _node("Softmax", "t0", axis=draw.axis(rank))
    return [first, middle, _node("Transpose", "t1", perm=draw.shuffled(rank))]


def dense(draw: Draw) -> Calls:
    rows, depth, columns = (draw.size() for _ in range(3))
    product = _node(draw.pick("Gemm", "MatMul"), "t0", draw.tensor([depth, columns], SMALL, static=1))
    start = draw.pick(
        _on_x(draw, "Reshape", regrouped(draw, [rows, depth]), [rows, depth]), _on_x(draw, "Transpose", [depth, rows])
    )
    bias = _node("Add", "t1", draw.weight(draw.broadcastable([rows, columns])))
    return [start, product, draw.pick(bias, _node("Reshape", "t1", regrouped(draw, [rows, columns])))]


def padded(draw: Draw) -> Calls:
    op, call = drawn(draw, draw.pick("Conv", "AveragePool", "MaxPool"))
    x = call.inputs["x"]
    pads = [amount for _ in range(2) for amount in (0, 0, *draw.several(len(x["shape"]) - 2, 0, 2))]
    return [("Pad", Call({"x": x, "pads": pads}, {"mode": draw.rarely("edge")})), after("t0", op, call)]


def convolution_then_affine(draw: Draw) -> Calls:
    op, call = drawn(draw, "Conv")
    channels, _, *kernel = call.inputs["w"]["shape"]
    if draw.chance(0.5):
        return [(op, call), _node(draw.pick("Add", "Mul"), "t0", draw.weight([channels, *[1] * len(kernel)]))]
    parameters = (draw.tensor([channels], ranges, static=1) for ranges in (SMALL, SMALL, SMALL, POSITIVE))
    return [(op, call), _node("BatchNormalization", "t0", *parameters)]


def reciprocal_product(draw: Draw) -> Calls:
    shape = draw.shape(1)
    inverse = "Reciprocal", Call({"x": draw.tensor(shape, NONZERO)})
    return [inverse, _node("Mul", draw.tensor(draw.broadcastable(shape)), "t0")]


def selection(draw: Draw) -> Calls:
    test = _on_x(draw, draw.pick("Greater", "Less"), draw.shape(1), draw.pick(0, 0.5, 3))
    return [test, draw.pick(_node("Where", "t0", "x", draw.pick(0, -8)), _node("Cast", "t0", to="float32"))]


PATTERNS: dict[Callable[[Draw], Calls], tuple[str, ...]] = {
    gated: ("Sigmoid", "HardSigmoid", "Mul"),
    gelu: ("Erf",),
    layer_norm: ("ReduceMean",),
    scaled_softmax: ("Softmax",),
    channel_shuffle: ("Transpose",),
    rearrangement: ("Reshape", "Transpose"),
    between_transposes: ("Transpose",),
    dense: ("Gemm", "MatMul"),
    padded: ("Pad", "Conv", "AveragePool", "MaxPool"),
    convolution_then_affine: ("Conv", "BatchNormalization"),
    reciprocal_product: ("Reciprocal",),
    selection: ("Where", "Greater", "Less"),
}
"""Each with the ops that it is drawn for."""
