"""Finds the line and column of a mistake. Only files that have one pay for positions."""

from collections.abc import Sequence
from functools import lru_cache

import yaml

from qnn_cases.errors import CaseError, KeyPath, Problem
from qnn_cases.loader.document import Document


def locate(document: Document, error: CaseError, origins: Sequence[KeyPath] = ((),)) -> Problem:
    """`origins` are the mappings that the case was merged from, the one that wins first."""
    root = _compose(document.text)
    best_depth, best_mark = -1, None
    for origin in origins:
        depth, mark = _follow(root, (*origin, *error.path))
        # With no key to go by, the case itself is a better place than an override of it.
        rank = 2 * (depth - len(origin)) + (depth == len(origin) == 2)
        if rank > best_depth:
            best_depth, best_mark = rank, mark
    line, column = (best_mark.line + 1, best_mark.column + 1) if best_mark else (1, 1)
    return document.problem(line, column, error.message)


@lru_cache(maxsize=2)
def _compose(text: str) -> yaml.Node | None:
    try:
        return next(yaml.compose_all(text, yaml.CSafeLoader), None)
    except yaml.YAMLError:
        # YAML 1.2 lets an anchor be defined twice; PyYAML's composer does not.
        return None


def _follow(node: yaml.Node | None, path: KeyPath) -> tuple[int, yaml.Mark | None]:
    """How many steps of `path` exist, and where the last of them is written."""
    mark = node.start_mark if node else None
    for depth, step in enumerate(path):
        if isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value):
            node = node.value[step]
            mark = node.start_mark
        elif entry := _entry(node, step):
            mark, node = entry[0].start_mark, entry[1]
        else:
            return depth, mark
    return len(path), mark


def _entry(node: yaml.Node | None, name: str | int) -> tuple[yaml.Node, yaml.Node] | None:
    if not isinstance(node, yaml.MappingNode):
        return None
    entries = [entry for entry in node.value if entry[0].value == name]
    for key, value in node.value:
        if key.value == "<<":
            entries += [_entry(base, name) for base in (value.value if value.id == "sequence" else [value])]
    return next(filter(None, entries), None)
