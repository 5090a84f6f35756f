"""What a run produces, and results.json, which schema/results.schema.json describes."""

import json
from collections import Counter
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any

from qnn_cases.errors import InputError
from qnn_cases.resources import SCHEMA_FOLDER
from qnn_cases.results_check import MismatchError, schema_checker

FORMAT = 1
FAILURES = ("accuracy", "assignment", "graph", "compile", "run", "xpass")
ERRORS = ("crash", "timeout", "reference", "vacuous", "invalid", "unavailable")
SKIPS = ("disabled", "xfail", "skipped")
OUTCOMES = ("passed", *FAILURES, *ERRORS, *SKIPS)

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
    also: list[str] = field(default_factory=list)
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
    case_yaml: str = ""
    log: str = ""
    artifacts: str = ""
    attachments: list[str] = field(default_factory=list)
    """Relative to `artifacts`."""
    rerun: str = ""
    varies: bool = False
    """Its `xfail` is not strict, so it may pass in one run and fail in the next."""
    digest: str = ""
    """Of the case as resolved for this target, and of the files that it names. Prose and marks are left out."""
    variant_digest: str = ""
    """The same over all targets, where a `when` makes them differ."""

    @property
    def failed(self) -> bool:
        return self.outcome in FAILURES or self.outcome in ERRORS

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
    written_by: str = ""
    """The command: `run`, or `report` for merged results. Version 0.1.0 did not record it."""

    @cached_property
    def target_names(self) -> list[str]:
        named = [target["name"] for target in self.targets]
        return list(dict.fromkeys([*named, *(result.target for result in self.results if result.target)]))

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
    encode = json.JSONEncoder(default=to_record, allow_nan=False).encode
    heading = {"format": FORMAT} | {name: getattr(run, name) for name in _FIELDS[Run] if name != "results"}
    if not run.written_by:
        del heading["written_by"]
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
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}.") from None
    except (ValueError, RecursionError, MismatchError) as error:
        raise InputError(f"{file} is not the results.json of a run: {error}.") from None
    run: Run = _build(Run, data | {"results": [result_from_record(entry) for entry in data["results"]]})
    return run


def result_from_record(record: dict[str, Any]) -> Result:
    outputs = [_build(OutputSummary, entry) for entry in record.get("outputs", [])]
    plots = [_build(Plot, entry) for entry in record.get("plots", [])]
    result: Result = _build(Result, record | {"outputs": outputs, "plots": plots})
    return result


_FIELDS = {kind: [entry.name for entry in fields(kind)] for kind in (OutputSummary, Plot, Result, Run)}
_ALWAYS = ("file", "name", "classname", "target", "outcome")


def to_record(value: Result | OutputSummary | Plot) -> dict[str, Any]:
    names = _FIELDS[type(value)]
    if not isinstance(value, Result):
        return {name: getattr(value, name) for name in names}
    # Most of a passing result's fields are empty.
    return {name: entry for name in names if (entry := getattr(value, name)) or name in _ALWAYS}


def _build(kind: Any, record: dict[str, Any]) -> Any:
    """Passes over keys that a later version added."""
    return kind(**{name: record[name] for name in _FIELDS[kind] if name in record})
