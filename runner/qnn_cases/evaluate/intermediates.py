"""The three runs again, with the tensors between the nodes exposed. That can change what a backend fuses."""

from collections.abc import Mapping
from functools import cached_property

from onnx import ModelProto, NodeProto

from qnn_cases.backend.interface import OpenStep, RunStep, Step
from qnn_cases.backend.reference import Reference
from qnn_cases.backend.sessions import Values
from qnn_cases.evaluate.trial import Trial
from qnn_cases.graph import protos
from qnn_cases.op_facts import QDQ_OPS


class ExposedRunError(Exception):
    """The backend does not take or run the graph with its tensors exposed."""


class Intermediates:
    def __init__(self, trial: Trial) -> None:
        self._trial, self._prepared = trial, trial.prepared
        self._source = trial.case.reference

    @cached_property
    def producers(self) -> dict[str, NodeProto]:
        return op_results(self._prepared.compiled.model)

    @cached_property
    def float_run(self) -> Values:
        if not self._prepared.is_model:
            return self._prepared.float_values
        model = self._prepared.float_model
        exposed = protos.with_outputs(model, op_results(model))
        return Reference(exposed, self._source).run(self._prepared.float_feeds)

    @cached_property
    def cpu_run(self) -> Values:
        return Reference(self._exposed, self._source).run(self._prepared.compiled.feeds)

    @cached_property
    def backend_run(self) -> Mapping[str, object]:
        steps: list[Step] = [OpenStep(self._exposed.SerializeToString()), RunStep(self._prepared.compiled.feeds)]
        seen = self._trial.observe(steps)
        if seen.error:
            raise ExposedRunError(seen.error.message)
        return seen.outputs

    @cached_property
    def _exposed(self) -> ModelProto:
        return protos.with_outputs(self._prepared.compiled.model, self.producers)


def op_results(model: ModelProto) -> dict[str, NodeProto]:
    """In graph order, each op's results as the next op sees them, after any Q/DQ, and the op that they come from.

    Exposing the tensor between an op and its Q would stop the backend from running the op quantized.
    """
    origins: dict[str, NodeProto] = {}
    inside_qdq = set()
    for node in model.graph.node:
        if node.op_type in QDQ_OPS:
            inside_qdq.add(node.input[0])
            if node.input[0] in origins:
                origins[node.output[0]] = origins[node.input[0]]
        elif node.op_type != "Constant":
            origins |= dict.fromkeys(filter(None, node.output), node)
    outputs = {output.name for output in model.graph.output}
    return {name: node for name, node in origins.items() if name not in inside_qdq or name in outputs}
