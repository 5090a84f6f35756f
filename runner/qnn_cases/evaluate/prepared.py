"""Everything about a case that does not depend on the target: its graphs and its references."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

import numpy as np
from onnx import ModelProto, ValueInfoProto

from qnn_cases.backend.reference import Reference
from qnn_cases.backend.sessions import SessionError, Values, open_on_cpu, run_session
from qnn_cases.case.types import Case
from qnn_cases.compiler.clamped_twin import clamped_twin
from qnn_cases.compiler.compiled import Compiled, compile_graph, compile_model, float_twin
from qnn_cases.compiler.data import DataMaker
from qnn_cases.compiler.float_graph import Graph, build_graph
from qnn_cases.compiler.later_runs import case_of_run, check_runs, fed_with, stand_ins
from qnn_cases.compiler.model_file import has_qdq, model_feeds, read_model, twin_feeds
from qnn_cases.compiler.quant_plan import Quantized, plan_quantization
from qnn_cases.compiler.sizes import has_sizing_operands, refuse_huge_tensors
from qnn_cases.errors import NoReferenceError
from qnn_cases.evaluate.fair_data.choice import with_fair_data
from qnn_cases.evaluate.noise import NoisyGraph
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.encoding import Array
from qnn_cases.judge.pass_rule import OutputRule
from qnn_cases.judge.sqnr_rule import rule_type
from qnn_cases.targets import Target
from qnn_cases.workers import native_log


class Prepared:
    """Each step is taken when it is first needed, and once, however many targets follow."""

    def __init__(self, case: Case, first: "Prepared | None" = None) -> None:
        """`first` is that of the case's first run, where this is of a later one."""
        self.case, self._first = case, first
        self.is_model = bool(case.model)
        self.lacks_kernel = False
        """Whether `onnx.reference` had to stand in for the CPU provider."""

    @cached_property
    def graph(self) -> Graph:
        return with_fair_data(self.case, self.first_graph)

    @cached_property
    def first_graph(self) -> Graph:
        """With the data as it is first drawn, which takes no run to find."""
        graph = build_graph(self.case)
        if has_sizing_operands(graph.nodes):
            refuse_huge_tensors(graph.model([]), graph.feeds)
        return graph

    @cached_property
    def quantized(self) -> bool:
        return has_qdq(self.compiled.model) if self.is_model else self.case.quantized

    @cached_property
    def compiled(self) -> Compiled:
        """The graph under test."""
        if self.is_model:
            model = self._model
            feeds = model_feeds(self.case, model)
            if has_sizing_operands(model.graph.node):
                refuse_huge_tensors(model, feeds)
            return compile_model(model, feeds, bool(self.case.float_model or self._clamped_twin))
        try:
            computed = self.float_values
        except NoReferenceError:
            # Without ranges to find, the float run only tells shapes. Whoever needs its values fails then.
            if self.case.asks_for_qdq:
                raise
            computed = {}
        return compile_graph(self.case, self.graph, computed, self._plan(computed))

    def _plan(self, computed: Values) -> dict[str, Quantized] | None:
        """One for all the runs, if there are several."""
        if self._first:
            return self._first.compiled.plan
        if len(self.case.runs) == 1 or not self.case.asks_for_qdq:
            return None
        later = [run.graph.feeds | run.float_values for run in self.later_runs]
        return plan_quantization(self.case, self.graph, computed, later=later)

    @cached_property
    def later_runs(self) -> "list[Prepared]":
        """Those after the first. A carried input has what the float run before it gave."""
        runs = [self]
        if len(self.case.runs) > 1:
            check_runs(self.case, self._first_feeds, self._first_outputs())
        for number in range(1, len(self.case.runs)):
            before = runs[-1].float_values if self.case.carry and not self.is_model else {}
            carried = {name: before[source] for name, source in self.case.carry.items() if source in before}
            runs.append(self._later_run(number, carried))
        return runs[1:]

    def as_fed(self, number: int, feeds: Mapping[str, Array]) -> "Prepared":
        """Of a run that was given these. A run is held to what it should make of its own inputs, right or wrong."""
        if not number or not self.case.carry:
            return self.later_runs[number - 1] if number else self
        return self._later_run(number, {name: self._real(name, feeds[name]) for name in self.case.carry})

    def _real(self, name: str, fed: Array) -> Array:
        quantized = self.compiled.plan.get(name)
        if quantized and quantized.stored:
            fed = quantized.chain[0].dequantize(fed)
        return fed if self.is_model else fed.astype(self.graph.feeds[name].dtype)

    @property
    def _first_feeds(self) -> dict[str, Array]:
        return self.compiled.feeds if self.is_model else self.graph.feeds

    def _first_outputs(self) -> Values:
        if self.is_model:
            return stand_ins(self._model.graph.output)
        return {name: self.float_values[name] if self.case.carry else None for name in self.graph.outputs}

    def _later_run(self, number: int, carried: Mapping[str, Array]) -> "Prepared":
        run = Prepared(case_of_run(self.case, number, self._first_feeds), self)
        if self.is_model:
            run._model = self._model
            run.compiled = compile_model(
                self._model, model_feeds(run.case, self._model) | dict(carried), self.compiled.has_twin
            )
            return run
        run.graph = fed_with(self.graph, run.graph.feeds | dict(carried))
        return run

    @cached_property
    def _model(self) -> ModelProto:
        return read_model(self.case.folder / self.case.model)

    @cached_property
    def _clamped_twin(self) -> ModelProto | None:
        """Two right results of a quantized model can be far apart, so an SQNR needs some float run to go by."""
        tolerance = self.case.tolerance
        is_needed = tolerance and tolerance.sqnr is not None and not self.case.float_model
        return clamped_twin(self._model) if is_needed else None

    @cached_property
    def float_model(self) -> ModelProto:
        if self.is_model:
            return self._clamped_twin or read_model(self.case.folder / (self.case.float_model or self.case.model))
        return float_twin(self.case, self.graph, self.float_values)

    @cached_property
    def float_feeds(self) -> dict[str, Array]:
        return twin_feeds(self.float_model, self.compiled.feeds) if self.is_model else self.graph.feeds

    @cached_property
    def float_values(self) -> Values:
        """f; unless the case is a `model`, with the tensors between its nodes."""
        if self.is_model:
            return self._run(native_log.FLOAT_RUN, self.float_model, self.float_feeds)
        return self._run(native_log.FLOAT_RUN, self.graph.exposing_all(), self.graph.feeds)

    @cached_property
    def cpu_values(self) -> Values:
        """c."""
        if not self.is_model and not self.compiled.has_twin:
            return self.float_values
        return self._run(native_log.CPU_RUN, self.compiled.model, self.compiled.feeds)

    @cached_property
    def cpu_error(self) -> str:
        """How the graph under test fails on the CPU provider alone. A missing kernel is no fault of the graph."""
        native_log.enter_stage(native_log.CPU_RUN)
        try:
            session = open_on_cpu(self.compiled.serialized)
            if self.case.expect.run:
                run_session(session, self.compiled.feeds)
        except SessionError as error:
            return "" if error.lacks_kernel else str(error)
        return ""

    @cached_property
    def term_sizes(self) -> dict[str, Array]:
        native_log.enter_stage(native_log.CPU_RUN)
        return NoisyGraph(self.compiled.model, self.compiled.feeds, self.case.reference).term_sizes()

    def stated_values(self, case: Case, info: ValueInfoProto) -> Array:
        tensor, declared = case.expect.values[info.name], protos.declared_shape(info)
        sizes = [size for size in declared or [] if isinstance(size, int)]
        if tensor.file is None and tensor.shape is None and sizes == declared:
            tensor = replace(tensor, shape=sizes)
        code = info.type.tensor_type.elem_type
        type_name = dtypes.name_of_code(code) if code else None
        if not self.is_model and code and info.name in self.compiled.encodings and self.compiled.has_twin:
            # Values are real, though a stored output is not.
            type_name = dtypes.name_of(self.float_values[info.name].dtype)
        path = ("expect", "values", info.name)
        return DataMaker(case.folder).make(info.name, tensor, path, None if tensor.file else type_name)

    def _run(self, stage: str, model: ModelProto, feeds: dict[str, Array]) -> Values:
        native_log.enter_stage(stage)
        reference = Reference(model, self.case.reference)
        outputs = reference.run(feeds)
        self.lacks_kernel |= bool(reference.missing_kernel)
        return outputs


