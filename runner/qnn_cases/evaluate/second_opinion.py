"""Checks the CPU provider against `onnx.reference`, since it is sometimes the wrong one."""

from dataclasses import dataclass

import numpy as np

from qnn_cases.backend.reference import run_onnx_reference
from qnn_cases.compiler.compiled import Compiled
from qnn_cases.errors import NoReferenceError
from qnn_cases.graph.encoding import Array
from qnn_cases.judge.pass_rule import OutputRule

# onnx.reference loops in Python over the elements of some ops, and would take minutes on more.
_MOST_ELEMENTS = 200_000


@dataclass(frozen=True)
class SecondOpinion:
    is_too_large: bool = False
    error: str = ""
    """Why `onnx.reference` could not run the graph."""
    disputed: OutputRule | None = None
    """The first output on which it disagrees with the CPU provider."""
    its_result: Array | None = None
    """For that output, unless even the shape differs."""


def second_opinion(compiled: Compiled, rules: list[OutputRule]) -> SecondOpinion:
    sizes = [*(feed.size for feed in compiled.feeds.values()), *(rule.c.size for rule in rules)]
    if sum(sizes) > _MOST_ELEMENTS:
        return SecondOpinion(is_too_large=True)
    try:
        results = run_onnx_reference(compiled.model, compiled.feeds)
    except NoReferenceError as error:
        return SecondOpinion(error=str(error))
    for rule in rules:
        result = results[rule.name]
        if not isinstance(result, np.ndarray) or result.shape != rule.shape:
            return SecondOpinion(disputed=rule)
        result = result.astype(rule.dtype)
        if not rule.compare(result).passed:
            return SecondOpinion(disputed=rule, its_result=result)
    return SecondOpinion()
