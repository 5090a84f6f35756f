"""Ops that move, pick or repeat values."""

import itertools
import math

from qnn_cases.tools.fuzz.draw import Call, Draw, Operand, Shape, require
from qnn_cases.tools.fuzz.ops.elementwise import Recipe

_REDUCTIONS = ("add", "mul", "max", "min")


def data(draw: Draw, shape: Shape, static: float = 0) -> Operand:
    draw.allow_integers()
    return draw.tensor(shape, static=static)


def regrouped(draw: Draw, shape: Shape) -> Shape:
    """Another shape with as many elements."""
    result, left = [1] * draw.pick(*[1, 2, 2, 3, 3, 4, 4] * 3, 5), math.prod(shape)
    for factor in range(2, left + 1):
        while left % factor == 0:
            result[draw.between(0, len(result) - 1)] *= factor
            left //= factor
    return result


def reshape(draw: Draw) -> Call:
    shape = draw.shape()
    target = regrouped(draw, shape)
    if shape[:1] == target[:1] and draw.chance(0.5):
        target[0] = 0
    if draw.chance(0.3):
        target[-1] = -1
    return Call({"x": data(draw, shape), "shape": target})


def flatten(draw: Draw) -> Call:
    shape = draw.shape(1)
    return Call({"x": data(draw, shape)}, {"axis": draw.maybe(draw.between(-len(shape), len(shape)))})


def squeeze(draw: Draw) -> Call:
    shape = draw.shape(1)
    axes = draw.axes(len(shape))[:2]
    if draw.source:
        axes = [draw.signed(axis, len(shape)) for axis, size in enumerate(shape) if size == 1][-2:]
        require(axes)
    for axis in axes:
        shape[axis] = 1
    return Call({"x": data(draw, shape), "axes": draw.pick(axes, axes, None)})


def unsqueeze(draw: Draw) -> Call:
    shape, added = draw.shape(0, draw.pick(3, 3, 3, 4)), draw.pick(1, 1, 1, 2)
    rank = len(shape) + added
    return Call({"x": data(draw, shape), "axes": [draw.signed(axis, rank) for axis in draw.shuffled(rank)[:added]]})


def transpose(draw: Draw) -> Call:
    shape = draw.shape(2)
    return Call({"x": data(draw, shape)}, {"perm": draw.shuffled(len(shape)) if draw.chance(0.9) else None})


def expand(draw: Draw) -> Call:
    shape = draw.shape(1)
    if draw.source:
        return Call({"x": data(draw, shape), "shape": [draw.between(1, 4) if size == 1 else size for size in shape]})
    return Call({"x": data(draw, draw.broadcastable(shape)), "shape": [draw.pick(n, n, n, 1) for n in shape]})


def tile(draw: Draw) -> Call:
    shape = draw.shape(1)
    return Call({"x": data(draw, shape), "repeats": [draw.pick(1, 1, 2, 3) for _ in shape]})


def concat(draw: Draw) -> Call:
    shape = draw.shape(1)
    axis, inputs = draw.axis(len(shape)), {"a": data(draw, shape)}
    for name in "bcd"[: draw.pick(0, 1, 1, 1, 1, 1, 2, 3)]:
        joined = draw.earlier(lambda other: len(other) == len(shape) and resized(other, axis, shape[axis]) == shape)
        size = 0 if draw.chance(0.01) else draw.between(1, 5)
        inputs[name] = draw.tensor(joined or resized(shape, axis, size), static=0 if joined else 0.3)
    return Call(inputs, {"axis": axis})


def resized(shape: Shape, axis: int, size: int) -> Shape:
    return [size if place == axis % len(shape) else old for place, old in enumerate(shape)]


def split(draw: Draw) -> Call:
    shape, parts = draw.shape(1), draw.between(2, 3)
    axis, sizes = draw.axis(len(shape)), draw.several(parts, 1, 4)
    if draw.source or (shape[axis] >= parts and draw.chance(0.5)):
        require(shape[axis] >= parts)
        if shape[axis] % parts == 0 and draw.chance(0.6):
            return Call({"x": data(draw, shape)}, {"axis": axis, "num_outputs": parts}, parts)
        cuts = [0, *sorted(draw.random.sample(range(1, shape[axis]), parts - 1)), shape[axis]]
        sizes = [end - start for start, end in itertools.pairwise(cuts)]
        return Call({"x": data(draw, shape), "split": sizes}, {"axis": axis}, parts)
    if draw.chance(0.5):
        shape[axis] = sum(sizes)
        return Call({"x": data(draw, shape), "split": sizes}, {"axis": axis}, parts)
    shape[axis] = sizes[0] * parts - draw.between(0, min(1, sizes[0] - 1))
    return Call({"x": data(draw, shape)}, {"axis": axis, "num_outputs": parts}, parts)


def slice_(draw: Draw) -> Call:
    shape = draw.shape(1)
    axes = draw.axes(len(shape))
    starts, ends, steps = zip(*(_slice_of(draw, shape[axis]) for axis in axes), strict=True)
    bounds = {"starts": list(starts), "ends": list(ends), "axes": axes}
    return Call({"x": data(draw, shape), **bounds, "steps": None if set(steps) == {1} else list(steps)})


def _slice_of(draw: Draw, size: int) -> tuple[int, int, int]:
    first, last = sorted(draw.several(2, 0, size - 1))
    step = draw.pick(1, 1, 1, 2, 3, -1, -2)
    if step > 0:
        end = draw.signed(last + 1, size) if last + 1 < size else draw.pick(size, size + 5, 2**31 - 1, 2**63 - 1)
        return draw.signed(first, size), end, step
    end = draw.signed(first - 1, size) if first else draw.pick(-size - 1, -(2**31), -(2**63) + 1)
    return draw.signed(last, size), end, step


