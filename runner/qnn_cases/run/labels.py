"""How reports file a case: by op and by type."""

from typing import Any

from qnn_cases.load.variant import Spec, as_list
from qnn_cases.op_facts import QDQ_OPS


def op_labels(spec: Spec) -> list[str]:
    ops = [spec["op"]] if "op" in spec else [node["op"] for node in spec.get("nodes", [])]
    types = list(dict.fromkeys(op.rpartition(".")[2] for op in ops))
    return [op for op in types if op not in QDQ_OPS] or types


def type_labels(spec: Spec) -> tuple[str, str]:
    """The activations' type, and the weights' where the case has weights that differ from them."""
    if "model" in spec:
        return "model", ""
    quant = spec.get("quant")
    roles = quant if isinstance(quant, dict) and quant.keys() & {"activations", "weights"} else {"activations": quant}
    tensors = [tensor for tensor in spec.get("inputs", {}).values() if isinstance(tensor, dict)]
    fed = [tensor for tensor in tensors if not tensor.get("static")]
    own = (_step(tensor.get("quant")).get("type") for tensor in (*fed, *spec.get("tensors", {}).values()))
    dtypes = [tensor.get("dtype", "float32") for tensor in fed] or ["float32"]
    plain = spec.get("precision", "float32") if "float32" in dtypes else dtypes[0]
    activations = _step(roles.get("activations")).get("type") or next(filter(None, own), plain)
    inherited = _step(roles.get("weights", roles.get("activations")))
    weight = next((tensor for tensor in tensors if tensor.get("static") and "dtype" not in tensor), None)
    weights = "" if weight is None or weight.get("quant") == "none" else _scheme(inherited, _step(weight.get("quant")))
    return activations, "" if weights == activations else weights


def _step(quant: Any) -> Spec:
    last = as_list(quant)[-1]
    return last if isinstance(last, dict) else {} if last in (None, "none") else {"type": last}


def _scheme(inherited: Spec, own: Spec) -> str:
    step = own if "type" in own else inherited | own
    layouts = {"lpbq": " LPBQ", "block_size": " blocked", "axis": " per-channel"}
    return f"{step['type']}{next((layouts[key] for key in layouts if key in step), '')}" if "type" in step else ""
