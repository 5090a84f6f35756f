"""What a run produces, and results.json, which schema/results.schema.json describes."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Any, Self, TypeVar, get_args

from qnn_cases.errors import InputError
from qnn_cases.outcome import Change, ExitCode, Outcome
from qnn_cases.resources import SCHEMA_FOLDER
from qnn_cases.results_check import MismatchError, schema_checker
from qnn_cases.targets import Target

FORMAT = 1
# Version 0.1.0 had these facts only in prose.
_XFAIL_NOTE = re.compile(r"it is marked xfail with ([a-z ]+): (.*)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class OutputSummary:
    name: str
    elements: int
    wrong: int
    digest: str
    """Of the backend's bytes, to tell whether two runs agree bit for bit."""
    passing_range: float | None = None
    """The smallest `range` tolerance that would pass. None for exact outputs, and where none would."""
    sqnr: float | None = None
    """In dB, against the float run. None where there is no noise or no signal."""
    cpu_sqnr: float | None = None
    """The same for the CPU's result, which is what quantization leaves. Only where the output is judged by SQNR."""


@dataclass(frozen=True, slots=True)
class Plot:
    """Enough of a failed output to draw it. None stands for a value that is not finite."""

    output: str
    shape: list[int]
    reference: list[float | None]
    """A sample of c, with the worst elements in it."""
    backend: list[float | None]
    wrong: list[bool]
    error_map: list[list[float]]
    """The share of wrong elements in each cell, with the last axis across and all others down."""


@dataclass(frozen=True, slots=True)
class LoweredOp:
    """Alike nodes of a lowered graph, without the names that say nothing of how it was lowered."""

    op: str
    inputs: str
    """Their types, separated by commas."""
    outputs: str
    parameters: str = ""
    count: int = 1
    shapes: str = ""
    """A digest of their tensors' shapes."""
    encodings: str = ""
    """The same of their scales and offsets."""


@dataclass(frozen=True, slots=True)
class Costs:
    """Only figures that are the same in every run. None where the SDK gives none."""

    context_bytes: int
    cycles: int | None = None
    """As the simulator estimates them for one run."""
    spill_bytes: int | None = None
    """What one run moves out of the NPU's local memory for want of room."""


class CulpritKind(StrEnum):
    """docs/diagnose.md says what each one means."""

    OVERFLOW = "overflow"
    UNDERFLOW = "underflow"
    VALUES = "values"
    ROUNDING = "rounding"
    MAGNIFIED = "magnified"
    TOGETHER = "together"
    COMPILE = "compile"
    RUN = "run"
    CRASH = "crash"
    QUANTIZATION = "quantization"


@dataclass(frozen=True, slots=True)
class Culprit:
    """The nodes of a graph that make it fail for one cause."""

    nodes: list[str]
    cause: str
    cost: float | None
    """The dB that the outputs lose to it when every other culprit is on the CPU. None if it has no such price."""
    kind: str
    """A CulpritKind, or one that a later version added."""
    ops: list[str] = field(default_factory=list)
    """The op types at which it starts."""
    worst: list[str] = field(default_factory=list)
    """Of `nodes`, those of the place where it is worst."""
    is_proven: bool = False
    case: str = ""
    """FILE::NAME of a small case that fails for the same cause."""
    defect: str = ""
    """The id of the recorded defect that matches."""
    defect_text: str = ""
    """What that is, and which releases have it."""
    workaround: str = ""


@dataclass(frozen=True, slots=True)
class Fallback:
    """One reason for which nodes are left to the CPU."""

    nodes: list[str]
    """Those at its root."""
    cause: str
    count: int
    """Of all the nodes that fall back for it."""


@dataclass(frozen=True, slots=True)
class TracePoint:
    node: str
    sqnr: float | None
    """Of the node's result, in dB. None where it is no use at all."""


