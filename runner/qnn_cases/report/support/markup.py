"""The Markdown blocks that both pages use. Each ends with an empty line."""

import shlex
from collections.abc import Iterable, Iterator

from qnn_cases.report.failure_text import one_line
from qnn_cases.report.markdown import escape


def table(headings: list[str], rows: Iterable[list[str]]) -> Iterator[str]:
    """The cells are Markdown already."""
    for cells in (headings, ["---"] * len(headings), *rows):
        yield f"| {' | '.join(cells)} |"
    yield ""


def code_block(command: list[str]) -> Iterator[str]:
    # Unlike a fence, an indent cannot be closed by what is inside it. The quoting is the same on every platform.
    yield from (f"    {one_line(shlex.join(command))}", "")


def target_list(names: Iterable[str]) -> str:
    return escape(", ".join(name.removeprefix("htp:") for name in sorted(set(names))))
