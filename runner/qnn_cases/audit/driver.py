"""The parent's side of an audit: hands variants to workers, and survives their deaths."""

from dataclasses import replace

from qnn_cases.audit.records import EDIT_STAGE, Audit
from qnn_cases.errors import InputError
from qnn_cases.load.variant import Variant
from qnn_cases.run.finding import Job
from qnn_cases.run.pool import Pool, Worker, WorkerDiedError, WorkerFunctionError
from qnn_cases.targets import ARCH_OF_SOC, DEFAULT_ARCH, Target, parse_targets

_EXAMINE = "qnn_cases.audit.examine:examine_all"
_BATCH = 10


def assumed_target(name: str) -> Target:
    """The target as a probe would find it on the simulator."""
    target, *others = parse_targets(name)
    if others:
        raise InputError(f"--backend {name}: an audit is for one target.")
    if target.backend != "htp":
        return target
    if not target.soc_model:
        return replace(target, arch=DEFAULT_ARCH, simulator=True)
    if target.soc_model not in ARCH_OF_SOC:
        raise InputError(
            f"--backend {name}: an audit starts no backend, so it cannot tell this SoC's architecture. "
            f"Name the architecture, which `qnn-cases backends --backend {name}` shows."
        )
    return replace(target, arch=ARCH_OF_SOC[target.soc_model], simulator=True)


def audit_variants(pool: Pool, variants: list[Variant], target: Target) -> list[Audit]:
    """In the order of `variants`."""
    if target.is_qnn:
        target = replace(target, sdk=pool.workers[0].call("qnn_cases.audit.examine:wheel_sdk"))

    def audit_batch(worker: Worker, start: int) -> tuple[int, list[Audit]]:
        worker.retire_if_worn()
        jobs = [Job(variant.resolve(target), variant.folder, target) for variant in variants[start : start + _BATCH]]
        try:
            return start, worker.call(_EXAMINE, jobs)
        except (WorkerDiedError, WorkerFunctionError):
            return start, [_audit_alone(worker, job) for job in jobs]

    batches = dict(pool.map(audit_batch, range(0, len(variants), _BATCH)))
    return [audit for start in sorted(batches) for audit in batches[start]]


def _audit_alone(worker: Worker, job: Job) -> Audit:
    """An edit can crash the CPU provider, as an integer division with its operands swapped does."""
    fatal_edits: list[int] = []
    while True:
        try:
            audits: list[Audit] = worker.call(_EXAMINE, [job], fatal_edits)
        except WorkerFunctionError as error:
            return Audit(error=f"qnn-cases could not handle this case: {str(error).strip().splitlines()[-1]}")
        except WorkerDiedError as death:
            number = death.stage.removeprefix(EDIT_STAGE)
            if death.timed_out or not number.isdigit() or int(number) in fatal_edits:
                return Audit(error=f"the process ended with {death}")
            fatal_edits.append(int(number))
        else:
            return audits[0]