@dataclass(frozen=True, slots=True)
class Result:
    file: str
    name: str
    classname: str
    target: str
    outcome: Outcome
    message: str = ""
    """The cause in a line; for a skip or an xfail, the reason."""
    details: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    seconds: float = 0.0
    line: int = 0
    column: int = 0
    observed: Outcome | None = None
    """The outcome before `xfail` was applied, where that differs."""
    observed_message: str = ""
    """Its cause in a line."""
    also: list[Outcome] = field(default_factory=list)
    """The outcomes of its lesser failures, where several things are wrong at once."""
    was_disabled: bool = False
    description: str = ""
    link: str = ""
    tags: list[str] = field(default_factory=list)
    ops: list[str] = field(default_factory=list)
    type: str = ""
    """The activations' type, or the precision of a float case."""
    weights: str = ""
    """Such as `int8 per-channel`, where the weights' quantization differs from the activations'."""
    on_backend: list[str] = field(default_factory=list)
    """The op types of the case's own ops that the backend took."""
    on_cpu: list[str] = field(default_factory=list)
    outputs: list[OutputSummary] = field(default_factory=list)
    plots: list[Plot] = field(default_factory=list)
    culprits: list[Culprit] = field(default_factory=list)
    """The costliest first."""
    fallbacks: list[Fallback] = field(default_factory=list)
    partitions: int = 0
    """How many pieces the backend's share of the graph is in, where that was looked into."""
    trace: list[TracePoint] = field(default_factory=list)
    """The SQNR through the graph."""
    cause: str = ""
    """What the explanation found to be behind a failure, in a line. Failures with one cause have the same text."""
    case_yaml: str = ""
    log: str = ""
    artifacts: str = ""
    attachments: list[str] = field(default_factory=list)
    """Relative to `artifacts`."""
    rerun: str = ""
    xfail_kinds: list[Outcome] = field(default_factory=list)
    xfail_reason: str = ""
    varies: bool = False
    """Its `xfail` is not strict, so it may pass in one run and fail in the next."""
    departures: list[Outcome] = field(default_factory=list)
    """How it differs from what its case says, before the record of known results is applied."""
    is_not_backends: bool = False
    """One of its failures is not the backend's doing, so no record can cover it."""
    takes_more: bool = False
    """The backend took ops that the case expected it to refuse."""
    defect: str = ""
    """The id of the recorded defect that it shows."""
    workaround: str = ""
    change: Change | None = None
    """How it differs from the record, if it does."""
    recorded: str = ""
    """What the record has instead."""
    baseline: str = ""
    """The setup that it was judged against, where its own has no record."""
    built_in: str = ""
    """The case file's path within the built-in suite, if it is one of those."""
    lowered: list[LoweredOp] = field(default_factory=list)
    """The graph that the provider handed to the SDK, where that was recorded."""
    costs: Costs | None = None
    context: str = ""
    """`saved` or `not saved`, where the run was to keep the case's context."""
    digest: str = ""
    """Of the case as resolved for this target, and of the files that it names. Prose and marks are left out."""
    variant_digest: str = ""
    """The same over all targets, where a `when` makes them differ."""

    @property
    def failed(self) -> bool:
        return self.outcome.failed

    @property
    def actual(self) -> Outcome:
        """What happened, whatever an `xfail` made of it."""
        return self.observed or self.outcome

    @property
    def is_declined(self) -> bool:
        """Whether QNN left one of the case's ops to the CPU, or took none. Such a pass shows no support."""
        return self.target != "ort" and bool(self.on_cpu or not self.on_backend)

    def is_edit_of(self, other: "Result") -> bool:
        """A case that only its own `when` makes differ, between targets or SDK versions, is still the same case."""
        if not self.digest or not other.digest or self.digest == other.digest:
            return False
        return (self.variant_digest or self.digest) != (other.variant_digest or other.digest)

    @property
    def suite(self) -> str:
        """The case file's dotted name: `classname` without the target."""
        return self.classname.removesuffix(f".{self.target.replace(':', '-')}")


@dataclass(frozen=True)
class TargetRecord:
    name: str
    backend: str = ""
    arch: str = ""
    simulator: bool = False
    sdk: str = ""
    unavailable: str = ""
    """Why it did not start."""
    soc_model: int = 0
    provider: str = ""
    """The release of onnxruntime-qnn."""
    ort: str = ""
    platform: str = ""
    provider_library: str = ""
    """The file that was really loaded."""
    provider_sha256: str = ""
    library: str = ""
    """The SDK's backend library."""
    advice: str = ""

    @classmethod
    def of(cls, target: Target) -> Self:
        return cls(**{name: getattr(target, name) for name in _FIELDS[cls]})


@dataclass(frozen=True)
class Shard:
    index: int
    count: int
    selection: str
    """A digest of the variants that were dealt out."""


@dataclass(frozen=True)
class Run:
    results: list[Result]
    started: str = ""
    seconds: float = 0.0
    versions: dict[str, str] = field(default_factory=dict)
    targets: list[TargetRecord] = field(default_factory=list)
    shard: Shard | None = None
    interrupted: bool = False
    written_by: str = ""
    """The command: `run`, or `report` for merged results. Version 0.1.0 did not record it."""
    not_reached: int = 0
    """How many results are missing because `-x` stopped it."""

    @cached_property
    def target_names(self) -> list[str]:
        named = [target.name for target in self.targets]
        return list(dict.fromkeys([*named, *(result.target for result in self.results if result.target)]))

    @property
    def counts(self) -> Counter[Outcome]:
        return Counter(result.outcome for result in self.results)

    @property
    def unavailable_targets(self) -> list[TargetRecord]:
        return [target for target in self.targets if target.unavailable]

    @property
    def exit_code(self) -> ExitCode:
        counts = self.counts
        if self.interrupted:
            return ExitCode.INTERRUPTED
        if counts[Outcome.INVALID]:
            return ExitCode.USAGE
        if counts[Outcome.UNAVAILABLE] or self.unavailable_targets:
            return ExitCode.UNAVAILABLE
        if any(outcome.failed for outcome in counts):
            return ExitCode.FAILED
        return ExitCode.OK if counts[Outcome.PASSED] or counts[Outcome.XFAIL] else ExitCode.NOTHING_RAN


