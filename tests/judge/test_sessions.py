"""The checks on a whole case: its later runs, threads, other models and saved contexts."""

from dataclasses import replace

import pytest

from qnn_cases.backend.interface import LoweredNode, LoweredTensor, Observation, Observations, Repeat, SavedContext
from qnn_cases.case.parse import build_case
from qnn_cases.judge.sessions import DAMAGED, THREADS, Subject, judge_sessions, reloaded_name
from qnn_cases.targets import Target
from tests.judge.constructed import (
    RELOADED,
    RIGHT,
    WRONG,
    References,
    blamed,
    cpu,
    failure,
    judged,
    qnn,
    rule,
    said,
    wrote,
)

OPEN = Observation(placed=[qnn("Relu")])
REOPEN = Observation(RELOADED, placed=[qnn("EPContext")])


def answer(number):
    """Each run has another."""
    return RIGHT * (number + 1)


def ran(values, session="main", error=None):
    return Observation(session, error, outputs={} if error else {"y": values}, feeds={})


def whole(*steps, answers=answer, **keys):
    case = build_case({"op": "Relu"} | keys)

    def subject(model):
        return Subject(model, wrote("Relu"), lambda number, _: (model, References([rule(answers(number))], [], "")))

    subjects = {name: subject(model) for name, model in case.all_models.items()}
    return judge_sessions(subjects, Target("htp"), Observations(steps))


def test_every_run_is_held_to_its_own_references():
    assert blamed(whole(OPEN, *map(ran, map(answer, range(3))), runs=3)) == []
    stale = whole(OPEN, ran(answer(0)), ran(answer(1)), ran(answer(1)), runs=3)
    assert (blamed(stale), stale.shown.number) == (["accuracy"], 2)
    assert said(stale).startswith("run 3 of 3: y: 4 of 4")


def test_an_error_in_a_later_run_fails_the_case_unless_it_is_expected():
    steps = OPEN, ran(answer(0)), ran(None, error=failure("run", "out of tokens"))
    assert said(whole(*steps, runs=3)) == "run 2 of 3: out of tokens"
    assert blamed(whole(*steps, runs=3, expect={"error": "tokens"})) == []


def test_the_runs_before_an_expected_error_must_be_right():
    steps = OPEN, ran(answer(0)), ran(answer(0)), ran(None, error=failure("run", "out of tokens"))
    verdict = whole(*steps, runs=3, expect={"error": "tokens"})
    assert blamed(verdict) == ["accuracy"]
    assert said(verdict).startswith("run 2 of 3: y: 4 of 4")


def test_an_expected_error_is_not_vacuous_for_the_runs_before_it():
    steps = OPEN, ran(RIGHT * 0), ran(None, error=failure("run", "out of tokens"))
    assert blamed(whole(*steps, runs=2, answers=lambda _: RIGHT * 0, expect={"error": "tokens"})) == []


def test_a_fallback_is_told_once_however_many_runs_there_are():
    opening = Observation(placed=[qnn("Relu"), cpu("Abs")])
    assert blamed(whole(opening, ran(answer(0)), ran(answer(1)), runs=2)) == ["assignment"]


@pytest.mark.parametrize(("answers", "outcomes"), [(lambda n: RIGHT * n, []), (lambda n: RIGHT * 0, ["(vacuous)"])])
def test_a_case_is_vacuous_only_if_every_run_is(answers, outcomes):
    assert blamed(whole(OPEN, ran(answers(0)), ran(answers(1)), runs=2, answers=answers)) == outcomes


def test_threads_must_give_the_very_bits_of_the_same_run():
    def on_threads(second):
        repeats = [Repeat("main", 0, {"y": answer(0)}), Repeat("main", 1, {"y": second})]
        return whole(OPEN, ran(answer(0)), ran(answer(1)), Observation(THREADS, repeats=repeats), threads=2)

    assert blamed(on_threads(answer(1))) == []
    assert blamed(on_threads(answer(0))) == ["accuracy"]
    assert (
        said(on_threads(answer(1) * 1.000001))
        == "on 2 threads, 1 of 2 runs give other bits than alone, first y in run 2"
    )


def test_an_error_on_threads_fails_the_case():
    steps = OPEN, ran(answer(0)), ran(answer(1)), Observation(THREADS, failure("run"))
    assert blamed(whole(*steps, threads=2)) == ["run"]


@pytest.mark.parametrize(
    ("other", "outcome"),
    [
        ([replace(OPEN, session="b"), ran(WRONG, "b")], "accuracy"),
        ([Observation("b", placed=[cpu("Relu")]), ran(RIGHT, "b")], "assignment"),
        ([Observation("b", failure("compile"))], "compile"),
    ],
)
def test_another_model_is_judged_like_the_first(other, outcome):
    verdict = whole(OPEN, ran(RIGHT), *other, models={"b": {}})
    assert blamed(verdict) == [outcome]
    assert said(verdict).startswith("model 'b': ")


