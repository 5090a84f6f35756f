"""The search, against defects that the simulator really has."""

import signal
import subprocess
import sys

import pytest
import yaml

from tests.cli.test_providers import write_library
from tests.conftest import COMMAND, clean_environment, words

SEARCH = ("fuzz", "--op", "Mean,ThresholdedRelu", "--count", 24, "--seed", 3, "--backend", "htp:v68,htp:v73")
ON_V68 = ("--op", "ThresholdedRelu", "--backend", "htp:v68", "-j", "1")
MINE = "cases: [{name: mine, op: Relu, inputs: {x: {shape: [8]}}}]\n"


def findings(folder):
    return {file.stem: yaml.safe_load(file.read_bytes())["cases"][0] for file in sorted(folder.glob("*.yaml"))}


@pytest.fixture(scope="module")
def search(module_project):
    return module_project.command(*SEARCH, "-j", 2, "--out", "found")


@pytest.fixture(scope="module")
def second_search(search, module_project):
    """With one worker, into a folder in use, and with both findings marked xfail, one with the wrong outcome."""
    cases = findings(search.out)
    cases["mean_compile"]["xfail"] = {"kind": "accuracy", "reason": "Another defect."}
    cases["thresholdedrelu_compile"]["xfail"] = {"kind": "compile", "reason": "It does not finalize."}
    paths = [module_project.write(yaml.safe_dump({"cases": [case]}), f"{name}.yaml") for name, case in cases.items()]
    module_project.write(MINE, "again/mean_compile.yaml")
    return module_project.command(*SEARCH, "-j", 1, "--known", *paths, "--out", "again")


@pytest.mark.simulator
def test_a_search_that_finds_defects_exits_1_and_says_how_to_run_them(search):
    assert search.code == 1
    assert "Tried 24 graphs" in search.output
    assert "qnn-cases run found --backend htp:v68,htp:v73" in search.output


@pytest.mark.simulator
def test_failures_of_one_cause_become_one_short_case(search):
    assert set(findings(search.out)) == {"mean_compile", "thresholdedrelu_compile"}
    assert "2 findings in 2 ops" in search.output and "from 2 failures" not in search.output
    assert all(len(file.read_text().splitlines()) <= 10 for file in search.out.glob("*.yaml"))


@pytest.mark.simulator
def test_each_finding_fails_as_named_on_the_targets_that_it_names_and_on_no_other(search, module_project):
    run = module_project.command("run", "found", "--backend", "htp:v68,htp:v73", "--dump", "none", "-j", 1)
    assert len(run.records) == 4
    for record in run.records:
        if record["target"] in record["description"]:
            assert record["outcome"] == record["name"].rpartition("_")[2]
        else:
            assert record["outcome"] in ("passed", "disabled")
    assert findings(search.out)["thresholdedrelu_compile"]["description"].startswith("On htp:v68: ")


@pytest.mark.simulator
def test_a_file_in_the_folder_is_never_overwritten(second_search):
    assert (second_search.out / "mean_compile.yaml").read_text() == MINE
    assert findings(second_search.out)["mean_compile_2"]["op"] == "Mean"


@pytest.mark.simulator
def test_the_same_seed_and_count_give_the_same_findings_with_any_number_of_workers(search, second_search):
    again = findings(second_search.out)["mean_compile_2"]
    assert again | {"name": "mean_compile"} == findings(search.out)["mean_compile"]


@pytest.mark.simulator
def test_known_leaves_out_what_is_marked_xfail_and_nothing_else(second_search):
    assert set(findings(second_search.out)) == {"mean_compile", "mean_compile_2"}
    assert "left out as known" in second_search.output


@pytest.mark.simulator
def test_the_printed_command_records_one_finding(project):
    done = project.command("fuzz", *ON_V68, "--count", 6, "--out", "o")
    command = words(done.output.splitlines()[-1])
    assert project.command(*command[1:]).code == 0
    outcomes = project.command("run", "o", "--backend", "htp:v68", "--dump", "none", "-j", 1).outcomes
    assert [name for name, outcome in outcomes.items() if outcome == "xfail"] == [command[4].partition("::")[0]]


@pytest.mark.simulator
def test_a_defect_that_the_old_provider_has_too_is_no_finding(project):
    providers = ",".join(str(write_library(project.folder / mark, mark)) for mark in ("old", "new"))
    done = project.command("fuzz", *ON_V68, "--count", 6, "--provider", providers, "--out", "o")
    assert (done.code, list(done.out.iterdir())) == (0, [])
    assert "the old provider does no better" in done.output


@pytest.mark.simulator
def test_mutating_a_case_that_passes_finds_a_defect_next_to_it(project):
    case = "cases: [{name: mine, op: Softmax, quant: uint8, inputs: {x: {shape: [4, 8], range: [-0.5, 0.5]}}}]"
    done = project.command("fuzz", "--mutate", project.write(case), "--count", 48, "-j", 1, "--out", "o")
    assert any(name.startswith("softmax") for name in findings(done.out))


def test_a_sound_backend_gives_no_findings_and_exit_0(project):
    done = project.command(
        "fuzz", "--op", "Floor,ArgMax,Div,Cast", "--backend", "ort", "--count", 100, "-j", 1, "--out", "o"
    )
    assert (done.code, list(done.out.iterdir())) == (0, [])
    assert "No findings." in done.output


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.simulator
def test_an_interrupted_search_keeps_what_it_found(project):
    arguments = ["fuzz", *ON_V68, "--seconds", "600", "--out", "o"]
    pipes = {"stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, *arguments], cwd=project.folder, env=clean_environment(), **pipes) as process:
        next(line for line in process.stdout if line.startswith("FOUND"))
        written = findings(project.folder / "o")
        process.send_signal(signal.SIGTERM)
        assert "To run them" in process.stdout.read()
    assert process.returncode == 130
    assert written and findings(project.folder / "o").keys() >= written.keys()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--op", "Cnov", "--out", "o"], "Did you mean 'Conv'?"),
        (["--seconds", 1, "--count", 1, "--out", "o"], "not both"),
        (["--seconds", "nan", "--out", "o"], "--seconds"),
        (["--known", "missing", "--out", "o"], "no such file or folder: missing"),
        (["--provider", "2.5.0,2.6.0,2.7.0", "--out", "o"], "OLD,NEW"),
        (["--provider", "2.6.0,2.7.0", "--backend", "ort", "--out", "o"], "no provider to compare"),
        (["--backend", "ort", "--mutate", "cases.yaml", "--op", "Conv", "--out", "o"], "no case there can be mutated"),
        (["stray", "--out", "o"], "stray"),
        (["--out", "cases.yaml"], "cannot use cases.yaml as the output folder"),
    ],
)
def test_bad_usage_is_named_and_exits_2(project, arguments, message):
    project.write(MINE)
    done = project.command("fuzz", *arguments)
    assert done.code == 2
    assert message in done.output
