"""What a refusal or an xfail showed, from what its trial still holds. The suite has many, so nothing is run again."""

from dataclasses import replace

from qnn_cases.evaluate.explain import accuracy, failure, values
from qnn_cases.evaluate.records import Explanation, Job
from qnn_cases.evaluate.trial import Trial, trial_for
from qnn_cases.results import Plot

_PLOTTED_OF_EACH_KIND = 40


def describe_expected(job: Job) -> Explanation:
    """For the job that has just been evaluated. The backend's reasons are there only if it was verbose."""
    trial = trial_for(job)
    refusal = _refusal(trial)
    details, plots = list(refusal.details), []
    if trial.seen and trial.seen.error and trial.case.expect.error:
        details.insert(0, trial.seen.error.message)
    wrong = [comparison for comparison in (trial.verdict.wrong if trial.verdict else []) if not comparison.mismatch]
    for comparison in wrong[:1]:
        details += [*values.worst_elements(comparison, accuracy.headings(trial)), *values.likeness(comparison)]
        plots.append(_thinned(values.plot(comparison)))
    return replace(refusal, details=details, plots=plots)


def _refusal(trial: Trial) -> Explanation:
    seen = trial.seen
    if seen is None or not (trial.job.verbose and trial.job.target.is_qnn):
        return Explanation()
    if seen.opened is None:
        return failure.why_failed(trial, seen)
    return failure.why_on_cpu(trial, seen)


def _thinned(plot: Plot) -> Plot:
    """The suite has hundreds of xfails with wrong values, and their whole plots would swell results.json."""
    wrong = [at for at, is_wrong in enumerate(plot.wrong) if is_wrong]
    right = [at for at, is_wrong in enumerate(plot.wrong) if not is_wrong]
    worst = sorted(wrong, key=lambda at: _distance(plot, at))[-_PLOTTED_OF_EACH_KIND // 4 :]
    kept = sorted({*worst, *_spread(wrong), *_spread(right)})
    return replace(
        plot,
        reference=[plot.reference[at] for at in kept],
        backend=[plot.backend[at] for at in kept],
        wrong=[plot.wrong[at] for at in kept],
    )


def _distance(plot: Plot, at: int) -> float:
    reference, backend = plot.reference[at], plot.backend[at]
    return float("inf") if reference is None or backend is None else abs(backend - reference)


def _spread(places: list[int]) -> list[int]:
    return places[:: len(places) // _PLOTTED_OF_EACH_KIND + 1]
