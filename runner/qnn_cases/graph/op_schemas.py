"""Op schemas: from `onnx.defs` and, for contrib ops, from ONNX Runtime."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import onnx.defs

from qnn_cases.errors import CaseError, KeyPath, suggest
from qnn_cases.graph.dtypes import name_in_schema

# A schema or a part of one, as onnx or ONNX Runtime binds it. The two differ, and one has no stubs.
_NativeSchema = Any
CONTRIB = "com.microsoft"
# The oldest supported ONNX Runtime takes this opset, so only a later one is worth asking it about.
_ALWAYS_SUPPORTED_OPSET = 23


@dataclass(frozen=True)
class Operand:
    name: str
    type_variable: str
    types: tuple[str, ...]
    optional: bool


@dataclass(frozen=True)
class OpSchema:
    op_type: str
    domain: str
    version: int
    """The version of its domain that a model must import."""
    standard: bool
    """Whether onnx knows it, and so can check it and infer its shapes."""
    inputs: tuple[Operand, ...]
    outputs: tuple[Operand, ...]
    input_count: range
    output_count: range
    attributes: dict[str, str]
    """Name to type, as AttributeProto spells it."""
    required: frozenset[str]

    def input(self, slot: int) -> Operand:
        return self.inputs[min(slot, len(self.inputs) - 1)]

    def output(self, slot: int) -> Operand:
        return self.outputs[min(slot, len(self.outputs) - 1)]


def op_schema(op: str, opset: int, path: KeyPath = ()) -> OpSchema:
    if schema := _find(op, opset):
        return schema
    raise CaseError(_why_not(op, opset), path)


def check_op_type(op_type: str, path: KeyPath) -> None:
    """For an op of any domain and opset, such as the optimizer may make."""
    if not onnx.defs.has(op_type):
        known = sorted({schema.name for schema in _runtime_schemas()})
        if op_type not in known:
            raise CaseError(f"unknown op '{op_type}'. {suggest(op_type, known)}", path)


def check_opset(opset: int) -> None:
    if opset > _ALWAYS_SUPPORTED_OPSET:
        newest = max(schema.since_version for schema in _runtime_schemas() if not schema.domain)
        if opset > (newest := min(newest, onnx.defs.onnx_opset_version())):
            raise CaseError(f"this installation stops at opset {newest}.", ("opset",))


@cache
def _find(op: str, opset: int) -> OpSchema | None:
    domain, _, op_type = op.rpartition(".")
    domain = "" if domain == "ai.onnx" else domain
    if not domain and onnx.defs.has(op_type, opset):
        schema = onnx.defs.get_schema(op_type, opset)
        return None if schema.deprecated else _describe(schema, opset, standard=True)
    known = [s for s in _runtime_schemas() if (s.domain, s.name) == (domain, op_type) and s.since_version <= opset]
    if not known:
        return None
    newest = max(known, key=lambda candidate: candidate.since_version)
    return _describe(newest, newest.since_version if domain else opset, standard=False)


@cache
def _runtime_schemas() -> list[_NativeSchema]:
    from onnxruntime.capi.onnxruntime_pybind11_state import get_all_operator_schema

    return list(get_all_operator_schema())


def _describe(schema: _NativeSchema, version: int, standard: bool) -> OpSchema:
    allowed = {constraint.type_param_str: constraint.allowed_type_strs for constraint in schema.type_constraints}

    def operand(parameter: _NativeSchema) -> Operand:
        variable = parameter.type_str if standard else parameter.typeStr
        types = tuple(map(name_in_schema, allowed.get(variable, [variable])))
        homogeneous = parameter.is_homogeneous if standard else parameter.isHomogeneous
        return Operand(parameter.name, variable if homogeneous else "", types, parameter.option.name != "Single")

    return OpSchema(
        schema.name,
        schema.domain,
        version,
        standard,
        tuple(map(operand, schema.inputs)),
        tuple(map(operand, schema.outputs)),
        range(schema.min_input, schema.max_input + 1),
        range(schema.min_output, schema.max_output + 1),
        {name: attribute.type.name for name, attribute in schema.attributes.items()},
        frozenset(name for name, attribute in schema.attributes.items() if attribute.required),
    )


def _why_not(op: str, opset: int) -> str:
    opsets = [version for version in range(7, onnx.defs.onnx_opset_version() + 1) if _find(op, version)]
    if opsets:
        nearest = min(opsets, key=lambda version: abs(version - opset))
        return f"{op} is not in opset {opset}. Add `opset: {nearest}`."
    if _find(f"{CONTRIB}.{op}", opset):
        return f"unknown op '{op}'. Did you mean '{CONTRIB}.{op}'?"
    names = [f"{s.domain}.{s.name}".lstrip(".") for s in _runtime_schemas() if s.domain in ("", CONTRIB)]
    return f"unknown op '{op}'. {suggest(op, sorted(names))}"
