"""A model with one set of its inputs: what the CPU makes of it, and what the backend does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from onnx import ModelProto

from qnn_cases.backend.interface import Observations
from qnn_cases.backend.reference import Reference, frugal_options
from qnn_cases.backend.sessions import Values
from qnn_cases.case.types import Tolerance
from qnn_cases.compiler.clamped_twin import clamped_twin
from qnn_cases.compiler.model_file import twin_feeds
from qnn_cases.decompile.feeds import make_feeds, pin_dimensions
from qnn_cases.decompile.health import check_health
from qnn_cases.decompile.model_graph import ModelGraph
from qnn_cases.errors import CaseError, InputError, NoReferenceError
from qnn_cases.evaluate.blame.backend import Backend
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.encoding import Array
from qnn_cases.graph.qdq_reader import read_output_encodings
from qnn_cases.judge.sqnr_rule import SqnrRule
from qnn_cases.outcome import Outcome


@dataclass(frozen=True)
class StoredModel:
    file: Path
    proto: ModelProto
    weights: Path | None = None
    """The folder of the initializers that it leaves on disk."""

    def outputs(self, feeds: dict[str, Array]) -> Values:
        """On the CPU."""
        try:
            return Reference(self.proto, "cpu", frugal_options(self.weights)).run(feeds)
        except NoReferenceError as error:
            raise self._refusal(error) from None

    def graph(self, feeds: dict[str, Array]) -> ModelGraph:
        try:
            graph = ModelGraph(self.proto, self.weights)
            graph.run(feeds)
        except NoReferenceError as error:
            raise self._refusal(error) from None
        except (ValueError, TypeError, KeyError) as error:
            raise InputError(f"{self.file} has a damaged initializer: {error}.") from None
        return graph

    def _refusal(self, error: NoReferenceError) -> InputError:
        return InputError(f"{self.file} does not run: {str(error).rstrip('.')}.")


@dataclass
class Sample:
    label: str
    model: StoredModel
    """With its open dimensions pinned by the feeds."""
    feeds: dict[str, Array]
    sizes: dict[str, int]
    """Of those dimensions."""
    min_sqnr: float
    original: StoredModel | None = None
    """The float model that the user gave."""

    @cached_property
    def graph(self) -> ModelGraph:
        return self.model.graph(self.feeds)

    @cached_property
    def cpu_outputs(self) -> Values:
        outputs = self.model.outputs(self.feeds)
        if any(dtypes.holds_floats(values) and np.isnan(values).any() for values in outputs.values()):
            check_health(self.graph, self.graph.live)
        return outputs

    @cached_property
    def original_feeds(self) -> dict[str, Array]:
        assert self.original
        try:
            return twin_feeds(self.original.proto, self.feeds)
        except CaseError as error:
            raise InputError(f"{self.original.file} takes other inputs than {self.model.file}: {error}") from None

    @cached_property
    def rules(self) -> list[SqnrRule]:
        """For the outputs that are tensors."""
        cpu, tolerance = self.cpu_outputs, Tolerance(sqnr=self.min_sqnr)
        floats, encodings = self._float_outputs, read_output_encodings(self.model.proto, self.feeds)
        return [SqnrRule(name, floats[name], cpu[name], encodings.get(name), tolerance) for name in self._tensor_names]

    def has_float_reference(self, rule: SqnrRule) -> bool:
        """Otherwise the CPU's result stands in for the float model's, and what quantization loses is not known."""
        return rule.reference is rule.f and self._float_outputs[rule.name].shape == rule.shape

    @cached_property
    def _tensor_names(self) -> list[str]:
        names = [name for name, values in self.cpu_outputs.items() if isinstance(values, np.ndarray)]
        if not names:
            raise InputError(f"no output of {self.model.file} is a tensor, and only tensors can be compared.")
        return names

    @cached_property
    def _float_outputs(self) -> Values:
        if self.original is None:
            twin = clamped_twin(self.model.proto)
            return replace(self.model, proto=twin).outputs(self.feeds) if twin else self.cpu_outputs
        outputs = self.original.outputs(self.original_feeds)
        for name in self._tensor_names:
            if not isinstance(outputs.get(name), np.ndarray):
                raise InputError(f"{self.original.file} has no output '{name}', which {self.model.file} has.")
        return outputs


def pinned(
    model: StoredModel, source: Path | None, dimensions: dict[str, int]
) -> tuple[StoredModel, Values, dict[str, int]]:
    """The model with fixed input shapes, the feeds, and the size of each dimension that was open."""
    feeds, sizes = make_feeds(model.proto, source, dimensions)
    proto = protos.with_outputs(model.proto, [])
    pin_dimensions(proto, feeds, sizes)
    return replace(model, proto=proto), feeds, sizes


def on_backend(samples: Sequence[Sample], backend: Backend) -> list[Observations]:
    """For each sample. Those of the same shapes share a session."""
    alike: dict[tuple[tuple[int, ...], ...], list[Sample]] = {}
    for sample in samples:
        alike.setdefault(tuple(feed.shape for feed in sample.feeds.values()), []).append(sample)
    seen = {id(sample): found for group in alike.values() for sample, found in _in_one_session(group, backend)}
    return [seen[id(sample)] for sample in samples]


def _in_one_session(samples: list[Sample], backend: Backend) -> Iterator[tuple[Sample, Observations]]:
    seen = backend.run(samples[0].model.proto, *(sample.feeds for sample in samples))
    if not seen.error:
        opened, *runs = seen.steps
        yield from ((sample, Observations([opened, run])) for sample, run in zip(samples, runs, strict=True))
    elif len(samples) == 1 or seen.error.outcome is Outcome.COMPILE:
        yield from ((sample, seen) for sample in samples)
    else:
        # A process that died does not say on which of them.
        yield from (found for sample in samples for found in _in_one_session([sample], backend))
