"""What a refusal or an xfail carries, its rerun command, and a run that -x stops."""

import json
import shlex
import subprocess
import sys
from dataclasses import replace

import pytest

from qnn_cases.driver.rerun import rerun_command
from qnn_cases.driver.settings import Settings
from qnn_cases.loader.discovery import load_paths
from qnn_cases.report.merge import read_merged
from qnn_cases.resources import SUITE_FOLDER
from qnn_cases.targets import one_target
from qnn_cases.text import command_line
from tests.conftest import ROOT, Project
from tests.test_results import stored

CASES = (ROOT / "tests/data/expected.yaml").read_text(encoding="utf-8")
BUILT_IN = "activations.yaml::relu_of_integers[int8]"
REASON = "Operators of type `Hardmax` are not supported by QNN EP"


@pytest.fixture(scope="module")
def recorded(module_project):
    """The same cases, with the record in place of their marks."""
    lines = [line for line in CASES.splitlines() if "xfail:" not in line and "assignment: none" not in line]
    first = module_project.run("\n".join(lines), "--backend", "htp:v73", "-j1", "--out", "first")
    assert (first.outcomes["refused"], first.outcomes["marked"]) == ("assignment", "accuracy")
    assert module_project.command("accept", "first", "--reason", "The clamp is dropped.").code == 0
    return module_project.command("run", "cases.yaml", SUITE_FOLDER / BUILT_IN, "--backend", "htp:v73", "-j1")


@pytest.mark.simulator
def test_an_xfail_of_the_record_has_what_a_failure_has_but_no_artifacts(recorded):
    refused, marked = recorded.results["refused"], recorded.results["marked"]
    assert (refused["outcome"], marked["outcome"]) == ("xfail", "xfail")
    assert refused["details"][-1].endswith(REASON)
    assert marked["details"][1].startswith("index")
    (plot,) = marked["plots"]
    assert set(plot["wrong"]) == {True, False}
    assert len(plot["wrong"]) <= 90
    errors = [abs(backend - reference) for backend, reference in zip(plot["backend"], plot["reference"], strict=True)]
    worst_reference, worst_backend = map(float, marked["details"][2].split()[-3:-1])
    assert max(errors) == pytest.approx(abs(worst_backend - worst_reference))
    assert "name: marked" in marked["case_yaml"]
    assert not any("artifacts" in record for record in recorded.records)
    assert {"case_yaml", "rerun", "details"}.isdisjoint(recorded.results["shape_is_folded"])


@pytest.mark.simulator
def test_a_refusal_that_nothing_foresaw_still_has_its_reason(project):
    # The record has wrong values on v73. It has nothing for v68, where a refusal is no worse.
    inputs = "{x: {shape: [1, 1, 6, 6]}, roi: null, scales: [1, 1, 0.5, 0.5]}"
    case = f"name: a, op: Resize, quant: uint8, inputs: {inputs}"
    assert project.run(f"cases: [{{{case}}}]", "--backend", "htp:v73").outcomes == {"a": "accuracy"}
    assert project.command("accept", "qnn-results", "--reason", "It picks another pixel.").code == 0
    run = project.run("cases: [{name: a, op: Hardmax, inputs: {x: {shape: [2, 8]}}}]", "--backend", "htp:v68")
    assert run.outcomes == {"a": "xfail"}
    assert run.results["a"]["details"][-1].endswith(REASON)


@pytest.mark.simulator
def test_the_command_of_a_built_in_case_runs_in_another_folder(recorded, tmp_path):
    original = recorded.results["relu_of_integers[int8]"]
    release = json.loads((recorded.out / "results.json").read_bytes())["targets"][0]["provider"]
    assert original["rerun"] == f'qnn-cases run "builtin:{BUILT_IN}" --backend htp:v73@{release}'
    (again,) = Project(tmp_path).command(*shlex.split(original["rerun"])[1:]).records
    assert (again["digest"], again["cause"]) == (original["digest"], original["cause"])


def test_an_expected_error_is_shown(project):
    inputs = "{x: {shape: [4]}, i: {dtype: int64, values: [9]}}"
    run = project.run(
        f"cases: [{{name: a, op: Gather, inputs: {inputs}, expect: {{error: bounds}}}}]", "--backend", "ort"
    )
    assert run.outcomes == {"a": "passed"}
    assert "idx=9" in run.results["a"]["details"][0]


@pytest.mark.parametrize(
    ("choice", "release", "named"),
    [
        ("", "2.9.0", "htp:v73@2.9.0"),
        ("/home/me/.cache/qnn-cases/providers/2.9.0", "2.9.0", "htp:v73@2.9.0"),
        ("build/lib.so", "2.9.0+1a2b3c4d", "htp:v73@build/lib.so"),
        ("", "2.9.0+1a2b3c4d", "htp:v73"),
    ],
)
def test_the_command_names_a_release_and_paths_below_the_working_folder(project, monkeypatch, choice, release, named):
    monkeypatch.chdir(project.folder)
    (variant, *_) = load_paths([str(project.folder / project.write(CASES, "sub/cases.yaml"))]).variants
    target = replace(one_target("htp:v73"), provider_choice=choice, provider=release)
    command = rerun_command(variant, target, Settings(known=project.folder / "mine"), is_disabled=False)
    assert command == f"qnn-cases run sub/cases.yaml::refused --backend {named} --known mine"


def test_a_variants_name_is_quoted_as_every_shell_takes_it():
    assert command_line(["a.yaml::b", "a b.yaml::c[d+e]", "@f", "it's"]) == 'a.yaml::b "a b.yaml::c[d+e]" "@f" "it\'s"'


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_a_shell_gives_back_the_words_of_a_command():
    words = [
        "",
        "a b",
        "[a]*",
        "$HOME",
        "`a`",
        '"',
        "'",
        "a\\",
        "a\\\\b",
        "a\\b",
        "~",
        "#a",
        "a;b",
        "é!",
        "a\nb",
        "{a,b}",
    ]
    printed = subprocess.run(["sh", "-c", command_line(["printf", "%s\\0", *words])], capture_output=True, check=True)
    assert printed.stdout.decode().split("\0")[:-1] == words


def test_what_x_left_out_survives_a_merge_and_counts_against_a_diff(project):
    file = project.write(json.dumps(stored() | {"not_reached": 3}), "stopped.json")
    assert read_merged([project.folder / file]).not_reached == 3
    compared = project.command("diff", project.write(json.dumps(stored()), "whole.json"), file)
    assert (compared.code, "NEW was stopped by -x. [regression]" in compared.output) == (1, True)


def test_diff_replaces_only_an_earlier_page(project):
    file = project.write(json.dumps(stored()), "results.json")
    assert [project.command("diff", file, file, "--html", "page.html").code for _ in range(2)] == [0, 0]
    assert "no regression" in (project.folder / "page.html").read_text(encoding="utf-8")
    for kept in (file, project.write("mine", "mine.html")):
        before = (project.folder / kept).read_bytes()
        assert project.command("diff", file, file, "--html", kept).code == 2
        assert (project.folder / kept).read_bytes() == before
