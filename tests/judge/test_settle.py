import pytest

from tests.judge.constructed import failure, settled

KINDS = ["accuracy", "assignment", "graph", "compile", "run", "crash", "timeout"]


def test_without_an_xfail_the_worst_failure_is_the_outcome():
    assert settled().outcome == "passed"
    result = settled(failure("accuracy", "wrong"), failure("graph"))
    assert (result.outcome, result.message, others(result)) == ("accuracy", "wrong", ["graph"])


@pytest.mark.parametrize("kind", ["skipped", "disabled", "unavailable", "invalid"])
def test_an_xfail_leaves_a_case_that_never_ran_alone(kind):
    assert settled(failure(kind), kind=kind) == settled(failure(kind))


@pytest.mark.parametrize("marked", KINDS)
def test_an_xfail_absorbs_its_own_kind_and_no_other(marked):
    outcomes = {kind: settled(failure(kind), kind=marked).outcome for kind in KINDS}
    assert outcomes == {kind: "xfail" if kind == marked else kind for kind in KINDS}


@pytest.mark.parametrize(
    ("kinds", "outcome"), [(["run"], "xfail"), (["graph"], "xfail"), (["run", "graph"], "xfail"), (["crash"], "crash")]
)
def test_each_kind_of_a_list_counts(kinds, outcome):
    assert settled(*map(failure, kinds), kind=["run", "graph"]).outcome == outcome


def test_an_absorbed_failure_gives_the_reason_and_keeps_what_happened():
    result = settled(failure("run", "error 6000"), failure("graph"), kind=["run", "graph"])
    assert (result.message, result.details, others(result)) == ("a known defect", ["run: error 6000"], ["graph"])


@pytest.mark.parametrize("strict", [{}, {"strict": True}])
def test_a_pass_under_an_xfail_is_an_xpass(strict):
    result = settled(kind="accuracy", **strict)
    assert result.outcome == "xpass"
    assert "a known defect" in result.message
    assert "remove the xfail" in result.details[0]


def test_a_pass_under_an_xfail_that_is_not_strict_is_a_pass_with_a_note():
    result = settled(kind="accuracy", strict=False)
    assert result.outcome == "passed"
    assert "a known defect" in result.notes[0]


def test_an_xfail_that_is_not_strict_absorbs_no_other_kind():
    assert settled(failure("crash"), kind="accuracy", strict=False).outcome == "crash"


@pytest.mark.parametrize(
    ("marked", "order"),
    [("accuracy", ["assignment", "accuracy", "graph"]), ("assignment", ["accuracy", "assignment", "graph"])],
)
def test_a_known_failure_hides_no_other(marked, order):
    found = [failure(kind, f"bad {kind}") for kind in ("accuracy", "assignment", "graph")]
    result = settled(*found, kind=marked)
    assert (result.outcome, result.message, others(result)) == (order[0], f"bad {order[0]}", order[1:])
    assert "a known defect" in result.notes[-1]


@pytest.mark.parametrize("beside", [[], [failure("accuracy", "the backend's")]])
def test_an_xfail_absorbs_nothing_that_the_backend_had_no_part_in(beside):
    result = settled(*beside, failure("accuracy", "the author's", of_backend=False), kind="accuracy")
    assert (result.outcome, result.message) == ("accuracy", "the author's")
    assert "had no part" in result.notes[-1]


def others(result):
    return [entry.outcome for entry in result.others]