def pad(draw: Draw) -> Call:
    shape, mode = draw.shape(1), draw.pick(None, None, "reflect", "edge", "wrap")
    axes = draw.rarely(draw.axes(len(shape)))
    sizes = [shape[axis] for axis in axes or range(len(shape))]
    pads = [draw.pick(0, draw.between(0, min(3, size - 1) if mode else 3)) for size in sizes * 2]
    if draw.chance(0.15) and sizes[-1] > 3:
        pads[draw.pick(-1, len(sizes) - 1)] = -1
    x = data(draw, shape)
    value = None if mode else draw.maybe(1, 0 if draw.dtype in ("bool", "uint8") else -2)
    return Call({"x": x, "pads": pads, "value": value, "axes": axes}, {"mode": mode})


def gather(draw: Draw) -> Call:
    shape, picked = draw.shape(1, 4), [draw.between(1, 4) for _ in range(draw.pick(0, 0, 1, 1, 1, 1, 2, 3))]
    axis = draw.axis(len(shape))
    indices = draw.indices(picked, _places(draw, shape[axis], math.prod(picked)))
    return Call({"x": data(draw, shape, 0 if "static" in indices.tensor else 0.4), "indices": indices}, {"axis": axis})


def _places(draw: Draw, size: int, count: int) -> list[int]:
    return draw.several(count, -size if draw.chance(0.3) else 0, size - 1)


def gather_elements(draw: Draw) -> Call:
    shape = draw.shape(1, 4)
    axis, picked = draw.axis(len(shape)), [draw.pick(min(size, 3), draw.between(1, min(size, 2))) for size in shape]
    indices = draw.indices(picked, _places(draw, shape[axis], math.prod(picked)))
    return Call({"x": data(draw, shape), "indices": indices}, {"axis": axis})


def gather_nd(draw: Draw) -> Call:
    shape = draw.given(2, 4) or draw.several(draw.between(2, 4), 2, 4)
    batch = draw.pick(0, 0, 1)
    depth, outer = draw.between(1, len(shape) - batch), [*shape[:batch], *draw.several(draw.between(0, 2), 1, 3)]
    columns = [_places(draw, size, math.prod(outer)) for size in shape[batch : batch + depth]]
    values = [index for row in zip(*columns, strict=True) for index in row]
    indices = draw.indices([*outer, depth], values, ("int64",))
    return Call({"x": data(draw, shape), "indices": indices}, {"batch_dims": batch or None})


def scatter_elements(draw: Draw) -> Call:
    shape = draw.given(1, 4) or draw.several(draw.between(1, 4), 1, 4)
    axis, picked = draw.axis(len(shape)), [draw.between(1, min(size, 3)) for size in shape]
    order, offset = draw.shuffled(shape[axis]), draw.pick(0, 0, 0, shape[axis])
    # Along the axis, each index differs from the others.
    values = [order[(sum(at)) % shape[axis]] - offset for at in itertools.product(*map(range, picked))]
    inputs = {"x": data(draw, shape), "indices": draw.indices(picked, values), "updates": draw.tensor(picked)}
    return Call(inputs, {"axis": axis, "reduction": None if draw.dtype == "bool" else draw.maybe(*_REDUCTIONS)})


def scatter_nd(draw: Draw) -> Call:
    shape = draw.several(draw.between(1, 4), 2, 4)
    depth, count, offset = draw.between(1, len(shape)), draw.between(1, 2), draw.pick(0, 0, 0, 1)
    places = draw.random.sample(list(itertools.product(*map(range, shape[:depth]))), count)
    values = [index - offset * size for place in places for index, size in zip(place, shape, strict=False)]
    inputs = {"x": data(draw, shape), "indices": draw.indices([count, depth], values, ("int64",))}
    inputs["updates"] = draw.tensor([count, *shape[depth:]], static=0.3)
    return Call(inputs, {"reduction": None if draw.dtype == "bool" else draw.maybe(*_REDUCTIONS)})


def depth_to_space(draw: Draw) -> Call:
    block = draw.pick(2, 2, 3, 4)
    shape = draw.given(4, 4) or [draw.pick(1, 1, 2), block * block * draw.between(1, 4), *draw.several(2, 1, 5)]
    require(shape[1] % block**2 == 0)
    return Call({"x": draw.tensor(shape)}, {"blocksize": block, "mode": draw.maybe("CRD")})


def space_to_depth(draw: Draw) -> Call:
    block = draw.pick(2, 2, 3, 4)
    shape = draw.given(4, 4) or [draw.pick(1, 1, 2), draw.size(), *(block * size for size in draw.several(2, 1, 3))]
    require(shape[2] % block == shape[3] % block == 0)
    return Call({"x": draw.tensor(shape)}, {"blocksize": block})


def trilu(draw: Draw) -> Call:
    return Call({"x": draw.tensor(draw.shape(2)), "k": draw.maybe(-1, 1, 2)}, {"upper": draw.maybe(0)})


RECIPES: dict[str, Recipe] = {
    "Concat": concat,
    "DepthToSpace": depth_to_space,
    "Expand": expand,
    "Flatten": flatten,
    "Gather": gather,
    "GatherElements": gather_elements,
    "GatherND": gather_nd,
    "Pad": pad,
    "Reshape": reshape,
    "ScatterElements": scatter_elements,
    "ScatterND": scatter_nd,
    "Slice": slice_,
    "SpaceToDepth": space_to_depth,
    "Split": split,
    "Squeeze": squeeze,
    "Tile": tile,
    "Transpose": transpose,
    "Trilu": trilu,
    "Unsqueeze": unsqueeze,
}
