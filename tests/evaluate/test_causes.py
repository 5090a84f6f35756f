"""A cause is named only when it reproduces the outputs. These faults are put into the CPU's result by hand."""

import numpy as np
import pytest
import yaml

from qnn_cases.evaluate.explain.causes.search import find_cause
from qnn_cases.evaluate.explain.operands import graph_with_values
from qnn_cases.evaluate.prepared import Prepared
from qnn_cases.evaluate.records import Job
from qnn_cases.evaluate.trial import Trial
from qnn_cases.judge.verdict import Verdict
from qnn_cases.targets import Target

GEMM = """op: Gemm, inputs: {a: {shape: [24, 8]}, w: {shape: [8, 8], static: true}, b: {shape: [8], static: true}}"""
PER_CHANNEL = """op: MatMul, quant: uint16, tensors: {output: {quant: {range: [-9, 9]}}}, inputs: {a: {shape: [24, 8]},
    w: {shape: [8, 6], static: true, taper: {axis: 1, ratio: 3}, quant: {type: int8, axis: 1, symmetric: true}}}"""
ACTIVATED = """inputs: {a: {shape: [64]}, b: {shape: [64]}},
    nodes: [{op: Add, inputs: [a, b], outputs: [sum]}, {op: Relu, inputs: [sum], outputs: [y]}]"""
OFFSET = "op: Add, inputs: {a: {shape: [64]}, b: {shape: [], range: [1, 2]}}"
TANH = "op: Tanh, inputs: {a: {shape: [12, 16], range: [-2, 2]}}"
FLOOR = "op: Floor, inputs: {a: {shape: [400], linspace: [-3.003, 3.003]}}"
RANDOM = np.random.default_rng(0)


def cause_of(text, fault, tmp_path):
    """`fault` makes the backend's output from the right one and the inputs."""
    job = Job(yaml.safe_load(f"{{name: a, {text}}}"), tmp_path, Target("ort"))
    trial = Trial(job, Prepared(job.case))
    [rule] = trial.references.rules()
    inputs = {name: entry.values for name, entry in trial.prepared.graph.inputs.items()}
    comparison = rule.compare(np.asarray(fault(rule.c.copy(), **inputs), rule.dtype))
    assert not comparison.passed
    trial.verdict = Verdict([], [comparison])
    guess = find_cause(trial, graph_with_values(trial))
    return guess and guess.cause


def with_first_scale(_, a, w):
    scales = abs(w).max(axis=0) / 127.5
    return a @ (np.clip(np.rint(w / scales), -128, 127) * scales[0])


@pytest.mark.parametrize(
    ("text", "fault", "cause"),
    [
        (GEMM, lambda y, a, w, b: a @ w, "Gemm drops its bias"),
        (GEMM, lambda y, a, w, b: a @ w.T + b, "Gemm acts as if transB were 1"),
        (GEMM, lambda y, a, w, b: y + (np.arange(8) == 3), "Gemm gives channels a wrong offset"),
        (PER_CHANNEL, with_first_scale, "MatMul gives every channel of its operand B the first one's scale"),
        (ACTIVATED, lambda y, a, b: a + b, "Relu is dropped, and its input passed on"),
        (TANH, lambda y, a: y.T.reshape(y.shape), "Tanh gives its results transposed"),
        (TANH, lambda y, a: np.roll(y, 1, 1), "Tanh gives its results shifted"),
        (TANH, lambda y, a: np.minimum(y, 0.5), "Tanh saturates too early"),
        (TANH, lambda y, a: y * np.where(np.arange(16) == 5, 2, 1), "Tanh gives channels a wrong scale"),
        (f"{TANH}, quant: uint16", lambda y, a: y / 2, "Tanh gives all its results a wrong scale"),
        (FLOOR, lambda y, a: np.ceil(a), "Floor is run as Ceil"),
        (TANH, lambda y, a: np.where(np.arange(16) < 12, y, 0), "Tanh leaves a block of its output at zero"),
        (TANH, lambda y, a: np.pad(y[:8, :8], [(0, 4), (0, 8)]), "Tanh leaves all but a block of its output at zero"),
        (
            TANH,
            lambda y, a: np.kron(y.ravel()[:96], [1, 0]).reshape(y.shape),
            "Tanh writes its results to every second place",
        ),
        (
            OFFSET,
            lambda y, a, b: a + b * (np.arange(64) == 0),
            "Add does not broadcast its operand B, and reads zeros past it",
        ),
        (
            "op: ReduceMax, attrs: {noop_with_empty_axes: 1}, inputs: {a: {shape: [12]}}",
            lambda y, a: a.max() * (np.arange(12) == 0),
            "ReduceMax ignores noop_with_empty_axes, and leaves the rest of its output at zero",
        ),
        (
            "op: Resize, inputs: {a: {shape: [1, 1, 3, 2, 2]}, roi: null, scales: [1, 1, 2, 2, 2]}",
            lambda y, a, **_: np.concatenate([y[:, :, ::2], 0 * y[:, :, ::2]], axis=2),
            "Resize resizes only its last two axes, and leaves the rest of its output at zero",
        ),
        (
            "op: Max, inputs: {a: {shape: [32]}, b: {shape: [32]}, c: {shape: [32]}}",
            lambda y, a, b, c: np.maximum(a, c),
            "Max ignores its operand 2",
        ),
        (ACTIVATED, lambda y, a, b: a, "several ops are dropped, and their input passed on"),
    ],
)
def test_a_fault_gets_its_name(text, fault, cause, tmp_path):
    assert cause_of(text, fault, tmp_path) == cause


