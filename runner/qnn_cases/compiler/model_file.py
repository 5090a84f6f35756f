"""A `model` case: an ONNX file, and data for its inputs."""

from dataclasses import replace
from pathlib import Path

import onnx
from onnx import ModelProto, ValueInfoProto

from qnn_cases import limits
from qnn_cases.case.types import Case, Tensor
from qnn_cases.compiler.data import DataMaker
from qnn_cases.compiler.default_ranges import DefaultRanges
from qnn_cases.errors import CaseError, KeyPath, require_known
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.encoding import Array
from qnn_cases.op_facts import QDQ_OPS


def read_model(file: Path, path: KeyPath = ("model",), with_external_data: bool = True) -> ModelProto:
    try:
        model = onnx.load(file, "protobuf", load_external_data=False)
        if with_external_data:
            _load_external_data(model, file.parent)
    except OSError as error:
        raise CaseError(f"cannot read {file}: {error.strerror}.", path) from None
    except Exception as error:  # Protobuf and onnx each have their own types for a damaged file.
        raise CaseError(f"cannot read an ONNX model from {file}: {error}.", path) from None
    if not model.graph.output:
        raise CaseError(f"{file} is not an ONNX model with outputs.", path)
    return model


def _load_external_data(model: ModelProto, folder: Path) -> None:
    external = [entry for tensor in model.graph.initializer for entry in tensor.external_data]
    if sum(int(entry.value) for entry in external if entry.key == "length") > limits.CASE_BYTES:
        raise ValueError("with its external data it is over the limit of 2 GiB")
    onnx.load_external_data_for_model(model, str(folder))


def has_qdq(model: ModelProto) -> bool:
    return any(node.op_type in QDQ_OPS for node in protos.walk(model.graph.node))


def fed_inputs(model: ModelProto) -> dict[str, ValueInfoProto]:
    constants = {tensor.name for tensor in model.graph.initializer}
    return {info.name: info for info in model.graph.input if info.name not in constants}


def model_feeds(case: Case, model: ModelProto, outline: bool = False) -> dict[str, Array]:
    """Inputs that the case leaves out get random data, in the model's own shape and type."""
    declared = {info.name: info for info in model.graph.input}
    for name in case.inputs:
        require_known(name, declared, "input of the model named", ("inputs", name))
    data = DataMaker(case.folder, case.seed, round_to_half=not has_qdq(model), outline=outline)
    names = dict.fromkeys([*fed_inputs(model), *case.inputs])
    ranges = DefaultRanges.of_model(model)
    return {name: _feed(declared[name], case, data, ranges) for name in names}


def twin_feeds(twin: ModelProto, feeds: dict[str, Array]) -> dict[str, Array]:
    converted = {}
    for name, info in fed_inputs(twin).items():
        require_known(name, feeds, "input of `model` for the float model's", ("float_model",))
        wanted = dtypes.name_of_code(info.type.tensor_type.elem_type)
        if dtypes.is_float(wanted) != dtypes.holds_floats(feeds[name]):
            raise CaseError(f"'{name}' is a float in one model and an integer in the other.", ("float_model",))
        converted[name] = dtypes.cast(feeds[name], wanted)
    return converted


def _feed(info: ValueInfoProto, case: Case, data: DataMaker, ranges: DefaultRanges) -> Array:
    name, path = info.name, ("inputs", info.name)
    tensor = case.inputs.get(name, Tensor())
    if not info.type.tensor_type.elem_type:
        raise CaseError(f"the model's input '{name}' is not a tensor, and only tensors can be fed.", ("model",))
    is_set = {"quant": tensor.quant is not None, "declared_shape": tensor.declared_shape, "static": tensor.is_weight}
    for key in filter(is_set.get, is_set):
        raise CaseError(f"a `model` is tested as it is, so its inputs take no `{key}`.", (*path, key))
    type_name, declared = dtypes.name_of_code(info.type.tensor_type.elem_type), protos.declared_shape(info)
    if tensor.dtype not in (None, type_name):
        raise CaseError(f"the model takes '{name}' as {type_name}.", (*path, "dtype"))
    open_dimensions = ["?"] if declared is None else [d or "?" for d in declared if not isinstance(d, int)]
    gives_shape = tensor.shape is not None or tensor.file is not None
    if not gives_shape and (not open_dimensions or tensor.values is None):
        if open_dimensions and case.expect.run:
            dimension = f"the dimension '{open_dimensions[0]}' of '{name}' open"
            raise CaseError(f"the model leaves {dimension}. Give the input a `shape`.", path)
        tensor = replace(tensor, shape=[size if isinstance(size, int) else 1 for size in declared or []])
    values = data.make(name, ranges.filled_in(name, tensor, type_name), path, type_name)
    if declared is not None and not protos.fits(declared, values.shape):
        raise CaseError(f"the model takes '{name}' with shape {declared}, not {list(values.shape)}.", path)
    return values
