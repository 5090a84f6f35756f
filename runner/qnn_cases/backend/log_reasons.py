"""Picks the backend's real reasons out of its verbose log."""

import re
from dataclasses import dataclass

from qnn_cases.backend.lowered import qnn_type_name
from qnn_cases.workers import native_log

_PREFIX = re.compile(r"^\d{4}-\S+ \S+ \[\w:onnxruntime:[^\]]*\]\s*")
_SDK_ERROR = re.compile(
    # HTP and the GPU backend mark their errors. The CPU backend's lines show no level, so only their words tell.
    r"QnnLogging\].*?(?:<E>|:ERROR:|GPU ERROR:|\[QNN_CPU\](?=.*(?i:fail|invalid|error|unsupported|not |null)))\s*(.*)"
)
_OP_VALIDATOR = re.compile(
    r"QnnLogging\] +(?!Validating)(.*)\s+(?:.*(?:validation|Validation) failed\.\s+)+.*op validator \S*:(\w+) failed"
)
_DATA_TYPE = re.compile(r"\b0x[1-4](?:04|08|16|32|64)\b")
_VALIDATION = re.compile(r"Validation (PASSED|FAILED) for \d+ nodes")
_NODE = re.compile(r"Operator type: (\S+) Node name: (.*?) Node index")
# The SDK logs these for graphs that work, or after the line that has the cause.
_UNINFORMATIVE = re.compile(
    r"unexpected GraphHtpSettings|validateOpConfig failed|Failed to validate op|graph prepare failed|"
    r"graphMainFinalize|preparation failed with err|Op creation failure|Failed to finalize graph"
)
_NOISE = re.compile(
    r"\s*$|== qnn-cases|====== DDR|(spill|fill|write_total|read_total)_bytes|"
    r" # LIBNATIVE|Starting stage|Completed stage"
)
_MOST_LINES = 2
_LINE_CHARACTERS = 300


@dataclass(frozen=True)
class Refusal:
    nodes: tuple[tuple[str, str], ...]
    """The op type and name of each node in the group that was refused."""
    reason: str


def refusals(log: str) -> list[Refusal]:
    """The provider logs its verdict on each group of nodes, after whatever the SDK said while checking them."""
    found = []
    before, *rest = _VALIDATION.split(log)
    for verdict, after in zip(rest[::2], rest[1::2], strict=True):
        if verdict == "FAILED":
            block = re.split(r"\n\d{4}-", after, maxsplit=1)[0]
            stated = " ".join(block.partition("REASON :")[2].split())
            said = sdk_errors(before)
            reason = "; ".join(said) if said and stated.startswith("Failed to") else _tidied(stated)
            found.append(Refusal(tuple(_NODE.findall(block)), reason))
        before = after
    return found


def sdk_errors(log: str) -> list[str]:
    lines = (line.strip().removeprefix("[4294967295] ").rstrip(".") for line in _SDK_ERROR.findall(log))
    useful = dict.fromkeys(line for line in lines if line and not _UNINFORMATIVE.search(line))
    # An op's own validator gives its reason as a plain line, and the error after it has only a code.
    checks = [f"{op} in the lowered graph: {why.rstrip('.')}" for why, op in _OP_VALIDATOR.findall(log)[-1:]]
    useful = {line: None for line in useful if not (checks and line.startswith("validateNativeOps"))}
    return [_DATA_TYPE.sub(_type_name, line)[:_LINE_CHARACTERS] for line in (*checks, *useful)][:_MOST_LINES]


def _type_name(match: re.Match[str]) -> str:
    return qnn_type_name(int(match[0], 16))


def finalize_errors(log: str) -> list[str]:
    """What the SDK said once every node had been checked."""
    return sdk_errors(_VALIDATION.split(log)[-1])


def blamed_nodes(log: str) -> list[str]:
    """The starts of the names of the nodes that the SDK could not finalize."""
    return re.findall(r'"(.*?)" generated', log)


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
    return re.sub(r"\.?\w+ node `.*` will not be assigned to QNN EP\.", "", reason)[: 2 * _LINE_CHARACTERS].rstrip(".")
