"""The command that runs one variant again, on any machine that has its case file."""

import os
from functools import cache
from pathlib import Path

from qnn_cases.case.variant import Variant
from qnn_cases.driver.settings import Settings
from qnn_cases.resources import SUITE_FOLDER, SUITE_PREFIX
from qnn_cases.targets import Target, without_provider
from qnn_cases.text import command_line, run_command


def rerun_command(variant: Variant, target: Target, settings: Settings, is_disabled: bool) -> str:
    built_in = path_in_suite(variant)
    file = SUITE_PREFIX + built_in if built_in else _portable(variant.path)
    words = run_command(
        [f"{file}::{variant.name}"],
        [_by_release(target)],
        settings.backend_path and _portable(settings.backend_path),
        run_disabled=is_disabled,
        known=settings.known and _portable(settings.known),
    )
    return command_line(words)


def path_in_suite(variant: Variant) -> str:
    """Empty unless it is one of the built-in cases."""
    return _within_suite(variant.folder / variant.path.name)


@cache
def _within_suite(path: Path) -> str:
    file = Path(os.path.realpath(path))
    return file.relative_to(SUITE_FOLDER).as_posix() if file.is_relative_to(SUITE_FOLDER) else ""


def _portable(path: Path) -> str:
    """Windows takes forward slashes too."""
    here = Path.cwd()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()


def _by_release(target: Target) -> str:
    """Nobody can fetch someone's own build, so that keeps the path by which it was chosen."""
    is_published = target.is_qnn and target.provider and "+" not in target.provider
    return f"{without_provider(target.name)}@{target.provider}" if is_published else target.argument