@pytest.mark.parametrize("text", [GEMM, PER_CHANNEL, ACTIVATED, TANH, f"{TANH}, quant: uint8", FLOOR])
@pytest.mark.parametrize(
    "fault",
    [
        lambda y, **_: RANDOM.permutation(y.ravel()).reshape(y.shape),
        lambda y, **_: y + RANDOM.normal(0, 0.05, y.shape),
        lambda y, **_: np.zeros_like(y),
        lambda y, **_: np.full_like(y, y.max()),
        lambda y, **_: np.where(np.arange(y.size).reshape(y.shape) == 7, y + 1, y),
        lambda y, **_: y * (RANDOM.random(y.shape) < 0.7),
        lambda y, **_: np.where(np.arange(y.shape[-1]) == 0, 30000, 0) + np.zeros_like(y),
        lambda y, **_: np.where(np.arange(y.size).reshape(y.shape) % 5 == 0, 70000, y),
    ],
    ids=["shuffled", "noise", "zeros", "constant", "one element", "scattered zeros", "garbage beside zeros", "garbage"],
)
def test_a_fault_of_another_kind_gets_none(text, fault, tmp_path):
    assert cause_of(text, fault, tmp_path) is None


def test_a_cause_that_explains_only_a_part_is_not_named(tmp_path):
    def fault(y, a, w, b):
        wrong = a @ w
        wrong[3, 3] += 1
        return wrong

    assert cause_of(GEMM, fault, tmp_path) is None


def test_one_small_offset_is_not_put_down_to_a_zero_point_that_happens_to_give_it(tmp_path):
    text = """op: Sub, quant: uint8, tensors: {output: {quant: {range: [-11, 4]}}},
        inputs: {a: {shape: [16], range: [-0.4, 0.4]}, b: {shape: [], range: [-3.5, -3.4]}}"""
    assert cause_of(text, lambda y, a, b: y - 7 * 15 / 255, tmp_path) == "Sub gives all its results a wrong offset"


def test_a_guess_that_gives_an_impossible_shape_does_not_reach_the_next_op(tmp_path):
    """With the Conv's operands swapped, the CPU provider would abort in the Slice."""
    text = """inputs: {x: {shape: [4, 2, 4]}, w: {shape: [3, 2, 2]}, starts: [0], ends: [1], axes: [2], steps: [2]},
        nodes: [{op: Conv, inputs: [x, w], outputs: [t]},
        {op: Slice, inputs: [t, starts, ends, axes, steps], outputs: [y]}]"""
    assert cause_of(text, lambda y, **_: y / 2, tmp_path) == "the graph gives all its results a wrong scale"


def test_flips_between_two_values_are_not_taken_for_wrapping_around(tmp_path):
    floor = "op: Floor, quant: uint8, inputs: {a: {shape: [64], range: [-0.9, 0.9]}}"
    assert cause_of(floor, lambda y, a: np.where(np.arange(64) % 3, y, -1 - y), tmp_path) is None


def test_a_dead_kernel_inside_the_graph_is_not_taken_for_what_saturates_to_the_same(tmp_path):
    text = """quant: uint16, inputs: {a: {shape: [2, 8], range: [-1, -0.2]}},
        tensors: {mean: {quant: {range: [-0.9, 0]}}, y: {quant: {range: [-2, 2]}}},
        nodes: [{op: ReduceMean, inputs: [a], outputs: [mean]}, {op: Sub, inputs: [mean, a], outputs: [y]}]"""
    assert cause_of(text, lambda y, a: -0.9 - a, tmp_path) == "the graph gives all its results a wrong offset"


