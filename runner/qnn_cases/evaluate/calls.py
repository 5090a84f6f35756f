"""What the parent of a run calls in its workers.

The parent needs a function in hand to name it to a worker. These import their work only when they are called, so
that it has them without loading NumPy, ONNX or the runtime.
"""

from pathlib import Path

from qnn_cases.case.parse import Spec
from qnn_cases.case.variant import Variant
from qnn_cases.errors import CaseError, KeyPath
from qnn_cases.evaluate.dump_kinds import Dump
from qnn_cases.evaluate.records import Blame, Evaluation, Explanation, Job, SerializedGraphs
from qnn_cases.outcome import Outcome
from qnn_cases.results import Costs
from qnn_cases.targets import Target


def find_mistakes(variants: list[Variant]) -> list[tuple[int, CaseError, list[KeyPath]]]:
    """For each: which of the variants, what is wrong with it, and the mappings that it was merged from."""
    from qnn_cases.evaluate.check import Checker

    checker = Checker()
    return [
        (index, error, origins)
        for index, variant in enumerate(variants)
        for spec, origins in variant.possible_specs()
        for error in checker.errors(spec, variant.folder)
    ]


def versions() -> dict[str, str]:
    from qnn_cases.backend import probe

    return probe.versions()


def probe_target(target: Target) -> Target:
    from qnn_cases.backend import probe

    return probe.probe(target)


def keep_warm(target: Target) -> None:
    from qnn_cases.backend import probe

    probe.keep_warm(target)


def run_ahead(jobs: list[Job]) -> list[float]:
    from qnn_cases.evaluate import ahead

    return ahead.run_ahead(jobs)


def evaluate(job: Job) -> Evaluation:
    from qnn_cases.evaluate import ahead

    return ahead.evaluate(job)


def explain(job: Job, outcome: Outcome) -> Explanation:
    from qnn_cases.evaluate.explain import failure

    return failure.explain(job, outcome)


def describe_expected(job: Job) -> Explanation:
    from qnn_cases.evaluate.explain import expected

    return expected.describe_expected(job)


def blame(job: Job, outcome: Outcome, scratch: Path | None) -> Blame:
    from qnn_cases.evaluate.blame import of_case

    return of_case.blame(job, outcome, scratch)


def describe_graph(job: Job) -> Explanation:
    from qnn_cases.evaluate.explain import failure

    return failure.describe_graph(job)


def write_case_folder(job: Job, folder: Path, died_in: str) -> None:
    from qnn_cases.evaluate import artifacts

    artifacts.write_case_folder(job, folder, died_in)


def write_dump(job: Job, folder: Path, dump: Dump) -> list[str]:
    from qnn_cases.evaluate import dumps

    return dumps.write_dump(job, folder, dump)


def measure_costs(job: Job) -> Costs | None:
    from qnn_cases.evaluate import by_products

    return by_products.measure_costs(job)


def save_context(job: Job, folder: Path) -> Spec:
    from qnn_cases.evaluate import by_products

    return by_products.save_context(job, folder)


def serialized_graphs(job: Job) -> SerializedGraphs:
    from qnn_cases.evaluate import artifacts

    return artifacts.serialized_graphs(job)
