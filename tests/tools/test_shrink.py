"""Reduction, against defects that the simulator really has."""

import numpy as np
import onnx
import pytest
import yaml
from onnx import TensorProto, helper

from qnn_cases.case.writer import case_file_text
from qnn_cases.driver.supervisor import attempt, probe_target
from qnn_cases.evaluate.records import Job
from qnn_cases.loader.discovery import load_paths
from qnn_cases.targets import parse_targets
from qnn_cases.tools.shrink.diagnosis import diagnose
from qnn_cases.tools.shrink.reducer import Reducer
from qnn_cases.workers.pool import Pool

pytestmark = pytest.mark.simulator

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
  - {name: crash, op: Relu, inputs: {x: {shape: [0], range: [0, 6]}}}
  - {name: model, model: model.onnx}
  - {name: expected, op: Neg, inputs: {x: {values: [1, 2, 3]}}, expect: {values: {output: [1, 2, 3]}}}
  - {name: passes, op: Relu, matrix: {type: [uint8, uint16]}, quant: $type, inputs: {x: {shape: [8]}}}
"""
FAILING = {"chain": "accuracy", "refused": "assignment", "model": "compile", "expected": "accuracy"}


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
def printed(folder):
    done = folder.command("shrink", "cases.yaml::chain")
    assert done.code == 0, done.output
    return done.output.partition("Shrinking")[0]


@pytest.fixture(scope="module")
def shrunk(folder, printed):
    """The other cases share one worker, since starting processes is most of the command's cost."""
    cases = {"chain": yaml.safe_load(printed)["cases"][0]}
    with Pool() as pool:
        worker = pool.workers[0]
        target = probe_target(worker, parse_targets("htp")[0])
        for variant in load_paths(
            [f"{folder.folder / 'cases.yaml'}::{name}" for name in ("refused", "model", "expected", "crash")]
        ).variants:
            job = Job(variant.resolve(target), variant.folder, target)
            reducer = Reducer(worker, job, diagnose(worker, job, attempt(worker, job), 60), 60)
            reducer.reduce()
            cases[variant.name] = reducer.smallest
    return cases


def test_every_shrunk_case_fails_as_the_original_did(shrunk, folder):
    file = folder.write(case_file_text(case for name, case in shrunk.items() if name in FAILING), "shrunk.yaml")
    assert folder.command("run", file, "--dump", "none", "-j", 1).outcomes == FAILING


def test_a_chain_is_reduced_to_the_op_at_fault_and_what_the_fault_needs(shrunk):
    case = shrunk["chain"]
    data, indices = case["inputs"].values()
    assert (case["op"], case["quant"]) == ("Gather", "uint8")
    assert not case.keys() & {"attrs", "xfail"}
    assert np.prod(data["shape"]) <= 4 and "range" not in data
    assert np.size(indices["values"]) == 1 and np.max(indices["values"]) < 0


def test_data_from_a_file_is_replaced_where_it_does_not_matter(shrunk):
    assert (shrunk["refused"]["op"], [*shrunk["refused"]["inputs"].values()]) == ("Softsign", [{"shape": [2]}])


def test_a_crash_is_reduced_too(shrunk):
    assert shrunk["crash"]["inputs"] == {"x": {"shape": [0]}}


def test_a_model_is_spelled_out_and_keeps_the_rank_that_its_failure_needs(shrunk):
    (tensor,) = shrunk["model"]["inputs"].values()
    assert (shrunk["model"]["op"], sorted(tensor["shape"])) == ("Tan", [1, 1, 1, 1, 2])


def test_a_case_that_only_misses_its_expected_values_is_left_alone(shrunk):
    assert shrunk["expected"]["inputs"] == {"x": {"values": [1, 2, 3]}}
    assert "values" in shrunk["expected"]["expect"]


def test_data_that_is_too_large_to_print_is_saved_when_the_time_is_up(folder):
    done = folder.command("shrink", "cases.yaml::refused", "--seconds", 1e-9, "--data", "kept")
    assert "x: {file: kept/x.npy}" in done.output and "The time is up" in done.output
    assert np.load(folder.folder / "kept" / "x.npy").shape == (20, 30)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["cases.yaml::passes[uint8]"], "passes, so there is nothing to shrink"),
        (["cases.yaml::passes"], "Name one, such as 'cases.yaml::passes[uint8]'"),
        (["cases.yaml::chain", "--backend", "htp:v68,htp:v73"], "takes one target"),
    ],
)
def test_bad_usage_is_named_and_exits_2(folder, arguments, message):
    done = folder.command("shrink", *arguments)
    assert done.code == 2
    assert message in done.output
