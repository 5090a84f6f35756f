"""Scales and zero points as quantizers produce them, where calibration alone would not."""

from qnn_cases.case.idle_settings import quant_role
from qnn_cases.case.parse import Spec
from qnn_cases.case.sweeps.subject import (
    Derived,
    Subject,
    Sweep,
    with_float16_tolerance,
    with_tensor_keys,
    with_tolerance_of_at_least,
)
from qnn_cases.case.types import Tolerance

_OTHER_WIDTH = {"uint8": "uint16", "uint16": "uint8", "int8": "int16", "int16": "int8"}
# None of the factors is a power of two, which would put values on rounding ties.
_NARROW, _WIDE = 0.83, 3.3
# With the zero point three quarters of the way up, a range over four times as wide still holds every value.
_OFF_CENTRE_FACTOR = 4.3
_OFF_CENTRE_ZERO_POINTS = {"uint8": 191, "int8": 63, "uint16": 49151, "int16": 16383}
_EIGHT_BIT_STEP = Tolerance(range=0.004)
_TINY = 0.001
_CHANNEL_RATIO = 100


def _requantized(subject: Subject, name: str, **keys: object) -> Derived:
    if quant := subject.activation(name):
        yield "", with_tensor_keys(subject.spec, name, quant=quant | keys)


def narrow_output(subject: Subject) -> Derived:
    return _requantized(subject, subject.output, scale_factor=_NARROW)


def wide_output(subject: Subject) -> Derived:
    return _requantized(subject, subject.output, scale_factor=_WIDE)


def wide_input(subject: Subject) -> Derived:
    for name in subject.fed[:1]:
        for _, spec in _requantized(subject, name, scale_factor=_WIDE):
            # Saying anything of its parameters keeps the output from sharing the input's.
            quant = subject.activation(subject.output)
            yield "", with_tensor_keys(spec, subject.output, quant={"symmetric": False} | quant) if quant else spec


def symmetric_output(subject: Subject) -> Derived:
    if not (subject.activation(subject.output) or {}).get("symmetric"):
        yield from _requantized(subject, subject.output, symmetric=True)


def symmetric(subject: Subject) -> Derived:
    spec = subject.spec
    for name in (*subject.fed, *subject.intermediates, subject.output):
        if (quant := subject.activation(name)) and not quant.get("symmetric"):
            spec = with_tensor_keys(spec, name, quant=quant | {"symmetric": True})
    if spec is not subject.spec:
        yield "", spec


def _off_centre(subject: Subject, name: str) -> Derived:
    if quant := subject.activation(name):
        zero_point = _OFF_CENTRE_ZERO_POINTS[quant["type"]]
        yield from _requantized(subject, name, symmetric=False, scale_factor=_OFF_CENTRE_FACTOR, zero_point=zero_point)


def off_centre_input(subject: Subject) -> Derived:
    for name in subject.fed[:1]:
        yield from _off_centre(subject, name)


def off_centre_output(subject: Subject) -> Derived:
    return _off_centre(subject, subject.output)


def _in_other_width(subject: Subject, name: str) -> Derived:
    """HTP has few kernels for mixed widths, and computes the other ops in float16."""
    if quant := subject.activation(name):
        spec = with_tensor_keys(subject.spec, name, quant=quant | {"type": _OTHER_WIDTH[quant["type"]]})
        if Subject(spec).has_16_bit_output:
            spec = with_float16_tolerance(subject, spec)
        elif subject.has_16_bit_output and subject.states_tolerance:
            spec = with_tolerance_of_at_least(subject, spec, _EIGHT_BIT_STEP)
        yield "", spec


def other_output_width(subject: Subject) -> Derived:
    return _in_other_width(subject, subject.output)


def mixed_input_widths(subject: Subject) -> Derived:
    for name in subject.fed[1:2]:
        yield from _in_other_width(subject, name)


def tiny_scales(subject: Subject) -> Derived:
    # A bias shrinks with the data, or it would not fit in int32.
    biases = [name for name in subject.operands if quant_role(name, subject.case) == "bias"]
    ranges = {name: subject.case.inputs[name].uniform_range for name in (*subject.fed, *biases)}
    quants = {name: subject.activation(name) for name in subject.fed if name not in biases}
    if not quants or not all(quants.values()) or not all(ranges.values()):
        return
    spec: Spec = subject.spec
    for name, bounds in ranges.items():
        spec = with_tensor_keys(spec, name, range=[bound * _TINY for bound in bounds or ()])
    for name, quant in quants.items():
        spec = with_tensor_keys(spec, name, quant=quant)
    yield "", spec


def uneven_channels(subject: Subject) -> Derived:
    for name in subject.operands:
        step, tensor = subject.step(name), subject.case.inputs[name]
        if step and step.axis is not None and not (step.scale or step.range) and tensor.is_random:
            yield "", with_tensor_keys(subject.spec, name, taper={"axis": step.axis, "ratio": _CHANNEL_RATIO})
            return


SWEEPS: tuple[Sweep, ...] = (
    *(narrow_output, wide_output, wide_input, symmetric_output, symmetric, off_centre_input, off_centre_output),
    *(other_output_width, mixed_input_widths, tiny_scales, uneven_channels),
)
