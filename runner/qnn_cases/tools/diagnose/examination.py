"""Judges a whole model and looks for the causes, in a worker that has a second one for the backend."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from qnn_cases.backend.interface import Observations, Request, partition_count
from qnn_cases.case.types import Expect, Tolerance
from qnn_cases.decompile.data_folder import DataFolder
from qnn_cases.decompile.normalize import load_outline
from qnn_cases.evaluate.blame.analysis import Analysis
from qnn_cases.evaluate.blame.backend import Backend, Isolated
from qnn_cases.evaluate.blame.progress import report_progress
from qnn_cases.evaluate.blame.quantization import quantization_culprits
from qnn_cases.evaluate.explain.values import plot
from qnn_cases.evaluate.records import Blame, Evaluation
from qnn_cases.evaluate.trial import output_summary
from qnn_cases.graph.own_ops import own_ops
from qnn_cases.graph.weights import session_config
from qnn_cases.judge.pass_rule import Comparison
from qnn_cases.judge.placement import among_own, placement_failures
from qnn_cases.judge.sqnr_rule import SqnrRule, in_decibels
from qnn_cases.judge.verdict import describe_mismatch, vacuity
from qnn_cases.outcome import Failure, Outcome, worst_first
from qnn_cases.targets import Target
from qnn_cases.text import and_more, some_of
from qnn_cases.tools.diagnose.culprit_cases import CaseMaker
from qnn_cases.tools.diagnose.records import DiagnoseOptions, Diagnosis, Draft
from qnn_cases.tools.diagnose.samples import Sample, StoredModel, on_backend, pinned

_SEARCHED = (Outcome.ACCURACY, Outcome.COMPILE, Outcome.RUN, Outcome.CRASH)
_MOST_ROWS = 8
_MOST_PLOTS = 3


def read_samples(options: DiagnoseOptions, scratch: Path) -> list[Sample]:
    def stored(file: Path, subfolder: str) -> StoredModel:
        (scratch / subfolder).mkdir()
        return StoredModel(file, *load_outline(file, scratch / subfolder))

    report_progress("reading the model")
    model = stored(options.model, "model")
    original = stored(options.float_model, "float") if options.float_model else None
    names = [source.name for source in options.inputs]
    labels = names if len(set(names)) == len(names) else map(str, options.inputs)
    return [
        Sample(label, *pinned(model, source, {}), options.min_sqnr, original)
        for label, source in zip(labels, options.inputs, strict=True)
    ]


class Judged:
    """One sample, as the backend ran it."""

    def __init__(self, sample: Sample, seen: Observations, backend: Backend) -> None:
        self.sample, self.seen, self._backend = sample, seen, backend
        self.comparisons = [] if seen.error else [rule.compare(seen.outputs.get(rule.name)) for rule in sample.rules]

    @cached_property
    def analysis(self) -> Analysis:
        report_progress("running the model on the CPU, with every tensor kept")
        return Analysis(self.sample.graph, self._backend)

    @cached_property
    def failure(self) -> Failure | None:
        wrong = [comparison for comparison in self.comparisons if not comparison.passed]
        if self.seen.error or not wrong:
            return self.seen.error or next(self._ruined(), None)
        if random_node := self.analysis.random_source(self.sample.rules):
            remedy = "Give inputs that turn its noise off, or cut it out of the model."
            return Failure(Outcome.REFERENCE, f"the outputs are random, from {random_node}. {remedy}", False)
        return Failure(Outcome.ACCURACY, describe_mismatch(wrong[0]))

    @property
    def headroom(self) -> float:
        return min((entry.rule.headroom(entry) for entry in self.comparisons), default=-math.inf)

    @property
    def why_unchecked(self) -> str:
        """Why a case of the whole model could not have its outputs compared, if it could not."""
        if self.failure:
            return "its output is random" if self.failure.outcome is Outcome.REFERENCE else ""
        if len(self.sample.rules) < len(self.sample.cpu_outputs):
            return "its output is not a tensor"
        model = self.sample.model.proto
        return (
            "its real output is too flat to compare"
            if vacuity(own_ops(model, model.graph.node), [*self.sample.rules])
            else ""
        )

    def _ruined(self) -> Iterator[Failure]:
        for rule in self.sample.rules:
            if rule.varies and rule.least_sqnr <= rule.constant_sqnr < self.sample.min_sqnr:
                figure = f"{rule.name} has {in_decibels(rule.cpu_sqnr)} even on the CPU"
                message = f"quantization ruins the output: {figure}, so a constant would do as well as the backend"
                yield Failure(Outcome.VACUOUS, message, of_backend=False)


class Examination:
    def __init__(self, samples: Sequence[Sample], target: Target, process: Isolated, allow_fallback: bool) -> None:
        self._target, self._process, self._allow_fallback = target, process, allow_fallback
        backend = Backend(Request(target, [], config=session_config(samples[0].model.weights)), process)
        report_progress("running the model on the CPU")
        for sample in samples:
            _ = sample.rules
        report_progress(f"compiling and running the model on {target.name}")
        seen = on_backend(samples, backend)
        judged = [Judged(sample, found, backend) for sample, found in zip(samples, seen, strict=True)]
        self._judged = sorted(judged, key=lambda entry: entry.headroom)
        self.worst = self._judged[0]

    def diagnosis(self, data_folder: DataFolder) -> Diagnosis:
        blame, cases = self._backend_culprits(data_folder)
        quantization = self._quantization_culprits()
        blame = Blame(
            [*blame.culprits, *quantization.culprits],
            lines=[*blame.lines, *quantization.lines],
            trace=blame.trace or quantization.trace,
        )
        # Shapes decide placement, so it may differ between samples.
        placing = max(self._judged, key=lambda entry: sum(not node.on_backend for node in entry.seen.placed))
        placed = placing.seen.placed
        if self._target.is_qnn and not all(node.on_backend for node in placed):
            blame = replace(blame, fallbacks=placing.analysis.fallbacks(placed))
        wrong = [entry for entry in self.worst.comparisons if not entry.passed and not entry.mismatch]
        return Diagnosis(
            self._evaluation(placing),
            replace(blame, partitions=partition_count(placed)),
            placed if placing.seen.opened else None,
            [plot(entry) for entry in wrong[:_MOST_PLOTS]],
            cases,
        )

    def _backend_culprits(self, data_folder: DataFolder) -> tuple[Blame, list[Draft]]:
        """Those of the worst sample, and then of any other that they do not explain."""
        total, cases = Blame(), list[Draft]()
        for entry in self._judged:
            if entry.failure and entry.failure.outcome in _SEARCHED:
                known = {name for culprit in total.culprits for name in culprit.nodes}
                found = entry.analysis.culprits(entry.sample.rules, entry.seen, known)
                maker = CaseMaker(entry.analysis.parts, data_folder, self._process, self._target, cases)
                culprits = [maker.with_case(culprit) for culprit in found.culprits]
                lines = [self._labelled(entry, line) for line in found.lines]
                total = Blame(
                    [*total.culprits, *culprits], lines=[*total.lines, *lines], trace=total.trace or found.trace
                )
        return total, cases

    def _quantization_culprits(self) -> Blame:
        sample = min((entry.sample for entry in self._judged), key=_cpu_sqnr)
        if _cpu_sqnr(sample) >= sample.min_sqnr:
            return Blame()
        if sample.original is None:
            loss = f"quantizing the activations alone leaves {in_decibels(_cpu_sqnr(sample))}"
            return Blame(lines=[f"{loss}. Give the float model with --float to see which tensors cost most"])
        tolerance = Tolerance(sqnr=sample.min_sqnr)
        original = sample.original.graph(sample.original_feeds)
        floats = {rule.name: original.values[rule.name] for rule in sample.rules}
        rules = [SqnrRule(name, values, values, tolerance=tolerance) for name, values in floats.items()]
        return quantization_culprits(sample.graph, original, rules)

    def _evaluation(self, placing: Judged) -> Evaluation:
        failures = [
            replace(entry.failure, message=self._labelled(entry, entry.failure.message))
            for entry in self._judged
            if entry.failure
        ]
        failures = worst_first({failure.outcome: failure for failure in reversed(failures)}.values())
        model = placing.sample.model.proto
        own = own_ops(model, model.graph.node)
        placed = among_own(own, placing.seen.placed) if self._target.is_qnn else []
        if self._target.is_qnn and placing.seen.opened:
            expect = Expect(assignment="some" if self._allow_fallback else "all")
            # Last, so that a fallback never hides that the outputs are wrong or could not be judged.
            failures += placement_failures(expect, own, placing.seen.placed, offloaded=False)
        rows = [(entry, comparison) for entry in self._judged for comparison in entry.comparisons]
        summaries = [
            replace(
                output_summary(found, entry.seen.outputs[found.rule.name]), name=self._labelled(entry, found.rule.name)
            )
            for entry, found in rows
        ]
        return Evaluation(
            failures,
            _table(
                [(summary.name, found, entry.sample) for summary, (entry, found) in zip(summaries, rows, strict=True)]
            ),
            list(self._notes()),
            own.op_types,
            sorted({node.op_type for node in placed if node.on_backend}),
            sorted({node.op_type for node in placed if not node.on_backend}),
            summaries,
            log=self.worst.seen.log if self.worst.seen.error else "",
        )

    def _notes(self) -> Iterator[str]:
        sample = self.worst.sample
        if sample.sizes:
            sizes = ", ".join(f"{label}={size}" for label, size in sample.sizes.items())
            yield f"this is for {sizes}. QNN takes the model only with these fixed in it"
        judged = {rule.name for rule in sample.rules}
        if others := [name for name in sample.cpu_outputs if name not in judged]:
            yield f"not compared, since only tensors can be: {some_of(others)}"
        if apart := [rule.name for rule in sample.rules if not sample.has_float_reference(rule)]:
            reason = "since even the CPU's result has another shape or other masks than the float model's"
            yield f"compared with the CPU's result alone, {reason}: {some_of(apart)}"
        passed = [entry.rule for entry in self.worst.comparisons if entry.passed]
        if blind := [rule.name for rule in passed if rule.blindness or not rule.c.size]:
            yield f"empty or nearly constant on these inputs, so a pass says little: {some_of(blind)}"

    def _labelled(self, entry: Judged, text: str) -> str:
        return f"{entry.sample.label}: {text}" if len(self._judged) > 1 else text


def _cpu_sqnr(sample: Sample) -> float:
    return min(rule.cpu_sqnr for rule in sample.rules)


def _table(outputs: list[tuple[str, Comparison, Sample]]) -> list[str]:
    """The worst outputs first."""
    rows = [["output", "quantization leaves", "backend loses", "SQNR", ""]]
    for name, comparison, sample in sorted(outputs, key=lambda entry: entry[1].rule.headroom(entry[1]))[:_MOST_ROWS]:
        rule = comparison.rule
        assert isinstance(rule, SqnrRule)
        sqnr = -math.inf if comparison.sqnr is None else comparison.sqnr
        lost = "nothing" if sqnr >= rule.cpu_sqnr else "the rest" if math.isinf(rule.cpu_sqnr - sqnr) else ""
        verdict = "WRONG" if not comparison.passed else "right" if sqnr >= (rule.tolerance.sqnr or 0) else "as the CPU"
        left = in_decibels(rule.cpu_sqnr) if sample.has_float_reference(rule) else "not known"
        figures = left, lost or in_decibels(rule.cpu_sqnr - sqnr), in_decibels(sqnr)
        rows.append([name, *figures, verdict])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:4], widths[1:]), row[4]]).rstrip() for row in rows
    ]
    if len(outputs) > _MOST_ROWS:
        lines.append(f"{and_more(len(outputs) - _MOST_ROWS)} that are no worse")
    return lines if outputs else []
