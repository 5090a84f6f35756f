"""A case as the sweeps see it."""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import cached_property

from qnn_cases.case import edits
from qnn_cases.case.idle_settings import float_tensors, quant_role
from qnn_cases.case.parse import Spec, as_list, build_case
from qnn_cases.case.types import DEFAULT_FLOAT16, TIGHT_FLOAT16, QuantStep, Tolerance
from qnn_cases.op_facts import QDQ_OPS

Derived = Iterator[tuple[str, Spec]]
"""Each case that a sweep makes, with the tensor that it is about if the sweep makes several."""
Sweep = Callable[["Subject"], Derived]

_KEPT_KEYS = ("type", "symmetric", "stored", "domain")
_TOLERANCE_TERMS = ("abs", "rel", "range", "steps")
# Float16 loses bits only of large values, so the small ones still show a 16-bit output that has 10 bits.
_TIGHT_FLOAT16_IN_16_BITS = Tolerance(range=0.0003, rel=0.001)


class Subject:
    def __init__(self, spec: Spec) -> None:
        self.spec = edits.as_nodes(spec)
        self.case = build_case(self.spec)
        self._floats = float_tensors(self.case)

    @cached_property
    def operands(self) -> list[str]:
        """The float inputs."""
        return [name for name in self.case.inputs if name in self._floats]

    @cached_property
    def fed(self) -> list[str]:
        """The float inputs that are given when the model runs."""
        return [name for name in self.operands if not self.case.inputs[name].static]

    @cached_property
    def output(self) -> str:
        """The first float result, if there is one."""
        return next((name for name in edits.results(self.spec) if name in self._floats), "")

    @cached_property
    def intermediates(self) -> list[str]:
        results = edits.results(self.spec)
        return [node.outputs[0] for node in self.case.nodes if node.outputs[0] in self._floats - set(results)]

    @property
    def has_16_bit_output(self) -> bool:
        return str((self.activation(self.output) or {}).get("type")).endswith("16")

    @property
    def states_tolerance(self) -> bool:
        """In numbers, which do not follow the output's type as the default and `tight` do."""
        return self.case.tolerance is not None and not self.case.tolerance.is_tight

    def step(self, name: str) -> QuantStep | None:
        """How the runner quantizes a tensor. None if it does not, or with several Q/DQ pairs."""
        step = self._written_step(name)
        if step is None or step.like is None:
            return step
        model = self._written_step(step.like)
        return QuantStep(model.type, stored=step.stored) if model and model.type else None

    def _written_step(self, name: str) -> QuantStep | None:
        case = self.case
        if name not in self._floats or any(node.op_type in QDQ_OPS for node in case.nodes):
            return None
        role, own = quant_role(name, case), case.own_quant(name)[0] or (QuantStep(),)
        inherited = case.weights.steps if role == "weights" else case.activations.steps
        if role == "bias":
            inherited = (QuantStep("int32"),) if inherited else ()
        if role == "none" or len(own) != 1:
            return None
        return own[0] if role == "own" else own[0].over(inherited[0]) if len(inherited) == 1 else None

    def activation(self, name: str) -> Spec | None:
        """The quant spec of a tensor with one scale and 8 or 16 bits, less whatever fixes its range."""
        step = self.step(name)
        if step is None or step.axis is not None or not (step.type or "").endswith(("8", "16")):
            return None
        return {key: getattr(step, key) for key in _KEPT_KEYS if key in step.stated}

    def written_quant(self, name: str) -> Spec:
        """An input's own quant spec, as a mapping."""
        tensor = self.spec["inputs"][name]
        written = as_list(tensor.get("quant") or {})[0] if isinstance(tensor, dict) else {}
        return written if isinstance(written, dict) else {"type": written}

    def fresh(self, name: str) -> str:
        taken = {*self.case.inputs, *(output for node in self.case.nodes for output in node.outputs)}
        while name in taken:
            name += "_"
        return name


def with_tensor_keys(spec: Spec, name: str, **keys: object) -> Spec:
    """For an input, even a bare constant, or for any other tensor."""
    if name not in spec.get("inputs", {}):
        return with_merged(spec, "tensors", **{name: spec.get("tensors", {}).get(name, {}) | keys})
    written = spec["inputs"][name]
    tensor = written if isinstance(written, dict) else {"values": written, "static": True}
    return edits.with_input(spec, name, tensor | keys)


def with_tolerance_of_at_least(subject: Subject, spec: Spec, floor: Tolerance) -> Spec:
    """A default or `tight` tolerance is replaced. One that the case gave in numbers keeps each term that is larger."""
    own = subject.case.tolerance or Tolerance()
    terms = {term: max(asdict(own)[term], asdict(floor)[term]) for term in _TOLERANCE_TERMS}
    return spec | {"tolerance": {term: size for term, size in terms.items() if size}}


def with_float16_tolerance(subject: Subject, spec: Spec) -> Spec:
    """For an output that has or had 16 bits, of an op that may now be computed in float16, which is less exact."""
    tight = _TIGHT_FLOAT16_IN_16_BITS if Subject(spec).has_16_bit_output else TIGHT_FLOAT16
    return with_tolerance_of_at_least(subject, spec, tight if subject.case.tolerance else DEFAULT_FLOAT16)


def with_merged(spec: Spec, key: str, /, **entries: object) -> Spec:
    return spec | {key: spec.get(key, {}) | entries}
