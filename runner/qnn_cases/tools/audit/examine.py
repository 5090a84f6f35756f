"""Audits cases, inside a worker."""

from collections.abc import Collection

import numpy as np

from qnn_cases.compiler.later_runs import case_of_run
from qnn_cases.evaluate.prepared import CaseReferences, Prepared
from qnn_cases.evaluate.records import Job
from qnn_cases.evaluate.trial import CASE_ERRORS
from qnn_cases.graph.encoding import integer_limits
from qnn_cases.judge.pass_rule import OutputRule
from qnn_cases.judge.verdict import expects_comparison
from qnn_cases.tools.audit.graph_faults import GraphFaults
from qnn_cases.tools.audit.output_faults import output_faults
from qnn_cases.tools.audit.records import EDIT_STAGE, Audit
from qnn_cases.workers import native_log

# Each edit runs the whole graph, so trying all of a real model's would take time quadratic in its size.
MOST_EDITS = 100


_MOSTLY_CLIPPED = 0.5
# Above the half that any Relu leaves at its minimum.
_MOSTLY_AT_THE_ENDS = 0.75
# Of fewer elements, the least and the greatest alone are a large share.
_FEWEST_TO_SATURATE = 8


def examine_all(jobs: list[Job], fatal_edits: Collection[int]) -> list[Audit]:
    """`fatal_edits` are those that killed an earlier worker, by their number."""
    return [_examine(job, fatal_edits) for job in jobs]


def _examine(job: Job, fatal_edits: Collection[int]) -> Audit:
    native_log.enter_stage(native_log.BUILD)
    try:
        # Of several runs, the first is audited.
        case = case_of_run(job.case, 0, {})
        if not expects_comparison(case.expect, job.target):
            return Audit(compares_outputs=False)
        prepared = Prepared(case)
        rules = CaseReferences(prepared, case, job.target).rules()
        graph_faults = GraphFaults(prepared, rules)
    except CASE_ERRORS as error:
        return Audit(error=str(error))
    faults = [fault for rule in rules for fault in output_faults(rule)]
    edits, notes = graph_faults.edits(), []
    if len(edits) > MOST_EDITS:
        notes.append(f"{MOST_EDITS} of its {len(edits):,} faults in nodes were tried, evenly spaced")
        edits = [edits[index * len(edits) // MOST_EDITS] for index in range(MOST_EDITS)]
    for number, edit in enumerate(edits):
        native_log.enter_stage(f"{EDIT_STAGE}{number}")
        if number not in fatal_edits and (fault := graph_faults.fault(edit)):
            faults.append(fault)
    flags = [flag for rule in rules if (flag := reference_flag(rule))]
    return Audit(faults, flags if faults else [*flags, "no fault changes its outputs"], notes)


def reference_flag(rule: OutputRule) -> str:
    """What is wrong with this output's reference, if anything."""
    c = rule.c
    if not rule.exact and (count := np.count_nonzero(np.isnan(c))):
        return f"{rule.name} is NaN in {count:,} of {c.size:,} elements"
    if c.size > 1 and (c == c.flat[0]).all():
        return f"{rule.name} is constant"
    if not rule.exact and c.size and (share := _saturated_share(rule)):
        return f"{rule.name} is mostly saturated ({share:.0%} of its elements)"
    return ""


def _saturated_share(rule: OutputRule) -> float:
    if rule.encoding:
        least, most = integer_limits(rule.encoding.type)
        integers = rule.encoding.unclamped(rule.f)
        # A rounded zero point leaves the ends of a range up to one step outside it.
        if (clipped := float(np.mean((integers < least - 1) | (integers > most + 1)))) > _MOSTLY_CLIPPED:
            return clipped
    at_the_ends = float(np.mean((rule.c == rule.c.min()) | (rule.c == rule.c.max())))
    return at_the_ends if rule.c.size >= _FEWEST_TO_SATURATE and at_the_ends > _MOSTLY_AT_THE_ENDS else 0.0
