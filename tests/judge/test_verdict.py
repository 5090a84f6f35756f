import numpy as np
import pytest

from tests.judge.constructed import (
    RIGHT,
    WRONG,
    Q,
    blamed,
    cpu,
    encoding,
    expects_comparison,
    failure,
    judged,
    later,
    qnn,
    ranked,
    reloaded,
    rule,
    said,
    vacuity,
    wrote,
)

NONE, SOME = {"assignment": "none"}, {"assignment": "some"}
STATED = {"values": {"y": RIGHT.tolist()}}
FLAT = np.ones(4, np.float32)
ON_CPU, SPLIT = [cpu("Relu")], [qnn("Relu"), cpu("Hardmax")]


def two_rules():
    return [rule(RIGHT), rule(RIGHT, name="z")]


@pytest.mark.parametrize("backend", ["htp", "cpu", "ort"])
def test_right_values_pass_and_wrong_ones_fail(backend):
    result = judged(backend=backend)
    assert (blamed(result), len(result.comparisons), result.wrong) == ([], 1, [])
    assert blamed(judged(backend=backend, outputs={"y": WRONG})) == ["accuracy"]


@pytest.mark.parametrize(
    ("outputs", "names"),
    [
        ({"y": WRONG, "z": RIGHT}, ["y"]),
        ({"y": RIGHT, "z": WRONG}, ["z"]),
        ({"y": WRONG, "z": WRONG}, ["y", "z"]),
        ({"y": RIGHT}, ["z"]),
    ],
)
def test_every_output_is_judged(outputs, names):
    result = judged(rules=two_rules(), outputs=outputs)
    assert (blamed(result), [entry.rule.name for entry in result.wrong]) == (["accuracy"], names)
    assert said(result).startswith(names[0])


@pytest.mark.parametrize(
    ("expect", "placed", "others"),
    [
        (NONE, [qnn("Relu")], ["assignment"]),
        ({}, SPLIT, ["assignment"]),
        (SOME, SPLIT, []),
        ({"on_cpu": ["Abs"]}, SPLIT, ["assignment"]),
        ({"qnn_ops": {"Softmax": 1}}, [qnn("Relu")], ["graph"]),
        ({"error": "bad axis", "ops": ["Abs"]}, SPLIT, ["run", "assignment", "graph"]),
    ],
)
def test_wrong_values_come_first_whatever_else_is_amiss(expect, placed, others):
    assert blamed(judged(expect, placed=placed, outputs={"y": WRONG})) == ["accuracy", *others]


def test_outcomes_are_ranked_from_the_worst():
    order = "invalid unavailable crash timeout accuracy run compile assignment graph reference vacuous"
    assert " ".join(ranked(reversed(order.split()))) == order


@pytest.mark.parametrize(
    ("expect", "placed", "expected"),
    [
        ({"outputs": "unchecked"}, [qnn("Relu")], []),
        ({"run": False}, [qnn("Relu")], []),
        (NONE, [qnn(Q), cpu("Relu")], []),
        ({}, ON_CPU, ["assignment"]),
        (STATED, ON_CPU, ["assignment"]),
    ],
)
def test_no_reference_is_asked_for_where_nothing_of_the_backends_is_to_be_compared(expect, placed, expected):
    assert blamed(judged(expect, placed=placed, outputs={"y": WRONG}, rules="asked for")) == expected


@pytest.mark.parametrize(
    ("expect", "on_qnn", "on_ort"),
    [
        ({}, True, True),
        (STATED, True, True),
        (NONE, False, True),
        (NONE | STATED, True, True),
        ({"error": "bad axis"}, False, False),
        ({"run": False}, False, False),
        ({"outputs": "unchecked"}, False, False),
    ],
)
def test_it_is_known_beforehand_whether_a_pass_compares_values(expect, on_qnn, on_ort):
    assert (expects_comparison(expect, "htp"), expects_comparison(expect, "ort")) == (on_qnn, on_ort)


def test_values_stated_beside_a_refusal_are_checked_but_not_held_against_the_backend():
    assert blamed(judged(NONE | STATED, placed=ON_CPU)) == []
    result = judged(NONE | STATED, placed=ON_CPU, outputs={"y": WRONG})
    assert blamed(result) == ["(accuracy)"]
    assert all(words in said(result) for words in ("4 of 4", "refused"))


