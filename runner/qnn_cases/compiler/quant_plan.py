"""Decides which tensors are quantized, and with what parameters."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from onnx import NodeProto

from qnn_cases.case.types import Case, Pair, Quant, QuantStep
from qnn_cases.compiler.float_graph import Graph
from qnn_cases.compiler.quant_params import Source, StepInCase, make_encoding
from qnn_cases.errors import CaseError, KeyPath, require_known
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.encoding import Array, Encoding, integer_limits
from qnn_cases.op_facts import facts

# A tensor that sets one of these has said otherwise than the op rules.
_OWN_PARAMETERS = {"range", "scale", "scale_of", "zero_point", "axis", "like", "symmetric"}

Tensors = Mapping[str, object]


class NotFiniteError(Exception):
    """A tensor that is to be quantized has no finite values to go by."""


@dataclass(frozen=True)
class Quantized:
    chain: tuple[Encoding, ...]
    stored: bool


def plan_quantization(
    case: Case, graph: Graph, computed: Tensors, outline: bool = False, later: Sequence[Tensors] = ()
) -> dict[str, Quantized]:
    """`computed` has the nodes' outputs in the float run. With `outline`, it has stand-ins for some of them.

    `later` has the inputs and the outputs of the nodes in each further run, which the ranges must cover too.
    """
    planner = _Planner(case, graph, computed, outline, later)
    names = [*graph.inputs, *(name for node in graph.nodes for name in node.output if name in computed)]
    return {name: quantized for name in names if (quantized := planner.plan(name))}


class _Planner:
    def __init__(self, case: Case, graph: Graph, computed: Tensors, outline: bool, later: Sequence[Tensors]) -> None:
        self._case, self._graph, self._outline, self._later = case, graph, outline, later
        self._known = {*computed, *graph.inputs}
        self._values = {name: values for name, values in computed.items() if isinstance(values, np.ndarray)}
        self._values |= {name: entry.values for name, entry in graph.inputs.items()}
        self._producers = {name: node for node in graph.nodes for name in node.output if name}
        self._uses: dict[str, list[tuple[NodeProto, int]]] = {}
        for node in protos.walk(graph.nodes):
            for slot, name in enumerate(node.input):
                self._uses.setdefault(name, []).append((node, slot))
        self._planned: dict[str, Quantized | None] = {}
        self._under_way: set[str] = set()

    def plan(self, name: str) -> Quantized | None:
        if name not in self._planned:
            if name in self._under_way:
                raise CaseError(
                    f"the parameters of '{name}' depend on themselves.", (*self._case.own_quant(name)[1], "like")
                )
            self._under_way.add(name)
            self._planned[name] = self._decide(name) if name in self._known else None
        return self._planned[name]

    def _decide(self, name: str) -> Quantized | None:
        entry = self._graph.inputs.get(name)
        own, path = self._case.own_quant(name)
        # The weights of MatMulNBits are packed by now, which has used their `quant` up.
        if own == () or (entry and path[0] == "inputs" and entry.written.quant is None):
            return None
        if not dtypes.holds_floats(self._values.get(name)):
            if own is not None:
                raise CaseError(f"'{name}' is not a float tensor. Write real values; the runner quantizes them.", path)
            return None
        inherited = (self._case.weights if entry and entry.written.is_weight else self._case.activations).steps
        if user := self._bias_user(name):
            return self._bias(name, user, own or (), path)
        if own is not None:
            return self._from_steps(name, tuple(_laid_over(step, inherited, name, path) for step in own), own, path)
        if not inherited or self._stays_float(name):
            return None
        return self._from_steps(name, inherited, (), ("quant",))

    def _stays_float(self, name: str) -> bool:
        producer = self._producers.get(name)
        if producer is not None and producer.op_type == "DequantizeLinear":
            return True
        steering = (slot in facts(node.op_type).parameter_slots for node, slot in self._uses.get(name, ()))
        return name not in self._graph.outputs and all(steering)

    def _from_steps(self, name: str, steps: Quant, own: Quant, path: KeyPath) -> Quantized | None:
        chain = []
        for step in steps:
            if not step.stands_alone:
                raise CaseError("this quant needs a `type`, such as uint8.", path)
            if step.like is not None:
                encoding = self._like(name, step.like, step, path)
                if encoding is None:
                    return None
            elif len(steps) == 1 and not any(mine.stated & {*_OWN_PARAMETERS, "type", "scale_factor"} for mine in own):
                encoding = self._shared(name, step) or self._encoding(name, step, path)
            else:
                encoding = self._encoding(name, step, path)
            chain.append(encoding)
        return self._finish(name, chain, steps, own, path)

    def _finish(self, name: str, chain: list[Encoding], steps: Quant, own: Quant, path: KeyPath) -> Quantized:
        entry = self._graph.inputs.get(name)
        at_edge = entry is not None or name in self._graph.outputs
        if not at_edge and any(step.stored for step in own):
            raise CaseError(f"'{name}' is neither an input nor an output, so it cannot be `stored`.", path)
        by_default = entry is not None and (entry.static or chain[0].type == "int32")
        stated = steps[0 if entry else -1].stored
        stored = at_edge and (by_default if stated is None else stated)
        if any(encoding.type == "int32" for encoding in chain[1 if entry and stored else 0 :]):
            raise CaseError(f"'{name}' cannot be int32: no QuantizeLinear gives it, so it is for stored inputs.", path)
        if not all(np.isfinite(values).all() for values in (self._values[name], *self._later_values(name))):
            raise NotFiniteError(
                f"'{name}' is quantized, but holds NaN or an infinity in the float run. "
                "Keep the data inside the op's domain, or give the tensor `quant: none`."
            )
        return Quantized(tuple(chain), stored)

    def _encoding(
        self, name: str, step: QuantStep, path: KeyPath, scale: Array | None = None, zero_point: Array | None = None
    ) -> Encoding:
        if step.scale_of and scale is None:
            scale = self._product_of_scales(step.scale_of, (*path, "scale_of"))
            if scale.ndim and step.axis is None:
                step = replace(step, axis=self._values[name].ndim - 1)
        is_computed = name not in self._graph.inputs
        source = Source(name, self._values[name], self._declared_range(name), is_computed, self._later_values(name))
        return make_encoding(StepInCase(step, path, self._case), source, scale, zero_point)

    def _declared_range(self, name: str) -> Pair | None:
        """Of an input whose data is sure to lie within it."""
        entry, case = self._graph.inputs.get(name), self._case
        if entry is None or entry.written.exceptions or name in case.carry:
            return None
        return None if any(name in run.inputs for run in case.runs) else entry.written.uniform_range

    def _later_values(self, name: str) -> list[Array]:
        return [values for run in self._later if isinstance(values := run.get(name), np.ndarray)]

    def _product_of_scales(self, names: Sequence[str], path: KeyPath) -> Array:
        product = np.ones((), np.float32)
        for other in names:
            require_known(other, [*self._graph.inputs, *self._producers], "tensor", path)
            source = self.plan(other)
            if source is None and other in self._known:
                raise CaseError(f"'{other}' is not quantized, so it has no scale.", path)
            scale = source.chain[-1].scale.astype(np.float32) if source else np.ones((), np.float32)
            if scale.ndim > 1 or (scale.ndim and product.ndim and scale.shape != product.shape):
                raise CaseError(f"the scales of '{other}' must be one for the tensor, or one for each channel.", path)
            product = np.asarray(product * scale)
        return product

    def _like(self, name: str, other: str, step: QuantStep, path: KeyPath) -> Encoding | None:
        where = (*path, "like")
        require_known(other, [*self._graph.inputs, *self._producers], "tensor", where)
        for key in step.stated - {"like", "stored", "domain", "scale_factor"}:
            raise CaseError(f"`like` takes the type and parameters of '{other}'. Remove `{key}`.", (*path, key))
        source = self.plan(other)
        if source is None:
            if other not in self._known:
                return None
            raise CaseError(f"'{other}' is not quantized, so '{name}' cannot be like it.", where)
        model = source.chain[-1]
        taken = QuantStep(model.type, axis=model.axis, block_size=model.block_size, domain=model.domain or "ai.onnx")
        return self._encoding(name, step.over(taken), path, model.scale, model.zero_point)

    def _shared(self, name: str, step: QuantStep) -> Encoding | None:
        producer = self._producers.get(name)
        if producer is None or not protos.keeps_parameters(producer) or not (source := self.plan(producer.input[0])):
            return None
        encoding = source.chain[-1]
        if encoding.axis is not None or encoding.type != step.type:
            return None
        return replace(encoding, domain=StepInCase(step, (), self._case).domain)

    def _bias_user(self, name: str) -> NodeProto | None:
        uses = self._uses.get(name, []) if name in self._graph.inputs else []
        is_bias = [facts(node.op_type).bias_slot == slot for node, slot in uses]
        return uses[0][0] if uses and all(is_bias) else None

    def _bias(self, name: str, node: NodeProto, own: Quant, path: KeyPath) -> Quantized | None:
        int32 = QuantStep("int32")
        if own and (own[0].type not in (None, "int32") or own[0].stated & _OWN_PARAMETERS or len(own) > 1):
            return self._from_steps(name, tuple(_laid_over(step, (int32,), name, path) for step in own), own, path)
        if not own and not self._case.activations.steps and not self._case.weights.steps:
            return None
        data, weight = map(self.plan, node.input[:2])
        step = own[0].over(int32) if own else int32
        scale = None if data is None or weight is None else self._bias_scale(name, node, data, weight)
        if scale is None:
            return self._from_steps(name, (step,), own, path) if own else None
        values = self._values[name]
        encoding = self._encoding(name, replace(step, axis=values.ndim - 1) if scale.ndim else step, path, scale)
        if not self._outline and (abs(encoding.unclamped(values)) > integer_limits("int32")[1]).any():
            raise CaseError(
                f"the bias '{name}' overflows int32 at scale {encoding.scale.min():.3g}, which is the input's times "
                "the weight's. Make the bias smaller, or give it a `quant` of its own.",
                ("inputs", name),
            )
        return self._finish(name, [encoding], (step,), own, path)

    def _bias_scale(self, name: str, node: NodeProto, data: Quantized, weight: Quantized) -> Array | None:
        if data.chain[-1].axis is not None or weight.chain[-1].block_size:
            return None
        scale = np.asarray(data.chain[-1].scale.astype(np.float32) * weight.chain[-1].scale)
        if not scale.ndim:
            return scale
        if node.op_type == "ConvTranspose" and weight.chain[-1].axis == 1:
            scale = np.tile(scale, protos.int_attribute(node, "group", 1))
        if self._values[name].shape[-1:] != scale.shape:
            raise CaseError(
                f"the weight has {scale.size} scales, which do not match the channels of the bias '{name}'. "
                "Quantize the weight along its output channels, or give the bias a `quant` of its own.",
                ("inputs", name),
            )
        return scale


def _laid_over(step: QuantStep, inherited: Quant, name: str, path: KeyPath) -> QuantStep:
    if step.stands_alone:
        return step
    if not inherited:
        raise CaseError(f"the quant of '{name}' needs a `type`, since the case gives it none.", path)
    return step.over(inherited[-1])
