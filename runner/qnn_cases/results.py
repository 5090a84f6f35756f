"""What a run produces, and results.json, which schema/results.schema.json describes."""

import json
from collections import Counter
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from qnn_cases.errors import InputError

FORMAT = 1
FAILURES = ("accuracy", "assignment", "graph", "compile", "run", "xpass")
ERRORS = ("crash", "timeout", "reference", "vacuous", "invalid", "unavailable")
SKIPS = ("disabled", "xfail", "skipped")

EXIT_FAILED, EXIT_USAGE, EXIT_UNAVAILABLE, EXIT_NOTHING_RAN, EXIT_INTERRUPTED = 1, 2, 3, 5, 130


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
class Result:
    file: str
    name: str
    classname: str
    target: str
    outcome: str
    message: str = ""
    """The cause in a line; for a skip or an xfail, the reason."""
    details: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    seconds: float = 0.0
    line: int = 0
    column: int = 0
    observed: str = ""
    """The outcome before `xfail` was applied, where that differs."""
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
    case_yaml: str = ""
    log: str = ""
    artifacts: str = ""
    attachments: list[str] = field(default_factory=list)
    """Relative to `artifacts`."""
    rerun: str = ""

    @property
    def failed(self) -> bool:
        return self.outcome in FAILURES or self.outcome in ERRORS


@dataclass(frozen=True)
class Run:
    results: list[Result]
    started: str = ""
    seconds: float = 0.0
    versions: dict[str, str] = field(default_factory=dict)
    targets: list[dict[str, Any]] = field(default_factory=list)
    """Each with name, backend, arch, simulator, sdk and unavailable."""
    shard: dict[str, Any] | None = None
    """index, count, and `selection`: a digest of the variants that were dealt out."""
    interrupted: bool = False

    @property
    def counts(self) -> Counter[str]:
        return Counter(result.outcome for result in self.results)

    @property
    def exit_code(self) -> int:
        counts = self.counts
        if self.interrupted:
            return EXIT_INTERRUPTED
        if counts["invalid"]:
            return EXIT_USAGE
        if counts["unavailable"] or any(target.get("unavailable") for target in self.targets):
            return EXIT_UNAVAILABLE
        if any(result.failed for result in self.results):
            return EXIT_FAILED
        return 0 if counts["passed"] or counts["xfail"] else EXIT_NOTHING_RAN


def run_to_json(run: Run) -> str:
    """One result a line, so that the file reads well in grep and diff."""
    encode = json.JSONEncoder(default=_record, allow_nan=False).encode
    heading = {"format": FORMAT} | {key: value for key, value in vars(run).items() if key != "results"}
    return f'{encode(heading)[:-1]}, "results": [\n' + ",\n".join(map(encode, run.results)) + "\n]}\n"


def read_run(path: Path) -> Run:
    """`path` is a results.json, or the folder that holds one."""
    file = path / "results.json" if path.is_dir() else path
    try:
        data = json.loads(file.read_bytes())
        if data["format"] > FORMAT:
            raise InputError(f"{file} has format {data['format']}, from a newer qnn-cases. Upgrade to read it.")
        run: Run = _build(Run, data | {"results": [result_from_record(entry) for entry in data["results"]]})
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}.") from None
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"{file} is not the results.json of a run ({error!r:.200}).") from None
    return run


def result_from_record(record: dict[str, Any]) -> Result:
    if record["outcome"] not in ("passed", *FAILURES, *ERRORS, *SKIPS):
        raise ValueError(f"unknown outcome {record['outcome']}")
    outputs = [_build(OutputSummary, entry) for entry in record.get("outputs", [])]
    plots = [_build(Plot, entry) for entry in record.get("plots", [])]
    result: Result = _build(Result, record | {"outputs": outputs, "plots": plots})
    return result


_FIELDS = {kind: [entry.name for entry in fields(kind)] for kind in (OutputSummary, Plot, Result, Run)}


def _record(value: Any) -> dict[str, Any]:
    entries = {name: getattr(value, name) for name in _FIELDS[type(value)]}
    # Most of a passing result's fields are empty.
    return {name: entry for name, entry in entries.items() if entry or name in _ALWAYS or type(value) is not Result}


_ALWAYS = ("file", "name", "classname", "target", "outcome")


def _build(kind: Any, record: dict[str, Any]) -> Any:
    return kind(**{name: record[name] for name in _FIELDS[kind] if name in record})
