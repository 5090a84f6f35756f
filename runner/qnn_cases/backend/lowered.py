"""Reads the graphs that the provider dumps as JSON."""

import json
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from qnn_cases.backend.interface import LoweredNode, LoweredTensor, Observation
from qnn_cases.results import LoweredOp
from qnn_cases.text import shorten

_Json = dict[str, Any]
_TYPE_FAMILIES = {0: "int", 1: "uint", 2: "float", 3: "quantized int", 4: "quantized uint", 5: "bool"}
_INPUT_TENSOR, _OUTPUT_TENSOR, _STATIC_TENSOR = 0, 1, 4
_BFLOAT16 = 0x226
_PARAMETER_CHARACTERS = 400


def dump_options(folder: Path) -> dict[str, str]:
    return {"dump_json_qnn_graph": "1", "json_qnn_graph_dir": str(folder)}


def qnn_type_name(code: int) -> str:
    """QNN writes a data type as a family and then the width, in hex digits: 0x416 is quantized uint16."""
    return "bfloat16" if code == _BFLOAT16 else f"{_TYPE_FAMILIES.get(code >> 8, 'type ')}{code & 0xFF:x}"


def read_lowered(folder: Path) -> Observation:
    # The files are named alike but for the numbers of their partitions.
    files = sorted(folder.glob("*.json"), key=lambda file: (len(file.name), file.name))
    documents = (json.loads(file.read_bytes()) for file in files)
    graphs = [document["graph"] for document in documents if "graph" in document]
    return Observation(
        lowered=[_node(node, graph["tensors"]) for graph in graphs for node in graph["nodes"].values()],
        lowered_inputs=[name for graph in graphs for name in _in_order(graph["tensors"], _INPUT_TENSOR)],
        lowered_outputs=[name for graph in graphs for name in _in_order(graph["tensors"], _OUTPUT_TENSOR)],
    )


def _in_order(tensors: _Json, kind: int) -> list[str]:
    return sorted((name for name in tensors if tensors[name]["type"] == kind), key=lambda name: tensors[name]["id"])


def fingerprint(nodes: Iterable[LoweredNode]) -> list[LoweredOp]:
    """The same for graphs that differ only in names, the values of constants and the order of their nodes."""
    alike: dict[tuple[str, str, str, str], list[list[LoweredTensor]]] = {}
    for node in nodes:
        kind = node.op_type, _types(node.inputs), _types(node.outputs), _parameters(node)
        alike.setdefault(kind, []).append([*node.inputs, *node.outputs])
    return [
        LoweredOp(
            *kind,
            count=len(members),
            shapes=_digest([tensor.shape for tensor in tensors] for tensors in members),
            encodings=_digest([tensor.encoding for tensor in tensors] for tensors in members),
        )
        for kind, members in sorted(alike.items())
    ]


def _digest(members: Iterable[object]) -> str:
    return f"{zlib.crc32(repr(sorted(map(repr, members))).encode()):08x}"


def _types(tensors: Iterable[LoweredTensor]) -> str:
    return ", ".join(tensor.type for tensor in tensors)


def _parameters(node: LoweredNode) -> str:
    text = " ".join(
        f"{name}={json.dumps(value, separators=(',', ':'))}" for name, value in sorted(node.parameters.items())
    )
    return shorten(text, _PARAMETER_CHARACTERS)


def _node(node: _Json, tensors: _Json) -> LoweredNode:
    inputs, outputs = (
        [_tensor(name, tensors.get(name)) for name in node[key]] for key in ("input_names", "output_names")
    )
    # A scalar is written under the code of its type, and a tensor under its name.
    parameters = {name: next(iter(value.values())) for name, value in node["scalar_params"].items()}
    parameters |= {name: next(iter(value.values())).get("data") for name, value in node["tensor_params"].items()}
    return LoweredNode(node["type"], inputs, outputs, parameters)


def _tensor(name: str, tensor: _Json | None) -> LoweredTensor:
    if tensor is None or tensor["data_type"] >> 8 not in _TYPE_FAMILIES:
        # An optional operand that is left out.
        return LoweredTensor(name, "nothing", 0)
    code = tensor["data_type"]
    bits, is_static = 16 if code == _BFLOAT16 else int(f"{code & 0xFF:x}"), tensor["type"] == _STATIC_TENSOR
    encoding = json.dumps(tensor.get("quant_params", {}).get("scale_offset"), sort_keys=True)
    return LoweredTensor(name, qnn_type_name(code), bits, is_static, tuple(tensor["dims"]), encoding)
