"""How reports file a case: by op and by type."""

from qnn_cases.case.idle_settings import float_tensors
from qnn_cases.case.types import Case, QuantStep
from qnn_cases.op_facts import tested_op_types


def op_labels(case: Case) -> list[str]:
    return tested_op_types(node.op_type for node in case.nodes)


def type_label(case: Case) -> str:
    """The activations' type, or the type of the inputs where nothing is quantized."""
    if case.model:
        return "model"
    fed = [tensor for tensor in case.inputs.values() if not tensor.static]
    inherited = [case.activations.steps] if float_tensors(case) else []
    for quant in (*inherited, *(tensor.quant for tensor in (*fed, *case.tensors.values()))):
        if quant and quant[-1].type:
            return quant[-1].type
    dtypes = [tensor.dtype or "float32" for tensor in fed] or ["float32"]
    return case.precision if "float32" in dtypes else dtypes[0]


def weights_label(case: Case) -> str:
    """Such as `int8 per-channel`. Empty unless the case has weights that differ from its activations."""
    weight = next((tensor for tensor in case.inputs.values() if tensor.is_weight and not tensor.dtype), None)
    if case.model or weight is None or weight.quant == ():
        return ""
    own, inherited = (quant[-1] if quant else QuantStep() for quant in (weight.quant, case.weights.steps))
    step = own if own.type else own.over(inherited)
    layouts = {"lpbq": " LPBQ", "block_size": " blocked", "axis": " per-channel"}
    layout = next((text for key, text in layouts.items() if key in step.stated), "")
    label = f"{step.type}{layout}" if step.type else ""
    return "" if label == type_label(case) else label