class Progress:
    """Hears how a run goes. This one does nothing; a subclass overrides what it wants."""

    def start(self, targets: Sequence[TargetRecord], versions: Mapping[str, str], total: int) -> None:
        """Once the targets are probed. `total` is the number of results to come."""

    def advance(self, result: Result) -> None:
        """For each result, as it finishes."""

    def stop(self) -> None:
        """When no more cases will run, whatever the reason."""


def run_to_json(run: Run) -> str:
    """One result a line, so that the file reads well in grep and diff."""
    encode = json.JSONEncoder(default=to_record, allow_nan=False).encode
    heading = {"format": FORMAT} | {name: getattr(run, name) for name in _FIELDS[Run] if name != "results"}
    for name in ("not_reached", "written_by"):
        if not heading[name]:
            del heading[name]
    return f'{encode(heading)[:-1]}, "results": [\n' + ",\n".join(map(encode, run.results)) + "\n]}\n"


def read_run(path: Path) -> Run:
    """`path` is a results.json, or the folder that holds one."""
    file = path
    check = schema_checker(json.loads((SCHEMA_FOLDER / "results.schema.json").read_bytes()))
    try:
        file = path / "results.json" if path.is_dir() else path
        data = json.loads(file.read_bytes())
        if isinstance(data, dict) and isinstance(data.get("format"), int) and data["format"] > FORMAT:
            raise InputError(f"{file} has format {data['format']}, from a newer qnn-cases. Upgrade to read it.")
        check(data)
        return _run_from_record(data)
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}.") from None
    except (ValueError, RecursionError, MismatchError) as error:
        raise InputError(f"{file} is not the results.json of a run: {error}.") from None


_Json = dict[str, Any]
_Part = OutputSummary | Plot | LoweredOp | Costs | Culprit | Fallback | TracePoint | Result | TargetRecord | Shard
_Record = TypeVar("_Record", bound=_Part | Run)
_FIELDS: dict[type, list[str]] = {kind: [entry.name for entry in fields(kind)] for kind in (*get_args(_Part), Run)}
_ALWAYS = ("file", "name", "classname", "target", "outcome")


def to_record(value: _Part) -> dict[str, object]:
    record = {name: getattr(value, name) for name in _FIELDS[type(value)]}
    if isinstance(value, OutputSummary) and value.cpu_sqnr is None:
        del record["cpu_sqnr"]
    if not isinstance(value, Result):
        return record
    # Most of a passing result's fields are empty.
    return {name: entry for name, entry in record.items() if entry or name in _ALWAYS}


def _run_from_record(record: _Json) -> Run:
    typed: _Json = {
        "results": [_result_from_record(entry) for entry in record["results"]],
        "targets": [_build(TargetRecord, entry) for entry in record.get("targets", [])],
        "shard": _build(Shard, record["shard"]) if record.get("shard") else None,
    }
    return _build(Run, record | typed)


def _result_from_record(record: _Json) -> Result:
    # An xfail that the record of known results made has departures, and no mark to recover.
    if "xfail_reason" not in record and "departures" not in record:
        record = _xfail_fields_from_prose(record) | record
    typed: _Json = {
        "outcome": Outcome(record["outcome"]),
        "observed": Outcome(record["observed"]) if record.get("observed") else None,
        **{key: list(map(Outcome, record[key])) for key in ("also", "xfail_kinds", "departures") if key in record},
        "outputs": [_build(OutputSummary, entry) for entry in record.get("outputs", [])],
        "change": Change(record["change"]) if record.get("change") else None,
        "lowered": [_build(LoweredOp, entry) for entry in record.get("lowered", [])],
        "costs": _build(Costs, record["costs"]) if record.get("costs") else None,
        "plots": [_build(Plot, entry) for entry in record.get("plots", [])],
        "culprits": [_build(Culprit, entry) for entry in record.get("culprits", [])],
        "fallbacks": [_build(Fallback, entry) for entry in record.get("fallbacks", [])],
        "trace": [_build(TracePoint, entry) for entry in record.get("trace", [])],
    }
    return _build(Result, record | typed)


def _xfail_fields_from_prose(record: _Json) -> _Json:
    """Migrates a result of version 0.1.0."""
    if record["outcome"] == Outcome.XFAIL and record.get("observed"):
        cause = next(iter(record.get("details", [])), "").removeprefix(f"{record['observed']}: ")
        return {
            "xfail_kinds": [record["observed"]],
            "xfail_reason": record.get("message", ""),
            "observed_message": cause,
        }
    for note in record.get("notes", []):
        if marked := _XFAIL_NOTE.match(note):
            return {"xfail_kinds": marked[1].split(" or "), "xfail_reason": marked[2]}
    return {}


def _build(kind: type[_Record], record: _Json) -> _Record:
    """Passes over keys that a later version added."""
    return kind(**{name: record[name] for name in _FIELDS[kind] if name in record})
