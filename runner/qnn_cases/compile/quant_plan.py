"""Decides which tensors are quantized, and with what parameters."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from onnx import NodeProto

from qnn_cases.compile import dtypes, op_rules, protos
from qnn_cases.compile.data import declared_range
from qnn_cases.compile.graph import Graph
from qnn_cases.compile.quant_params import QuantStep, Source, make_encoding
from qnn_cases.encoding import Array, Encoding, integer_limits
from qnn_cases.errors import CaseError, KeyPath
from qnn_cases.load.case import Case, require_known
from qnn_cases.load.variant import Spec, as_list
from qnn_cases.op_facts import facts

# A tensor that sets one of these has said otherwise than the op rules.
_OWN_PARAMETERS = {"range", "scale", "zero_point", "axis", "like", "symmetric"}


class NotFiniteError(Exception):
    """A tensor that is to be quantized has no finite values to go by."""


@dataclass(frozen=True)
class Quantized:
    chain: tuple[Encoding, ...]
    stored: bool


def plan_quantization(
    case: Case, graph: Graph, computed: dict[str, Any], outline: bool = False
) -> dict[str, Quantized]:
    """`computed` has the nodes' outputs in the float run. With `outline`, it has stand-ins for some of them."""
    planner = _Planner(case, graph, computed, outline)
    names = [*graph.inputs, *(name for node in graph.nodes for name in node.output if name in computed)]
    return {name: quantized for name in names if (quantized := planner.plan(name))}


