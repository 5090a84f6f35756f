"""Graphs that are only partly quantized, and constants that reach an op in another way."""

from qnn_cases.case.idle_settings import quant_role
from qnn_cases.case.parse import Spec
from qnn_cases.case.sweeps.subject import Derived, Subject, Sweep, with_float16_tolerance, with_tensor_keys


def _left_float(subject: Subject, names: list[str]) -> Spec:
    spec = subject.spec
    for name in (*subject.case.inputs, *subject.case.tensors):
        steps = subject.case.own_quant(name)[0]
        if steps and steps[0].like in names and (quant := subject.activation(name)):
            spec = with_tensor_keys(spec, name, quant=quant)
    for name in names:
        spec = with_tensor_keys(spec, name, quant="none")
    if not subject.has_16_bit_output or (subject.output in names and not subject.states_tolerance):
        return spec
    return with_float16_tolerance(subject, spec)


def _quantized(subject: Subject, names: list[str]) -> list[str]:
    return [name for name in names if subject.step(name)]


def float_input(subject: Subject) -> Derived:
    if names := _quantized(subject, subject.fed):
        yield "", _left_float(subject, names)


def float_output(subject: Subject) -> Derived:
    if subject.step(subject.output):
        yield "", _left_float(subject, [subject.output])


def float_operand(subject: Subject) -> Derived:
    fed = _quantized(subject, subject.fed)
    for name in _quantized(subject, subject.operands):
        if [name] != fed:
            yield name, _left_float(subject, [name])


def weights_only(subject: Subject) -> Derived:
    quantized = _quantized(subject, subject.operands)
    weights = [name for name in quantized if name not in subject.fed and quant_role(name, subject.case) != "bias"]
    others = _quantized(subject, [*subject.operands, *subject.intermediates, subject.output])
    if weights and len(weights) < len(others):
        yield "", _left_float(subject, [name for name in others if name not in weights])


def unstored_weights(subject: Subject) -> Derived:
    spec = subject.spec
    for name in subject.operands:
        if subject.case.inputs[name].is_weight and subject.activation(name):
            spec = with_tensor_keys(spec, name, quant=subject.written_quant(name) | {"stored": False})
    if spec is not subject.spec:
        yield "", spec


def constant_operand(subject: Subject) -> Derived:
    for name in subject.fed if len(subject.fed) > 1 else ():
        keys = {"quant": subject.written_quant(name) | {"stored": True}} if subject.step(name) else {}
        yield name, with_tensor_keys(subject.spec, name, static=True, **keys)


def quantized_parameters(subject: Subject) -> Derived:
    """Only single numbers, such as Clip's limits. Rounding Resize's scales would change its shape."""
    quant = subject.activation(subject.output)
    spec = subject.spec
    for name, tensor in subject.case.inputs.items():
        if (
            quant
            and tensor.is_bare
            and isinstance(tensor.values, float | int)
            and quant_role(name, subject.case) == "none"
        ):
            spec = with_tensor_keys(spec, name, quant=quant["type"])
    if spec is not subject.spec:
        yield "", spec


SWEEPS: tuple[Sweep, ...] = (
    *(float_input, float_output, float_operand, weights_only),
    *(unstored_weights, constant_operand, quantized_parameters),
)
