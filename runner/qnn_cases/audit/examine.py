"""Audits cases, inside a worker."""

from collections.abc import Collection

from qnn_cases.audit.flags import reference_flag
from qnn_cases.audit.graph_faults import GraphFaults
from qnn_cases.audit.output_faults import output_faults
from qnn_cases.audit.records import EDIT_STAGE, Audit
from qnn_cases.execute import native_log
from qnn_cases.judge.verdict import expects_comparison
from qnn_cases.load.case import build_case
from qnn_cases.run.finding import Job
from qnn_cases.run.prepared import Prepared
from qnn_cases.run.trial import CASE_ERRORS

# Each edit runs the whole graph, so trying all of a real model's would take time quadratic in its size.
MOST_EDITS = 100


def wheel_sdk() -> str:
    """The QNN version that `when` would see, found without loading any of it."""
    try:
        from onnxruntime_qnn import build_and_package_info
    except ImportError:
        return ""
    return str(build_and_package_info.qnn_version)


def examine_all(jobs: list[Job], fatal_edits: Collection[int] = ()) -> list[Audit]:
    """`fatal_edits` are those that killed an earlier worker, by their number."""
    return [_examine(job, fatal_edits) for job in jobs]


def _examine(job: Job, fatal_edits: Collection[int]) -> Audit:
    native_log.enter_stage("build")
    try:
        case = build_case(job.spec, job.folder)
        if not expects_comparison(case.expect, job.target):
            return Audit(compares_outputs=False)
        prepared = Prepared(case)
        rules = prepared.references(case, job.target).rules()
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
