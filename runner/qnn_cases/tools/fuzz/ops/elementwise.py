"""Ops that work on each element alone."""

from collections.abc import Callable

from qnn_cases.tools.fuzz.draw import ANY, NONZERO, POSITIVE, SMALL, UNIT, Call, Draw, Range, broadcasts

Recipe = Callable[[Draw], Call]


def unary(ranges: tuple[Range, ...] = ANY, **attributes: tuple[float | str, ...]) -> Recipe:
    def recipe(draw: Draw) -> Call:
        draw.allow_integers()
        attrs = {name: draw.maybe(*choices) for name, choices in attributes.items()}
        shape = draw.shape()
        return Call({"x": draw.tensor(shape, ranges)}, attrs, shape=None if draw.op == "IsNaN" else shape)

    return recipe


def binary(first: tuple[Range, ...] = ANY, second: tuple[Range, ...] = ANY, dtype: str = "") -> Recipe:
    def recipe(draw: Draw) -> Call:
        draw.allow_integers()
        shape = draw.shape()
        if draw.source:
            joined = draw.earlier(lambda other: broadcasts(other, shape) or broadcasts(shape, other))
            b = draw.tensor(joined or draw.broadcastable(shape), second, 0 if joined else 0.7, dtype)
            return Call({"a": draw.tensor(shape, first, 0, dtype), "b": b})
        shapes = [draw.pick(shape, shape, draw.broadcastable(shape)), draw.broadcastable(shape)]
        draw.random.shuffle(shapes)
        static = draw.pick(0, 1, 1, None, None)
        a = draw.tensor(shapes[0], first, static == 0, dtype)
        return Call({"a": a, "b": draw.tensor(shapes[1], second, static == 1, dtype)})

    return recipe


def variadic(draw: Draw) -> Call:
    draw.allow_integers()
    shape, names = draw.shape(), "abcd"[: draw.pick(1, 2, 2, 2, 2, 3, 4)]
    others = {name: draw.tensor(draw.broadcastable(shape), static=0.3) for name in names[1:]}
    return Call({"a": draw.tensor(shape if draw.source else draw.broadcastable(shape)), **others})


def comparison(draw: Draw) -> Call:
    # Operands from ranges that do not overlap would give one answer throughout.
    shared = (draw.pick(*ANY),)
    return binary(shared, draw.pick(shared, shared, ANY))(draw)


def power(draw: Draw) -> Call:
    if draw.chance(0.5):
        return binary(((0.5, 2), (1, 4)), ((-1, 1), (0, 3), (1, 2)))(draw)
    exponent = draw.pick(2, 2, 3, 4, 1, 0.5, 1.5, -1, -2, -0.5)
    ranges = SMALL if exponent in (1, 2, 3, 4) else NONZERO if exponent in (-1, -2) else POSITIVE
    return Call({"x": draw.tensor(draw.shape(), ranges), "exponent": exponent})


def modulo(draw: Draw) -> Call:
    draw.choose_type("float32", "int32", "int64")
    call = binary(((-20, 20), (0, 20)), NONZERO)(draw)
    return Call(call.inputs, {"fmod": 1 if draw.dtype == "float32" else draw.maybe(1)})


def clip(draw: Draw) -> Call:
    draw.allow_integers()
    low, high = draw.pick((0, 6), (-1, 1), (1, 3), (-3, -1), (0, 1), (-20, 2))
    low, high = draw.pick((0, 6), (0, 6), (-1, 1), (0, 1), (low, high)) if draw.source else (low, high)
    low, high = (abs(low), abs(low) + 2) if draw.dtype == "uint8" else (low, high)
    x = draw.tensor(shape := draw.shape(), ((-10, 10), (-4, 4), (-2, 8)))
    return Call({"x": x, "min": draw.pick(low, low, None), "max": draw.pick(high, high, None)}, shape=shape)


def prelu(draw: Draw) -> Call:
    shape = draw.shape(1)
    return Call({"x": draw.tensor(shape), "slope": draw.weight(draw.broadcastable(shape))}, shape=shape)


def where(draw: Draw) -> Call:
    draw.dtype = draw.pick("float32", "float32", "float32", "int32", "int64")
    shape = draw.shape()
    condition = draw.tensor(shape if draw.source else draw.broadcastable(shape), static=0.3, dtype="bool")
    a, b = (draw.tensor(draw.broadcastable(shape), static=static) for static in draw.pick((0, 0.4), (0.4, 0)))
    return Call({"condition": condition, "a": a, "b": b})


def cast(draw: Draw) -> Call:
    types = ["float32", "float16", "int32", "int64", "uint8", "int8", "int16", "uint16", "uint32", "bool"]
    source, result = draw.random.sample(types, 2)
    if draw.source is None:
        draw.dtype = draw.pick("float32", source) if result != "float32" else source
    else:
        result = draw.pick("int32", "float16") if draw.dtype == "float32" else "float32"
    unsigned = "u" in (draw.dtype[0], result[0])
    ranges = ((0, 6), (0, 100)) if unsigned else ((-4, 4), (-100, 100), (0, 6))
    return Call({"x": draw.tensor(draw.shape(), ranges)}, {"to": result})


ACTIVATIONS: dict[str, Recipe] = {
    **dict.fromkeys(("Abs", "Neg", "Relu", "Sigmoid", "Tanh", "HardSwish", "Softplus", "Mish", "Atan"), unary()),
    "Clip": clip,
    "Elu": unary(alpha=(0.5, 2, 0.1)),
    "Gelu": unary(approximate=("tanh",)),
    "HardSigmoid": unary(alpha=(1 / 6, 0.5, 0.1), beta=(0.25, 0.6, 0)),
    "LeakyRelu": unary(alpha=(0.2, 0.5, 2, -0.5, 0)),
}

RECIPES: dict[str, Recipe] = {
    **ACTIVATIONS,
    **dict.fromkeys(("Ceil", "Floor", "Round", "Sign", "Sin", "Cos", "Erf", "Softsign", "IsNaN"), unary()),
    **dict.fromkeys(("Log", "Sqrt"), unary(POSITIVE)),
    **dict.fromkeys(("Asin", "Acos", "Tan"), unary(UNIT)),
    "Exp": unary(SMALL),
    "Reciprocal": unary(NONZERO),
    "Celu": unary(alpha=(0.5, 2)),
    "Selu": unary(alpha=(0.5, 2), gamma=(0.5, 2)),
    "Swish": unary(alpha=(0.5, 2)),
    "ThresholdedRelu": unary(alpha=(0.5, 2, -1, 0)),
    "com.microsoft.Gelu": unary(),
    "com.microsoft.QuickGelu": unary(alpha=(1, 0.5, -1)),
    "Not": lambda draw: Call({"x": draw.tensor(draw.shape(), dtype="bool")}),
    **dict.fromkeys(("Add", "Sub", "Mul"), binary()),
    **dict.fromkeys(("And", "Or", "Xor"), binary(dtype="bool")),
    **dict.fromkeys(("Equal", "Greater", "GreaterOrEqual", "Less", "LessOrEqual"), comparison),
    **dict.fromkeys(("Max", "Min", "Sum", "Mean"), variadic),
    "Div": binary(second=NONZERO),
    "Mod": modulo,
    "Pow": power,
    "PRelu": prelu,
    "Where": where,
    "Cast": cast,
}
