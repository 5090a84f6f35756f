"""`diff`: on a real pair of architectures, then on a stored run with one thing changed at a time."""

import json
import re
from dataclasses import replace

import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from qnn_cases.backend.interface import LoweredNode, LoweredTensor
from qnn_cases.backend.lowered import fingerprint
from qnn_cases.cli.diff import command
from qnn_cases.report.diff_cause import differences
from qnn_cases.report.diff_change import state
from qnn_cases.results import read_run
from tests.test_results import CASES, STORED, find, stored

ACCURACY = {"outcome": "accuracy"}
XFAIL = {"outcome": "xfail", "observed": "accuracy"}
XPASS = {"outcome": "xpass", "observed": "passed"}
ON_CPU = {"on_backend": [], "on_cpu": ["Relu"]}
NOT_COMPARED = {"outputs": []}
TAKEN = {"outcome": "assignment", "takes_more": True}
TAKEN_IN_PROSE = {"outcome": "assignment", "message": "the backend was expected to refuse Relu, but took it"}
GRAPH = {"outcome": "graph"}
REWORDED = {"outcome": "compile", "message": "expected an error that contains 'a', but got: b", "outputs": []}
SILENT = {"outcome": "run", "message": "expected an error that contains 'a', but there was none", "outputs": []}
RANDOM = {"ops": ["RandomNormalLike", "ReduceMean"]}


def output(sqnr, passing_range=0.0, digest=None, wrong=0):
    summary = {"name": "y", "elements": 16, "wrong": wrong, "sqnr": sqnr, "passing_range": passing_range}
    return {"outputs": [summary | {"digest": digest or f"{sqnr} {passing_range}"}]}


def only(data, target):
    targets = [entry for entry in data["targets"] if entry["name"] == target]
    return data | {"targets": targets, "results": [entry for entry in data["results"] if entry["target"] == target]}


def lowered(*ops):
    """Each is `op inputs outputs`, and perhaps parameters. q8 stands for quantized uint8."""
    nodes = [[word.replace("q", "quantized uint") for word in op.split()] for op in ops]
    return {"lowered": [dict(zip(("op", "inputs", "outputs", "parameters"), node, strict=False)) for node in nodes]}


def headings(text):
    """Without the ops that they name."""
    found = re.findall(r"^(\w[^:\n]*?)(?:: .*)?( \(\d+\)(?: \[regression\])?)$", text, re.MULTILINE)
    return ["".join(parts) for parts in found]


@pytest.fixture
def diff(tmp_path):
    """In this process, since there are many and each takes a millisecond."""

    def compare(old, new, *flags):
        for name, data in (("old", old), ("new", new)):
            (tmp_path / name).write_text(json.dumps(data))
        return CliRunner().invoke(
            command, [str(tmp_path / "old"), str(tmp_path / "new"), *flags], catch_exceptions=False
        )

    return compare


@pytest.mark.simulator
def test_two_architectures_pair_up_and_an_xfail_hides_no_change(project):
    for arch in ("v68", "v73"):
        project.run(CASES, "--backend", f"htp:{arch}", "--out", arch, "--dump", "none", "-k", "not back", "-j", 1)
    compared = project.command("diff", "v68", "v73")
    assert compared.code == 1
    assert headings(compared.output)[:2] == [
        "Now gives wrong values (1) [regression]",
        "Lost accuracy, and still passes (1) [regression]",
    ]
    assert "clamp_dropped on htp:v73\n        right -> wrong values: y: 15 of 32 elements" in compared.output
    assert "narrowed on htp:v73\n        output: SQNR exact" in compared.output
    assert compared.output.endswith("2 regressions.\n")


@pytest.mark.simulator
def test_the_messages_that_diff_reads_are_those_that_a_run_writes(project):
    case = "op: Relu, inputs: {x: {shape: [4]}}"
    run = project.run(
        f"cases: [{{name: a, {case}, expect: {{error: b}}}}, {{name: c, {case}, expect: {{assignment: none}}}}]"
    )
    silent, taken = read_run(run.out).results
    assert (state(silent), state(replace(taken, takes_more=False))) == ("no error", "right")


def test_a_run_with_failures_does_not_differ_from_itself(project):
    compared = project.command("diff", STORED, STORED)
    assert (compared.code, headings(compared.output)) == (0, [])
    assert "13 results ran in both. Of 11 with outputs on both sides, 11 agree bit for bit." in compared.output


