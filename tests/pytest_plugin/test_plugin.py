"""The pytest plugin, as a user's repository gets it: through its entry point, in a pytest process of its own."""

import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import pytest
from junitparser import JUnitXml

from tests.conftest import clean_environment

CASES = """
    anchors:
      - &halved {x: {shape: [1, 1, 6, 6]}, roi: null, scales: [1, 1, 0.5, 0.5]}
    defaults: {quant: uint8, inputs: {x: {shape: [3, 8]}}}
    cases:
      - {name: tanh, op: Tanh, matrix: {t: [uint8, uint16]}, quant: $t, tags: [quick, skip]}
      - {name: wrong, op: Resize, inputs: *halved}
      - {name: known, op: Resize, inputs: *halved, xfail: {kind: accuracy, reason: Wrong pixel.}}
      - {name: fixed, op: Neg, xfail: {kind: accuracy, reason: Was wrong.}}
      - {name: crashes, op: Relu, inputs: {x: {shape: [0, 5]}}}
      - {name: after_the_crash, op: Neg}
      - {name: parked, op: Neg, disabled: Not today., tags: [quick]}
"""
FOREIGN = {
    "compose.yaml": "services: {web: {image: nginx}}",
    "table.yml": "cases:\n  - {name: sum, op: ADD, inputs: [1, 2], expected: 3}",
    "nested.yaml": "suite:\n  cases:\n    - {op: Add, inputs: {a: {shape: [2]}}}",
    "template.yaml": "{{ not: [yaml",
    "binary.yaml": b"\xff\x00\xfe\x01\x80",
}


@dataclass
class Session:
    code: int
    output: str
    cases: dict

    @property
    def verdicts(self):
        def verdict(result):
            return (result.type or "").removeprefix("pytest.") or type(result).__name__.lower()

        return {name: verdict(case.result[0]) if case.result else "passed" for name, case in self.cases.items()}


def run_pytest(project, *arguments):
    command = [sys.executable, "-m", "pytest", "-p", "no:hypothesispytest", "--junitxml=report.xml", *arguments]
    environment = {key: value for key, value in clean_environment().items() if not key.startswith("PYTEST_")}
    report = project.folder / "report.xml"
    report.unlink(missing_ok=True)
    done = subprocess.run(command, cwd=project.folder, env=environment, capture_output=True, timeout=300)
    suites = JUnitXml.fromfile(str(report)) if report.exists() else []
    output = (done.stdout + done.stderr).decode().replace("\\", "/")
    return Session(done.returncode, output, {case.name: case for suite in suites for case in suite})


@pytest.fixture(scope="module")
def session(module_project):
    module_project.write(CASES, "cases/ops.yaml")
    for name, text in FOREIGN.items():
        module_project.write(text, f"cases/{name}")
    module_project.write("import os\ndef test_wanders(tmp_path): os.chdir(tmp_path)", "a_test.py")
    return run_pytest(module_project, "a_test.py", "cases", "-rs")


@pytest.mark.simulator
def test_cases_get_their_verdicts_and_other_yaml_is_left_alone(session):
    assert session.verdicts == {
        **dict.fromkeys(["test_wanders", "tanh[uint8]", "tanh[uint16]", "after_the_crash"], "passed"),
        **dict.fromkeys(["wrong", "fixed", "crashes"], "failure"),
        "known": "xfail",
        "parked": "skip",
    }
    assert session.code == 1


@pytest.mark.simulator
def test_a_failure_has_its_outcome_and_its_whole_explanation(session, module_project):
    messages = [session.cases[name].result[0].message for name in ("wrong", "fixed", "crashes")]
    assert [message.partition(":")[0] for message in messages] == ["accuracy", "xpass", "crash"]
    text = session.cases["wrong"].result[0].text.replace("\\", "/")
    assert "--> cases/ops.yaml:6:5" in text
    assert (module_project.folder / re.search(r"artifacts: (.*)", text)[1] / "model.onnx").is_file()


@pytest.mark.simulator
def test_a_skip_points_at_its_case_and_the_summary_names_the_target(session):
    assert "cases/ops.yaml:11: Not today." in session.output
    assert re.search(r"qnn-cases: 8 on htp:v\d+ \((simulator|device), QNN \d", session.output)


@pytest.mark.simulator
def test_options_and_selection_apply_and_dumped_cases_are_not_collected(session, module_project):
    assert list(module_project.folder.glob("qnn-results/artifacts/pytest/*wrong/case.yaml"))
    options = ["--qnn-backend=ort,htp", "--qnn-run-disabled", "--qnn-dump=all", "--qnn-out=elsewhere"]
    done = run_pytest(module_project, "-k", "quick and not uint16 or case.yaml", *options)
    names = ["tanh[uint8][ort]", "tanh[uint8][htp]", "parked[ort]", "parked[htp]"]
    assert (done.code, done.verdicts) == (0, dict.fromkeys(names, "passed"))
    assert len(list(module_project.folder.glob("elsewhere/artifacts/pytest/*/model.onnx"))) == 4


