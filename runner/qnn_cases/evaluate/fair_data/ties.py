"""Draws again those random elements that put an op on a tie or a rounding edge. The others keep their values."""

from dataclasses import replace

import numpy as np
from onnx import NodeProto

from qnn_cases.compiler.float_graph import data_maker
from qnn_cases.evaluate.fair_data.draw import Draw
from qnn_cases.evaluate.fair_data.edges import Edges, deciding_operands, jumps
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.encoding import Array

_MOST_UPSTREAM_NODES = 8
# Shares of the default tolerance to keep clear of an edge. The first that the data has room for is used.
_CAUTIONS = (1, 1 / 4, 1 / 16)
_CROWDED_SHARE = 0.45
_FEW_ELEMENTS = 16
_MOST_ROUNDS = 40
_ROUNDS_WITHOUT_PROGRESS = 6
# Over all rounds, which bounds the time that a large graph takes.
_MOST_ELEMENTS = 50_000_000


def off_edges(draw: Draw) -> Draw:
    """The same draw, unless one is found that leaves nothing to rounding."""
    nodes = [node for node in draw.graph.nodes if jumps(node) and _can_be_steered(draw, node)]
    nodes = [node for node in nodes if dtypes.holds_floats(draw.values.get(node.input[0]))]
    nodes = [node for node in nodes if draw.values[node.input[0]].size]
    if not nodes:
        return draw
    edges = Edges(draw, nodes)
    # An op whose operand is all edges, as where a Cast follows a quantized Round, must not hold the others up.
    nodes = [node for node in nodes if not _is_crowded(edges.undecided(node, _CAUTIONS[-1]))]
    for caution in _CAUTIONS:
        if any(_is_crowded(edges.undecided(node, caution)) for node in nodes):
            continue
        cleared = _cleared(draw, edges, nodes, caution)
        if cleared and not cleared.flattens(draw):
            return cleared
    return draw


def _cleared(draw: Draw, edges: Edges, nodes: list[NodeProto], caution: float) -> Draw | None:
    size = sum(values.size for values in draw.values.values())
    counts: list[int] = []
    for round_number in range(min(_MOST_ROUNDS, _MOST_ELEMENTS // size)):
        masks = [edges.undecided(node, caution) for node in nodes]
        counts.append(sum(map(np.count_nonzero, masks)))
        if not counts[-1]:
            return draw
        if counts[-1] > _FEW_ELEMENTS and round_number - np.argmin(counts) >= _ROUNDS_WITHOUT_PROGRESS:
            break
        inputs = dict(draw.graph.inputs)
        for node, mask in zip(nodes, masks, strict=True):
            name, chosen = _traced_back(draw, deciding_operands(node), mask)
            entry = inputs[name]
            fresh = data_maker(draw.case).make(f"{name}/{round_number}", entry.written, ("inputs", name))
            inputs[name] = replace(entry, values=np.where(chosen, fresh, entry.values))
        draw = Draw(draw.case, replace(draw.graph, inputs=inputs))
        edges = Edges(draw, nodes)
    return None


def _is_crowded(mask: Array) -> bool:
    return int(np.count_nonzero(mask)) > max(_FEW_ELEMENTS, _CROWDED_SHARE * mask.size)


def _can_be_steered(draw: Draw, node: NodeProto) -> bool:
    operands = deciding_operands(node)
    upstream = [other for name in operands for other in draw.upstream(name)]
    if len(upstream) > _MOST_UPSTREAM_NODES or any(any(protos.subgraphs(other)) for other in upstream):
        return False
    return any(_is_random(draw, name) for name in operands)


def _is_random(draw: Draw, name: str) -> bool:
    """Whether it depends on random floats. Equal integers are no accident of rounding, so they stay."""
    entries = (draw.graph.inputs[source] for source in draw.sources(name))
    return any(entry.written.is_random and dtypes.holds_floats(entry.values) for entry in entries)


def _traced_back(draw: Draw, operands: list[str], mask: Array) -> tuple[str, Array]:
    """A random input, and elements of it that bear on the masked elements of a result of these operands."""
    random = [name for name in operands if name and _is_random(draw, name)]
    # A sequence has no shape.
    shapes = {name: draw.values[name].shape if name in draw.values else () for name in random}
    name = next((name for name in random if shapes[name] == mask.shape), random[0])
    mask = _at_like_places(mask, shapes[name])
    node = draw.producers.get(name)
    if node is None:
        return name, mask
    if node.op_type == "Transpose":
        mask = mask.transpose(np.argsort(np.asarray(protos.attribute(node, "perm", range(mask.ndim)[::-1]))))
    if node.op_type == "Concat":
        axis = protos.int_attribute(node, "axis", 0)
        ends = np.cumsum([draw.values[part].shape[axis] for part in node.input])
        for part, piece in zip(node.input, np.split(mask, ends[:-1], axis), strict=True):
            if piece.any() and _is_random(draw, part):
                return _traced_back(draw, [part], piece)
    return _traced_back(draw, list(node.input), mask)


def _at_like_places(mask: Array, shape: tuple[int, ...]) -> Array:
    """The mask on a tensor of another shape.

    That is exact for a broadcast or a reshape. For a product, a pool or a reduction, it finds one of the terms as a
    rule, and drawing one term again is enough.
    """
    found = np.zeros(shape, bool)
    if not mask.ndim or not found.ndim or not found.size:
        return np.asarray(found | mask.any())
    is_broadcast = found.ndim < mask.ndim and all(
        size in (1, other) for size, other in zip(shape[::-1], mask.shape[::-1], strict=False)
    )
    if mask.size == found.size or not (mask.ndim == found.ndim or is_broadcast):
        found.flat[np.flatnonzero(mask) * found.size // mask.size] = True
    else:
        axes = zip(np.nonzero(mask)[-found.ndim :], mask.shape[-found.ndim :], shape, strict=True)
        found[tuple((2 * places + 1) * new // (2 * old) for places, old, new in axes)] = True
    return found