@pytest.mark.parametrize(("computed", "expected"), [(WRONG, "(accuracy)"), (RIGHT, "accuracy"), (None, "accuracy")])
def test_stated_values_are_the_authors_mistake_only_if_the_cpu_agrees_with_the_backend(computed, expected):
    result = judged(STATED, outputs={"y": WRONG}, computed="no kernel" if computed is None else [rule(computed)])
    assert blamed(result) == [expected]
    assert ("check `expect.values`" in said(result)) == (expected == "(accuracy)")


def test_a_mistake_in_stated_values_does_not_excuse_another_output():
    computed = [rule(WRONG), rule(RIGHT, name="z")]
    assert blamed(judged(STATED, rules=two_rules(), computed=computed, outputs={"y": WRONG, "z": WRONG})) == [
        "accuracy"
    ]


def test_values_that_nobody_stated_are_not_the_authors_mistake():
    assert blamed(judged(outputs={"y": WRONG}, computed=[rule(WRONG)])) == ["accuracy"]


def test_without_a_reference_nothing_passes():
    result = judged(rules="no kernel")
    assert (blamed(result), said(result), result.comparisons) == (["(reference)"], "no kernel", [])
    assert blamed(judged(rules="no kernel", placed=SPLIT)) == ["assignment", "(reference)"]


@pytest.mark.parametrize(
    ("against", "result", "words"),
    [
        (later(RIGHT), RIGHT[:2], "y is float32[2], not float32[4]"),
        (later(RIGHT), None, "y is NoneType"),
        (later(np.arange(3)), np.array([0, 1, 3]), "1 of 3 elements differ"),
        (later(RIGHT), np.float32([1, 2, 4, np.nan]), "2 of 4 elements are out of tolerance, 1 of them over NaN"),
        (later([0, 4], tolerance={"range": 0.01}), np.float32([0, 5]), "pass at range 0.25 (allowed: 0.01)"),
        (later([4], tolerance={"abs": 0.5, "rel": 0.01}), np.float32([6]), "at abs 2 (allowed: abs 0.5 + rel 0.01)"),
        (later([4], tolerance={"against": "cpu"}), np.float32([6]), "(allowed: 0 against the CPU)"),
        (later([-10000, 1], float_type="float16"), np.float32([-10000, 2]), "not the 10001 that much larger"),
    ],
)
def test_a_mismatch_says_how_the_values_are_wrong(against, result, words):
    assert words in said(judged(rules=[against()], outputs={"y": result}))


# Errors


@pytest.mark.parametrize("backend", ["htp", "ort"])
@pytest.mark.parametrize(("kind", "stage"), [("compile", {"placed": None}), ("run", {})])
@pytest.mark.parametrize(("expect", "passes"), [({}, False), ({"error": "axis"}, True), ({"error": "rank"}, False)])
def test_an_error_passes_only_if_it_contains_the_expected_text(backend, kind, stage, expect, passes):
    result = judged(expect, backend=backend, failure=failure(kind, "bad axis 3"), **stage)
    assert (blamed(result), result.comparisons) == ([] if passes else [kind], [])
    assert passes or all(words in said(result) for words in ("bad axis 3", *expect.values()))


def test_an_expected_error_must_come():
    result = judged({"error": "axis"})
    assert blamed(result) == ["run"]
    assert "there was none" in said(result)


def test_a_backend_that_does_not_start_satisfies_no_expected_error():
    result = judged({"error": "axis"}, placed=None, failure=failure("unavailable", "axis"), cpu_error="axis")
    assert blamed(result) == ["unavailable"]


@pytest.mark.parametrize(
    ("expect", "placed", "cpu_error", "expected"),
    [
        ({"error": "axis"}, None, "another axis", ["(run)"]),
        ({"error": "axis"}, None, "bad rank", []),
        ({}, None, "bad axis", ["(run)"]),
        ({}, None, "bad rank", ["run"]),
        ({"error": "rank"}, None, "bad axis", ["(run)"]),
        ({"error": "rank"}, None, "bad rank", ["run"]),
        ({"error": "axis"}, [qnn("Relu")], "bad axis", []),
        ({}, [qnn("Relu")], "bad axis", ["run"]),
        (SOME | {"error": "axis"}, SPLIT, "bad axis", ["(run)"]),
        (SOME | {"error": "axis"}, SPLIT, "", []),
        (SOME, SPLIT, "", ["run"]),
        ({"error": "axis"}, ON_CPU, "", ["(run)", "assignment"]),
        (NONE, ON_CPU, "", ["(run)"]),
        (NONE | {"error": "axis"}, ON_CPU, "bad axis", []),
        (NONE | {"error": "axis"}, [qnn("Relu")], "", ["assignment"]),
    ],
)
def test_an_error_of_the_cpus_says_nothing_of_the_backend(expect, placed, cpu_error, expected):
    result = judged(expect, placed=placed, failure=failure("run", "bad axis"), cpu_error=cpu_error)
    assert blamed(result) == expected
    assert ("fails by itself" in said(result)) == ("(run)" in expected)


