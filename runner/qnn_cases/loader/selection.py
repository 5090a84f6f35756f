"""Chooses among loaded variants: `-k`, `--tag` and `--shard`."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from qnn_cases.case.parse import Spec
from qnn_cases.case.variant import Variant
from qnn_cases.errors import InputError, suggest
from qnn_cases.resources import SUITE_FOLDER
from qnn_cases.text import from_argument

MoreTags = Callable[[Variant], Iterable[str]]
"""Gives the tags that a variant has besides those in its file."""
_Test = Callable[[str], bool]


def select(
    variants: list[Variant], keywords: str = "", tags: Sequence[str] = (), more_tags: MoreTags = lambda _: ()
) -> list[Variant]:
    if keywords.strip():
        test = _Keywords(keywords).parse()
        variants = [variant for variant in variants if test(" ".join(searched_words(variant)).casefold())]
    if tags:
        variants = [variant for variant in variants if not {*_tags(variant), *more_tags(variant)}.isdisjoint(tags)]
    return variants


def require_tags(variants: list[Variant], tags: Sequence[str], more_tags: MoreTags) -> None:
    if not tags:
        return
    known = {tag for variant in variants for tag in (*_tags(variant), *more_tags(variant))}
    for tag in tags:
        if tag not in known:
            raise InputError(f"--tag {tag}: no case has this tag. {suggest(tag, sorted(known))}")


def searched_words(variant: Variant) -> set[str]:
    """What `-k` looks in, here and under pytest. As with tags, an op that it has on any target counts."""
    words = {f"{variant.suite}::{variant.name}", *map(from_argument, _path_parts(variant))}
    for spec, _ in variant.possible_specs():
        words.update(spec.get("tags", ()), _ops(spec))
    return words


def parse_shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,6})/([0-9]{1,6})", text.strip())
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise InputError(f"--shard {text}: write I/N with I from 1 to N, such as 2/4.")
    return int(match[1]), int(match[2])


def take_shard(variants: list[Variant], index: int, count: int) -> list[Variant]:
    """Deals the variants out by name, so the order of arguments does not matter and alike ones are spread."""
    dealt = {id(variant) for variant in dealing_order(variants)[index - 1 :: count]}
    return [variant for variant in variants if id(variant) in dealt]


def dealing_order(variants: list[Variant]) -> list[Variant]:
    return sorted(variants, key=lambda variant: (variant.suite, variant.name))


def _tags(variant: Variant) -> set[str]:
    """Selection comes before targets are known, so a tag that the variant has on any of them counts."""
    return {tag for spec, _ in variant.possible_specs() for tag in spec.get("tags", ())}


def _path_parts(variant: Variant) -> tuple[str, ...]:
    """Folders above the working directory, or around the built-in suite, say nothing about a case."""
    path = Path(os.path.normpath(variant.path.absolute()))
    if path.is_relative_to(Path.cwd()) and not path.is_relative_to(SUITE_FOLDER):
        return path.relative_to(Path.cwd()).parts
    return (path.name,)


def _ops(graph: Spec) -> Iterator[str]:
    """Those of a case or of a node, subgraphs included."""
    if isinstance(graph.get("op"), str):
        yield graph["op"]
    nodes, attrs = graph.get("nodes"), graph.get("attrs")
    inner = list(nodes) if isinstance(nodes, list) else []
    if isinstance(attrs, dict):
        inner += attrs.values()
    for entry in inner:
        if isinstance(entry, dict):
            yield from _ops(entry)


class _Keywords:
    """Substrings joined by `and`, `or`, `not` and parentheses, as pytest's -k has them."""

    def __init__(self, expression: str) -> None:
        self._expression = expression
        self._words = re.findall(r"[()]|[^\s()]+", expression.casefold())[::-1]

    def parse(self) -> _Test:
        test = self._either()
        if self._words:
            raise self._error()
        return test

    def _either(self) -> _Test:
        tests = [self._both()]
        while self._take("or"):
            tests.append(self._both())
        return lambda text: any(test(text) for test in tests)

    def _both(self) -> _Test:
        tests = [self._term()]
        while self._take("and"):
            tests.append(self._term())
        return lambda text: all(test(text) for test in tests)

    def _term(self) -> _Test:
        if self._take("not"):
            negated = self._term()
            return lambda text: not negated(text)
        if self._take("("):
            inner = self._either()
            if not self._take(")"):
                raise self._error()
            return inner
        if not self._words or self._words[-1] in ("and", "or", ")"):
            raise self._error()
        word = self._words.pop()
        return lambda text: word in text

    def _take(self, word: str) -> bool:
        return self._words[-1:] == [word] and bool(self._words.pop())

    def _error(self) -> InputError:
        return InputError(f"-k '{self._expression}': join words with and, or, not and matching parentheses.")