@pytest.mark.parametrize(
    ("before", "after", "heading", "regression"),
    [
        ({}, ACCURACY, "Now gives wrong values", True),
        ({}, XFAIL, "Now gives wrong values", True),
        (XPASS, XFAIL, "Now gives wrong values", True),
        (ON_CPU, ACCURACY | {"also": ["assignment"], "takes_more": True}, "Now gives wrong values", True),
        ({}, GRAPH | {"also": ["accuracy"]}, "Now gives wrong values", True),
        ({"outcome": "assignment"}, XFAIL, "Now gives wrong values", True),
        ({"outcome": "crash"}, ACCURACY, "Now gives wrong values", True),
        ({}, {"outcome": "crash", "varies": True}, "Now crashes or hangs", True),
        (ON_CPU, {"outcome": "compile"}, "Now ends in an error", True),
        ({}, {"outcome": "unavailable"}, "Can no longer be judged", True),
        ({}, {"outcome": "vacuous"}, "Can no longer be judged", True),
        (ACCURACY, ACCURACY | {"is_not_backends": True}, None, False),
        (output(50), ACCURACY | output(50, wrong=1), "Only what is expected of it changed", False),
        (output(50), ACCURACY | output(49, wrong=1), "Now gives wrong values", True),
        ({"outcome": "disabled"}, ACCURACY, "Appeared, and fails", True),
        (ACCURACY, {}, "Fixed", False),
        (XFAIL, XPASS, "Fixed", False),
        (XFAIL, {}, "Fixed", False),
        (ACCURACY, XFAIL, "Only what is expected of it changed", False),
        ({}, XPASS, "Only what is expected of it changed", False),
        (ACCURACY, {"outcome": "assignment"}, "Changed, and no worse", False),
        ({"outcome": "crash"}, {"outcome": "compile"} | NOT_COMPARED, "Changed, and no worse", False),
        (XFAIL | output(40), XFAIL | output(3), "Changed, and no worse", False),
        (NOT_COMPARED, REWORDED, "Changed, and no worse", False),
        (NOT_COMPARED, SILENT, "No longer raises the error that it must", True),
        (REWORDED, ACCURACY, "Now gives wrong values", True),
        ({}, XFAIL | {"varies": True}, "Changed, but is known to vary", False),
        (XFAIL | {"varies": True}, {}, "Changed, but is known to vary", False),
        ({}, ON_CPU, "Left the backend", True),
        ({}, {"on_backend": []}, "Left the backend", True),
        ({}, {"outcome": "assignment"}, "Left the backend", True),
        (ON_CPU, {}, "Joined the backend, and is right", False),
        (ON_CPU | output(None), TAKEN | output(50), "Joined the backend, and is right", False),
        (ON_CPU, TAKEN_IN_PROSE, "Joined the backend, and is right", False),
        (ON_CPU, TAKEN | NOT_COMPARED, "Changed, and no worse", False),
        (lowered("A q8 q8", "B q8 q8"), GRAPH | lowered("B q8 q8"), "Lowered to fewer ops, and still right", False),
        (
            lowered("B q8 q8"),
            GRAPH | lowered("A q8 q8", "B q8 q8"),
            "No longer gives the graph that the case names",
            True,
        ),
        ({}, GRAPH, "No longer gives the graph that the case names", True),
        (GRAPH | output(70), output(40), "Lost accuracy, and still passes", True),
        (RANDOM | output(60), RANDOM | output(40), None, False),
        (RANDOM, RANDOM | ACCURACY, "Now gives wrong values", True),
        (output(60) | {"varies": True}, output(40), None, False),
        (output(50), output(46), "Lost accuracy, and still passes", True),
        (output(None), output(70), "Lost accuracy, and still passes", True),
        (output(90, 0.00002), output(89, 0.0009), "Lost accuracy, and still passes", True),
        (output(46), output(50), "Gained accuracy", False),
        (output(50), output(48), None, False),
        (output(48), output(47.9, 0.0039), None, False),
        (output(None), output(140), None, False),
        (output(50, digest="same"), output(40, digest="same"), None, False),
        ({}, {"outcome": "disabled"}, "Vanished, or no longer runs", True),
        ({"outcome": "skipped"}, XFAIL, "Appeared, or now runs", False),
        ({"outcome": "skipped"}, {"outcome": "disabled"}, None, False),
    ],
)
def test_a_change_is_filed_under_its_heading(diff, before, after, heading, regression):
    old, new = stored(), stored()
    find(old, "steady").update(before)
    find(new, "steady").update(after)
    compared = diff(old, new)
    assert headings(compared.output) == ([f"{heading} (1){' [regression]' * regression}"] if heading else [])
    assert compared.exit_code == regression


