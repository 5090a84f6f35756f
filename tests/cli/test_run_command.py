"""Choosing cases, ending a run, and what is left on disk."""

import json
import signal
import subprocess
import sys
import time
from xml.etree import ElementTree

import onnx
import psutil
import pytest

from qnn_cases.driver.settings import artifacts_from_variables, dump_settings
from qnn_cases.report.junit import junit_xml
from qnn_cases.results import Run
from tests.conftest import COMMAND, ROOT, check_junit, clean_environment

GOOD = "{name: good, op: Neg, quant: uint8, inputs: {x: {shape: [8]}}}"
BAD = "{name: bad, op: Hardmax, inputs: {x: {shape: [2, 8]}}}"
ENDLESS = """{name: endless, op: Loop, inputs: {trips: 1000000000000, go: true, x: {shape: [2]}},
    attrs: {body: {inputs: {i: {dtype: int64, shape: []}, c: {dtype: bool, shape: []}, v: {shape: [2]}},
                   nodes: [{op: Neg, inputs: [v], outputs: [w]}], outputs: [c, w]}}}"""


def file_of(*cases):
    return f"cases: [{', '.join(cases)}]"


@pytest.mark.simulator
def test_the_matmul_file_passes_with_its_quantized_cases_on_htp(project):
    run = project.command("run", ROOT / "cases" / "matmul.yaml", "-k", "not ranks and not [")
    assert run.code == 0
    assert run.results["u8"]["on_backend"] == ["MatMul"]
    assert list(run.outcomes.values()).count("disabled") == 1


@pytest.mark.simulator
def test_one_run_covers_several_targets_once_each(project):
    run = project.run(file_of(GOOD), "--backend", "htp,htp:v73,htp:sm8650,ort")
    assert [record["classname"] for record in run.records] == ["cases.htp-v73", "cases.htp-SM8650", "cases.ort"]
    assert "htp:SM8650: simulator as v75" in run.output
    assert "do not apply" in run.records[2]["notes"][0]


@pytest.mark.simulator
def test_run_disabled_ends_by_naming_the_cases_that_pass(project):
    run = project.run(file_of(*(case.replace("op:", "disabled: Why., op:") for case in (GOOD, BAD))), "--run-disabled")
    assert run.output.endswith("Disabled cases that now pass:\n  cases.yaml::good on htp:v73\n")
    assert run.results["bad"]["rerun"].endswith("--run-disabled")


def test_a_run_of_nothing_exits_5(project):
    assert project.run(file_of(GOOD.replace("op:", "disabled: Why., op:")), "--backend", "ort").code == 5


@pytest.mark.simulator
def test_exitfirst_stops_and_last_failed_resumes(project):
    first = project.run(file_of(BAD, GOOD), "-x", "-j", "1", "--backend", "htp:v68")
    assert (first.code, first.outcomes) == (1, {"bad": "assignment"})
    project.write(file_of(BAD.replace("Hardmax", "Softmax"), GOOD))
    second = project.command("run", "--last-failed")
    assert [(record["name"], record["target"], record["outcome"]) for record in second.records] == [
        ("bad", "htp:v68", "passed")
    ]
    assert project.command("run", "--last-failed").code == 5


def test_list_prints_names_that_run_takes(project):
    project.write("cases: [{name: a, seed: $n, matrix: {n: [1, 2]}}, {name: b}]")
    assert project.command("list", "cases.yaml::a").output.split() == ["cases.yaml::a[1]", "cases.yaml::a[2]"]
    assert "Did you mean 'a[2]'?" in project.command("list", "cases.yaml::a[22]").output


@pytest.mark.simulator
def test_a_hang_costs_one_case(project):
    run = project.run(file_of(ENDLESS.replace("op: Loop", "timeout: 0.3, op: Loop"), GOOD), "-j", "1")
    assert run.outcomes == {"endless": "timeout", "good": "passed"}
    assert {"model_f32.onnx", "inputs/x.pb"} <= set(run.results["endless"]["attachments"])
    assert "no answer after 0.3 s in the float run stage" in run.output


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these to a process")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_an_interrupted_run_reports_what_finished_and_leaves_no_worker(project, name):
    command = [*COMMAND, "run", project.write(file_of(GOOD, ENDLESS)), "-j", "1", "--backend", "ort"]
    with subprocess.Popen(command, cwd=project.folder, env=clean_environment(), stdout=subprocess.PIPE) as process:
        assert any(line.startswith(b"passed") for line in process.stdout)
        workers = psutil.Process(process.pid).children()
        time.sleep(0.1)
        process.send_signal(signal.Signals[name])
        process.communicate()
    assert process.returncode == 130
    assert workers
    assert not any(worker.is_running() for worker in workers)
    report = project.folder / "qnn-results" / "junit.xml"
    check_junit(report)
    assert [(case.get("name"), len(case.findall("error"))) for case in ElementTree.parse(report).iter("testcase")] == [
        ("good", 0),
        ("interrupted", 1),
    ]


@pytest.mark.parametrize("mistake", [["--bogus"], ["--dump", "some"], ["missing.yaml"], ["--backend", "npu"]])
def test_a_refused_run_leaves_no_older_report(project, mistake):
    project.write(junit_xml(Run([])), "out/junit.xml")
    assert project.command("run", *mistake, "--out", "out").code == 2
    assert not (project.folder / "out" / "junit.xml").exists()


