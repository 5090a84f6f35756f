"""The graph under test, and what the later stages need to know about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from onnx import ModelProto

from qnn_cases.case.types import Case
from qnn_cases.compiler.float_graph import Graph, in_float16, output_info
from qnn_cases.compiler.qdq_builder import QdqBuilder
from qnn_cases.compiler.quant_plan import Quantized, plan_quantization
from qnn_cases.graph.encoding import Array, Encoding
from qnn_cases.graph.own_ops import OwnOps, own_ops
from qnn_cases.graph.qdq_reader import read_encodings, read_output_encodings


@dataclass(frozen=True)
class Compiled:
    model: ModelProto
    feeds: dict[str, Array]
    own: OwnOps
    has_twin: bool
    """Whether there is a float graph that differs from this one."""
    encodings: dict[str, Encoding] = field(default_factory=dict)
    """For each output that a Q or a DQ produces."""
    plan: dict[str, Quantized] = field(default_factory=dict)
    """The Q/DQ that the runner added."""

    @cached_property
    def serialized(self) -> bytes:
        return self.model.SerializeToString()

    @property
    def outputs(self) -> list[str]:
        return [output.name for output in self.model.graph.output]


def compile_graph(
    case: Case, graph: Graph, computed: Mapping[str, object], plan: dict[str, Quantized] | None = None
) -> Compiled:
    """`computed` has the outputs of the graph's nodes in the float run, on which a `plan` is made if none is given."""
    if plan is None:
        plan = plan_quantization(case, graph, computed) if case.quantized else {}
    has_twin = bool(plan) or case.precision == "float16"
    builder = QdqBuilder(case, in_float16(graph, case) if case.precision == "float16" else graph, plan)
    model = builder.build(computed)
    planned = {name: plan[name].chain[-1] for name in graph.outputs if name in plan}
    written = read_encodings(model, {**builder.feeds, **computed}, [name for name in graph.outputs if name not in plan])
    own = own_ops(model, graph.nodes, graph.foldings())
    return Compiled(model, builder.feeds, own, has_twin, planned | written, plan)


def compile_model(model: ModelProto, feeds: dict[str, Array], has_twin: bool) -> Compiled:
    return Compiled(model, feeds, own_ops(model, model.graph.node), has_twin, read_output_encodings(model, feeds))


def float_twin(case: Case, graph: Graph, computed: Mapping[str, object]) -> ModelProto:
    return graph.model(output_info(case, name, computed.get(name)) for name in graph.outputs)