class CaseReferences:
    """What the judge holds one target's results to."""

    def __init__(self, prepared: Prepared, case: Case, target: Target) -> None:
        self.prepared, self.case, self._target = prepared, case, target
        self._rules: list[OutputRule] = []

    def rules(self) -> list[OutputRule]:
        if not self._rules:
            outputs = self.prepared.compiled.model.graph.output
            self._rules = [self._rule(info, info.name in self.case.expect.values) for info in outputs]
        return self._rules

    def computed_rules(self) -> list[OutputRule]:
        return [self._rule(info, is_stated=False) for info in self.prepared.compiled.model.graph.output]

    def cpu_error(self) -> str:
        return self.prepared.cpu_error

    def _rule(self, info: ValueInfoProto, is_stated: bool) -> OutputRule:
        prepared, case, name, dtype = self.prepared, self.case, info.name, None
        if is_stated:
            f = c = prepared.stated_values(case, info)
            code = info.type.tensor_type.elem_type
            dtype = dtypes.numpy_type(dtypes.name_of_code(code)) if code else None
        else:
            c = prepared.cpu_values[name]
            f = prepared.float_values[name] if prepared.compiled.has_twin else c
        if not isinstance(c, np.ndarray):
            raise NoReferenceError(f"the output '{name}' is not a tensor, and only tensors can be compared")
        encoding, precision = prepared.compiled.encodings.get(name), float_type(case, self._target)
        return rule_type(case.tolerance)(
            name, f, c, encoding, case.tolerance, precision, dtype, is_stated, lambda: prepared.term_sizes
        )


def float_type(case: Case, target: Target) -> str:
    """The precision that the target computes this case's float tensors in."""
    if target.backend != "htp":
        return "float16" if case.precision == "float16" else "float32"
    return (
        "bfloat16" if case.precision == "bfloat16" or case.provider_options.get("htp_bf16_enable") == "1" else "float16"
    )