@pytest.mark.parametrize(
    ("before", "after", "sdk", "said"),
    [
        (["Add f f"], ["Add q8 q8", "Convert q8 q16"], "1", "Add now runs in 8 bits, then converts."),
        (["Add f f"], ["Convert q8 q16", "Add q16 q16"], "1", "Add now runs in 16 bits, on a converted operand."),
        (["MatMul q8 q16"], ["MatMul q16 q16"], "1", "now takes (quantized uint16), not (quantized uint8)."),
        (["ElementWiseMultiply f f", "Softmax f f"], ["Softmax f f b=2"], "1", "Multiply is now fused into Softmax."),
        (["Gelu f f"], ["Erf f f", "Mul f f"], "1", "Gelu is replaced by Erf, Mul."),
        (["Softmax f f axis=1"], ["Softmax f f axis=2"], "1", "Softmax now has another axis."),
        (["Relu f f", "Transpose f f"], ["Relu f f"], "1", "Transpose is gone."),
        (["Relu f f"], ["Relu f f"], "1", "only the SDK's result changed."),
        (["Relu f f"], ["Relu f f"], None, "so constants differ"),
        ([], [], "1", "make both runs with `qnn-cases run --lowered`."),
    ],
)
def test_a_group_says_where_its_change_comes_from(diff, before, after, sdk, said):
    old, new = stored(), stored()
    find(old, "steady").update(lowered(*before))
    find(new, "steady").update(lowered(*after) | ACCURACY)
    for target in new["targets"]:
        target["sdk"] = sdk or target["sdk"]
    assert said in diff(old, new).output


def with_cases(**changes):
    data = stored()
    return data | {"results": [find(data, "steady") | {"name": name} | change for name, change in changes.items()]}


def test_one_cause_is_one_group_whatever_the_op_and_regressions_come_first(diff):
    old = with_cases(fixed=ACCURACY, add=lowered("Add f f"), sdk=lowered("Abs f f"), sub=lowered("Sub f f"))
    after = {"add": "Add q8 q8", "sdk": "Abs f f", "sub": "Sub q8 q8"}
    printed = diff(old, with_cases(fixed={}, **{name: ACCURACY | lowered(op) for name, op in after.items()})).output
    wrong = "Now gives wrong values"
    assert headings(printed) == [f"{wrong} (2) [regression]", f"{wrong} (1) [regression]", "Fixed (1)"]
    assert "each of Add, Sub now runs in 8 bits." in printed


def test_markdown_keeps_text_as_text_and_fits_in_a_comment(diff):
    hostile = "<img src=x> | [a](b) `c` @d"
    names = [f"{hostile}{number}" for number in range(400)]
    old = with_cases(**{name: lowered(f"A{at} f f") for at, name in enumerate(names)})
    wrong = ACCURACY | {"message": hostile * 50, "ops": [hostile]}
    new = with_cases(**{name: wrong | lowered(f"<b>{at} f f") for at, name in enumerate(names)})
    compared = diff(old, new, "--markdown")
    assert (compared.exit_code, len(compared.output) < 65_536) == (1, True)
    assert "400 regressions" in compared.output
    assert "more groups not shown" in compared.output
    tags = set(re.findall(r"<(\w+)", MarkdownIt("commonmark").enable("table").render(compared.output)))
    assert tags == {"h2", "h3", "p", "strong", "table", "thead", "tbody", "tr", "th", "td"}


def test_the_loss_that_counts_can_be_set(diff):
    old, new = stored(), stored()
    find(old, "steady").update(output(50))
    find(new, "steady").update(output(48))
    assert [diff(old, new, "--sqnr-drop", decibels).exit_code for decibels in ("1", "3")] == [1, 0]


def test_what_vanished_is_a_regression_unless_it_is_allowed(diff):
    fewer_cases = stored() | {"results": stored()["results"][2:]}
    for new, line in ((fewer_cases, " -> absent"), (only(stored(), "htp:v73"), "htp:v68 is only in OLD")):
        strict, lenient, reverse = diff(stored(), new), diff(stored(), new, "--allow-missing"), diff(new, stored())
        assert (strict.exit_code, lenient.exit_code, reverse.exit_code) == (1, 0, 0)
        assert line in strict.output
        assert line in lenient.output


def test_an_incomplete_new_run_is_never_free_of_regressions(diff):
    down = stored()
    down["targets"].append({"name": "gpu", "unavailable": "no driver"})
    for new, line in ((stored() | {"interrupted": True}, "NEW was interrupted"), (down, "gpu is unavailable in NEW")):
        compared = diff(stored(), new, "--allow-missing")
        assert (compared.exit_code, line in compared.output) == (1, True)


