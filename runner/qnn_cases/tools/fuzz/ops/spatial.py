"""Ops on images: convolution, pooling and resampling."""

from qnn_cases.case.parse import Spec
from qnn_cases.tools.fuzz.draw import Call, Draw, Operand, Shape, require
from qnn_cases.tools.fuzz.ops.elementwise import Recipe

_PADDINGS = ("SAME_UPPER", "SAME_LOWER", "VALID")
_COORDINATES = ("asymmetric", "align_corners", "pytorch_half_pixel", "half_pixel_symmetric")


def image(draw: Draw, dimensions: int = 2) -> Shape:
    sizes = [draw.image_size() if dimensions < 3 else draw.between(1, 4) for _ in range(dimensions)]
    return [draw.pick(1, 1, 1, 1, 2, 3), draw.size(), *sizes]


def divisors(number: int) -> list[int]:
    return [divisor for divisor in range(1, number + 1) if number % divisor == 0]


def window(draw: Draw) -> tuple[Shape, Shape, Spec]:
    """A kernel, the sizes of an image that holds it, and the attributes that slide it."""
    given = draw.given(3)
    rank = len(given) - 2 if given else draw.image_axes()
    square = [draw.pick(1, 1, 2, 3, 3, 3, *(4, 5, 7) * (rank < 3 and draw.chance(0.4)))] * rank
    kernel = draw.pick(square, square, draw.several(rank, 1, 4 if rank < 3 else 2))
    dilations = draw.rarely(draw.several(rank, 1, 3), [2] * rank)
    if given:
        kernel = [min(size, most) for size, most in zip(kernel, given[2:], strict=True)]
    reach = [(size - 1) * dilation + 1 for size, dilation in zip(kernel, dilations or [1] * rank, strict=True)]
    attrs: Spec = {"strides": draw.maybe([2] * rank, draw.several(rank, 1, 4)), "dilations": dilations}
    if draw.chance(0.1):
        attrs["strides"] = list(kernel)
    if draw.chance(0.5):
        is_centred = draw.chance(0.5)
        attrs["pads"] = [size // 2 if is_centred else draw.between(0, size - 1) for size in kernel * 2]
    elif not dilations:
        attrs["auto_pad"] = draw.maybe(*_PADDINGS)
    if given:
        require(all(size <= most for size, most in zip(reach, given[2:], strict=True)))
        return kernel, given[2:], attrs
    return kernel, [max(size + draw.between(0, 2), draw.image_size() if rank < 3 else 0) for size in reach], attrs


def convolution(draw: Draw) -> Call:
    kernel, sizes, attrs = window(draw)
    group = draw.pick(1, 1, 1, 2, 3, 8)
    fan_in, fan_out = (draw.size() if group == 1 else draw.pick(1, 1, 2, 3) for _ in range(2))
    batch = draw.pick(1, 1, 1, 2)
    if given := draw.given():
        batch, channels = given[:2]
        group = draw.pick(1, 1, 1, channels, draw.pick(*divisors(channels)))
        # A residual connection needs as many channels as it was given.
        fan_in, fan_out = channels // group, draw.pick(channels // group, draw.size() if group == 1 else 1)
    weight, transposed = [group * fan_out, fan_in, *kernel], draw.op == "ConvTranspose"
    if transposed:
        weight[:2] = group * fan_in, fan_out
        attrs["output_padding"] = draw.rarely([draw.between(0, step - 1) for step in attrs["strides"] or []] or None)
    inputs = {"x": draw.tensor([batch, group * fan_in, *sizes]), "w": draw.weight(weight)}
    return Call(
        inputs | {"b": draw.maybe(draw.weight([group * fan_out]))},
        attrs | {"group": group if group > 1 else None},
        channel_axis=None if transposed and group > 1 else int(transposed),
    )


def pool(**attributes: tuple[int, ...]) -> Recipe:
    def recipe(draw: Draw) -> Call:
        kernel, sizes, attrs = window(draw)
        attrs |= {name: draw.maybe(*choices) for name, choices in attributes.items()}
        attrs["ceil_mode"] = None if attrs.get("auto_pad") else draw.rarely(1)
        return Call({"x": draw.tensor(draw.given() or [*image(draw, 0), *sizes])}, {"kernel_shape": kernel} | attrs)

    return recipe


def global_pool(draw: Draw) -> Call:
    return Call({"x": draw.tensor(draw.given(3) or image(draw, draw.image_axes()))})


def resize(draw: Draw) -> Call:
    shape, mode = image(draw, draw.image_axes()), draw.pick(None, None, "linear", "linear", "cubic")
    shape = draw.given(4, 4) or image(draw) if mode == "cubic" else draw.given(3) or shape
    attrs: Spec = {"mode": mode, "coordinate_transformation_mode": draw.pick(None, *_COORDINATES)}
    if mode is None:
        attrs["nearest_mode"] = draw.pick(None, "floor", "floor", "ceil", "round_prefer_ceil")
    elif mode == "cubic":
        attrs |= {"cubic_coeff_a": draw.rarely(-0.5), "exclude_outside": draw.rarely(1)}
    inputs: Spec = {"x": draw.tensor(shape), "roi": None, "scales": None}
    if draw.chance(0.5):
        scales = [draw.pick(1, 2, 2, 3, 4, 1.5, 2.5, *(0.5, 0.5, 0.75) * (size > 1)) for size in shape[2:]]
        return Call(inputs | {"scales": [1, 1, *scales]}, attrs)
    return Call(inputs | {"sizes": [*shape[:2], *draw.several(len(shape) - 2, 1, 9)]}, attrs)


def grid_sample(draw: Draw) -> Call:
    shape = draw.given(4) or image(draw, max(2, draw.image_axes()))
    grid = draw.tensor([shape[0], *draw.several(len(shape) - 2, 1, 4), len(shape) - 2], ((-1, 1), (-1.5, 1.5)), 0.3)
    attrs = {"mode": draw.maybe("nearest"), "padding_mode": draw.maybe("border", "reflection")}
    return Call({"x": draw.tensor(shape), "grid": grid}, attrs | {"align_corners": draw.maybe(1)})


def roi_align(draw: Draw) -> Call:
    shape, count = [*image(draw, 0), *draw.several(2, 6, 8)], draw.between(1, 2)
    boxes = [[*draw.several(2, 0, 2), *draw.several(2, 3, 5)] for _ in range(count)]
    inputs = {
        "x": draw.tensor(shape),
        "rois": Operand({"shape": [count, 4], "values": boxes}),
        "batch": draw.several(count, 0, shape[0] - 1),
    }
    attrs: Spec = {"output_height": draw.between(1, 3), "output_width": draw.between(1, 3)}
    attrs |= {"sampling_ratio": draw.pick(None, 1, 2), "spatial_scale": draw.maybe(0.5)}
    return Call(inputs, attrs | {"coordinate_transformation_mode": draw.maybe("output_half_pixel")})


def local_response(draw: Draw) -> Call:
    attrs = {"size": draw.pick(1, 3, 3, 5), "alpha": draw.pick(0.1, 0.5, 1), "beta": draw.maybe(0.5, 1)}
    return Call({"x": draw.tensor(draw.given(4, 4) or image(draw))}, attrs | {"bias": draw.maybe(2, 0.5)})


RECIPES: dict[str, Recipe] = {
    **dict.fromkeys(("Conv", "ConvTranspose"), convolution),
    **dict.fromkeys(("GlobalAveragePool", "GlobalMaxPool"), global_pool),
    "AveragePool": pool(count_include_pad=(1,)),
    "LpPool": pool(p=(1, 2)),
    "MaxPool": pool(),
    "GridSample": grid_sample,
    "LRN": local_response,
    "Resize": resize,
    "RoiAlign": roi_align,
}
