"""A node's operands in ONNX's words, with their types, values and quantization."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from onnx import ModelProto, NodeProto

from qnn_cases.decompile.model_graph import ModelGraph
from qnn_cases.decompile.normalize import normalized
from qnn_cases.errors import CaseError, InputError, NoReferenceError
from qnn_cases.evaluate.trial import Trial
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.encoding import Array, Encoding
from qnn_cases.graph.op_schemas import OpSchema, op_schema
from qnn_cases.op_facts import facts

# A larger model is left to the search for culprits, which is made for its size.
_MOST_NODES, _MOST_BYTES = 300, 1 << 26


@dataclass(frozen=True)
class Operand:
    slot: int
    role: str
    """What the op's specification calls it."""
    name: str
    """What the case calls it."""
    values: Array
    """Real ones, as the node reads them."""
    is_static: bool
    steers: bool
    encoding: Encoding | None = None
    integers: Array | None = None


def graph_with_values(trial: Trial) -> ModelGraph | None:
    """The graph under test, run on the CPU. None if it is large, or does not run."""
    compiled, case = trial.prepared.compiled, trial.case
    if len(compiled.model.graph.node) <= _MOST_NODES and len(compiled.serialized) <= _MOST_BYTES:
        with suppress(NoReferenceError, InputError):
            graph = ModelGraph(normalized(protos.with_outputs(compiled.model, []), Path(case.model or case.name)))
            graph.run(compiled.feeds, case.reference)
            return graph
    return None


def schema_in(model: ModelProto, node: NodeProto) -> OpSchema | None:
    opset = next((entry.version for entry in model.opset_import if not entry.domain), 1)
    try:
        return op_schema(f"{node.domain}.{node.op_type}".lstrip("."), opset)
    except CaseError:
        return None


def operands_of(graph: ModelGraph, node: NodeProto) -> list[Operand]:
    """Those that are tensors of numbers."""
    schema, found = schema_in(graph.model, node), []
    for slot, name in enumerate(node.input):
        values, encoding, integers = graph.values.get(name), None, None
        producer = graph.nodes[graph.producers[name]] if name in graph.producers else None
        if producer and producer.op_type == "DequantizeLinear" and name in graph.encodings:
            encoding, integers = graph.encodings[name], graph.values[producer.input[0]].astype(np.int64)
            scale_type = dtypes.name_of(graph.values.get(producer.input[1], encoding.scale).dtype)
            values = dtypes.cast(encoding.dequantize(integers), scale_type)
        if isinstance(values, np.ndarray) and values.dtype.kind != "O":
            source, role = graph.source(name), schema.input(slot).name if schema else f"input {slot + 1}"
            is_static, steers = source in graph.constants, facts(node.op_type).steers(slot)
            found.append(Operand(slot, role, written_tensor(source), values, is_static, steers, encoding, integers))
    return found


def result_encoding(graph: ModelGraph, node: NodeProto, slot: int = 0) -> Encoding | None:
    """That of a Q, or of the Q that takes the node's result."""
    readers = (graph.nodes[at] for at in graph.consumers.get(node.output[slot], ()))
    quantizers = (other for other in (node, *readers) if other.op_type == "QuantizeLinear")
    return next((graph.encodings.get(other.output[0]) for other in quantizers), None)


def written_tensor(name: str) -> str:
    """A tensor's name without what the runner appends to it before its Q."""
    return name.removesuffix("_raw")


def describe_type(type_name: str, encoding: Encoding | None) -> str:
    if encoding is None:
        return type_name
    if encoding.axis is None:
        return encoding.type
    return f"{encoding.type} per-{'block' if encoding.block_size else 'channel'}"