@pytest.mark.parametrize("key", ["file", "classname"])
def test_cases_pair_up_from_another_checkout_or_another_root(diff, key):
    new = stored()
    for record in new["results"]:
        record[key] = f"elsewhere.{record[key]}"
    compared = diff(stored(), new)
    assert (compared.exit_code, headings(compared.output)) == (0, [])


def test_two_targets_of_one_run_can_be_compared(diff):
    compared = diff(stored(), stored(), "--old-target", "htp:v68", "--new-target", "htp:v73")
    assert compared.output == diff(only(stored(), "htp:v68"), only(stored(), "htp:v73")).output
    assert compared.exit_code == 1


def test_the_ort_target_has_no_placement_to_lose(diff):
    on_ort = [record | {"target": "ort", "on_backend": [], "on_cpu": []} for record in stored()["results"][1::2]]
    compared = diff(only(stored(), "htp:v73"), stored() | {"targets": [{"name": "ort"}], "results": on_ort})
    assert (compared.exit_code, headings(compared.output)) == (0, [])


def test_a_long_list_is_cut_unless_all_is_asked_for(diff):
    new = stored()
    new["results"] += [find(new, "steady") | {"name": f"added\x1b{number}"} for number in range(40)]
    assert "and 10 more" in diff(stored(), new).output
    assert diff(stored(), new, "--all").output.count("added\\x1b") == 40


@pytest.mark.parametrize(
    ("new", "flags", "message"),
    [
        ({"results": []}, [], "no case ran in both"),
        ({"results": [], "targets": []}, [], "NEW has an invalid case file"),
        ({"results": [], "targets": [{"name": "ort"}]}, [], "Choose a pair with --old-target"),
        ({}, ["--new-target", "htp:v37"], "NEW has no target 'htp:v37'. Did you mean"),
        ({}, ["--sqnr-drop", "nan"], "nan is not a number"),
    ],
)
def test_a_comparison_that_could_not_fail_is_refused(project, new, flags, message):
    refused = project.command("diff", STORED, project.write(json.dumps(stored() | new), "new.json"), *flags)
    assert (refused.code, message in refused.output) == (2, True), refused.output


@pytest.mark.parametrize(
    ("changes", "said"),
    [({"name": "y"}, []), ({"shape": (8,)}, ["other shapes"]), ({"encoding": "0.5"}, ["other scales or zero points"])],
)
def test_a_change_to_a_shape_or_a_scale_alone_is_the_providers(changes, said):
    tensor = LoweredTensor("x", "quantized uint8", 8, shape=(2, 4), encoding="0.25")
    old, new = (fingerprint([LoweredNode("Softmax", [tensor], [out])]) for out in (tensor, tensor._replace(**changes)))
    assert [clause.predicate.removeprefix("now has ") for clause in differences(old, new)] == said


def costing(context_bytes=100_000, cycles=1000, spill_bytes=0):
    return {"costs": {"context_bytes": context_bytes, "cycles": cycles, "spill_bytes": spill_bytes}}


@pytest.mark.parametrize(
    ("before", "after", "flags", "line", "code"),
    [
        (costing(), costing(400_000), [], "context bytes 100,000 -> 400,000", 1),
        (costing(), costing(cycles=1101), [], "cycles 1,000 -> 1,101", 1),
        (costing(), costing(spill_bytes=2048), [], "spill bytes 0 -> 2,048", 1),
        (costing(), costing(cycles=1100), [], "No regression", 0),
        (costing(), costing(cycles=1400), ["--cost-rise", "50"], "No regression", 0),
        (costing(40_960), costing(49_152), [], "No regression", 0),
        (costing(cycles=None), costing(), [], "No regression", 0),
        (costing(), costing(cycles=500), [], "Costs less", 0),
        (costing() | ACCURACY, costing(400_000), [], "Fixed", 0),
        ({}, costing(), [], "costs were not compared", 0),
    ],
)
def test_a_cost_that_rises_past_its_threshold_is_a_regression(diff, before, after, flags, line, code):
    old, new = stored(), stored()
    for run, changes in ((old, before), (new, after)):
        next(result for result in run["results"] if result["outcome"] == "passed" and "outputs" in result).update(
            changes
        )
    compared = diff(old, new, *flags)
    assert (compared.exit_code, line.lower() in compared.output.lower()) == (code, True), compared.output
