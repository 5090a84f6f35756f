"""Shows how rounding moves a graph's outputs, by running it on the CPU with noise added to its tensors."""

from collections.abc import Iterator, Mapping
from functools import cached_property

import numpy as np
from onnx import ModelProto, NodeProto, ValueInfoProto, helper

from qnn_cases.backend.reference import Reference
from qnn_cases.errors import NoReferenceError
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.encoding import Array, Encoding
from qnn_cases.graph.qdq_reader import read_encodings
from qnn_cases.op_facts import QDQ_OPS, OpFacts, facts

# Large enough to show through the rounding of a float16 graph, and small enough to act in proportion.
_SHARE = 2**-7
_PAIRS_OF_RUNS = 3
# A quantized tensor counts as no smaller than this many of its steps.
_LEAST_STEPS = 512


class NoisyGraph:
    def __init__(
        self, model: ModelProto, feeds: Mapping[str, Array], source: str = "cpu", with_constants: bool = False
    ) -> None:
        """Without `with_constants`, weights get no noise, which would take several times their memory."""
        self._with_constants = with_constants
        self._model, self._feeds, self._source = model, feeds, source

    @cached_property
    def values(self) -> dict[str, Array]:
        """The float tensors that may get noise, less those that steer an op."""
        steering = {
            name
            for node in protos.walk(self._model.graph.node)
            for slot, name in enumerate(node.input)
            if (slot > 0 if node.op_type in QDQ_OPS else facts(node.op_type).steers(slot))
        }
        found = self._tensors
        return {name: found[name] for name in found if name not in steering and dtypes.holds_floats(found[name])}

    @cached_property
    def _tensors(self) -> dict[str, Array]:
        graph = self._model.graph
        sources = {*self._feeds, *(tensor.name for tensor in graph.initializer if self._with_constants)}
        names = protos.wiring(graph.node).depending_on(sources)
        exposed = protos.with_outputs(self._model, sorted(names - self._feeds.keys()))
        found = {**self._feeds, **Reference(exposed, self._source).run(self._feeds)}
        return {name: found[name] for name in sorted(names)}

    @cached_property
    def encodings(self) -> dict[str, Encoding]:
        """Of the tensors that a Q or a DQ produces."""
        produced = [name for node in self._model.graph.node for name in node.output]
        return read_encodings(self._model, self._tensors, produced)

    def step(self, name: str) -> Array | float:
        encoding = self.encodings.get(name)
        return encoding.spread(encoding.scale, self.values[name].shape) if encoding else 0.0

    def runs(
        self, amplitudes: Mapping[str, Array], pairs: int, close_is_equal: bool = False
    ) -> Iterator[dict[str, Array]]:
        """The outputs with noise up to these amplitudes. Noise and its opposite break an exact tie both ways.

        Rounding can make close values equal, which noise never would. `close_is_equal` has Equal allow for that.
        """
        model, noise_inputs = self._with_noise_inputs(amplitudes, close_is_equal)
        reference, random = Reference(model, self._source), np.random.default_rng(0)
        outputs = [info.name for info in self._model.graph.output]
        for pair in range(pairs):
            noise = {
                noise_inputs[name]: dtypes.cast(
                    most * (2 * random.random(most.shape, np.float32) - 1) if pair else most,
                    dtypes.name_of(self.values[name].dtype),
                )
                for name, most in amplitudes.items()
            }
            for signed in (noise, {name: np.asarray(-values) for name, values in noise.items()}):
                yield dict(zip(outputs, reference.run({**self._feeds, **signed}).values(), strict=True))

    def term_sizes(self) -> dict[str, Array]:
        """For each element of each output, about how large the terms are that it is computed from.

        Nothing for a graph that the CPU cannot run, which leaves its elements the narrower ranges.
        """
        try:
            runs = list(self.runs(self._rounding_amplitudes(), 1 + _PAIRS_OF_RUNS))
        except NoReferenceError:
            return {}
        return {name: self._spread(name, [run[name] for run in runs]) / (2 * _SHARE) for name in runs[0]}

    def _rounding_amplitudes(self) -> dict[str, Array]:
        producers = {name: facts(node.op_type) for node in self._model.graph.node for name in node.output}
        amplitudes = {}
        for name, values in self.values.items():
            known = producers.get(name, OpFacts())
            magnitudes = np.nan_to_num(abs(values.astype(np.float32)), posinf=0)
            least = magnitudes.max(initial=0) if known.spreads_error else known.table_size
            # A mask of zeros and ones is exact in every type.
            if least or ((values != 0) & (values != 1)).any():
                least = np.maximum(least, _LEAST_STEPS * self.step(name))
                amplitudes[name] = np.asarray(_SHARE * np.maximum(magnitudes, least), np.float32)
        return amplitudes

    def _spread(self, name: str, results: list[Array]) -> Array:
        if not all(isinstance(result, np.ndarray) and result.shape == results[0].shape for result in results):
            return np.zeros(0)
        if not dtypes.holds_floats(results[0]):
            if name not in self.encodings:
                return np.zeros(0)
            results = [self.encodings[name].dequantize(result) for result in results]
        with np.errstate(invalid="ignore", over="ignore"):
            return np.asarray(np.nan_to_num(np.ptp(np.stack(results).astype(np.float32), axis=0), nan=np.inf))

    def _with_noise_inputs(
        self, amplitudes: Mapping[str, Array], close_is_equal: bool
    ) -> tuple[ModelProto, dict[str, str]]:
        """The graph with an input added to each of these tensors, and the names of those inputs."""
        model = protos.with_outputs(self._model, [])
        graph = model.graph
        names = protos.Names([*self._feeds, *(name for node in graph.node for name in node.output)])
        noise = {name: names.fresh(f"{name}/noise") for name in amplitudes}
        noisy = {name: names.fresh(f"{name}/noisy") for name in amplitudes}

        def additions(tensors: list[str]) -> Iterator[NodeProto]:
            return (helper.make_node("Add", [name, noise[name]], [noisy[name]]) for name in tensors if name in noise)

        nodes = list(additions(list(dict.fromkeys([*self._feeds, *(tensor.name for tensor in graph.initializer)]))))
        for node in graph.node:
            if close_is_equal and node.op_type == "Equal" and all(name in noise for name in node.input):
                nodes += _nearly_equal(node, [noise[name] for name in node.input], names)
                continue
            for inner in protos.walk([node]):
                inner.input[:] = [noisy.get(name, name) for name in inner.input]
            nodes += [node, *additions(list(node.output))]
        outputs = [ValueInfoProto(name=noisy.get(info.name, info.name)) for info in graph.output]
        del graph.node[:], graph.output[:]
        graph.node.extend(nodes)
        graph.output.extend(outputs)
        for name in amplitudes:
            values = self.values[name]
            graph.input.append(protos.value_info(noise[name], dtypes.name_of(values.dtype), values.shape))
        return model, noise


def _nearly_equal(equal: NodeProto, noises: list[str], names: protos.Names) -> list[NodeProto]:
    result = equal.output[0]
    difference, distance, margin = (names.fresh(f"{result}/{part}") for part in ("difference", "distance", "margin"))
    return [
        helper.make_node("Sub", equal.input, [difference]),
        helper.make_node("Abs", [difference], [distance]),
        helper.make_node("Add", noises, [margin]),
        helper.make_node("Less", [distance, margin], [result]),
    ]