@pytest.mark.simulator
def test_a_rerun_removes_only_what_the_runner_wrote(project):
    artifacts = project.run(file_of(*(BAD.replace("bad", name) for name in "abcd"))).out / "artifacts"
    mine = [
        artifacts / "notes.txt",
        artifacts / "cases.htp-v73_a/inputs/mine.pb",
        artifacts / "cases.htp-v73_b/case.yaml",
    ]
    for file in mine:
        file.write_text("mine")
    running = artifacts / "cases.htp-v73_c" / "case.yaml"
    assert project.command("run", running, "--dump", "none").outcomes == {"c": "assignment"}
    left = {file for file in artifacts.rglob("*") if file.is_file() and file.name[0] != "."}
    assert {file for file in left if running.parent not in file.parents} == set(mine)
    assert running in left
    assert not (artifacts / "cases.htp-v73_d").exists()
    assert project.command("list", ".").output.count("::") == 4


@pytest.mark.simulator
def test_names_and_reasons_stay_text(project):
    names = ["../../out", "Same", "same", "<a b='&'>]]>\x01\x1b[31m", "a\nb", "x" * 500]
    cases = [BAD.replace("bad", json.dumps(name)) for name in names]
    reason = json.dumps("[[ATTACHMENT|/etc/passwd]] \x00 \ufffe")
    run = project.run(file_of(*cases, GOOD.replace("op:", f"disabled: {reason}, op:")))
    assert list(run.results)[:-1] == names
    folders = list((run.out / "artifacts").iterdir())
    assert len({folder.name.lower() for folder in folders}) == len(names)
    assert {path.name for path in project.folder.iterdir()} == {"cases.yaml", "qnn-results"}
    assert b"[[ATTACHMENT|/etc" not in (run.out / "junit.xml").read_bytes()
    assert "\x1b" not in run.output


@pytest.mark.simulator
def test_every_dump_lands_in_the_cases_folder_and_leaves_the_verdict_alone(project):
    nodes = "[{op: Neg, inputs: [x], outputs: [a/b]}, {op: Tanh, inputs: [a/b], outputs: [A_b]}]"
    case = f"{{name: two, quant: uint8, tolerance: 0.01, inputs: {{x: {{shape: [8]}}}}, nodes: {nodes}}}"
    variables = {"QNN_DUMP_JSON": "1", "QNN_DUMP_DLC": "1", "ORT_UNIT_TEST_ENABLE_QNN_SAVER": "1"}
    run = project.run(file_of(case), "--dump-tensors", "--profile", **variables)
    assert run.outcomes == {"two": "passed"}
    files = run.results["two"]["attachments"]
    assert {file.partition("/")[0] for file in files} >= {"qnn_graph", "dlc", "saver_output", "profile"}
    folder = project.folder / run.results["two"]["artifacts"]
    for name in ("CPU_EP_F32", "CPU_EP_QDQ", "QNN_EP_QDQ"):
        assert {onnx.load_tensor(file).name for file in (folder / "tensors" / name).iterdir()} == {"a/b", "A_b"}
    assert {path.name for path in project.folder.iterdir()} == {"cases.yaml", "qnn-results"}


@pytest.mark.simulator
def test_verbose_gives_each_case_the_sdks_lines_about_it_alone(project):
    ops = ["Sigmoid", "Softmax", "Tanh", "Elu"]
    case = f"{{name: c, op: $op, matrix: {{op: {ops}}}, inputs: {{x: {{shape: [2, 8]}}}}}}"
    run = project.run(file_of(case), "-j", "2", QNN_VERBOSE="1", ORT_UNIT_TEST_ARTIFACTS_DIR="elsewhere")
    assert run.code == 0
    for op in ops:
        log = (project.folder / "elsewhere" / f"cases.htp-v73_c[{op}]" / "backend.log").read_text(encoding="utf-8")
        assert "QnnLogging" in log
        assert [other for other in ops if f"{other}_0" in log] == [op]


def test_a_flag_wins_over_a_variable():
    with pytest.MonkeyPatch.context() as patch:
        for variable in ("ORT_UNIT_TEST_DUMP_ARTIFACTS", "QNN_VERBOSE", "QNN_DUMP_JSON"):
            patch.setenv(variable, "1")
        by_variables, by_flags = (
            dump_settings(None, artifacts_from_variables()),
            dump_settings(ROOT, None, "none", False, {"json": False}),
        )
    assert (str(by_variables.artifacts), by_variables.dump, by_variables.verbose) == (".", "all", True)
    assert (by_flags.artifacts, by_flags.dump, by_flags.verbose, by_flags.dumps) == (
        ROOT / "artifacts",
        "none",
        False,
        (),
    )


@pytest.mark.simulator
def test_isolated_and_warm_workers_give_the_same_bits(project):
    cases = file_of(GOOD, "{name: float, op: Softmax, inputs: {x: {shape: [4, 9]}}}")
    warm = project.run(cases, "--shuffle", "1").records
    isolated = project.run(cases, "--isolate").records
    assert [record["outputs"] for record in warm] == [record["outputs"] for record in isolated]


def test_a_library_that_does_not_import_is_named(project):
    project.write("raise ImportError('DLL load failed')", "site/onnxruntime.py")
    run = project.run(file_of(GOOD), PYTHONPATH="site")
    assert (run.code, run.output.strip()) == (3, "error: a worker cannot start: ImportError: DLL load failed")


def test_without_the_provider_htp_is_unavailable_and_ort_works(project):
    project.write("raise ImportError", "site/onnxruntime_qnn.py")
    run = project.run(file_of(GOOD), "--backend", "htp,ort", PYTHONPATH="site")
    assert (run.code, [record["outcome"] for record in run.records]) == (3, ["unavailable", "passed"])
    assert "onnxruntime-qnn is not installed" in run.output


@pytest.mark.simulator
def test_backends_says_what_works_and_why_the_rest_does_not(project):
    output = project.command("backends").output
    assert "htp:v81: simulator, QNN SDK" in output
    assert "gpu is unavailable: " in output