@pytest.mark.parametrize(
    ("cpu_error", "expected"),
    [
        ("node 'b' Status Message: bad axis", "(compile)"),
        ("graph 'g' Status Message: node 'b' Status Message: bad axis", "(compile)"),
        ("node 'a' Status Message: bad rank", "compile"),
    ],
)
def test_the_cpus_error_is_known_by_its_cause_and_not_by_the_nodes_name(cpu_error, expected):
    error = failure("compile", "node 'a' Status Message: bad axis")
    assert blamed(judged(placed=None, failure=error, cpu_error=cpu_error)) == [expected]


def test_without_qnn_the_cpus_error_is_the_one_under_test():
    assert blamed(judged({"error": "axis"}, backend="ort", failure=failure("run", "axis"), cpu_error="axis")) == []


@pytest.mark.parametrize(
    ("key", "value", "on_ort"),
    [
        ("assignment", "all", []),
        ("on_cpu", ["Abs"], []),
        ("folded", ["Abs"], []),
        ("qnn_ops", {"Softmax": 1}, []),
        ("ops", ["Relu"], ["(graph)"]),
        ("shapes", {"y": [4]}, ["(graph)"]),
    ],
)
def test_an_expected_error_while_loading_does_not_excuse_what_it_leaves_unchecked(key, value, on_ort):
    expect, seen = {"error": "axis", key: value}, {"placed": None, "failure": failure("compile", "axis")}
    assert blamed(judged(expect, **seen)) == ["(graph)"]
    assert f"`{key}`" in said(judged(expect, **seen))
    assert blamed(judged(expect, backend="ort", **seen)) == on_ort


@pytest.mark.parametrize(("ops", "expected"), [(["Relu"], []), (["Abs"], ["graph"])])
def test_an_expected_error_while_running_leaves_the_graph_checked(ops, expected):
    assert blamed(judged({"error": "axis", "ops": ops}, failure=failure("run", "axis"))) == expected


# The graph


@pytest.mark.parametrize(
    ("wanted", "lowered", "expected"),
    [
        ({"Softmax": 1, "ElementWiseMultiply": 0}, {"Softmax": 1, "Reshape": 2}, []),
        ({"Softmax": 1}, {"Softmax": 2}, ["graph"]),
        ({"Softmax": 1}, {"Reshape": 1}, ["graph"]),
        ({"Softmax": 1, "Reshape": 0}, {"Softmax": 1, "Reshape": 1}, ["graph"]),
        ({"Softmax": 0}, {}, ["graph"]),
        ({"Softmax": 1, "Misspelled": 1}, {"Softmax": 1}, ["(graph)"]),
        ({"Brandnew": 1}, {"Brandnew": 2}, ["graph"]),
    ],
)
def test_qnn_ops_are_counted_in_a_graph_that_was_really_lowered(wanted, lowered, expected):
    assert blamed(judged({"qnn_ops": wanted}, qnn_ops=lowered)) == expected
    assert blamed(judged({"qnn_ops": wanted}, backend="ort")) == []


@pytest.mark.parametrize(
    ("seen", "is_ordered"),
    [
        ({"placed": [qnn("Relu"), qnn("Gelu")]}, True),
        ({"placed": [qnn("Relu"), qnn("Gelu", partition=1)]}, False),
        ({"placed": [qnn("Abs"), qnn("Neg", partition=1)], "optimized_ops": ["Relu", "Gelu"]}, True),
        ({"backend": "ort", "placed": [], "optimized_ops": ["Relu", "Gelu"]}, True),
    ],
)
def test_ops_must_match_and_in_order_wherever_that_is_known(seen, is_ordered):
    assert blamed(judged({"ops": ["Relu", "com.microsoft.Gelu"]}, **seen)) == []
    assert blamed(judged({"ops": ["Gelu", "Relu"]}, **seen)) == (["graph"] if is_ordered else [])
    for ops in ([], ["Relu"], ["Relu", "Gelu", "Gelu"], ["Relu", "Abs"]):
        assert blamed(judged({"ops": ops}, **seen)) == ["graph"]


