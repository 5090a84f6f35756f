"""Shows the scales and zero points that bear on a wrong output."""

import numpy as np

from qnn_cases.decompile.model_graph import ModelGraph
from qnn_cases.evaluate.explain.causes.in_numbers import usual_bias_scale
from qnn_cases.evaluate.explain.operands import describe_type, operands_of, result_encoding, written_tensor
from qnn_cases.graph.encoding import Array, Encoding
from qnn_cases.op_facts import QDQ_OPS, facts
from qnn_cases.text import and_more

_MOST_TENSORS = 8
_SAME_SCALE = 1e-3


def quantization_lines(graph: ModelGraph, output: str, op_type: str = "") -> list[str]:
    """For the nodes that the output depends on, or those of this type. The last ones stay where there are many."""
    nodes = [graph.nodes[at] for at in sorted(graph.wiring.needed_for([output]))]
    ops = [node for node in nodes if node.op_type not in QDQ_OPS] or nodes
    lines: dict[str, str] = {}
    for node in [node for node in ops if node.op_type == op_type] or ops:
        operands = operands_of(graph, node)
        for operand in operands:
            if operand.encoding:
                lines[operand.name] = _describe(operand.encoding)
                usual = usual_bias_scale(operands) if operand.slot == facts(node.op_type).bias_slot else None
                if usual is not None and not np.allclose(operand.encoding.scale, usual, _SAME_SCALE, 0):
                    lines[operand.name] += f". The bias's scale is not input scale times weight scale, {_span(usual)}"
        for slot, name in enumerate(node.output):
            if encoding := result_encoding(graph, node, slot):
                lines[written_tensor(name)] = _describe(encoding)
    shown = [f"'{name}' is {text}" for name, text in lines.items()][-_MOST_TENSORS:]
    return [*shown, f"{and_more(len(lines) - len(shown))} quantized tensors"] if len(lines) > len(shown) else shown


def _describe(encoding: Encoding) -> str:
    axis = "" if encoding.axis is None else f" along axis {encoding.axis}"
    parameters = f"scale {_span(encoding.scale)}, zero point {_span(encoding.zero_point)}"
    return f"{describe_type(encoding.type, encoding)}{axis}: {parameters}"


def _span(values: Array) -> str:
    return " to ".join(dict.fromkeys(f"{end:.6g}" for end in (values.min(), values.max()))) if values.size else "none"
