"""Asks a backend where a case's nodes would run, inside a worker."""

from qnn_cases.execute.backend import observe
from qnn_cases.extract.messages import Placement
from qnn_cases.judge.verdict import judge
from qnn_cases.load.case import build_case
from qnn_cases.run.finding import Job
from qnn_cases.run.prepared import Prepared


def place(job: Job) -> Placement:
    case = build_case(job.spec | {"expect": job.spec.get("expect", {}) | {"run": False}}, job.folder)
    prepared = Prepared(case)
    compiled = prepared.compiled
    seen = observe(case, compiled, job.target)
    failures = judge(case, job.target, compiled.own, seen, prepared.references(case, job.target)).failures
    removed = seen.placed is not None and not compiled.own.among(seen.placed)
    return Placement(seen.placed, failures[0].message if failures else "", removed)
