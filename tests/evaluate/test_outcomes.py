"""One run of a case for every outcome, and what it tells its user."""

import sys
from xml.etree import ElementTree

import onnx
import pytest

from qnn_cases.loader.files import load_file
from tests.conftest import ROOT, words

CASES = ROOT / "tests" / "data" / "outcomes.yaml"
DIVISION_BY_ZERO = "an integer division by zero (0xC0000094)" if sys.platform == "win32" else "SIGFPE"


@pytest.fixture(scope="module")
def run(module_project):
    return module_project.run(CASES.read_bytes(), "-j", "1")


@pytest.fixture(scope="module")
def junit(run):
    return {case.get("name"): case for case in ElementTree.parse(run.out / "junit.xml").iter("testcase")}


@pytest.mark.parametrize("name", [variant.name for variant in load_file(CASES).valid()])
@pytest.mark.simulator
def test_a_case_gets_the_outcome_that_its_name_starts_with(run, name):
    assert run.outcomes[name] == name.partition("_")[0], run.results[name]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("assignment_fell_back", "`Hardmax` are not supported"),
        ("assignment_rank_refused_by_sdk", "Tanh 'Tanh_0': QNN's Tanh does not take a tensor of rank 7"),
        ("assignment_validator_reason", "mismatching datatypes. quantized uint8 != quantized int32"),
        ("assignment_removed", "graph_optimization: none"),
        ("assignment_folded_beside_a_live_op", "folded: [Exp]"),
        ("assignment_in_a_subgraph", "Hardmax 'Hardmax_2'"),
        ("compile_prelu", "PRelu 'PRelu_0': HTP has no kernel for its step prelu"),
        ("accuracy_resize", "it would pass at range"),
        ("accuracy_resize", "SQNR"),
        ("accuracy_resize", "onnx.reference agrees with the CPU provider"),
        ("accuracy_cpu_is_wrong", "agrees with the backend: add `reference: onnx`"),
        ("accuracy_narrowed", "narrows 'k' from 16 to 8 bits"),
        ("accuracy_narrowed", "dB: MatMul 'MatMul_1' is wrong"),
        ("crash_empty", f"{DIVISION_BY_ZERO} in the compile stage"),
        ("vacuous_flat", "a tighter tolerance"),
    ],
)
@pytest.mark.simulator
def test_a_failure_names_its_cause_in_the_terminal_and_in_junit(run, junit, name, cause):
    assert cause in junit[name][0].text
    assert junit[name][0].text in run.output


@pytest.mark.simulator
def test_junit_files_each_outcome_under_its_element(junit):
    elements = {case[0].get("type"): case[0].tag for case in junit.values() if len(case) and case[0].get("type")}
    assert elements == (
        dict.fromkeys(["accuracy", "assignment", "graph", "compile", "run", "xpass"], "failure")
        | dict.fromkeys(["crash", "reference", "vacuous", "invalid"], "error")
        | dict.fromkeys(["disabled", "xfail", "skipped"], "skipped")
    )
    assert junit["passed_uint8"].get("classname") == "cases.htp-v73"


@pytest.mark.simulator
def test_junit_has_the_versions_and_attaches_files_that_exist(run, junit):
    properties = {entry.get("name") for entry in ElementTree.parse(run.out / "junit.xml").iter("property")}
    assert {"qnn-cases", "onnxruntime", "onnxruntime-qnn", "qnn-sdk"} <= properties
    lines = junit["accuracy_resize"].findtext("system-out").splitlines()
    files = [run.out.parent / line.removeprefix("[[ATTACHMENT|").removesuffix("]]") for line in lines]
    assert files
    assert all(file.is_file() for file in files)


def test_no_native_log_line_reaches_the_terminal(run):
    assert not any(noise in run.output for noise in ("DDR bandwidth", "LIBNATIVE", ":onnxruntime:", "\x1b"))


@pytest.mark.simulator
def test_only_failed_cases_get_artifacts(run):
    assert {record["outcome"] for record in run.records if "artifacts" in record}.isdisjoint({"passed", "xfail"})
    assert set(run.results["accuracy_resize"]["attachments"]) == {
        *("case.yaml", "model.onnx", "model_f32.onnx", "inputs/x.pb", "backend.log"),
        *(f"{folder}_outputs/output.pb" for folder in ("CPU_EP_F32", "CPU_EP_QDQ", "QNN_EP_QDQ")),
    }
    floats = run.results["accuracy_other_values"]["attachments"]
    assert {"CPU_EP_outputs/output.pb", "QNNExecutionProvider_outputs/output.pb"} <= set(floats)


@pytest.mark.simulator
def test_a_crash_leaves_its_model_and_inputs(run):
    folder = run.out / "artifacts" / "cases.htp-v73_crash_empty"
    onnx.checker.check_model(folder / "model.onnx")
    assert onnx.load_tensor(folder / "inputs" / "x.pb").dims == [0, 5]


@pytest.mark.simulator
def test_the_printed_command_and_the_dumped_case_fail_in_the_same_way(run, module_project):
    original = run.results["accuracy_resize"]
    again = module_project.command(*words(original["rerun"])[1:], f"{original['artifacts']}/case.yaml", "--out", "2")
    assert again.code == 1
    assert [record["outputs"] for record in again.records] == [original["outputs"]] * 2


@pytest.mark.simulator
def test_an_invalid_case_makes_the_exit_code_2(run):
    assert run.code == 2