def test_each_opening_of_a_model_is_judged_even_if_no_run_follows():
    def reopened(last):
        steps = ["open main", "run main", "close main", "open main"]
        return whole(OPEN, ran(RIGHT), Observation(), last, steps=steps)

    assert blamed(reopened(OPEN)) == []
    assert blamed(reopened(Observation(placed=[cpu("Relu")]))) == ["assignment"]


def test_a_reloaded_context_must_repeat_every_run():
    first = [OPEN, ran(answer(0)), ran(answer(1)), REOPEN, ran(answer(0), RELOADED)]
    assert blamed(whole(*first, ran(answer(1), RELOADED), runs=2, context_cache="file")) == []
    assert blamed(whole(*first, ran(answer(0), RELOADED), runs=2, context_cache="file")) == ["accuracy"]


@pytest.mark.parametrize(
    ("loading", "error", "outcomes"),
    [
        (Observation(DAMAGED, failure("compile", "INVALID_GRAPH")), [], []),
        (Observation(DAMAGED, failure("compile", "INVALID_GRAPH")), ["FAIL", "INVALID"], []),
        (Observation(DAMAGED, failure("compile", "bad_alloc")), "INVALID", ["compile"]),
        (Observation(DAMAGED, failure("unavailable")), [], ["unavailable"]),
        (Observation(DAMAGED, placed=[qnn("EPContext")]), [], ["run"]),
    ],
)
def test_a_damaged_context_must_give_an_error(loading, error, outcomes):
    steps = OPEN, ran(RIGHT), REOPEN, ran(RIGHT, RELOADED), loading
    assert blamed(whole(*steps, context_cache={"damage": "empty", "error": error})) == outcomes


@pytest.mark.parametrize(("size", "outcomes"), [(100, []), (101, ["graph"]), (0, ["graph"])])
def test_a_context_may_be_as_large_as_its_limit(size, outcomes):
    measured = Observation(reloaded_name("main"), context=SavedContext(b"", size))
    assert blamed(whole(OPEN, ran(RIGHT), measured, expect={"max_context_bytes": 100})) == outcomes


def test_only_the_backends_partitions_count():
    placed = [qnn("Relu", partition=0), cpu("Trilu", partition=1), qnn("Abs", partition=2), qnn("Neg", partition=2)]
    outcomes = [blamed(judged({"partitions": count, "assignment": "some"}, placed=placed)) for count in (1, 2, 3)]
    assert outcomes == [["graph"], [], ["graph"]]


@pytest.mark.parametrize(
    ("operand", "outcomes"),
    [
        (LoweredTensor("a", "quantized uint8", 8), []),
        (LoweredTensor("bias", "quantized int32", 32, is_static=True), []),
        (LoweredTensor("", "nothing", 0), []),
        (LoweredTensor("a", "quantized uint16", 16), ["graph"]),
        (LoweredTensor("a", "float16", 16), ["graph"]),
        (LoweredTensor("bias", "float32", 32, is_static=True), ["graph"]),
    ],
)
def test_the_lowered_graph_may_have_only_the_listed_types(operand, outcomes):
    plain = LoweredTensor("x", "uint8", 8)
    for node in (LoweredNode("Add", [plain, operand], [plain]), LoweredNode("Add", [plain], [operand])):
        assert blamed(whole(replace(OPEN, lowered=[node]), ran(RIGHT), expect={"qnn_types": ["uint8"]})) == outcomes


@pytest.mark.parametrize("expect", [{"qnn_types": ["uint8"]}, {"qnn_inputs": []}, {"qnn_outputs": []}])
def test_nothing_holds_of_a_graph_that_was_not_dumped(expect):
    assert blamed(judged(expect)) == ["graph"]


@pytest.mark.parametrize("side", ["inputs", "outputs"])
@pytest.mark.parametrize(("names", "outcomes"), [(["a", "b"], []), (["b", "a"], ["graph"]), (["a"], ["graph"])])
def test_the_lowered_graphs_edges_are_compared_in_order(side, names, outcomes):
    assert blamed(judged({f"qnn_{side}": names}, qnn_ops={"Relu": 1}, **{f"lowered_{side}": ["a", "b"]})) == outcomes


def test_any_one_of_several_texts_is_the_expected_error():
    def with_error(message):
        return judged({"error": ["too large", "too big"]}, failure=failure("run", message))

    assert blamed(with_error("it is too big")) == blamed(with_error("too large")) == []
    assert said(with_error("no")) == "expected an error that contains 'too large' or 'too big', but got: no"
