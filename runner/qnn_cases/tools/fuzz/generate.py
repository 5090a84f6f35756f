"""A seed and a number to an ordinary case."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from qnn_cases.case.edits import as_op, described_inputs
from qnn_cases.case.parse import Spec
from qnn_cases.case.types import DEFAULT_OPSET
from qnn_cases.errors import InputError, suggest
from qnn_cases.op_facts import bare_op
from qnn_cases.tools.fuzz.builder import Builder
from qnn_cases.tools.fuzz.draw import Draw, Value, require
from qnn_cases.tools.fuzz.ops import OPSETS, RECIPES
from qnn_cases.tools.fuzz.ops.spatial import image
from qnn_cases.tools.fuzz.patterns import PATTERNS
from qnn_cases.tools.fuzz.successors import COMMON, successors
from qnn_cases.tools.fuzz.variation import SESSION_SWEEPS, drawn_type, in_type, varied, with_weight_types

# An op with many operands and attributes has more ways to go wrong.
_RICH = ("Conv", "ConvTranspose", "Gemm", "MatMul", "Resize", "AveragePool", "MaxPool", "Pad")
ALL_OPS = (*RECIPES, *_RICH, *COMMON)
_SIZES = (*[1] * 12, *[2] * 18, *[3] * 12, *[4] * 4, 5, 6, 7, 8)
_PATTERNS_FOR = {op: [pattern for pattern, ops in PATTERNS.items() if op in ops] for op in RECIPES}
_ATTEMPTS = 30
# An op that the backend refuses is still drawn now and then, which puts a CPU node between the others.
_SHARE_OF_REFUSED = 0.05


@dataclass(frozen=True)
class Style:
    """What the graphs of one pack have in common, so that they can share a session."""

    ops: Sequence[str] = ALL_OPS
    """Each graph is built around one of these."""
    opset: int = DEFAULT_OPSET
    session_sweep: str = ""
    quantize: bool = True
    refused: Collection[tuple[str, str]] = ()
    """The ops that the backend has been leaving to the CPU, each with the type that it was drawn in."""


def parse_ops(text: str | None) -> Sequence[str]:
    """The table's names for what `--op` lists. A contrib op may go without its domain."""
    if text is None:
        return ALL_OPS
    known = {bare_op(op): op for op in RECIPES} | {op: op for op in RECIPES}
    words = [word.strip() for word in text.split(",")]
    for word in words:
        if word not in known:
            raise InputError(f"--op: there is no generator for '{word}'. {suggest(word, known)}")
    return sorted({known[word] for word in words})


def drawn_style(draw: Draw, ops: Sequence[str]) -> Style:
    opset = OPSETS.get(draw.pick(*ops), DEFAULT_OPSET)
    alike = [op for op in ops if OPSETS.get(op, DEFAULT_OPSET) == opset]
    return Style(alike, opset, draw.rarely(*SESSION_SWEEPS) or "")


def generate(seed: int, number: int, style: Style) -> Spec:
    draw = Draw(f"{seed}/{number}")
    draw.opset = style.opset
    while True:
        type_name, op = drawn_type(draw, style.quantize), draw.pick(*style.ops)
        size = draw.pick(*_SIZES)
        draw.values, draw.is_deep = [], size > 1
        growth = Growth(Builder(draw), style, type_name)
        if growth.wants(op) and growth.start_with(op, size):
            break
    growth.extend_to(size)
    graph = growth.graph
    spec: Spec = {"name": f"graph_{number}", "inputs": graph.inputs, "nodes": graph.nodes}
    if style.opset != DEFAULT_OPSET:
        spec["opset"] = style.opset
    if any("dtype" not in tensor for tensor in described_inputs(spec).values()):
        spec = in_type(spec, type_name)
    if "quant" in spec:
        spec = with_weight_types(draw, spec, graph.weights)
    return as_op(varied(draw, spec, style.session_sweep)) | {"seed": draw.between(0, 99)}


@dataclass(frozen=True)
class Growth:
    """Chooses the nodes of a graph, and the tensors that they read."""

    graph: Builder
    style: Style
    type_name: str

    def wants(self, op: str) -> bool:
        return (bare_op(op), self.type_name) not in self.style.refused or self.graph.draw.chance(_SHARE_OF_REFUSED)

    def start_with(self, op: str, size: int) -> bool:
        """The op may come after others. False if nothing came of it."""
        graph, draw = self.graph, self.graph.draw
        if size > 1 and draw.chance(0.5):
            with graph.trying():
                self._add(draw.pick(*COMMON), None, in_patterns=False)
                self.extend_to(draw.between(1, size - 1))
                self._add(op, draw.values[-1], in_patterns=size > 2)
        if not graph.nodes:
            with graph.trying():
                self._add(op, None, in_patterns=size > 1)
        return bool(graph.nodes)

    def extend_to(self, size: int) -> None:
        graph, draw = self.graph, self.graph.draw
        for _ in range(_ATTEMPTS):
            if len(graph.nodes) >= size or not draw.values:
                return
            # Reading a tensor a second time makes a branch, which a later node may join or leave as an output.
            source = draw.pick(*(draw.values if draw.chance(0.15) else graph.unread() or draw.values))
            op = draw.pick(*(ALL_OPS if draw.chance(0.15) else successors(source)))
            if OPSETS.get(op, 0) <= draw.opset:
                with graph.trying():
                    self._add(op, source, in_patterns=size - len(graph.nodes) > 1)

    def _add(self, op: str, source: Value | None, in_patterns: bool) -> None:
        graph, draw = self.graph, self.graph.draw
        require(self.wants(op))
        if not (in_patterns and _PATTERNS_FOR[op] and draw.chance(0.3)):
            graph.grow(op, source)
            return
        source = source or graph.new_input(draw.pick(image(draw), draw.shape(1)))
        require(source.dtype == "float32")
        draw.pick(*_PATTERNS_FOR[op])(graph, source)
