"""Reads a model into the form that the rest relies on: flat, sorted, and with a name on every node."""

import heapq
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import onnx.inliner
from onnx import GraphProto, ModelProto, NodeProto

from qnn_cases.compiler.model_file import read_model
from qnn_cases.errors import InputError
from qnn_cases.graph import protos
from qnn_cases.graph.weights import leave_on_disk


def load_model(file: Path) -> ModelProto:
    return normalized(read_model(file), file)


def load_outline(file: Path, scratch: Path) -> tuple[ModelProto, Path]:
    """The model without its large weights, which may be of any size, and the folder that they are in."""
    model = read_model(file, with_external_data=False)
    try:
        model, weights = leave_on_disk(model, file.parent, scratch)
    except (OSError, ValueError, onnx.checker.ValidationError) as error:
        raise InputError(f"cannot read the external data of {file}: {error}") from None
    return normalized(model, file), weights


def normalized(model: ModelProto, file: Path) -> ModelProto:
    """May change the model itself. `file` is for messages."""
    if model.functions:
        try:
            model = onnx.inliner.inline_local_functions(model)
        except (RuntimeError, onnx.checker.ValidationError) as error:
            raise InputError(f"cannot inline the functions of {file}: {error}") from None
    if any(node.op_type == "EPContext" for node in model.graph.node):
        raise InputError(f"{file} is an EP context model, whose ops are compiled. Use the model that it was made from.")
    if model.graph.sparse_initializer:
        raise InputError(f"{file} has sparse initializers, which a case cannot hold. Make them dense first.")
    for entry in model.opset_import:
        if entry.domain == "ai.onnx":
            entry.domain = ""
    _name_nodes(model.graph)
    _sort_nodes(model.graph, file)
    return model


def _name_nodes(graph: GraphProto) -> None:
    nodes = list(protos.walk(graph.node))
    names = protos.Names(node.name for node in nodes)
    for position, node in enumerate(nodes):
        if not node.name:
            node.name = names.fresh(f"{node.op_type}_{position}")


def _sort_nodes(graph: GraphProto, file: Path) -> None:
    """ONNX Runtime takes nodes in any order. Those that are in order already keep their places."""
    producers = {name: position for position, node in enumerate(graph.node) for name in node.output}
    before = {
        position: [producers[name] for name in protos.reads(node) if name in producers]
        for position, node in enumerate(graph.node)
    }
    sorter = TopologicalSorter(before)
    try:
        sorter.prepare()
    except CycleError as error:
        raise InputError(f"{file} has a cycle through the node '{graph.node[error.args[1][0]].name}'.") from None
    ready: list[int] = []
    ordered: list[NodeProto] = []
    while sorter.is_active():
        for position in sorter.get_ready():
            heapq.heappush(ready, position)
        sorter.done(position := heapq.heappop(ready))
        ordered.append(graph.node[position])
    del graph.node[:]
    graph.node.extend(ordered)
