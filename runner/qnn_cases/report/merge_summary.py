"""What a stored or merged run comes to, in the words that every report uses."""

from qnn_cases.report.terminal import describe_target
from qnn_cases.results import (
    EXIT_FAILED,
    EXIT_INTERRUPTED,
    EXIT_NOTHING_RAN,
    EXIT_UNAVAILABLE,
    EXIT_USAGE,
    Run,
)
from qnn_cases.targets import Target

_VERDICTS = {
    0: "all as expected",
    EXIT_FAILED: "failed",
    EXIT_USAGE: "a case is invalid",
    EXIT_UNAVAILABLE: "a backend is unavailable",
    EXIT_NOTHING_RAN: "nothing ran",
    EXIT_INTERRUPTED: "interrupted, so results are missing",
}


def verdict(run: Run) -> str:
    return _VERDICTS[run.exit_code]


def target_lines(run: Run) -> list[str]:
    lines = []
    for record in run.targets:
        backend, _, chip = record["name"].partition(":")
        probed = {key: record[key] for key in ("arch", "simulator", "sdk", "unavailable") if key in record}
        lines.append(describe_target(Target(backend, chip, **probed)))
    return lines


def version_line(run: Run) -> str:
    return "; ".join(f"{name} {version}" for name, version in run.versions.items())