def test_a_case_that_overruns_the_timeout_fails(project):
    project.write("cases: [{name: slow, op: MatMul, inputs: {a: {shape: [4096, 4096]}, b: {shape: [4096, 4096]}}}]")
    done = run_pytest(project, "cases.yaml::slow", "--qnn-backend=ort", "--qnn-timeout=0.01", "--qnn-dump=none")
    assert done.cases["slow"].result[0].message.startswith("timeout: no answer after 0.01 s")


def test_an_unavailable_backend_is_an_error_even_for_a_disabled_case(project):
    project.write(CASES)
    project.write("Not a library.", "broken.so")
    done = run_pytest(project, "-k", "quick", "--qnn-backend-path=broken.so")
    assert (done.code, set(done.verdicts.values()), len(done.cases)) == (1, {"error"}, 3)
    assert " is unavailable on " in done.cases["parked"].result[0].message


def test_invalid_files_are_collection_errors_with_their_positions(project):
    project.write("cases:\n  - name: a\n    op: Tanhh\n    inputs: {x: {shape: [2]}}", "op.yaml")
    project.write("cases:\n  - name: a\n    op: Tanh\n    inputs: {x: {shape: [2}}", "syntax.yaml")
    project.write("case:\n  - {name: a, op: Tanh, inputs: {x: {shape: [2]}}}".encode("utf-16"), "key.yaml")
    done = run_pytest(project)
    assert done.code == pytest.ExitCode.INTERRUPTED
    assert set(re.findall(r"^(\w+\.yaml:\d+):\d+: ", done.output, re.MULTILINE)) >= {
        "op.yaml:3",
        "syntax.yaml:4",
        "key.yaml:1",
    }
    assert "Did you mean 'Tanh'?" in done.output


def test_qnn_files_names_exactly_the_case_files(project):
    project.write(CASES, "other/ops.yaml")
    project.write("cass: []", "mine/deep/unrecognizable.yaml")
    done = run_pytest(project, "-o", "qnn_files=mine/*.yaml", "--collect-only")
    assert "mine/deep/unrecognizable.yaml:1:1: unknown key 'cass'" in done.output
    assert "ops.yaml" not in done.output


def test_a_project_without_case_files_loads_none_of_the_runner(project):
    project.write(FOREIGN["table.yml"], "table.yml")
    project.write(
        """
        import sys
        def test_light():
            assert "qnn_cases.pytest_plugin" in sys.modules
            assert not {"numpy", "yaml", "onnx", "qnn_cases.driver", "qnn_cases.loader.files"} & sys.modules.keys()
        """,
        "test_light.py",
    )
    assert run_pytest(project).verdicts == {"test_light": "passed"}


@pytest.mark.parametrize(("option", "message"), [("--qnn-backend=hpt", "'htp'?"), ("--qnn-timeout=nan", "above 0")])
def test_a_bad_option_is_a_usage_error(project, option, message):
    done = run_pytest(project, option)
    assert (done.code, message in done.output) == (pytest.ExitCode.USAGE_ERROR, True)


@contextmanager
def socket_server(folder):
    """Yields its port. It runs whatever it is sent, so it listens on loopback only."""
    command = [sys.executable, "-u", "-m", "execnet.script.socketserver", "127.0.0.1:0"]
    with subprocess.Popen(
        command, cwd=folder, env=clean_environment(), stdout=subprocess.PIPE, encoding="utf-8"
    ) as server:
        try:
            yield re.search(r"'127\.0\.0\.1', (\d+)", server.stdout.readline())[1]
        finally:
            server.kill()


@pytest.mark.simulator
def test_over_socket_gateways_each_machine_probes_for_itself_and_explanations_come_back(project, tmp_path_factory):
    project.write(CASES, "cases/ops.yaml")
    gateways = []
    with ExitStack() as servers:
        for library in ("", "--qnn-backend-path=broken.so"):
            machine = tmp_path_factory.mktemp("machine")
            shutil.copytree(project.folder, machine / "checkout")
            (machine / "checkout" / "broken.so").write_bytes(b"Not a library.")
            (machine / "checkout" / "pytest.ini").write_text(f"[pytest]\ntestpaths = cases\naddopts = {library}\n")
            gateways.append(f"--tx=socket=127.0.0.1:{servers.enter_context(socket_server(machine))}//chdir=checkout")
        done = run_pytest(project, "--dist=each", *gateways, "-k", "wrong or after")
    assert "1 failed, 1 passed, 2 errors" in done.output
    assert " is unavailable on " in done.output
    assert "9 of 9 elements are out of tolerance" in done.output
    assert "artifacts: qnn-results/artifacts/pytest-gw0/" in done.output
    assert "qnn-cases: 2 on htp:" in done.output
