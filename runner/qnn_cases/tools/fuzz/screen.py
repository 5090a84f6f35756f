"""The parent's side of the screen: it makes packs, and takes one that fails apart so that no graph is lost."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from qnn_cases.driver.supervisor import make_ready
from qnn_cases.errors import UnavailableError
from qnn_cases.evaluate.records import Job
from qnn_cases.outcome import Outcome
from qnn_cases.tools.fuzz import pack
from qnn_cases.tools.fuzz.pack import FailedPack, Sighting
from qnn_cases.tools.fuzz.traits import Profile
from qnn_cases.workers.native_log import STAGES_WITHOUT_BACKEND
from qnn_cases.workers.pool import Worker, WorkerError

DEATHS = (Outcome.CRASH, Outcome.TIMEOUT)
_MOST_NAMED = 4
# A hang is met again at each step of shrinking, so only its confirmation waits for the whole time limit.
_SHARE_OF_TIMEOUT_ALONE, _SHARE_OF_TIMEOUT_PACKED = 0.2, 0.6
_SESSION_KEYS = ("opset", "options", "session")


@dataclass(frozen=True)
class Screen:
    worker: Worker
    timeout: float

    def profiles(self, jobs: Sequence[Job]) -> list[Profile | None]:
        """None for a graph that the CPU cannot run."""
        try:
            self._make_ready(jobs[0])
            return self.worker.call(pack.profiles, jobs, timeout=self.timeout)
        except WorkerError:
            return [None] if len(jobs) == 1 else [self.profiles([job])[0] for job in jobs]

    def together(self, jobs: Sequence[Job]) -> list[Sighting]:
        """A pack that fails is taken apart sooner if those that are likeliest to break it come first."""
        sessions: dict[object, list[int]] = {}
        for place, job in enumerate(jobs):
            sessions.setdefault((job.target, repr([job.spec.get(key) for key in _SESSION_KEYS])), []).append(place)
        return self._in_parts(jobs, sessions.values())

    def alone(self, job: Job) -> Sighting:
        return self._packed([job])[0]

    def _in_parts(self, jobs: Sequence[Job], parts: Iterable[Sequence[int]]) -> list[Sighting]:
        found: dict[int, Sighting] = {}
        for part in filter(None, parts):
            found |= zip(part, self._packed([jobs[place] for place in part]), strict=True)
        return [found[place] for place in range(len(jobs))]

    def _packed(self, jobs: Sequence[Job]) -> list[Sighting]:
        result = self._attempt(jobs)
        if isinstance(result, list):
            return result
        if len(jobs) == 1:
            return [Sighting(result.outcome)]
        if result.outcome in DEATHS:
            return self._up_to_a_death(jobs)
        places = range(len(jobs))
        others = [place for place in places if place not in result.named]
        if len(result.named) == 1 and result.outcome is Outcome.COMPILE:
            # If it is not to blame after all, that shows when it is examined.
            sightings = self._packed([jobs[place] for place in others])
            sightings.insert(min(result.named), Sighting(result.outcome))
            return sightings
        if 0 < len(result.named) <= _MOST_NAMED:
            return self._in_parts(jobs, [*([place] for place in sorted(result.named)), others])
        first, second = max(len(jobs) // 9, 1), max(len(jobs) // 3, 2)
        return self._in_parts(jobs, [places[:first], places[first:second], places[second:]])

    def _up_to_a_death(self, jobs: Sequence[Job]) -> list[Sighting]:
        """A new process costs as much as all of a pack's graphs alone, so bisecting would be slower."""
        sightings: list[Sighting] = []
        for job in jobs:
            sightings.append(self.alone(job))
            if sightings[-1].outcome in DEATHS:
                break
        return sightings + self.together(jobs[len(sightings) :])

    def _attempt(self, jobs: Sequence[Job]) -> list[Sighting] | FailedPack:
        self._make_ready(jobs[0])
        share = _SHARE_OF_TIMEOUT_ALONE if len(jobs) == 1 else _SHARE_OF_TIMEOUT_PACKED
        try:
            result = self.worker.call(pack.run_pack, jobs, timeout=self.timeout * share)
        except WorkerError as error:
            if not error.died or (len(jobs) == 1 and error.stage in STAGES_WITHOUT_BACKEND):
                return FailedPack(Outcome.INVALID, frozenset())
            return FailedPack(Outcome.TIMEOUT if error.timed_out else Outcome.CRASH, frozenset())
        if isinstance(result, FailedPack) and result.outcome is Outcome.UNAVAILABLE:
            raise UnavailableError(f"{jobs[0].target.name} is unavailable: the backend no longer starts.")
        return result

    def _make_ready(self, job: Job) -> None:
        try:
            make_ready(self.worker, job)
        except WorkerError as error:
            raise UnavailableError(f"{job.target.name} is unavailable: it did not start again: {error}") from None