ON_THE_BACKEND = {
    "AveragePool averages blocks of 2 by 2 first": "op: AveragePool, attrs: {kernel_shape: [4, 4], strides: [4, 4]}, "
    "quant: uint16, inputs: {x: {shape: [1, 64, 8, 8], range: [0, 6]}}",
    "Concat reads an operand in the parameters of its output": "quant: uint8, "
    "inputs: {x: {shape: [1, 2, 2, 3, 4]}, b: {shape: [1, 2, 2, 3, 4], range: [-3, 3]}}, nodes: ["
    "{op: LeakyRelu, inputs: [x], outputs: [t]}, {op: Concat, attrs: {axis: 1}, inputs: [t, b], outputs: [y]}]",
    "Pad pads with its input's zero point as if that were unsigned": "op: Pad, quant: int8, "
    "inputs: {x: {shape: [1, 4, 4]}, pads: [0, 0, 0, 0, 0, 1]}",
    "Relu is dropped, and its input passed on, past its output's range too": "quant: uint8, "
    "inputs: {x: {shape: [4, 6]}, k: 0.8, b: 0.5}, nodes: [{op: Mul, inputs: [x, k], outputs: [s]}, "
    "{op: Relu, inputs: [s], outputs: [r]}, {op: Add, inputs: [r, b], outputs: [y]}]",
    "ReduceL2 underflows float16 in its squares": "op: ReduceL2, quant: uint16, "
    "inputs: {x: {shape: [4, 2, 4], range: [-0.001, 0.001]}, axes: [1]}",
    "Div rounds integers down": "op: Div, "
    "inputs: {a: {shape: [16], dtype: int32, sequence: [-9, 1]}, b: {dtype: int32, values: 2, static: true}}",
    "Cast rounds to the nearest integer": "quant: uint8, inputs: {x: {shape: [9, 1, 1], range: [-3, 2]}}, nodes: ["
    "{op: Neg, inputs: [x], outputs: [t]}, {op: Cast, attrs: {to: int32}, inputs: [t], outputs: [y]}]",
    "ScatterND skips the updates that have a negative index": "op: ScatterND, inputs: {x: {shape: [3, 4]}, "
    "indices: {dtype: int64, values: [[-3, -4], [1, -1], [2, 2]]}, updates: {values: [5, 6, 7]}}",
    "Conv saturates the integers of its operand W": "op: Conv, attrs: {strides: [2, 2]}, quant: uint16, inputs: {"
    "x: {shape: [2, 2, 1, 12]}, w: {shape: [2, 2, 1, 2], values: [1, -1, 0.1, 1, 0.3, 1, -0.6, 0.2]}}",
    "a 4-bit output has one value in each byte": "tolerance: {steps: 0}, "
    "inputs: {x: {shape: [3, 8], range: [-6, 6]}, scale: 1, zero: {values: 0, dtype: int4, static: true}}, nodes: ["
    "{op: Neg, inputs: [x], outputs: [t]}, {op: QuantizeLinear, inputs: [t, scale, zero], outputs: [y]}]",
}


@pytest.mark.simulator
def test_defects_of_the_backend_get_their_causes(project):
    cases = ", ".join(f"{{name: case{number}, {text}}}" for number, text in enumerate(ON_THE_BACKEND.values()))
    causes = [record.get("cause", "") for record in project.run(f"cases: [{cases}]").records]
    assert [cause[: len(start)] for start, cause in zip(ON_THE_BACKEND, causes, strict=True)] == list(ON_THE_BACKEND)


@pytest.mark.simulator
def test_an_error_that_a_kernel_prints_in_a_run_that_succeeds_is_shown(project):
    """The last leaves one element right, which no cause reproduces."""
    run = project.run(
        """
        defaults: {op: ReduceMin}
        cases:
          - {name: blank, quant: uint8, inputs: {x: {shape: [1, 4, 1]}, axes: [0]}}
          - name: among_others
            op: null
            quant: uint8
            inputs: {x: {shape: [1, 4, 1]}, axes: [0]}
            nodes: [{op: ReduceMin, inputs: [x, axes], outputs: [t]}, {op: Tanh, inputs: [t], outputs: [y]}]
          - {name: partly, quant: uint16, inputs: {x: {shape: [1, 12, 1, 1]}, axes: [0]}}
        """,
        "--isolate",
    )
    for name in ("blank", "among_others"):
        assert run.results[name]["cause"].startswith("the kernel of ReduceMin gives up")
    assert all("is unsupported for int" in "\n".join(result["details"]) for result in run.records)
