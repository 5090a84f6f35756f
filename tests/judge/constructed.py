"""Builds what the judge is given, and calls it. No test in this folder constructs those types itself."""

from functools import partial
from pathlib import Path

import numpy as np

from qnn_cases.backend.interface import LoweredNode, Observation, Observations, PlacedNode
from qnn_cases.case.parse import build_case
from qnn_cases.case.types import Tolerance
from qnn_cases.errors import NoReferenceError
from qnn_cases.graph.encoding import Encoding
from qnn_cases.graph.own_ops import Folding, OwnOp, OwnOps
from qnn_cases.judge import verdict
from qnn_cases.judge.pass_rule import OutputRule
from qnn_cases.judge.sessions import Subject, judge_sessions, reloaded_name
from qnn_cases.outcome import Failure, Outcome, XFail, settle, worst_first
from qnn_cases.targets import Target

RELOADED = reloaded_name("main")
Q, DQ = "QuantizeLinear", "DequantizeLinear"
RIGHT = np.array([1, 2, 3, 4], np.float32)
WRONG = RIGHT + 1


def failure(kind, message="it broke", **blame):
    return Failure(Outcome(kind), message, **blame)


def ranked(kinds):
    return [entry.outcome for entry in worst_first(map(failure, kinds))]


def encoding(type_name, scale=1, axis=None):
    return Encoding(type_name, np.array(scale, np.float32), np.zeros(np.shape(scale), np.int64), axis)


def rule(f, c=None, name="y", tolerance=None, terms=None, **settings):
    """Lists become float32. `terms` is a function that gives the term sizes by output."""
    f, c = (np.array(x, np.float32) if isinstance(x, list) else x for x in (f, f if c is None else c))
    if terms:
        settings["term_sizes"] = terms
    return OutputRule(name, f, c, tolerance=None if tolerance is None else Tolerance(**tolerance), **settings)


def later(*references, **settings):
    """A rule for a table of parameters, to be made by the test: a rule caches, so no two runs may share one."""
    return partial(rule, *references, **settings)


def qnn(op_type, name=None, partition=0):
    """A node on the backend. Here and below, a node is named after its type, in lower case, unless it says."""
    return PlacedNode(op_type.lower() if name is None else name, op_type, True, partition)


def cpu(op_type, name=None, partition=0):
    return qnn(op_type, name, partition)._replace(on_backend=False)


def wrote(*op_types, shown_by=None, foldable=None, inner_qdq=()):
    """`shown_by` has the outputs of each op, by default y. `foldable` has the Shape nodes behind each such op."""
    nodes = tuple(OwnOp(op.lower(), op, frozenset((shown_by or {}).get(op, ["y"]))) for op in op_types)
    foldings = tuple(Folding(op.lower(), op, frozenset(shapes)) for op, shapes in (foldable or {}).items())
    return OwnOps(nodes, foldings, frozenset(inner_qdq))


class References:
    def __init__(self, rules, computed, cpu_error):
        self._rules, self._computed, self._cpu_error = rules, computed, cpu_error

    def rules(self):
        return self._given(self._rules)

    def computed_rules(self):
        return self._given(self._computed)

    def cpu_error(self):
        return self._cpu_error

    @staticmethod
    def _given(rules):
        if isinstance(rules, str):
            raise NoReferenceError(rules)
        return rules


def reloaded(failure=None, placed=None, **outputs):
    """The steps of the session that opens the saved context."""
    placed = [qnn("EPContext")] if placed is None else placed
    if failure and failure.outcome != "run":
        return [Observation(RELOADED, failure)]
    return [Observation(RELOADED, placed=placed), Observation(RELOADED, failure, outputs=outputs, feeds={})]


def observed(placed, failure=None, outputs=None, qnn_ops=None, reloaded=(), **opened):
    if placed is None:
        return Observations([Observation(error=failure)])
    lowered = [LoweredNode(op) for op, count in (qnn_ops or {}).items() for _ in range(count)]
    ran = Observation(error=failure, outputs=outputs or {}, feeds={})
    return Observations([Observation(placed=placed, lowered=lowered, **opened), ran, *reloaded])


def judged(expect=None, *, backend="htp", own=None, offload=False, rules=None, computed=None, cpu_error="", **seen):
    """By default a Relu that ran on the backend and gave y = RIGHT. `seen` replaces arguments of `observed`.

    `computed` are the rules without `expect.values`. Text in place of either list is why there is no reference.
    """
    spec = {"op": "Relu", "expect": expect or {}, "options": {"offload_graph_io_quantization": offload}}
    rules = [rule(RIGHT)] if rules is None else rules
    references = References(rules, rules if computed is None else computed, cpu_error)
    relu = cpu("Relu") if backend == "ort" else qnn("Relu")
    observation = observed(**{"placed": [relu], "outputs": {} if seen.get("failure") else {"y": RIGHT}} | seen)
    case = build_case(spec, Path())
    subject = Subject(case, own or wrote("Relu"), lambda number, seen: (case, references))
    whole = judge_sessions({"main": subject}, Target(backend), observation)
    return verdict.Verdict(whole.failures, whole.shown.verdict.comparisons)


def expects_comparison(expect, backend):
    return verdict.expects_comparison(build_case({"op": "Relu", "expect": expect}, Path()).expect, Target(backend))


def vacuity(rules, own=None):
    return verdict.vacuity(own or wrote("Relu", shown_by={"Relu": [entry.name for entry in rules]}), rules)


def settled(*failures, kind=None, strict=True):
    kinds = [kind] if isinstance(kind, str) else kind
    return settle(failures, XFail(tuple(map(Outcome, kinds)), "a known defect", strict) if kind else None)


def blamed(result):
    """Each failure's outcome, in order. One that the backend had no part in is in brackets."""
    assert all(isinstance(entry.of_backend, bool) and entry.message for entry in result.failures)
    return [entry.outcome if entry.of_backend else f"({entry.outcome})" for entry in result.failures]


def said(result):
    return "\n".join(entry.message for entry in result.failures)
