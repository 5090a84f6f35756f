"""`export`, and running back what it writes."""

import numpy as np
import onnx
import onnxruntime as ort
import pytest
from onnx import numpy_helper

CASES = """
    defaults: {op: Sigmoid, inputs: {x: {shape: [4, 64], range: [-6, 6]}}}
    cases:
      - {name: types, matrix: {q: [none, uint8, uint16]}, quant: $q}
      - {name: half, precision: float16}
      - {name: stored, quant: {type: uint8, stored: true}}
      - {name: "a/b: c", op: Identity, quant: uint8, session: {graph_optimization: none}}
      - {name: ties, op: ArgMax, attrs: {axis: 1}, quant: uint8, inputs: {x: {shape: [2, 800], linspace: [0, 1]}}}
      - name: partly
        op: null
        nodes: [{op: Tanh, inputs: [x], outputs: [t]}, {op: Softsign, inputs: [t], outputs: [y]}]
        expect: {on_cpu: [Softsign], qnn_ops: {Softmax: 0}}
      - name: narrowed
        op: MatMul
        quant: uint16
        inputs: {a: {shape: [16, 4]}, b: {shape: [4, 16]}}
      - {name: refused, op: Hardmax, expect: {assignment: none}}
      - {name: unchecked, expect: {outputs: unchecked}}
      - {name: "off", disabled: Not today.}
"""
LEFT_OUT = {"refused", "unchecked", "off"}


@pytest.fixture(scope="module")
def exported(module_project):
    done = module_project.command("export", module_project.write(CASES), "--out", "exported")
    assert done.code == 0, done.output
    return done


def read(file):
    return onnx.load_tensor(file).name, numpy_helper.to_array(onnx.load_tensor(file))


@pytest.mark.simulator
def test_cases_have_the_same_outcomes_when_run_back(exported, module_project):
    before = module_project.command("run", "cases.yaml", "--dump", "none").outcomes
    assert {name for name, outcome in before.items() if outcome != "passed"} == {"narrowed", "off"}
    after = module_project.command("run", exported.out, "--dump", "none").outcomes
    assert after == {name.replace("a/b: c", "a_b__c"): before[name] for name in before.keys() - LEFT_OUT}


@pytest.mark.simulator
def test_what_the_layout_cannot_hold_is_said_with_the_cases(exported):
    lines = exported.output.splitlines()
    for words, name in [
        ("cannot expect a refusal", "refused"),
        ("cannot leave outputs unchecked", "unchecked"),
        ("it is disabled", "off"),
        ("`expect.qnn_ops`", "partly"),
        ("`session`", "a/b: c"),
        ("integer outputs no tolerance", "stored"),
        ("two right answers", "ties"),
    ]:
        assert any(words in line and f"cases::{name}" in line for line in lines), (words, exported.output)
    assert "cannot hold placement" in exported.output


@pytest.mark.parametrize("name", ["types[uint8]", "types[uint16]", "stored"])
@pytest.mark.simulator
def test_a_folder_is_complete_without_the_runner_and_its_tolerance_is_tight(exported, name):
    folder = exported.out / "cases" / name
    onnx.checker.check_model(folder / "model.onnx")
    config = dict(line.split(": ") for line in (folder / "config.txt").read_text("utf-8").splitlines())
    assert config.keys() == {"per_sample_tolerance", "relative_per_sample_tolerance"}
    output, expected = read(folder / "test_data_set_0" / "output_0.pb")
    options = ort.SessionOptions()
    options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL
    feeds = dict([read(folder / "test_data_set_0" / "input_0.pb")])
    [result] = ort.InferenceSession(folder / "model.onnx", options).run([output], feeds)
    np.testing.assert_array_equal(result, expected, strict=True)
    assert 0 < float(config["per_sample_tolerance"]) < (0.002 if "16" in name else 0.02)


def test_nothing_is_overwritten_without_force_and_force_removes_no_other_file(project):
    case = project.write("cases: [{name: a, op: Relu, inputs: {x: {shape: [8]}}}]")
    mine = project.folder / project.write(b"mine", "out/cases/a/config.txt")
    stale = project.folder / project.write(b"", "out/cases/a/test_data_set_0/input_1.pb")
    arguments = "export", case, "--out", "out", "--backend", "ort"
    refused = project.command(*arguments)
    assert (refused.code, "--force" in refused.output, mine.read_bytes()) == (2, True, b"mine")
    assert not mine.with_name("model.onnx").exists()
    refused = project.command(*arguments, "--force")
    assert (refused.code, stale.name in refused.output, stale.exists(), mine.read_bytes()) == (2, True, True, b"mine")
    stale.unlink()
    assert project.command(*arguments, "--force").code == 0
    assert b"tolerance" in mine.read_bytes()


def test_a_case_whose_reference_fails_fails_the_export(project):
    case = project.write("cases: [{name: a, op: Log, quant: uint8, inputs: {x: {shape: [8], range: [-1, 1]}}}]")
    done = project.command("export", case, "--out", "out", "--backend", "ort")
    assert (done.code, "NaN" in done.output) == (1, True), done.output
