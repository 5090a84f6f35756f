"""A seed and a number to an ordinary case."""

from collections.abc import Sequence

from qnn_cases.case.edits import as_op, described_inputs
from qnn_cases.case.parse import Spec
from qnn_cases.case.types import DEFAULT_OPSET
from qnn_cases.errors import InputError, suggest
from qnn_cases.op_facts import facts
from qnn_cases.tools.fuzz.draw import Call, Draw, present
from qnn_cases.tools.fuzz.ops import OPSETS, RECIPES
from qnn_cases.tools.fuzz.ops.elementwise import ACTIVATIONS
from qnn_cases.tools.fuzz.patterns import PATTERNS, Calls, after, drawn

# An op with many operands and attributes has more ways to go wrong.
_RICH = ("Conv", "ConvTranspose", "Gemm", "MatMul", "Resize", "AveragePool", "MaxPool", "Pad")
_DEFAULT_OPS = (*RECIPES, *_RICH, *_RICH)


def parse_ops(text: str | None) -> Sequence[str]:
    """The table's names for what `--op` lists. A contrib op may go without its domain."""
    if text is None:
        return _DEFAULT_OPS
    known = {op.rpartition(".")[2]: op for op in RECIPES} | {op: op for op in RECIPES}
    words = [word.strip() for word in text.split(",")]
    for word in words:
        if word not in known:
            raise InputError(f"--op: there is no generator for '{word}'. {suggest(word, known)}")
    return sorted({known[word] for word in words})


def generate(seed: int, number: int, ops: Sequence[str] = _DEFAULT_OPS, quantize: bool = True) -> Spec:
    draw = Draw(f"{seed}/{number}")
    op = draw.pick(*ops)
    draw.opset = OPSETS.get(op, DEFAULT_OPSET)
    chain = _chain(draw, op)
    spec = {"name": f"graph_{number}", **_graph(chain)}
    if draw.opset != DEFAULT_OPSET:
        spec["opset"] = draw.opset
    has_floats = any("dtype" not in tensor for tensor in described_inputs(spec).values())
    if has_floats and chain[0][1].attrs.get("to") != "float16":
        spec |= _arithmetic(draw, spec, chain, quantize)
    if len(chain) == 1 and len(spec["inputs"]) == 1 and draw.chance(0.005):
        next(iter(spec["inputs"].values()))["shape"][:1] = [0]
    return as_op(spec) | {"seed": draw.between(0, 99)}


def _chain(draw: Draw, op: str) -> Calls:
    patterns = [pattern for pattern, ops in PATTERNS.items() if op in ops]
    chain = draw.pick(*patterns)(draw) if patterns and draw.chance(0.3) else [drawn(draw, op)]
    last, call = chain[-1]
    if draw.dtype == "float32" and call.outputs == 1 and _gives_floats(last) and draw.chance(0.12):
        activation = draw.pick("Relu", "Clip", draw.pick(*ACTIVATIONS))
        chain.append(after(f"t{len(chain) - 1}", *drawn(draw, activation)))
    return chain


def _gives_floats(op: str) -> bool:
    return facts(op).result == "operands"


def _graph(chain: Calls) -> Spec:
    inputs: Spec = {}
    nodes = []
    for position, (op, call) in enumerate(chain):
        slots = [_slot(name, operand, inputs) for name, operand in call.inputs.items()]
        while slots[-1] is None:
            slots.pop()
        outputs = [f"t{position}", *(f"t{position}_{extra}" for extra in range(1, call.outputs))]
        attrs = present({"attrs": present(call.attrs) or None})
        nodes.append({"op": op, **attrs, "inputs": slots, "outputs": outputs})
    return {"inputs": inputs, "nodes": nodes}


def _slot(name: str, operand: object, inputs: Spec) -> str | None:
    if operand is None or isinstance(operand, str):
        return operand
    name = f"{name}_{len(inputs)}" if name in inputs else name
    inputs[name] = operand
    return name


def _arithmetic(draw: Draw, spec: Spec, chain: Calls, quantize: bool) -> Spec:
    """The keys that set the precision or the quantization."""
    if not quantize or draw.chance(0.35):
        return {"precision": "float16"} if draw.chance(0.15) else {}
    activations = draw.pick(*["uint8"] * 5, *["uint16"] * 4, "int8", "int8", "int16")
    symmetric = activations == "int16" or draw.chance(0.08)
    keys: Spec = {"quant": {"type": activations, "symmetric": True} if symmetric else activations}
    for _, call in chain:
        _quantize_weight(draw, call)
    if _gives_floats(chain[-1][0]) and draw.chance(0.15):
        converted = [activations, "uint8" if "16" in activations else "uint16"]
        quant = draw.pick({"range": [-12, 20]}, {"range": [-1, 2]}, {"symmetric": True}, converted)
        keys["tensors"] = {spec["nodes"][-1]["outputs"][0]: {"quant": quant}}
    return keys


def _quantize_weight(draw: Draw, call: Call) -> None:
    weight = next(iter(list(call.inputs.values())[1:]), None)
    if not isinstance(weight, dict) or weight.keys() & {"dtype", "quant"}:
        return
    if weight.get("static") and call.channel_axis is not None and draw.chance(0.4):
        weight["quant"] = {"type": draw.pick("int8", "int8", "int4"), "symmetric": True, "axis": call.channel_axis}
    elif draw.chance(0.35 if weight.get("static") else 0.1):
        weight["quant"] = draw.pick("uint8", "uint8", {"type": draw.pick("int8", "int8", "int16"), "symmetric": True})
