"""What sets a node apart. In a shrunk case, every trait that is left is one that the failure needs."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from qnn_cases.case.parse import as_list
from qnn_cases.case.types import Case, Node, QuantStep, Tensor
from qnn_cases.op_facts import facts
from qnn_cases.outcome import Outcome
from qnn_cases.tools.shrink.fewer_nodes import STAND_INS

Traits = frozenset[str]
Shapes = Mapping[str, Sequence[int]]

EMPTY = "an empty tensor"
MANY_AXES = "over four axes"
_OF_WIRING = re.compile(r" (computed|shared|read|exposed|from \w+)$")
_COMMONPLACE = re.compile(r"operand \d+( static| computed| int64)?|result read|axis|kernel_shape")
_SIZE_CLASSES = (1, 8, 32, 128)
_USUAL_MAGNITUDES = (0.05, 40)


class NodeTraits(NamedTuple):
    op: str
    arithmetic: str
    """Each kind has kernels of its own, so a failure in one says nothing of another until it is seen there."""
    traits: Traits
    sizes: Traits = frozenset()
    """Shrinking leaves sizes that the failure does not need, so they never tell two causes apart."""

    @property
    def kernel(self) -> tuple[str, str]:
        return self.op, self.arithmetic

    def covers(self, other: "NodeTraits") -> bool:
        is_same_kernel = self.op == other.op and self.arithmetic == other.arithmetic
        return is_same_kernel and self.traits <= other.traits and self.sizes <= other.sizes


Profile = tuple[NodeTraits, ...]
"""A graph's nodes, or some of them."""


def occurs_in(pattern: Profile, graph: Profile) -> bool:
    return all(any(wanted.covers(node) for node in graph) for wanted in pattern)


def essential(graph: Profile) -> Profile:
    """Without the nodes that could be any op."""
    return tuple(node for node in graph if node.op not in STAND_INS) or graph


def ops_of(graph: Profile) -> frozenset[str]:
    return frozenset(node.op for node in graph)


def subject_of(graph: Profile, outcome: Outcome) -> object:
    """Its ops, unless it has what breaks the backend whatever op it goes to."""
    general = (EMPTY,) if outcome is Outcome.ACCURACY else (EMPTY, MANY_AXES)
    return next((trait for trait in general if any(trait in node.traits for node in graph)), ops_of(graph))


def without_neighbours(node: NodeTraits) -> NodeTraits:
    return node._replace(traits=frozenset(trait for trait in node.traits if not _OF_WIRING.search(trait)))


def marks(graph: Profile) -> Traits:
    """Its ops, and its traits whichever op has them."""
    return frozenset(mark for node in graph for mark in (node.op, *node.traits))


def is_commonplace(mark: str) -> bool:
    return bool(_COMMONPLACE.fullmatch(mark))


def all_traits(graph: Profile) -> Traits:
    return frozenset(
        trait if trait in (EMPTY, MANY_AXES) else f"{node.op} {trait}" for node in graph for trait in node.traits
    )


def profile(case: Case, shapes: Shapes | None = None) -> Profile:
    """Without the `shapes` of a run, it goes by those that the case states."""
    stated = {name: tensor.shape for name, tensor in case.inputs.items() if tensor.shape is not None}
    graph = _Graph(case, {**stated, **(shapes or {})})
    return tuple(
        NodeTraits(node.op_type, graph.arithmetic(node), frozenset(graph.traits(node)), frozenset(graph.sizes(node)))
        for node in case.nodes
    )


def _has_negative(values: object) -> bool:
    return any(map(_has_negative, values)) if isinstance(values, list) else isinstance(values, int) and values < 0


def _integers(node: Node, attribute: str) -> list[int]:
    return [entry for entry in as_list(node.attrs.get(attribute, [])) if isinstance(entry, int)]


