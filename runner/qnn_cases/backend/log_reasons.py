"""Picks the backend's real reasons out of its verbose log."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from qnn_cases.backend.lowered import qnn_type_name
from qnn_cases.text import general
from qnn_cases.workers import native_log

_PREFIX = re.compile(r"^\d{4}-\S+ \S+ \[\w:onnxruntime:[^\]]*\]\s*")
_SDK_ERROR = re.compile(
    # HTP and the GPU backend mark their errors. The CPU backend's lines show no level, so only their words tell.
    r"QnnLogging\].*?(?:<E>|:ERROR:|GPU ERROR:|\[QNN_CPU\](?=.*(?i:fail|invalid|error|unsupported|not |null)))\s*(.*)"
)
_OP_VALIDATOR = re.compile(
    r"QnnLogging\] +(?!Validating)(.*)\s+(?:.*(?:validation|Validation) failed\.\s+)+.*op validator \S*:(\w+) failed"
)
_KERNEL_ERROR = re.compile(r"^\[\d+\] \S+:\d+::ERROR:(.*)", re.MULTILINE)
_DATA_TYPE = re.compile(r"\b0x[1-4](?:04|08|16|32|64)\b")
_VALIDATION = re.compile(r"Validation (PASSED|FAILED) for \d+ nodes")
_NODE = re.compile(r"Operator type: (\S+) Node name: (.*?) Node index")
_PROVIDER_ERROR = re.compile(r"\[E:onnxruntime:[^\]]*qnn_\w+\.cc:[^\]]*\] (?!QNN\.|Failed to|QNN graph execute)(.*)")
_UNCONSTRUCTED = re.compile(r"No constructible op for \S+ '(.*?)'")
_VALIDATED_OP = re.compile(r"failed for node `.*` of type `(\w+)`")
_REQUESTED_TYPES = re.compile(r"Requested I/O datatype set:\s+((?:(?:in|out)\[.*\s+)+)")
# The provider is asked again about its own partitions, once they are nodes.
_PARTITION = "QNNExecutionProvider_"
# The SDK logs these for graphs that work, or after the line that has the cause.
_UNINFORMATIVE = re.compile(
    r"unexpected GraphHtpSettings|validateOpConfig failed|Failed to validate op|graph prepare failed|"
    r"graphMainFinalize|preparation failed with err|Op creation failure|Failed to finalize graph|"
    r"(Requested|Supported) I/O datatype set|generated: could not create op|Oops: Could not prepare|"
    r"Failed to (add node with err|construct common node)|^op config validation failed$|prepare worker started|"
    r"Please refer to the|QNN graph execute error|"
    r"Execute Aborted|failed in execution with err|^op 0x\w+ is class|^Input \d+: |^Output \d+: ",
    re.IGNORECASE,
)
TYPES_REFUSED = "does not take this combination of types"
# The SDK's words, and ours. `{op}` is QNN's name for the op that it was checking.
_REWORDINGS = (
    (r"^Unsupported input/output datatypes requested for the HTP Op '(\w+)'.*", rf"QNN's \1 {TYPES_REFUSED}"),
    (r"^None of the combinations match the provided case", f"QNN's {{op}} {TYPES_REFUSED}"),
    (r"^has incorrect Rank (\d+)", r"QNN's {op} does not take a tensor of rank \1"),
    (r"^has incorrect Value (\S+), expected (?:equal to )?", r"QNN's {op} has a parameter or size of \1, and wants "),
    (r"\bin\[(\d+)\]", r"input \1"),
    (r"\bout\[(\d+)\]", r"output \1"),
    (r"^could not create op: (?:q::)?(\S+)", r"HTP has no kernel for its step \1 with these types and shapes"),
    (r"^node [0-9a-f]+ has input with id 0", "a step of the lowered graph has lost its input"),
    (r"^no properties registered for .*", ""),
    (r"; OpID: .*| for graph:? \S+(?=\.|$)|^QNN EP: ", ""),
)
_NOISE = re.compile(
    r"\s*$|== qnn-cases|====== DDR|(spill|fill|write_total|read_total)_bytes|"
    r" # LIBNATIVE|Starting stage|Completed stage"
)
_MOST_LINES = 4
_LINE_CHARACTERS = 300


@dataclass(frozen=True)
class Refusal:
    nodes: tuple[tuple[str, str], ...]
    """The op type and name of each node in the group that was refused."""
    reason: str


def refusals(log: str) -> list[Refusal]:
    """The provider logs its verdict on each group of nodes, after whatever the SDK said while checking them."""
    found = []
    for verdict, before, block in _verdicts(log):
        nodes = tuple(_NODE.findall(block))
        if verdict == "FAILED" and not any(op_type.startswith(_PARTITION) for op_type, _ in nodes):
            stated = _tidied(" ".join(block.partition("REASON :")[2].split()))
            said = sdk_errors(before)
            reasons = said if said and stated.startswith("Failed to") else [stated, *said]
            found.append(Refusal(nodes, "; ".join(reasons)))
    return found


def fusions(log: str) -> list[tuple[tuple[str, str], ...]]:
    """The op type and name of each node, in each group that the provider took in order to fuse it."""
    taken = (block for verdict, _, block in _verdicts(log) if verdict == "PASSED")
    return list(dict.fromkeys(tuple(_NODE.findall(block)) for block in taken if "in OrtNodeUnit" not in block))


def _verdicts(log: str) -> Iterator[tuple[str, str, str]]:
    """Each verdict, the log since the one before, and the lines that go with it."""
    before, *rest = _VALIDATION.split(log)
    for verdict, after in zip(rest[::2], rest[1::2], strict=True):
        yield verdict, before, re.split(r"\n\S*\d{4}-\d\d-", after, maxsplit=1)[0]
        before = after


def sdk_errors(log: str) -> list[str]:
    # An op's own validator gives its reason as a plain line, and the error after it has only a code.
    checks = [f"{op} in the lowered graph: {why}" for why, op in _OP_VALIDATOR.findall(log)[-1:]]
    lines = [line.strip().removeprefix("[4294967295] ") for line in _SDK_ERROR.findall(log)]
    lines = [line for line in lines if not (checks and line.startswith("validateNativeOps"))]
    lines += [f"could not create op: {step}" for step in _UNCONSTRUCTED.findall(log)]
    op = next(iter(_VALIDATED_OP.findall(log)), "op")
    useful = [line.rstrip(".") for line in (*checks, *lines, *_PROVIDER_ERROR.findall(log))]
    reworded = (_reworded(line, op, log) for line in useful if not _UNINFORMATIVE.search(line))
    by_kind: dict[str, str] = {}
    for line in filter(None, reworded):
        by_kind.setdefault(general(line), line[:_LINE_CHARACTERS])
    return list(by_kind.values())[:_MOST_LINES]


def _reworded(line: str, op: str, log: str) -> str:
    for pattern, words in _REWORDINGS:
        line = re.sub(pattern, words.replace("{op}", op), line)
    requested = _REQUESTED_TYPES.search(log)
    if line.endswith(TYPES_REFUSED) and requested:
        inputs, outputs = (re.findall(rf"{side}\[.*?QNN_DATATYPE_(\w+)", requested[1]) for side in ("in", "out"))
        line += f" ({', '.join(map(_onnx_type, inputs))} to {', '.join(map(_onnx_type, outputs))})"
    return _DATA_TYPE.sub(lambda match: qnn_type_name(int(match[0], 16)), line)


def _onnx_type(name: str) -> str:
    """For one such as UFIXED_POINT_8."""
    name = name.replace("UFIXED_POINT", "quantized uint").replace("SFIXED_POINT", "quantized int")
    return name.lower().replace("_", "").replace("bool8", "bool")


def finalize_errors(log: str) -> list[str]:
    """What the SDK and the provider said once every node had been checked."""
    return sdk_errors(_VALIDATION.split(log)[-1])


def kernel_errors(log: str) -> list[str]:
    """What the simulator's kernels print past the SDK's logger. The run that they belong to may still succeed."""
    return list(dict.fromkeys(line.strip()[:_LINE_CHARACTERS] for line in _KERNEL_ERROR.findall(log)))


def blamed_nodes(log: str) -> list[str]:
    """The starts of the names of the nodes that could not be added to the graph, or finalized."""
    found = re.findall(r'"(.*?)" generated|graphAddNode\(\) failed for node `(.*?)`|\[E:.* node_name: (\S+)', log)
    return ["".join(names) for names in found]


def warnings_on_partitions(log: str) -> list[str]:
    """Why the provider gave back nodes that had passed its checks."""
    return list(dict.fromkeys(re.findall(r"\[W:.*GetCapability\w*\] (.*)", log)))[:_MOST_LINES]


def last_words(log: str) -> list[str]:
    lines = without_noise(native_log.since_last_stage(log)).splitlines()
    return [f"its last log line: {_PREFIX.sub('', line).strip()[:_LINE_CHARACTERS]}" for line in lines[-1:]]


def without_noise(log: str) -> str:
    return "\n".join(line for line in log.splitlines() if not _NOISE.match(line))


def _tidied(reason: str) -> str:
    reason = re.sub(r"\S+\.(?:cc|h):\d+ \S+ ", "", reason)
    reason = reason.removeprefix("QNN EP: ")
    return re.sub(r"\.?\w+ node `.*` will not be assigned to QNN EP\.", "", reason)[: 2 * _LINE_CHARACTERS].rstrip(".")