@pytest.mark.parametrize(("z", "count"), [({"z": ["N", 3]}, 0), ({"z": ["M", 3]}, 1), ({"z": [2, 3]}, 1), ({}, 1)])
def test_every_stated_shape_must_be_declared_symbol_for_symbol(z, count):
    result = judged({"shapes": {"y": [4], "z": ["N", 3]}}, shapes={"y": [4]} | z)
    assert [entry.outcome for entry in result.failures] == ["graph"] * count
    assert said(result).count("expected z") == count


# The EP context model


@pytest.mark.parametrize("kind", ["compile", "run"])
def test_a_context_model_that_fails_fails_the_case(kind):
    result = judged(reloaded=reloaded(failure(kind, "bad blob")))
    assert blamed(result) == [kind]
    assert "EP context model: bad blob" in said(result)


def strings(*parts):
    """Joined at run time, so that equal strings are different objects."""
    return np.array(["".join(parts)], object)


@pytest.mark.parametrize(
    ("before", "after", "same"),
    [
        (RIGHT, RIGHT.copy(), True),
        (RIGHT, np.nextafter(RIGHT, np.float32(9)), False),
        (RIGHT, RIGHT.reshape(2, 2), False),
        (RIGHT, RIGHT.view(np.int32), False),
        (RIGHT, None, False),
        (RIGHT, list(RIGHT), False),
        (list(RIGHT), RIGHT, False),
        (np.float32([np.nan]), np.float32([np.nan]), True),
        (np.float32([0.0]), np.float32([-0.0]), False),
        (strings("a", "b"), strings("a", "b"), True),
        (strings("a", "b"), strings("a", "c"), False),
        ([RIGHT, WRONG], [RIGHT.copy(), WRONG.copy()], True),
        ([RIGHT, WRONG], [RIGHT, RIGHT], False),
        ([RIGHT, WRONG], [RIGHT], False),
        ({1: 0.5}, {1: 0.5}, True),
        ({1: 0.5}, {1: 0.25}, False),
        (1, 1.0, False),
    ],
)
def test_a_context_model_must_give_the_same_bits_on_every_output(before, after, same):
    result = judged(outputs={"y": RIGHT, "z": before}, reloaded=reloaded(y=RIGHT, z=after))
    assert blamed(result) == ([] if same else ["accuracy"])


def test_wrong_values_are_listed_before_a_difference_after_reloading():
    result = judged(outputs={"y": WRONG}, reloaded=reloaded(y=RIGHT))
    assert ["reloaded" in entry.message for entry in result.failures] == [False, True]


# Vacuity


@pytest.mark.parametrize(
    ("y", "placed", "expected"),
    [
        (FLAT, [qnn("Relu")], ["(vacuous)"]),
        (FLAT, SPLIT, ["assignment", "(vacuous)"]),
        (WRONG, SPLIT[:1], ["accuracy"]),
    ],
)
def test_a_case_that_could_not_have_failed_is_vacuous_unless_it_did(y, placed, expected):
    assert blamed(judged(rules=[rule(FLAT)], outputs={"y": y}, placed=placed)) == expected


def test_an_op_is_vacuous_only_if_a_constant_passes_on_every_output_of_it():
    wide = np.linspace(0, 255, 52, dtype=np.float32)
    flat = rule(wide / 255, encoding=encoding("uint8"))
    assert vacuity([flat]).startswith("the case cannot fail: y spans only")
    assert not vacuity([flat, rule(wide, name="z", encoding=encoding("uint8"))])


@pytest.mark.parametrize(("reaches", "vacuous"), [(["z"], True), (["y", "z"], False), (["y"], False)])
def test_another_ops_output_does_not_vouch_for_an_op(reaches, vacuous):
    rules = [rule(RIGHT), rule(FLAT, name="unrelated"), rule(FLAT, name="z")]
    reason = vacuity(rules, wrote("Relu", "Abs", shown_by={"Abs": reaches}))
    assert reason.startswith("Abs 'abs' cannot fail: every element of z") if vacuous else reason == ""


def test_an_empty_output_neither_makes_a_case_vacuous_nor_saves_it():
    assert not vacuity([rule([])])
    assert vacuity([rule([]), rule(FLAT, name="z")])


def test_a_saved_context_that_the_backend_does_not_take_fails():
    assert blamed(judged(reloaded=reloaded(placed=[cpu("EPContext")], y=RIGHT))) == ["assignment"]
    assert blamed(judged(reloaded=reloaded(placed=[qnn("Relu")], y=RIGHT))) == ["assignment"]


def test_an_error_without_a_cause_is_not_blamed_on_a_cpu_that_has_none():
    assert blamed(judged(placed=None, failure=failure("compile", "Status Message:"))) == ["compile"]