class _Graph:
    def __init__(self, case: Case, shapes: Shapes) -> None:
        self._case, self._shapes = case, shapes
        self._makers = {name: node for node in case.nodes for name in node.outputs}
        self._readers = Counter(name for node in case.nodes for name in node.inputs)
        self._settings = [f"{key} {value}" for key, value in {**case.session, **case.provider_options}.items()]
        self._settings += [case.precision] if case.precision != "float32" else []
        self._types = {name: self._input_type(name, tensor) for name, tensor in case.inputs.items()}
        for node in case.nodes:
            self._types |= {name: self._result_type(name, node) for name in node.outputs}

    def arithmetic(self, node: Node) -> str:
        """Of the first operand that holds real numbers."""
        types = [self._types[name] for name in node.inputs if name and not self._is_bare(name)]
        return next((type_name for type_name in types if type_name != "integer"), "integer")

    def traits(self, node: Node) -> Iterator[str]:
        yield from self._settings
        for name, value in node.attrs.items():
            yield f"{name} {value}" if isinstance(value, str) and name != "equation" else name
        own = self.arithmetic(node)
        for slot, name in enumerate(node.inputs):
            if name:
                yield f"operand {slot}"
                yield from (f"operand {slot} {trait}" for trait in self._operand_traits(name, own))
        for name in node.outputs:
            yield from (f"result {trait}" for trait in self._encoding_traits(name, own))
            if self._readers[name]:
                yield "result read"
                yield from ["result exposed"] if name in self._case.outputs else []
        shapes = [self._shapes.get(name, ()) for name in (*node.inputs, *node.outputs)]
        yield from [EMPTY] if any(0 in shape for shape in shapes) else []
        yield from [MANY_AXES] if any(len(shape) > 4 for shape in shapes) else []

    def sizes(self, node: Node) -> Iterator[str]:
        for slot, name in enumerate(node.inputs[:2]):
            if name in self._shapes and not self._is_bare(name):
                for place, size in enumerate(reversed(self._shapes[name])):
                    yield from [f"{slot}:{place} is 1"] if size == 1 else []
                    yield from (f"{slot}:{place} over {edge}" for edge in _SIZE_CLASSES if size > edge)
                yield from [f"{slot} scalar"] if not self._shapes[name] else []
        for name, value in node.attrs.items():
            if isinstance(value, int) or (isinstance(value, list) and len(value) <= 6):
                yield from (f"{name}:{place} is {entry}" for place, entry in enumerate(as_list(value)))
        yield from self._window_traits(node)

    def _window_traits(self, node: Node) -> Iterator[str]:
        """Kernels are chosen by how a window's sizes relate, which no one size shows."""
        image, weights, *_ = (*(self._shapes.get(name, ()) for name in node.inputs), (), ())
        kernel = _integers(node, "kernel_shape") or (weights[2:] if node.op_type.startswith("Conv") else ())
        if not kernel or len(image) != len(kernel) + 2:
            return
        strides, dilations = (_integers(node, name) or [1] * len(kernel) for name in ("strides", "dilations"))
        pads, [groups] = _integers(node, "pads") or [0] * 2 * len(kernel), _integers(node, "group") or [1]
        is_same = str(node.attrs.get("auto_pad")).startswith("SAME")
        axes = zip(image[2:], strides, kernel, strict=False)
        unread = [(size - 1) % stride + 1 - width for size, stride, width in axes]
        flags = {
            f"{len(kernel)}D": True,
            "strided": max(strides) > 1,
            "dilated": max(dilations) > 1,
            "strided and dilated": max(strides) > 1 and max(dilations) > 1,
            "pointwise": max(kernel) == 1,
            "padded": max(pads) > 0 or is_same,
            "unevenly padded": pads[: len(kernel)] != pads[len(kernel) :],
            "SAME with elements left over": is_same and max(unread) > 0,
            "grouped": groups > 1,
            "depthwise": groups > 1 and groups == image[1],
            "batched": image[0] > 1,
        }
        yield from (trait for trait, holds in flags.items() if holds)

    def _operand_traits(self, name: str, own: str) -> Iterator[str]:
        tensor = self._case.inputs.get(name, Tensor())
        if maker := self._makers.get(name):
            yield "computed"
            yield from [f"from {maker.op_type}"] if maker.op_type not in STAND_INS else []
        if self._readers[name] > 1:
            yield "shared"
        if tensor.is_weight:
            yield "static"
        if tensor.range and not _USUAL_MAGNITUDES[0] < max(map(abs, tensor.range)) < _USUAL_MAGNITUDES[1]:
            yield "tiny" if max(map(abs, tensor.range)) < 1 else "large"
        if tensor.sources and not (tensor.is_random or tensor.is_bare or tensor.dtype):
            yield "with given values"
        if tensor.dtype and tensor.dtype != "int32":
            yield tensor.dtype
        if (
            tensor.dtype
            and "int" in tensor.dtype
            and _has_negative(tensor.values or list(tensor.range or tensor.sequence or ()))
        ):
            yield "negative"
        if not tensor.is_bare or tensor.quant:
            yield from self._encoding_traits(name, own)

    def _encoding_traits(self, name: str, own: str) -> Iterator[str]:
        if self._types[name] not in (own, "integer"):
            yield self._types[name]
        if self._types[name] in ("float", "integer") or (step := self._step(name)) is None:
            return
        steps = self._case.own_quant(name)[0] or ()
        flags = {
            "signed": (step.type or "").startswith("int"),
            "symmetric": step.symmetric,
            "per channel": step.axis is not None,
            "with its own range": step.stated & {"range", "scale", "scale_factor", "zero_point"},
            "converted": len(steps) > 1,
        }
        yield from (trait for trait, holds in flags.items() if holds)

    def _is_bare(self, name: str) -> bool:
        return name in self._case.inputs and self._case.inputs[name].is_bare

    def _input_type(self, name: str, tensor: Tensor) -> str:
        return self._real_type(name) if "float" in (tensor.dtype or "float32") else "integer"

    def _result_type(self, name: str, node: Node) -> str:
        new_type = node.attrs.get("to")
        gives_floats = facts(node.op_type).result != "no floats" and self.arithmetic(node) != "integer"
        is_real = "float" in new_type if isinstance(new_type, str) else gives_floats
        return self._real_type(name) if is_real else "integer"

    def _real_type(self, name: str) -> str:
        step = self._step(name)
        return f"{step.type.strip('uint')}-bit" if step and step.type else "float"

    def _step(self, name: str) -> QuantStep | None:
        case = self._case
        is_weight = name in case.inputs and case.inputs[name].is_weight
        own, inherited = case.own_quant(name)[0], (case.weights if is_weight else case.activations).steps
        if own is None or (own and own[-1].like):
            return inherited[-1] if inherited else None
        return (own[-1] if own[-1].type or not inherited else own[-1].over(inherited[-1])) if own else None
