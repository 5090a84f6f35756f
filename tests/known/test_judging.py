"""What the record makes of a result, with no backend."""

import pytest

from qnn_cases.known.judging import held_to
from qnn_cases.known.model import Defect, DefectClass, Entry, distance
from qnn_cases.known.record import Known
from qnn_cases.outcome import Change, Outcome
from qnn_cases.results import OutputSummary, Result
from qnn_cases.targets import Target

DEFECT = Defect("bad-add", "Add is wrong.", DefectClass.WRONG_VALUES, "https://example.com/1", "Use uint8.")
COMPARED = [OutputSummary("y", 4, 0, "abcd")]


def setup(provider="2.7.0", arch="v73", simulator=True):
    return Target("htp", arch=arch, simulator=simulator, provider=provider, sdk="2.51.0", platform="linux-x86_64")


def result(*departures, **fields):
    outcomes = list(map(Outcome, departures))
    fields = {"outcome": outcomes[0] if outcomes else Outcome.PASSED, "outputs": COMPARED} | fields
    return Result("a.yaml", "add", "a", "htp:v73", message="it failed", departures=outcomes, **fields)


def entry(*outcomes, **fields):
    return Entry(tuple(map(Outcome, outcomes)), **fields)


def judged(seen, recorded, is_exact):
    return held_to(seen, Known(setup(), is_exact, recorded, DEFECT if recorded and recorded.defect else None))


WRONG, CRASH = entry("accuracy", defect="bad-add"), entry("crash", defect="bad-add")
REFUSED, TAKEN = entry("assignment", on_cpu=("Add",)), entry("assignment")
REFUSES = result("assignment", on_cpu=["Add"], outputs=[])
TAKES_MORE = result("assignment", takes_more=True)
FAILS_AS_STATED = result(outcome=Outcome.XFAIL, observed=Outcome.ACCURACY, xfail_reason="Known.")

# A result, the entry, and the outcome on the recorded setup and on any other.
TABLE = {
    "as the case says": (result(), None, "passed", "passed"),
    "newly wrong": (result("accuracy"), None, "accuracy", "accuracy"),
    "newly refused": (REFUSES, None, "assignment", "assignment"),
    "a recorded defect": (result("accuracy"), WRONG, "xfail", "xfail"),
    "a recorded refusal": (REFUSES, REFUSED, "xfail", "xfail"),
    "fixed": (result(), WRONG, "xpass", "passed"),
    "refused, then wrong": (result("accuracy"), REFUSED, "accuracy", "accuracy"),
    "refused, then a crash": (result("crash"), REFUSED, "crash", "crash"),
    "a crash, then wrong": (result("accuracy"), CRASH, "accuracy", "accuracy"),
    "wrong, then refused": (REFUSES, WRONG, "assignment", "xfail"),
    "another op falls back too": (result("assignment", on_cpu=["Add", "Mul"]), REFUSED, "assignment", "assignment"),
    "another op falls back instead": (result("assignment", on_cpu=["Mul"]), REFUSED, "assignment", "assignment"),
    "wrong, and falls back too": (result("accuracy", "assignment", on_cpu=["Mul"]), WRONG, "accuracy", "accuracy"),
    "takes more and is right": (TAKES_MORE, None, "assignment", "passed"),
    "takes more, as recorded": (TAKES_MORE, TAKEN, "passed", "passed"),
    "takes more and is wrong": (result("accuracy", "assignment", takes_more=True), TAKEN, "accuracy", "accuracy"),
    "takes more, unverified": (result("assignment", takes_more=True, outputs=[]), None, "assignment", "xfail"),
    "gives back what it took": (result(on_cpu=["Add"]), TAKEN, "assignment", "assignment"),
    "a fixed xfail comes back": (FAILS_AS_STATED, entry("xpass"), "accuracy", "accuracy"),
    "Q/DQ nodes fall back": (result("assignment"), None, "assignment", "assignment"),
    "the case is at fault": (result("accuracy", is_not_backends=True), WRONG, "accuracy", "accuracy"),
    "varies, and passes": (result(), WRONG._replace(varies=True), "passed", "passed"),
    "varies, and fails": (result("accuracy"), WRONG._replace(varies=True), "xfail", "xfail"),
}


@pytest.mark.parametrize("name", TABLE)
def test_a_recorded_setup_is_strict_and_any_other_fails_only_on_what_is_worse(name):
    seen, recorded, *expected = TABLE[name]
    assert [judged(seen, recorded, is_exact).outcome for is_exact in (True, False)] == expected


@pytest.mark.parametrize("recorded", [None, CRASH, REFUSED, TAKEN, entry("compile", defect="bad-add"), entry("xpass")])
@pytest.mark.parametrize(
    "seen", [result("accuracy"), result("accuracy", "assignment", takes_more=True), FAILS_AS_STATED]
)
def test_wrong_values_are_never_an_improvement(seen, recorded):
    assert judged(seen, recorded, is_exact=False).change is not Change.IMPROVED


def test_a_recorded_defect_is_named_and_keeps_what_happened():
    held = judged(result("accuracy"), WRONG, is_exact=True)
    assert (held.message, held.defect, held.workaround) == ("Add is wrong.", "bad-add", "Use uint8.")
    assert (held.link, held.actual, held.observed_message) == (DEFECT.link, "accuracy", "it failed")


def test_only_a_setup_with_no_record_names_a_baseline():
    assert judged(result(), None, is_exact=True).baseline == ""
    assert judged(result(), None, is_exact=False).baseline.startswith("2.7.0 on htp:v73 (simulator")


@pytest.mark.parametrize(
    ("wanted", "nearest"),
    [
        (setup("2.8.0"), setup("2.7.0")),
        (setup("2.10.0"), setup("2.9.0")),
        (setup("2.9.0+1a2b3c4d"), setup("2.9.0")),
        (setup("2.5.0"), setup("2.7.0")),
        (setup("2.9.0", "v85"), setup("2.9.0", "v81")),
        (setup("2.9.0", "v75", simulator=False), setup("2.7.0", simulator=False)),
    ],
)
def test_the_nearest_setup(wanted, nearest):
    recorded = [setup(release, arch) for release in ("2.9.0", "2.7.0") for arch in ("v68", "v73", "v81")]
    recorded.append(setup(simulator=False))
    assert min(recorded, key=lambda candidate: distance(wanted, candidate)) == nearest
