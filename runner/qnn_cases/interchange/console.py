"""What `extract` and `export` share at the command line: their one target, and how they list names."""

from pathlib import Path

import click

from qnn_cases.errors import InputError
from qnn_cases.results import EXIT_UNAVAILABLE
from qnn_cases.run.pool import Worker
from qnn_cases.run.supervisor import probe_target
from qnn_cases.targets import Target, parse_targets
from qnn_cases.text import printable

_SHOWN_NAMES = 5


def one_target(backend: str, backend_path: Path | None) -> Target:
    target, *others = parse_targets(backend, backend_path)
    if others:
        raise InputError(f"--backend {backend}: this command takes one target.")
    return target


def started(worker: Worker, target: Target) -> Target:
    probed = probe_target(worker, target)
    if probed.unavailable:
        click.echo(printable(f"error: {probed.name} is unavailable: {probed.unavailable}"), err=True)
        raise SystemExit(EXIT_UNAVAILABLE)
    return probed


def some_of(names: list[str]) -> str:
    more = len(names) - _SHOWN_NAMES
    return ", ".join(names[:_SHOWN_NAMES]) + (f" and {more} more" if more > 0 else "")
