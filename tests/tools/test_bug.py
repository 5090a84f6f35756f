"""`bug`, and the script in its report."""

import re
import subprocess
import sys

import pytest

from tests.conftest import clean_environment

pytestmark = pytest.mark.simulator

CASES = """
cases:
  - name: "copied `|` <b>"
    op: SpaceToDepth
    attrs: {blocksize: 2}
    quant: {type: uint8, stored: true}
    inputs: {x: {shape: [1, 3, 4, 4], range: [-3, 5]}}
    tensors: {output: {quant: {symmetric: true}}}
  - {name: refused, op: Tanh, inputs: {x: {shape: [2, 1, 1, 1, 1, 1, 2]}}}
  - {name: uncompiled, op: Mean, precision: float16, inputs: {a: {shape: [4]}, b: {shape: [4]}}}
  - {name: crash, op: Relu, inputs: {x: {shape: [0]}}}
  - {name: large, op: Cast, attrs: {to: float32}, inputs: {x: {shape: [9000], dtype: uint8}}}
  - {name: typo, op: Neg, inputs: {x: {values: [1, 2]}}, expect: {values: {output: [-1, 2]}}}
  - {name: fine, op: Neg, inputs: {x: {shape: [4]}}}
"""
# The script must do without these.
GUARD = "import sys; sys.modules.update(onnx=None, qnn_cases=None, yaml=None, ml_dtypes=None)\n"


def report_on(project, name, *flags):
    return project.command("bug", f"{project.write(CASES)}::{name}", *flags)


def block(report, language):
    return re.search(rf"```{language}\r?\n(.*?)\n```", report.output, re.DOTALL)[1]


def run_script(project, script):
    command = [sys.executable, project.write((GUARD + script).encode(), "repro.py")]
    return subprocess.run(
        command, cwd=project.folder, env=clean_environment(), capture_output=True, encoding="utf-8", errors="replace"
    )


def test_the_script_shows_wrong_values_and_passes_once_they_are_right(project):
    report = report_on(project, "copied `|` <b>")
    assert report.code == 0, report.output
    for words in ("| onnxruntime-qnn |", "QNN SDK", "known defect output-parameters-ignored", "qdq@HTP"):
        assert words in report.output
    assert str(project.folder) not in report.output
    script = block(report, "python")
    shown = run_script(project, script)
    assert (shown.returncode, "QNN gives" in shown.stdout, "FAULT" in shown.stderr) == (1, True, True), shown.stderr
    mended = run_script(project, script.replace("found = outputs['output']", "found = expected"))
    assert (mended.returncode, "No fault" in mended.stdout) == (0, True), mended.stderr
    assert list(project.run(block(report, "yaml")).outcomes.values()) == ["accuracy"]


def test_the_script_does_not_pass_when_the_backend_is_missing(project):
    script = block(report_on(project, "uncompiled"), "python")
    assert "FAULT: " in run_script(project, script).stderr
    missing = run_script(project, script.replace("QnnHtp", "Missing"))
    assert (missing.returncode, "Not tested" in missing.stderr) == (1, True), missing.stderr


def test_the_script_shows_a_fallback(project):
    assert (
        "fell back to the CPU: ['Tanh']" in run_script(project, block(report_on(project, "refused"), "python")).stderr
    )


def test_the_script_shows_a_crash(project):
    assert run_script(project, block(report_on(project, "crash"), "python")).returncode not in (0, 1)


def test_large_data_goes_into_a_file_of_its_own(project):
    project.write("mine", "qnn-shrunk/repro.npz")
    report = report_on(project, "large", "--seconds", 0.001)
    assert "np.load('qnn-shrunk/repro~2.npz')" in report.output
    assert "expected 255.0" in run_script(project, block(report, "python")).stdout
    assert (project.folder / "qnn-shrunk/repro.npz").read_text() == "mine"


@pytest.mark.parametrize(("name", "words"), [("typo", "no fault of the backend"), ("fine", "passes")])
def test_what_is_no_bug_gets_no_report(project, name, words):
    report = report_on(project, name)
    assert (report.code, words in report.output, "```" in report.output) == (2, True, False)