class _Planner:
    def __init__(self, case: Case, graph: Graph, computed: dict[str, Any], outline: bool) -> None:
        self._case, self._graph, self._outline = case, graph, outline
        self._values = computed | {name: entry.values for name, entry in graph.inputs.items()}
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
                raise CaseError(f"the parameters of '{name}' depend on themselves.", (*self._own(name)[1], "like"))
            self._under_way.add(name)
            self._planned[name] = self._decide(name) if name in self._values else None
        return self._planned[name]

    def _own(self, name: str) -> tuple[Any, KeyPath]:
        entry = self._graph.inputs.get(name)
        if entry and "quant" in entry.spec:
            return entry.spec["quant"], ("inputs", name, "quant")
        return self._case.tensors.get(name, {}).get("quant"), ("tensors", name, "quant")

    def _decide(self, name: str) -> Quantized | None:
        own, path = self._own(name)
        if own == "none":
            return None
        if not dtypes.holds_floats(self._values[name]):
            if own is not None:
                raise CaseError(f"'{name}' is not a float tensor. Write real values; the runner quantizes them.", path)
            return None
        entry = self._graph.inputs.get(name)
        inherited = _steps(self._case.weights if entry and entry.static and not entry.bare else self._case.activations)
        if user := self._bias_user(name):
            return self._bias(name, user, _steps(own), path)
        if own is None and (not inherited or self._stays_float(name)):
            return None
        steps = inherited if own is None else [_laid_over(step, inherited, name, path) for step in _steps(own)]
        return self._from_steps(name, steps, _steps(own), path if own is not None else ("quant",))

    def _stays_float(self, name: str) -> bool:
        producer = self._producers.get(name)
        if producer is not None and producer.op_type == "DequantizeLinear":
            return True
        steering = (slot in facts(node.op_type).parameter_slots for node, slot in self._uses.get(name, ()))
        return name not in self._graph.outputs and all(steering)

    def _from_steps(self, name: str, steps: list[Spec], own: list[Spec], path: KeyPath) -> Quantized | None:
        chain = []
        for step in steps:
            if not step.keys() & {"type", "like"}:
                raise CaseError("this quant needs a `type`, such as uint8.", path)
            if "like" in step:
                if (encoding := self._like(name, step, path)) is None:
                    return None
            elif len(steps) == 1 and not any(mine.keys() & {*_OWN_PARAMETERS, "type", "scale_factor"} for mine in own):
                encoding = self._shared(name, step) or self._encoding(name, step, path)
            else:
                encoding = self._encoding(name, step, path)
            chain.append(encoding)
        return self._finish(name, chain, steps, own, path)

    def _finish(self, name: str, chain: list[Encoding], steps: list[Spec], own: list[Spec], path: KeyPath) -> Quantized:
        entry = self._graph.inputs.get(name)
        at_edge = entry is not None or name in self._graph.outputs
        if not at_edge and any(step.get("stored") for step in own):
            raise CaseError(f"'{name}' is neither an input nor an output, so it cannot be `stored`.", path)
        by_default = entry is not None and (entry.static or chain[0].type == "int32")
        stored = at_edge and bool(steps[0 if entry else -1].get("stored", by_default))
        if any(encoding.type == "int32" for encoding in chain[1 if entry and stored else 0 :]):
            raise CaseError(f"'{name}' cannot be int32: no QuantizeLinear gives it, so it is for stored inputs.", path)
        if not np.isfinite(self._values[name]).all():
            raise NotFiniteError(
                f"'{name}' is quantized, but holds NaN or an infinity in the float run. "
                "Keep the data inside the op's domain, or give the tensor `quant: none`."
            )
        return Quantized(tuple(chain), stored)

    def _encoding(self, name: str, step: Spec, path: KeyPath, scale: Array | None = None) -> Encoding:
        entry = self._graph.inputs.get(name)
        source = Source(name, self._values[name], declared_range(entry.spec) if entry else None, computed=not entry)
        return make_encoding(QuantStep(step, path, self._case), source, scale)

    def _like(self, name: str, step: Spec, path: KeyPath) -> Encoding | None:
        other, where = step["like"], (*path, "like")
        require_known(other, [*self._graph.inputs, *self._producers], "tensor", where)
        for key in step.keys() - {"like", "stored", "domain", "scale_factor"}:
            raise CaseError(f"`like` takes the type and parameters of '{other}'. Remove `{key}`.", (*path, key))
        if (source := self.plan(other)) is None:
            if other not in self._values:
                return None
            raise CaseError(f"'{other}' is not quantized, so '{name}' cannot be like it.", where)
        model = source.chain[-1]
        given = {"type": model.type, "zero_point": model.zero_point, "block_size": model.block_size}
        given |= {"domain": model.domain or "ai.onnx"} | ({} if model.axis is None else {"axis": model.axis})
        return self._encoding(name, given | step, path, model.scale)

    def _shared(self, name: str, step: Spec) -> Encoding | None:
        producer = self._producers.get(name)
        if producer is None or not op_rules.keeps_parameters(producer) or not (source := self.plan(producer.input[0])):
            return None
        encoding = source.chain[-1]
        if encoding.axis is not None or encoding.type != step["type"]:
            return None
        return replace(encoding, domain=QuantStep(step, (), self._case).domain)

    def _bias_user(self, name: str) -> NodeProto | None:
        uses = self._uses.get(name, []) if name in self._graph.inputs else []
        is_bias = [facts(node.op_type).bias_slot == slot for node, slot in uses]
        return uses[0][0] if uses and all(is_bias) else None

    def _bias(self, name: str, node: NodeProto, own: list[Spec], path: KeyPath) -> Quantized | None:
        if own and (own[0].get("type", "int32") != "int32" or own[0].keys() & _OWN_PARAMETERS or len(own) > 1):
            steps = [_laid_over(step, [{"type": "int32"}], name, path) for step in own]
            return self._from_steps(name, steps, own, path)
        if not own and not _steps(self._case.activations) and not _steps(self._case.weights):
            return None
        data, weight = map(self.plan, node.input[:2])
        step = {"type": "int32", "zero_point": 0} | (own[0] if own else {})
        scale = None if data is None or weight is None else self._bias_scale(name, node, data, weight)
        if scale is None:
            return self._from_steps(name, [step], own, path) if own else None
        values = self._values[name]
        encoding = self._encoding(name, step | ({"axis": values.ndim - 1} if scale.ndim else {}), path, scale)
        if not self._outline and (abs(encoding.unclamped(values)) > integer_limits("int32")[1]).any():
            raise CaseError(
                f"the bias '{name}' overflows int32 at scale {encoding.scale.min():.3g}, which is the input's times "
                "the weight's. Make the bias smaller, or give it a `quant` of its own.",
                ("inputs", name),
            )
        return self._finish(name, [encoding], [step], own, path)

    def _bias_scale(self, name: str, node: NodeProto, data: Quantized, weight: Quantized) -> Array | None:
        if data.chain[-1].axis is not None or weight.chain[-1].block_size:
            return None
        scale = np.asarray(data.chain[-1].scale.astype(np.float32) * weight.chain[-1].scale)
        if not scale.ndim:
            return scale
        if node.op_type == "ConvTranspose" and weight.chain[-1].axis == 1:
            scale = np.tile(scale, int(str(op_rules.attribute(node, "group", 1))))
        if self._values[name].shape[-1:] != scale.shape:
            raise CaseError(
                f"the weight has {scale.size} scales, which do not match the channels of the bias '{name}'. "
                "Quantize the weight along its output channels, or give the bias a `quant` of its own.",
                ("inputs", name),
            )
        return scale


def _steps(quant: Any) -> list[Spec]:
    if quant in (None, "none"):
        return []
    return [step if isinstance(step, dict) else {"type": step} for step in as_list(quant)]


def _laid_over(step: Spec, inherited: list[Spec], name: str, path: KeyPath) -> Spec:
    if "type" in step or "like" in step:
        return step
    if not inherited:
        raise CaseError(f"the quant of '{name}' needs a `type`, since the case gives it none.", path)
    return inherited[-1] | step
