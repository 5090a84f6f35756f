"""Reduction, against defects that the simulator really has."""

import numpy as np
import onnx
import pytest
import yaml
from onnx import TensorProto, helper

CASES = """
cases:
  - name: chain
    quant: uint8
    xfail: {kind: accuracy, reason: Gather ignores negative indices.}
    inputs:
      x: {shape: [2, 3, 8, 8], range: [-4, 4]}
      w: {shape: [6, 3, 3, 3], static: true}
      i: {values: [-1, 2, -3], dtype: int32}
    nodes:
      - {op: Conv, attrs: {pads: [1, 1, 1, 1]}, inputs: [x, w], outputs: [c]}
      - {op: Gather, attrs: {axis: 1}, inputs: [c, i], outputs: [g]}
      - {op: Sigmoid, inputs: [g], outputs: [y]}
  - name: refused
    inputs: {x: {file: x.npy}}
    nodes:
      - {op: Relu, inputs: [x], outputs: [r]}
      - {op: Softsign, inputs: [r], outputs: [y]}
  - {name: crash, op: Relu, inputs: {x: {shape: [0, 2]}}}
  - {name: model, model: model.onnx}
  - {name: expected, op: Neg, inputs: {x: {values: [1, 2, 3]}}, expect: {values: {output: [1, 2, 3]}}}
  - {name: passes, op: Relu, matrix: {type: [uint8, uint16]}, quant: $type, inputs: {x: {shape: [8]}}}
"""
FAILING = {"chain": "accuracy", "refused": "assignment", "crash": "crash", "model": "compile", "expected": "accuracy"}


@pytest.fixture(scope="module")
def folder(module_project):
    module_project.write(CASES)
    np.save(module_project.folder / "x.npy", np.linspace(-3, 3, 600, dtype=np.float32).reshape(20, 30))
    nodes = [helper.make_node("Tanh", ["x"], ["t"]), helper.make_node("Tan", ["t"], ["y"])]
    x, y = (helper.make_tensor_value_info(name, TensorProto.FLOAT, [2, 3, 2, 3, 2]) for name in "xy")
    graph = helper.make_graph(nodes, "graph", [x], [y])
    model = helper.make_model(graph, ir_version=10, opset_imports=[helper.make_opsetid("", 21)])
    onnx.save(model, module_project.folder / "model.onnx")
    return module_project


@pytest.fixture(scope="module")
def shrunk(folder):
    """Each case as printed, which is also saved as shrunk/NAME.yaml, and what was said about it."""
    cases = {}
    for name in FAILING:
        done = folder.command("shrink", f"cases.yaml::{name}")
        assert done.code == 0, done.output
        text, _, remarks = done.output.partition("Shrinking")
        folder.write(text, f"shrunk/{name}.yaml")
        cases[name] = yaml.safe_load(text)["cases"][0] | {"remarks": remarks}
    return cases


def test_every_shrunk_case_fails_as_the_original_did(shrunk, folder):
    assert folder.command("run", "shrunk", "--dump", "none").outcomes == FAILING


def test_a_chain_is_reduced_to_the_op_at_fault_and_what_the_fault_needs(shrunk):
    case = shrunk["chain"]
    data, indices = case["inputs"].values()
    assert (case["op"], case["quant"]) == ("Gather", "uint8")
    assert not case.keys() & {"attrs", "xfail"}
    assert np.prod(data["shape"]) <= 4 and "range" not in data
    assert len(indices["values"]) == 1 and indices["values"][0] < 0


def test_data_from_a_file_is_replaced_where_it_does_not_matter(shrunk, folder):
    assert (shrunk["refused"]["op"], [*shrunk["refused"]["inputs"].values()]) == ("Softsign", [{"shape": [2]}])
    assert not (folder.folder / "qnn-shrunk").exists()


def test_a_crash_is_reduced_too(shrunk):
    assert shrunk["crash"]["inputs"]["x"]["shape"] in ([0], [0, 1])


def test_a_model_is_spelled_out_and_keeps_the_rank_that_its_failure_needs(shrunk):
    (tensor,) = shrunk["model"]["inputs"].values()
    assert (shrunk["model"]["op"], sorted(tensor["shape"])) == ("Tan", [1, 1, 1, 1, 2])


def test_a_case_that_only_misses_its_expected_values_is_left_alone(shrunk):
    assert shrunk["expected"]["inputs"] == {"x": {"values": [1, 2, 3]}}
    assert "left as it is" in shrunk["expected"]["remarks"]


def test_data_that_is_too_large_to_print_is_saved_when_the_time_is_up(folder):
    done = folder.command("shrink", "cases.yaml::refused", "--seconds", 1e-9, "--data", "kept")
    assert "x: {file: kept/x.npy}" in done.output and "The time is up" in done.output
    assert np.load(folder.folder / "kept" / "x.npy").shape == (20, 30)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["cases.yaml::passes[uint8]"], "passes, so there is nothing to shrink"),
        (["cases.yaml::passes"], "Name one, such as 'cases.yaml::passes[uint8]'"),
        (["cases.yaml::chian"], "Did you mean 'chain'?"),
        (["cases.yaml::chain", "--backend", "htp:v68,htp:v73"], "on one target"),
    ],
)
def test_bad_usage_is_named_and_exits_2(folder, arguments, message):
    done = folder.command("shrink", *arguments)
    assert done.code == 2
    assert message in done.output
