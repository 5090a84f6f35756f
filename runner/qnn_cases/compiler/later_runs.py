"""The data of a case's runs after the first."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np
from onnx import ValueInfoProto

from qnn_cases import limits
from qnn_cases.case.types import Case, Tensor
from qnn_cases.compiler.float_graph import Graph
from qnn_cases.errors import CaseError, require_known
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.encoding import Array


def case_of_run(case: Case, number: int, first_feeds: Mapping[str, Array]) -> Case:
    """The case as if this run were its only one: with the run's own data and values, and new random data."""
    run, inputs = case.runs[number], dict(case.inputs)
    for name, first in first_feeds.items() if number else ():
        tensor = case.inputs.get(name, Tensor())
        if name in run.inputs:
            tensor = _in_place_of(tensor, run.inputs[name], first)
        if name in case.inputs or case.model:
            inputs[name] = replace(tensor, draw=number)
    return replace(case, inputs=inputs, expect=replace(case.expect, values={**case.expect.values, **run.values}))


def _in_place_of(tensor: Tensor, own: Tensor, first: Array) -> Tensor:
    shape = first.shape if own.shape is None and not tensor.declared_shape else own.shape
    if shape is None and own.values is None and own.file is None:
        shape = first.shape
    dtype = own.dtype or dtypes.name_of(first.dtype)
    data = replace(own, shape=shape, dtype=dtype, static=False, is_bare=False)
    return replace(data, quant=tensor.quant, declared_shape=tensor.declared_shape)


def fed_with(graph: Graph, feeds: Mapping[str, Array]) -> Graph:
    inputs = dict(graph.inputs)
    for name, values in feeds.items():
        first = inputs[name]
        if values.dtype != first.values.dtype or not protos.fits(first.declared_shape, values.shape):
            message = f"the graph takes '{name}' as {_described(first.values)}, and a run gives {_described(values)}."
            raise CaseError(message, ("runs",))
        inputs[name] = replace(first, values=values)
    return replace(graph, inputs=inputs)


def check_runs(case: Case, feeds: Mapping[str, Array], outputs: Mapping[str, object]) -> None:
    """`outputs` has an array of each one's shape and type, where those are known."""
    if len(case.runs) * sum(values.nbytes for values in feeds.values()) > limits.CASE_BYTES:
        raise CaseError("the inputs of all runs are over the limit of 2 GiB together.", ("runs",))
    for number, run in enumerate(case.runs):
        for name in run.inputs:
            require_known(name, feeds, "input that is fed at run time named", ("runs", number, "inputs", name))
    for name, source in case.carry.items():
        require_known(name, feeds, "input that is fed at run time named", ("carry", name))
        require_known(source, outputs, "output", ("carry", name))
        result = outputs[source]
        if isinstance(result, np.ndarray) and (result.shape, result.dtype) != (feeds[name].shape, feeds[name].dtype):
            message = (
                f"'{name}' is {_described(feeds[name])}, so it cannot take {source}, which is {_described(result)}."
            )
            raise CaseError(message, ("carry", name))
        if _is_stored(case, name, 0) != _is_stored(case, source, -1):
            raise CaseError(f"only one of '{name}' and '{source}' is `stored`. Store both or neither.", ("carry", name))


def _is_stored(case: Case, name: str, edge: int) -> bool:
    own, _ = case.own_quant(name)
    stated = (steps[edge].stored for steps in (own, case.activations.steps) if steps and own != ())
    return next((is_stored for is_stored in stated if is_stored is not None), False)


def stand_ins(infos: Iterable[ValueInfoProto]) -> dict[str, object]:
    """For each, an array of its declared shape and type that takes no memory, or None where those are open."""
    arrays: dict[str, object] = {}
    for info in infos:
        shape, code = protos.declared_shape(info), info.type.tensor_type.elem_type
        sizes = [size for size in shape or [] if isinstance(size, int)]
        one = np.ones((), dtypes.numpy_type(dtypes.name_of_code(code))) if code and sizes == shape else None
        arrays[info.name] = None if one is None else np.broadcast_to(one, sizes)
    return arrays


def _described(values: Array) -> str:
    return f"{dtypes.name_of(values.dtype)}{list(values.shape)}"
