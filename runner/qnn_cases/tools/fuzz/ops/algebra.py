"""Ops that combine many elements: reductions, normalizations, products and recurrences."""

from qnn_cases.case.parse import Spec
from qnn_cases.tools.fuzz.draw import ANY, POSITIVE, SMALL, Call, Draw, Operand, Range, broadcasts
from qnn_cases.tools.fuzz.ops.elementwise import Recipe
from qnn_cases.tools.fuzz.ops.spatial import divisors, image

_EPSILONS = (1e-3, 0.1, 1)
_EQUATIONS = (
    *("ij,jk->ik", "ij,kj->ik", "bij,bjk->bik", "bij,bkj->bik", "bhij,bhjk->bhik", "bhid,bhjd->bhij"),
    *("bhwc,hkc->bhwk", "bhwc,wkc->bhwk", "bkhq,bchk->bchq", "bchq,bkhc->bkhq", "ij,jk->ki", "ij,ij->ij"),
)


def reduction(ranges: tuple[Range, ...] = ANY, integers: bool = False) -> Recipe:
    def recipe(draw: Draw) -> Call:
        shape = draw.shape(1) if ranges is ANY else draw.several(draw.between(1, 4), 1, 3)
        if integers and draw.chance(0.15):
            draw.choose_type("int32", "int64")
        axes = draw.axes(len(shape)) if draw.chance(0.85) else None
        if draw.source and draw.chance(0.7):
            axes = draw.pick([-1], [draw.axis(len(shape))], [2, 3] if len(shape) == 4 else [-1])
        attrs = {"keepdims": draw.maybe(0), "noop_with_empty_axes": 1 if draw.chance(0.05 if axes else 0.3) else None}
        return Call({"x": draw.tensor(shape, ranges), "axes": axes}, attrs)

    return recipe


def along_axis(integers: bool = False, **attributes: tuple[int, ...]) -> Recipe:
    def recipe(draw: Draw) -> Call:
        if integers:
            draw.allow_integers()
        shape = draw.shape(1)
        attrs = {name: draw.maybe(*choices) for name, choices in attributes.items()}
        return Call({"x": draw.tensor(shape)}, {"axis": draw.pick(None, *[draw.axis(len(shape))] * 3)} | attrs)

    return recipe


def cumulative_sum(draw: Draw) -> Call:
    draw.choose_type("float32", "float32", "float32", "int32")
    shape = draw.shape(1)
    attrs = {"exclusive": draw.maybe(1), "reverse": draw.maybe(1)}
    return Call({"x": draw.tensor(shape), "axis": draw.axis(len(shape))}, attrs)


def top_k(draw: Draw) -> Call:
    shape = draw.shape(1)
    axis = draw.pick(-1, draw.axis(len(shape)))
    attrs = {"axis": None if axis == -1 else axis, "largest": draw.rarely(0)}
    return Call({"x": draw.tensor(shape), "k": [draw.between(1, shape[axis])]}, attrs, outputs=2)


def channel_normalization(draw: Draw) -> Call:
    is_batch = draw.op == "BatchNormalization"
    shape = draw.given(3 - is_batch) or image(draw, 0 if is_batch and draw.chance(0.1) else draw.image_axes())
    attrs = {"epsilon": draw.rarely(*_EPSILONS)}
    if draw.op == "GroupNormalization" and draw.source:
        attrs["num_groups"] = draw.pick(*divisors(shape[1]))
    elif draw.op == "GroupNormalization":
        attrs["num_groups"] = groups = draw.between(1, 3)
        shape[1] = groups * draw.between(1, 4)
    operands = {"scale": SMALL, "b": SMALL} | ({"mean": SMALL, "var": POSITIVE} if is_batch else {})
    parameters = {name: draw.tensor(shape[1:2], ranges, static=0.92) for name, ranges in operands.items()}
    return Call({"x": draw.tensor(shape), **parameters}, attrs, shape=shape)


def layer_normalization(draw: Draw) -> Call:
    shape = draw.shape(1)
    axis = draw.pick(-1, -1, draw.axis(len(shape)))
    inputs: Spec = {"x": draw.tensor(shape), "scale": draw.weight(shape[axis:])}
    if draw.op == "LayerNormalization":
        inputs["b"] = draw.maybe(draw.weight(shape[axis:]))
    return Call(inputs, {"axis": None if axis == -1 else axis, "epsilon": draw.rarely(*_EPSILONS)}, shape=shape)


def matmul(draw: Draw) -> Call:
    batch, (rows, depth, columns) = (
        draw.several(draw.pick(*[0, 0, 1, 1, 2] * 4, 3), 1, 3),
        (draw.size() for _ in range(3)),
    )
    a = [depth] if draw.chance(0.1) else [*draw.broadcastable(batch), rows, depth]
    if given := draw.given(1):
        a, batch, depth = given, given[:-2], given[-1]
    b = [depth] if draw.chance(0.1) else [*draw.pick([], draw.broadcastable(batch)), depth, columns]
    joined = draw.earlier(lambda other: other[-2:-1] == [depth] and broadcasts(other[:-2], batch))
    b = joined or b
    inputs = {"a": draw.tensor(a), "b": draw.tensor(b, SMALL, static=0 if joined else 0.6)}
    return Call(inputs, channel_axis=len(b) - 1 if len(b) > 1 else None)


