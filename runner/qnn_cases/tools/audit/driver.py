"""The parent's side of an audit: hands variants to workers, and survives their deaths."""

from qnn_cases.case.variant import Variant
from qnn_cases.evaluate.records import Job
from qnn_cases.targets import Target
from qnn_cases.tools.audit.examine import examine_all
from qnn_cases.tools.audit.records import EDIT_STAGE, Audit
from qnn_cases.workers.pool import Pool, Worker, WorkerError

_BATCH = 10


def audit_variants(pool: Pool, variants: list[Variant], target: Target) -> list[Audit]:
    """In the order of `variants`."""

    def audit_batch(worker: Worker, start: int) -> list[Audit]:
        jobs = [Job.of(variant, target) for variant in variants[start : start + _BATCH]]
        try:
            return worker.call(examine_all, jobs, [])
        except WorkerError:
            return [_audit_alone(worker, job) for job in jobs]

    return [audit for batch in pool.map_in_order(audit_batch, range(0, len(variants), _BATCH)) for audit in batch]


def _audit_alone(worker: Worker, job: Job) -> Audit:
    """An edit can crash the CPU provider, as an integer division with its operands swapped does."""
    fatal_edits: list[int] = []
    while True:
        try:
            return worker.call(examine_all, [job], fatal_edits)[0]
        except WorkerError as error:
            if not error.died:
                return Audit(error=f"qnn-cases could not handle this case: {error}")
            number = error.stage.removeprefix(EDIT_STAGE)
            if error.timed_out or not number.isdigit() or int(number) in fatal_edits:
                return Audit(error=f"the process ended with {error}")
            fatal_edits.append(int(number))
