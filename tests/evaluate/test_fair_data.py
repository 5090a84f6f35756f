"""Generated data keeps off ties and inside each op's domain, and stated data stays as it is."""

import numpy as np
import pytest
import yaml

from qnn_cases.case.parse import build_case
from qnn_cases.evaluate.prepared import Prepared

SCALED = "nodes: [{op: Mul, inputs: [x, k], outputs: [c]}, {op: Floor, inputs: [c], outputs: [y]}]"
# With the data as it is first drawn, each of these fails on the simulator.
NEWCOMERS = f"""
    cases:
      - {{name: root, op: Sqrt, inputs: {{x: {{shape: [4, 16]}}}}}}
      - {{name: logarithm, op: Log, quant: uint8, inputs: {{x: {{shape: [4, 16]}}}}}}
      - name: root_of_difference
        inputs: {{a: {{shape: [4, 16]}}, b: {{shape: [16]}}}}
        nodes: [{{op: Sub, inputs: [a, b], outputs: [c]}}, {{op: Sqrt, inputs: [c], outputs: [y]}}]
      - {{name: integers, op: Div, inputs: {{a: {{shape: [64], dtype: int32}}, b: {{shape: [64], dtype: int32}}}}}}
      - {{name: greatest, op: ArgMax, quant: uint8, attrs: {{axis: 1}}, inputs: {{x: {{shape: [8, 1000]}}}}}}
      - {{name: top, op: TopK, quant: uint8, outputs: [v, i], inputs: {{x: {{shape: [8, 1000]}}, k: [5]}}}}
      - {{name: cast, op: Cast, quant: uint8, attrs: {{to: int32}}, inputs: {{x: {{shape: [4096], range: [-10, 10]}}}}}}
      - {{name: scaled, inputs: {{x: {{shape: [64, 64]}}, k: 10.0}}, {SCALED}}}
      - name: transposed
        inputs: {{x: {{shape: [16, 8, 20], range: [-5, 5]}}, y: {{shape: [20]}}}}
        nodes:
          - {{op: Add, inputs: [x, y], outputs: [p]}}
          - {{op: Transpose, attrs: {{perm: [2, 0, 1]}}, inputs: [p], outputs: [q]}}
          - {{op: Ceil, inputs: [q], outputs: [o]}}
"""


def first_and_final(text, tmp_path):
    prepared = Prepared(build_case(yaml.safe_load(f"{{name: a, {text}}}"), tmp_path))
    return prepared.first_graph.inputs["x"].values, prepared.graph.inputs["x"].values


@pytest.mark.simulator
def test_cases_that_a_newcomer_writes_pass(project):
    done = project.run(NEWCOMERS, "-j1")
    assert set(done.outcomes.values()) == {"passed"}, done.output


def test_only_elements_near_an_edge_change_and_they_stay_in_the_stated_range(tmp_path):
    first, final = first_and_final(f"inputs: {{x: {{shape: [999], range: [0.2, 0.7]}}, k: 10.0}}, {SCALED}", tmp_path)
    distance = abs(10 * first - np.rint(10 * first))
    assert (first != final).any()
    assert distance[first != final].max() < 0.04
    assert abs(10 * final - np.rint(10 * final)).min() > 0.02
    assert 0.2 <= final.min() < final.max() <= 0.7


@pytest.mark.parametrize(
    "text",
    [
        "op: Sqrt, inputs: {x: {shape: [64], range: [-1, 1]}}",
        "op: Sqrt, inputs: {x: {shape: [64]}}, xfail: {kind: accuracy, reason: It gives no NaN.}",
        "op: Sqrt, inputs: {x: {shape: [2]}}, seed: 1, expect: {values: {output: [.nan, .nan]}}",
        "op: Reciprocal, inputs: {x: {shape: [64]}}",
        "op: Floor, inputs: {x: {shape: [999], range: [-900, 900]}}",
        "op: TopK, outputs: [v, i], inputs: {x: {shape: [99], dtype: int32}, k: [5]}",
        f"inputs: {{x: {{shape: [101], linspace: [0, 1]}}, k: 10.0}}, {SCALED}",
        "inputs: {x: {shape: [64]}}, "
        "nodes: [{op: Sqrt, inputs: [x], outputs: [r]}, {op: IsNaN, inputs: [r], outputs: [y]}]",
        "inputs: {x: {shape: [64]}}, "
        "nodes: [{op: Relu, inputs: [x], outputs: [r]}, {op: Sqrt, inputs: [r], outputs: [y]}]",
    ],
)
def test_data_that_is_stated_or_harmless_or_the_point_of_the_case_stays(text, tmp_path):
    first, final = first_and_final(text, tmp_path)
    assert np.array_equal(first, final)


def test_the_zeros_of_a_relu_are_no_accident_of_rounding(tmp_path):
    nodes = "nodes: [{op: Relu, inputs: [x], outputs: [r]}, {op: Sign, inputs: [r], outputs: [y]}]"
    first, final = first_and_final(f"inputs: {{x: {{shape: [999]}}}}, {nodes}", tmp_path)
    assert np.array_equal(first[first < 0], final[first < 0])
