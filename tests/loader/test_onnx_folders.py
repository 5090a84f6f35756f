"""Folders in ONNX's test layout, run as they are."""

import subprocess
import sys

import numpy as np
import onnx
import pytest
from onnx import numpy_helper

from tests.conftest import words

X = np.linspace(-1, 1, 12, dtype=np.float32).reshape(3, 4)
SUB = "g (float[3, 4] a, float[3, 4] b) => (float[3, 4] y) { y = Sub(a, b) }"


def tensor(values, name=""):
    return numpy_helper.from_array(values, name)


def write_folder(project, folder, text, *data_sets, model="model.onnx"):
    parsed = onnx.parser.parse_model(f'<ir_version: 10, opset_import: ["": 21]>\n{text}')
    project.write(parsed.SerializeToString(), f"{folder}/{model}")
    for number, (inputs, outputs) in enumerate(data_sets):
        for kind, messages in (("input", inputs), ("output", outputs)):
            for position, message in enumerate(messages):
                project.write(message.SerializeToString(), f"{folder}/test_data_set_{number}/{kind}_{position}.pb")


@pytest.fixture(scope="module")
def ran(module_project):
    project, inputs = module_project, [tensor(X), tensor(-X)]
    right, off = (inputs, [tensor(2 * X)]), (inputs, [tensor(2 * X + 0.1)])
    write_folder(project, "tests/deep/er/v1.0", SUB, right, model="zoo-name.onnx")
    write_folder(project, "tests/two sets", SUB, right, off)
    write_folder(project, "tests/named", SUB, ([tensor(-X, "b"), tensor(X, "a")], [tensor(2 * X)]))
    write_folder(project, "tests/loose", SUB, off)
    project.write("per_sample_tolerance: 0.2\npost_processing: false\n", "tests/loose/config.txt")
    write_folder(project, "tests/no_output", SUB, (inputs, []))
    write_folder(project, "tests/damaged", SUB, right)
    project.write(b"\x08\x0a\x3a\xff", "tests/damaged/model.onnx")
    words = np.array(["a", "b"], object)
    strings = "g (string[2] a) => (string[2] y) { y = StringConcat(a, a) }"
    write_folder(project, "tests/strings", strings, ([tensor(words)], [tensor(words + words)]))
    sequence = "g (seq(float[3, 4]) s) => (int64 n) { n = SequenceLength(s) }"
    write_folder(project, "tests/sequence", sequence, ([numpy_helper.from_list([X])], [tensor(np.array(1))]))
    project.write("cases: [{name: beside, op: Relu, inputs: {x: {shape: [8]}}}]", "tests/cases.yaml")
    return project.command("run", "tests").results


@pytest.mark.simulator
def test_folders_at_any_depth_run_beside_case_files_under_their_own_names(ran):
    assert ran["v1.0"]["outcome"] == ran["beside"]["outcome"] == "passed"
    assert (ran["v1.0"]["classname"], ran["named"]["classname"]) == ("deep.er.htp-v73", "tests.htp-v73")


@pytest.mark.simulator
def test_each_data_set_is_a_variant_held_to_its_stored_outputs(ran):
    assert [ran[f"two sets[data_set_{number}]"]["outcome"] for number in (0, 1)] == ["passed", "accuracy"]


@pytest.mark.simulator
def test_names_inside_the_files_win_over_their_order(ran):
    assert ran["named"]["outcome"] == "passed"


@pytest.mark.simulator
def test_the_tolerance_in_config_txt_is_honoured(ran):
    assert ran["loose"]["outcome"] == "passed"


@pytest.mark.simulator
def test_values_that_qnn_has_no_type_for_get_an_outcome_and_a_cause(ran):
    assert (ran["sequence"]["outcome"], "'s' has a sequence type" in ran["sequence"]["message"]) == ("disabled", True)
    assert (ran["strings"]["outcome"], "StringConcat" in ran["strings"]["message"]) == ("assignment", True)


@pytest.mark.simulator
def test_a_damaged_folder_is_invalid_by_itself(ran):
    assert ran["damaged"]["outcome"] == ran["no_output"]["outcome"] == "invalid"
    assert "cannot read an ONNX model" in ran["damaged"]["message"]
    assert "output_0.pb" in ran["no_output"]["message"]


@pytest.mark.usefixtures("ran")
def test_check_names_the_damaged_folders_and_no_others(module_project):
    done = module_project.command("check", "tests")
    assert (done.code, "2 errors" in done.output, "damaged" in done.output) == (2, True, True), done.output


@pytest.mark.simulator
def test_the_printed_rerun_command_runs_that_variant(ran, module_project):
    arguments = words(ran["two sets[data_set_1]"]["rerun"])[1:]
    assert module_project.command(*arguments, "--out", "again").outcomes == {"two sets[data_set_1]": "accuracy"}


@pytest.mark.usefixtures("ran")
@pytest.mark.simulator
def test_last_failed_finds_the_folders_again(module_project):
    outcomes = module_project.command("run", "--last-failed", "--backend", "ort").outcomes
    assert outcomes == {
        "two sets[data_set_1]": "accuracy",
        "strings": "passed",
        "damaged": "invalid",
        "no_output": "invalid",
    }


@pytest.mark.usefixtures("ran")
def test_a_name_after_a_folder_picks_a_test_below_it(module_project):
    lines = module_project.command("list", "tests::two sets").output.splitlines()
    assert [line.partition("::")[2] for line in lines] == ["two sets[data_set_0]", "two sets[data_set_1]"]


def test_a_mistake_in_config_txt_is_located(project):
    write_folder(project, "t", SUB, ([tensor(X), tensor(X)], [tensor(X)]))
    project.write("\n\npost_processing: false\nper_sample_tolerance: much\n", "t/config.txt")
    done = project.command("list", "t")
    assert (done.code, "config.txt:2:1" in done.output) == (2, True), done.output


def test_listing_case_files_imports_neither_numpy_nor_onnx(project):
    project.write("cases: [{name: a, op: Relu, inputs: {x: {shape: [8]}}}]")
    script = "import sys; from qnn_cases.loader.discovery import load_paths; load_paths(['.']); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], cwd=project.folder, text=True).split()
    assert not {"numpy", "onnx"} & set(modules)
