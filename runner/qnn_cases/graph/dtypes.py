"""Element types, by the names that case files use, which are NumPy's."""

from functools import cache
from typing import TypeGuard

import numpy as np
from onnx import TensorProto, helper

from qnn_cases.graph.encoding import Array

_CODES = {helper.tensor_dtype_to_np_dtype(code).name: code for code in helper.get_all_tensor_dtypes() if code}
_SCHEMA_NAMES = {f"tensor({TensorProto.DataType.Name(code).lower()})": name for name, code in _CODES.items()}
TYPE_NAMES = tuple(_CODES)
LARGEST_FLOAT16 = 65504


def onnx_type(name: str) -> int:
    return _CODES[name]


@cache
def numpy_type(name: str) -> np.dtype[np.generic]:
    return helper.tensor_dtype_to_np_dtype(_CODES[name])


@cache
def name_of(dtype: np.dtype[np.generic]) -> str:
    # NumPy works a dtype's name out anew each time, which shows in a profile of small cases.
    return dtype.name


def name_of_code(code: int) -> str:
    return name_of(helper.tensor_dtype_to_np_dtype(code))


def name_in_schema(type_string: str) -> str:
    """`tensor(float)` as `float32`. Sequences and optionals keep their spelling."""
    return _SCHEMA_NAMES.get(type_string, type_string)


def is_float(name: str) -> bool:
    return "float" in name


def holds_floats(value: object) -> TypeGuard[Array]:
    return isinstance(value, np.ndarray) and is_float(name_of(value.dtype))


def cast(values: Array, name: str) -> Array:
    with np.errstate(over="ignore"):
        return np.asarray(values).astype(numpy_type(name), copy=False)
