"""The backend that the analysis tries graphs on, in this process or in one that may die."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from onnx import ModelProto

from qnn_cases.backend.interface import Observation, Observations, OpenStep, Request, RunStep, Step
from qnn_cases.backend.steps import observe
from qnn_cases.graph.encoding import Array
from qnn_cases.outcome import Failure, Outcome
from qnn_cases.workers.pool import Pool, Worker, WorkerError


@dataclass(frozen=True)
class Backend:
    request: Request
    """The target and its options. The steps are filled in."""
    observe: Callable[[Request], Observations] = observe

    def run(self, model: ModelProto, *feed_sets: Mapping[str, Array], verbose: bool = False) -> Observations:
        """With no feeds, it only opens the model."""
        steps: list[Step] = [OpenStep(model.SerializeToString()), *map(RunStep, feed_sets)]
        return self.observe(replace(self.request, steps=steps, verbose=verbose))


@dataclass(frozen=True)
class Isolated:
    """Carries requests out in a worker, whose death is then one more observation."""

    worker: Worker
    timeout: float

    def __call__(self, request: Request) -> Observations:
        try:
            return self.worker.call(observe, request, timeout=self.timeout)
        except WorkerError as error:
            if not error.died:
                raise
            failure = Failure(Outcome.TIMEOUT, str(error))
            if not error.timed_out:
                failure = Failure(Outcome.CRASH, f"the process died of {error}")
            return Observations([Observation(error=failure, log=error.log)])


@contextmanager
def isolated(scratch: Path, timeout: float) -> Iterator[Isolated]:
    """`scratch` is a folder that the parent removes, since this process may be killed."""
    with Pool(scratch) as pool:
        yield Isolated(pool.workers[0], timeout)