def gemm(draw: Draw) -> Call:
    rows, depth, columns = (draw.size() for _ in range(3))
    attrs = {"transA": draw.rarely(1), "transB": draw.maybe(1), "alpha": draw.rarely(0.5, 2, -1)}
    if given := draw.given(2, 2):
        rows, depth = given[:: -1 if attrs["transA"] else 1]
    a, b = [rows, depth][:: -1 if attrs["transA"] else 1], [depth, columns][:: -1 if attrs["transB"] else 1]
    inputs: Spec = {"a": draw.tensor(a), "b": draw.weight(b)}
    if draw.op != "Gemm":
        return Call(inputs, attrs, shape=[rows, columns])
    bias = draw.pick([columns], [columns], draw.broadcastable([rows, columns]))
    inputs["c"] = draw.weight(bias) if draw.chance(0.7) else None
    per_channel = inputs["c"] is None or bias[-1:] == [columns]
    axis = int(not attrs["transB"]) if per_channel else None
    return Call(inputs, attrs | {"beta": draw.rarely(0.5, 2, 0)}, channel_axis=axis)


def matmul_nbits(draw: Draw) -> Call:
    block = draw.pick(16, 32, 64)
    depth, columns = block * draw.between(1, 3), draw.pick(32, 64, draw.size())
    quant = {"type": draw.pick("uint4", "uint4", "uint8", "uint2"), "block_size": block}
    b = {"shape": [depth, columns], "static": True, "quant": quant | ({"symmetric": True} if draw.chance(0.5) else {})}
    rows = draw.several(draw.between(1, 3), 1, 3)
    return Call({"a": draw.tensor([*rows, depth]), "b": Operand(b)}, shape=[*rows, columns])


def einsum(draw: Draw) -> Call:
    equation = draw.pick(*_EQUATIONS)
    sizes = {letter: draw.between(1, 5) for letter in sorted(set(equation))}
    a, b = ([sizes[letter] for letter in term] for term in equation.partition("->")[0].split(","))
    return Call({"a": draw.tensor(a), "b": draw.tensor(b, SMALL, static=0.3)}, {"equation": equation})


def recurrence(draw: Draw) -> Call:
    steps, batch, features, hidden = draw.several(4, 1, 3)
    direction, is_lstm = draw.maybe("reverse", "bidirectional"), draw.op == "LSTM"
    ways, rows, unit = 1 + (direction == "bidirectional"), (3 + is_lstm) * hidden, ((-1, 1),)
    inputs = {
        "x": draw.tensor([steps, batch, features], SMALL),
        "w": draw.weight([ways, rows, features], unit),
        "r": draw.weight([ways, rows, hidden], unit),
        "b": draw.maybe(draw.weight([ways, 2 * rows], unit)),
        "lengths": None,
        **{name: draw.maybe(draw.tensor([ways, batch, hidden], unit)) for name in ("h", "c")[: 1 + is_lstm]},
    }
    attrs = {"hidden_size": hidden, "direction": direction, "linear_before_reset": None if is_lstm else draw.maybe(1)}
    return Call(inputs, attrs, draw.between(1, 2 + is_lstm))


def attention(draw: Draw) -> Call:
    batch, shared_heads, queries, keys = draw.between(1, 2), draw.between(1, 2), *draw.several(2, 1, 4)
    heads, width = shared_heads * draw.pick(1, 1, 2), draw.pick(2, 4, 8)
    inputs: Spec = {"q": draw.tensor([batch, heads, queries, width], SMALL)}
    inputs |= {name: draw.tensor([batch, shared_heads, keys, width], SMALL) for name in "kv"}
    attrs = {"is_causal": draw.rarely(1), "scale": draw.rarely(0.25, 1), "softcap": draw.rarely(1, 2)}
    return Call(inputs | {"mask": draw.rarely(draw.tensor([queries, keys], SMALL, 0.5))}, attrs)


def rotary_embedding(draw: Draw) -> Call:
    batch, heads, length, half = draw.several(4, 1, 3)
    cos, sin = (draw.tensor([batch, length, half], ((-1, 1),), 0.5) for _ in range(2))
    inputs = {"x": draw.tensor([batch, heads, length, 2 * half]), "cos": cos, "sin": sin}
    return Call(inputs, {"interleaved": draw.maybe(1)})


RECIPES: dict[str, Recipe] = {
    **dict.fromkeys(("ReduceMax", "ReduceMin", "ReduceSum"), reduction(integers=True)),
    **dict.fromkeys(("ReduceMean", "ReduceL1"), reduction()),
    **dict.fromkeys(("ReduceL2", "ReduceSumSquare", "ReduceLogSumExp"), reduction(SMALL)),
    "ReduceLogSum": reduction(POSITIVE),
    "ReduceProd": reduction(((0.5, 1.5), (-1.5, -0.5), (-2, 2))),
    **dict.fromkeys(("ArgMax", "ArgMin"), along_axis(integers=True, keepdims=(0,), select_last_index=(0, 0, 1))),
    **dict.fromkeys(("Softmax", "LogSoftmax"), along_axis()),
    "LpNormalization": along_axis(p=(1, 2)),
    "CumSum": cumulative_sum,
    "TopK": top_k,
    **dict.fromkeys(("BatchNormalization", "GroupNormalization", "InstanceNormalization"), channel_normalization),
    **dict.fromkeys(("LayerNormalization", "RMSNormalization"), layer_normalization),
    **dict.fromkeys(("Gemm", "com.microsoft.FusedMatMul"), gemm),
    "MatMul": matmul,
    "com.microsoft.MatMulNBits": matmul_nbits,
    "Einsum": einsum,
    **dict.fromkeys(("GRU", "LSTM"), recurrence),
    "Attention": attention,
    "RotaryEmbedding": rotary_embedding,
}
