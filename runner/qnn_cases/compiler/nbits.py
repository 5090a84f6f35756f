"""Packs real-valued weights into the operands of MatMulNBits."""

from dataclasses import replace

import numpy as np

from qnn_cases.case.types import Node, Quant, QuantStep
from qnn_cases.errors import CaseError
from qnn_cases.graph import dtypes
from qnn_cases.graph.encoding import Array, Encoding, bits, extremes, parameters

_EXAMPLE = "{shape: [K, N], static: true, quant: {type: uint4, block_size: 32}}"


def has_real_weights(node: Node, arrays: dict[str, Array]) -> bool:
    return node.op_type == "MatMulNBits" and len(node.inputs) > 1 and dtypes.holds_floats(arrays.get(node.inputs[1]))


def pack(node: Node, weights: Array, quant: Quant) -> tuple[Node, dict[str, Array]]:
    """The node with its attributes and operands filled in, and the tensors that replace the weights."""
    name, step = node.inputs[1], quant[0] if len(quant) == 1 else QuantStep()
    type_name, symmetric = step.type or "", bool(step.symmetric)
    is_usable = step.stated - {"symmetric"} == {"type", "block_size"} and type_name in ("uint2", "uint4", "uint8")
    if not (is_usable and weights.ndim == 2 and weights.size):
        raise CaseError(f"write MatMulNBits weights as {_EXAMPLE}, in uint2, uint4 or uint8.", ("inputs", name))
    if len(node.inputs) > 3:
        raise CaseError("with real-valued weights, MatMulNBits takes A, B and a bias.", (*node.path, "inputs"))
    depth, columns = weights.shape
    block_size, width = int(step.block_size or 0), bits(type_name)
    if not 16 <= block_size <= 2**16 or block_size & (block_size - 1):
        raise CaseError("MatMulNBits needs a block_size that is a power of two from 16.", ("inputs", name, "quant"))
    rows = np.pad(weights.T, [(0, 0), (0, -depth % block_size)])
    scale, zero_point = parameters(type_name, *extremes(rows, 1, block_size), symmetric)
    integers = Encoding(type_name, scale, zero_point, axis=1, block_size=block_size).quantize(rows)
    tensors = {name: _packed(integers.reshape(columns, -1, block_size), width), f"{name}_scales": scale}
    # Without zero points, the op assumes the middle of the type, which is where a symmetric one is.
    if not symmetric:
        tensors[f"{name}_zero_points"] = _packed(zero_point, width)
    operands = [node.inputs[0], *tensors]
    if node.inputs[2:]:
        operands += [""] * (5 - len(operands)) + [node.inputs[2]]
    attrs = {"K": depth, "N": columns, "bits": width, "block_size": block_size, **node.attrs}
    return replace(node, attrs=attrs, inputs=tuple(operands)), tensors


def _packed(integers: Array, width: int) -> Array:
    """Along the last axis, the first value in the low bits of each byte."""
    per_byte = 8 // width
    padding = [(0, 0)] * (integers.ndim - 1) + [(0, -integers.shape[-1] % per_byte)]
    groups = np.pad(integers, padding).reshape(*integers.shape[:-1], -1, per_byte)
    return np.asarray((groups << (np.arange(per_byte) * width)).sum(-1), np.uint8)
