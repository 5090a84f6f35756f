"""`diff`: on a real pair of architectures, then on a stored run with one thing changed at a time."""

import json

import pytest
from click.testing import CliRunner

from qnn_cases.cli.diff import command
from tests.test_results import CASES, STORED, find, stored

ACCURACY = {"outcome": "accuracy"}
XFAIL = {"outcome": "xfail", "observed": "accuracy"}
XPASS = {"outcome": "xpass", "observed": "passed"}
ON_CPU = {"on_backend": [], "on_cpu": ["Relu"]}


def output(sqnr, passing_range=0.0, digest=None):
    summary = {"name": "y", "elements": 16, "wrong": 0, "sqnr": sqnr, "passing_range": passing_range}
    return {"outputs": [summary | {"digest": digest or f"{sqnr} {passing_range}"}]}


def only(data, target):
    targets = [entry for entry in data["targets"] if entry["name"] == target]
    return data | {"targets": targets, "results": [entry for entry in data["results"] if entry["target"] == target]}


def headings(text):
    return [line for line in text.splitlines() if line.endswith((")", ") [regression]")) and line[0] != " "]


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
    lines = compared.output.splitlines()
    assert compared.code == 1
    assert lines[lines.index("Newly fails (1) [regression]") + 1] == "  cases.yaml::clamp_dropped on htp:v73"
    assert "passed -> accuracy (xfail): y: 15 of 32 elements" in compared.output
    lost = lines.index("Lost accuracy, and still passes (1) [regression]")
    assert (lines[lost + 1], lines[lost + 2].split()[:3]) == (
        "  cases.yaml::narrowed on htp:v73",
        ["output:", "SQNR", "exact"],
    )
    assert lines[-1] == "2 regressions."


def test_a_run_with_failures_does_not_differ_from_itself(project):
    compared = project.command("diff", STORED, STORED)
    assert (compared.code, headings(compared.output)) == (0, [])
    assert "13 results ran in both. Of 11 with outputs on both sides, 11 agree bit for bit." in compared.output


@pytest.mark.parametrize(
    ("before", "after", "heading", "regression"),
    [
        ({}, ACCURACY, "Newly fails", True),
        ({}, XFAIL, "Newly fails", True),
        (XPASS, XFAIL, "Newly fails", True),
        ({}, {"outcome": "unavailable"}, "Newly fails", True),
        ({"outcome": "disabled"}, ACCURACY, "Newly fails", True),
        (ACCURACY, {}, "Newly passes", False),
        (XFAIL, XPASS, "Newly passes", False),
        (XFAIL, {}, "Newly passes", False),
        (ACCURACY, XFAIL, "Only its xfail mark changed", False),
        ({}, XPASS, "Only its xfail mark changed", False),
        ({"outcome": "assignment"}, XFAIL, "Fails in a worse way", True),
        (ACCURACY, {"outcome": "assignment"}, "Fails in another way", False),
        (XFAIL | output(40), XFAIL | output(3), "Fails in another way", False),
        ({}, XFAIL | {"varies": True}, "Changed, but its xfail is not strict", False),
        ({}, {"outcome": "crash", "varies": True}, "Newly fails", True),
        ({}, ON_CPU, "Changed placement: left the backend", True),
        ({}, {"on_backend": []}, "Changed placement: left the backend", True),
        (ON_CPU, {}, "Changed placement: joined the backend", False),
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


def test_the_loss_that_counts_can_be_set(diff):
    old, new = stored(), stored()
    find(old, "steady").update(output(50))
    find(new, "steady").update(output(48))
    assert [diff(old, new, "--sqnr-drop", decibels).exit_code for decibels in ("1", "3")] == [1, 0]


def test_what_vanished_is_a_regression_unless_it_is_allowed(diff):
    fewer_cases = stored() | {"results": stored()["results"][2:]}
    for new, line in ((fewer_cases, "passed -> absent"), (only(stored(), "htp:v73"), "htp:v68 is only in OLD")):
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
