"""Options that several commands share."""

import functools
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from qnn_cases.limits import DEFAULT_TIMEOUT, LONGEST_TIMEOUT


class Number(click.FloatRange):
    """Click's own range lets nan in, against which no limit ever trips."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        if math.isnan(number := super().convert(value, param, ctx)):
            self.fail("nan is not a number.", param, ctx)
        return number


DURATION = Number(0, LONGEST_TIMEOUT, min_open=True)

paths = click.argument("paths", nargs=-1)
keywords = click.option(
    "-k",
    "keywords",
    default="",
    metavar="EXPR",
    help="Cases whose path, name, ops or tags have these words: 'conv and not int8'.",
)
tags = click.option(
    "--tag", "tags", multiple=True, metavar="TAG", help="Cases with this tag. Repeat it for any of several."
)
backend = click.option(
    "--backend", metavar="TARGETS", help="Comma-separated: htp, htp:v73, htp:SM8650, gpu, cpu, ort.  [default: htp]"
)
backend_path = click.option(
    "--backend-path",
    type=click.Path(exists=True, path_type=Path),
    help="A backend library to use instead of the wheel's, or a folder of them.",
)


def _announce_fetching(context: click.Context, option: click.Parameter, choices: str | None) -> str | None:
    if choices:
        from qnn_cases.driver.provider_cache import needs_fetching

        for choice in filter(needs_fetching, map(str.strip, choices.split(","))):
            click.echo(f"Fetching onnxruntime-qnn {choice} with pip, once.", err=True)
    return choices


providers = click.option(
    "--provider",
    metavar="PROVIDER",
    callback=_announce_fetching,
    help="Instead of the installed one: a release such as 2.9.0, a wheel, a folder or a library.",
)


def provider(command: Callable[..., None]) -> Callable[..., None]:
    """`--provider`, for a command that then finds it in `backend`, as in htp:v73@2.9.0."""

    @functools.wraps(command)
    def with_provider(*, backend: str | None, provider: str | None, **flags: object) -> None:
        from qnn_cases.targets import with_providers

        if provider and "," in provider:
            raise click.UsageError("This command takes one --provider.")
        command(backend=with_providers(backend, provider), **flags)

    return providers(with_provider)


known = click.option(
    "--known",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Your own record of known results, on top of the one beside the cases.",
)
model_timeout = click.option(
    "--timeout",
    type=DURATION,
    default=DEFAULT_TIMEOUT,
    metavar="SECONDS",
    help=f"For each time that the backend compiles and runs the model.  [default: {DEFAULT_TIMEOUT:g}]",
)
jobs = click.option(
    "-j", "--jobs", type=click.IntRange(1, 256), help="Workers.  [default: one per core; one on a device]"
)
