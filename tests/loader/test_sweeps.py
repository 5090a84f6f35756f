"""Sweeps: what each derives, and how derived variants are judged."""

from pathlib import Path

import numpy as np
import pytest
from onnx import numpy_helper

from qnn_cases.case.parse import build_case
from qnn_cases.case.sweeps.derive import SWEEPS
from qnn_cases.case.writer import case_file_text
from qnn_cases.evaluate.prepared import Prepared
from qnn_cases.loader.document import parse_document
from qnn_cases.loader.files import load_document
from qnn_cases.targets import Target
from tests.conftest import ROOT

CASES = """
defaults: {sweeps: all, quant: uint8}
cases:
  - name: conv
    op: Conv
    inputs: {x: {shape: [1, 3, 5, 5]}, w: {shape: [4, 3, 3, 3], static: true}, b: {shape: [4], static: true}}
  - name: channels
    op: MatMul
    quant: {activations: uint8, weights: {type: int8, axis: -1, symmetric: true}}
    inputs: {x: {shape: [2, 64]}, w: {shape: [64, 5], static: true}}
  - {name: add, op: Add, inputs: {a: {shape: [3, 15]}, b: {shape: [3, 15]}}}
  - {name: clip, op: Clip, inputs: {x: {shape: [3, 15]}, min: -0.5, max: 0.7}}
  - name: chain
    inputs: {x: {shape: [2, 12], range: [0, 3]}, shape: [2, 3, 4]}
    nodes: [{op: Reshape, inputs: [x, shape], outputs: [r]}, {op: Tanh, inputs: [r], outputs: [y]}]
"""
RELU = "name: relu, op: Relu, inputs: {x: {shape: [3, 8]}}"


def load(text):
    return load_document(parse_document(text, Path("cases.yaml")))


def names(case):
    return [variant.name for variant in load(f"cases: [{{{case}}}]").valid()]


@pytest.fixture(scope="module")
def variants():
    return {variant.name: variant for variant in load(CASES).valid()}


def constants(variant):
    model = Prepared(variant.case()).compiled.model
    return {tensor.name: numpy_helper.to_array(tensor) for tensor in model.graph.initializer}


def test_every_sweep_is_described_and_derives_something(variants):
    assert {step.sweep for variant in variants.values() for step in variant.sweep} == set(SWEEPS)
    page = (ROOT / "docs/sweeps.md").read_text(encoding="utf-8")
    assert [name for name in SWEEPS if f"`{name}`" not in page] == []


def test_every_derived_variant_differs_from_its_siblings_and_loads_back_from_its_dump(variants):
    seen = {}
    for name, variant in variants.items():
        (dumped,) = load(case_file_text([variant.resolve()])).valid()
        if name == "chain[empty]":
            continue
        case, compiled = variant.case(), Prepared(variant.case()).compiled
        assert Prepared(build_case(dumped.resolve())).compiled.serialized == compiled.serialized
        assert seen.setdefault((compiled.serialized, repr((case.session, case.options))), name) == name


def test_encodings_are_as_the_sweeps_name_them(variants):
    plain, narrow = constants(variants["add"]), constants(variants["add[narrow_output]"])
    assert narrow["output_scale"] / plain["output_scale"] == pytest.approx(0.83)
    assert constants(variants["chain[symmetric_output]"])["y_zero_point"] == 128
    assert constants(variants["add[off_centre_input]"])["a_zero_point"] == 191
    assert constants(variants["add[other_output_width]"])["output_zero_point"].dtype == np.uint16
    scales = constants(variants["channels[uneven_channels]"])["w_scale"]
    assert scales[0] / scales[-1] == pytest.approx(100, rel=0.1)
    assert constants(variants["conv[float_operand_b]"])["b"].dtype == np.float32


def test_a_negative_axis_stays_as_written(variants):
    nodes = Prepared(variants["channels"].case()).compiled.model.graph.node
    assert [attribute.i for node in nodes for attribute in node.attribute] == [-1]


def test_sweeps_combine_and_can_be_taken_back():
    derived = names(f"{RELU}, quant: $t, matrix: {{t: [uint8]}}, sweeps: [partial + unoptimized, not float_input]")
    assert derived == ["relu[uint8]", "relu[uint8+float_output+unoptimized]"]


def test_a_cpu_node_on_each_side_expects_both():
    _, derived = load(f"cases: [{{{RELU}, sweeps: cpu_before+cpu_after}}]").valid()
    assert derived.case().expect.on_cpu == ["Shrink", "Shrink"]


def test_a_constant_keeps_the_scale_that_the_case_gave_it():
    fed = "a: {shape: [3, 8], quant: {scale: 0.25}}, b: {shape: [3, 8]}"
    inputs = f"{{{fed}, c: {{shape: [8], static: true, quant: {{scale: 0.5}}}}}}"
    case = f"name: sum, op: Sum, quant: int8, inputs: {inputs}, sweeps: [constant_operand, unstored_weights]"
    derived = {variant.name: variant for variant in load(f"cases: [{{{case}}}]").valid()}
    assert constants(derived["sum[constant_operand_a]"])["a_scale"] == 0.25
    assert constants(derived["sum[unstored_weights]"])["c_scale"] == 0.5


@pytest.mark.parametrize(
    ("quant", "written", "sweep", "expected"),
    [
        ("uint16", "tight", "narrow_output", "tight"),
        ("uint16", "tight", "other_output_width", "tight"),
        ("uint16", "tight", "float_output", "tight"),
        ("uint8", "tight", "float_input", "tight"),
        ("uint16", "tight", "float_input", {"rel": 0.001, "range": 0.0003}),
        ("uint8", "tight", "other_output_width", {"rel": 0.001, "range": 0.0003}),
        ("uint16", 0.0002, "float_output", {"rel": 0.001, "range": 0.0008}),
        ("uint16", 0.002, "float_output", {"rel": 0.001, "range": 0.002}),
        ("uint16", 0.002, "other_output_width", {"range": 0.004}),
    ],
)
def test_a_tolerance_grows_only_where_the_arithmetic_changes(quant, written, sweep, expected):
    _, derived = load(f"cases: [{{{RELU}, quant: {quant}, tolerance: {written}, sweeps: {sweep}}}]").valid()
    assert derived.resolve()["tolerance"] == expected


def test_a_when_on_a_sweep_sets_the_tolerance_of_its_variants_alone():
    when = "when: [{if: {sweep: partial, arch: v68}, tolerance: 0.0001}, {if: {sweep: [unoptimized]}, tolerance: null}]"
    case = f"{RELU}, quant: uint16, tolerance: 0.002, sweeps: [symmetric, float_input, symmetric+unoptimized], {when}"
    variants = load(f"cases: [{{{case}}}]").valid()
    on_v68, on_v73 = (
        [v.resolve(Target("htp", arch=arch)).get("tolerance") for v in variants] for arch in ("v68", "v73")
    )
    assert on_v68 == [0.002, 0.002, 0.0001, None]
    assert on_v73 == [0.002, 0.002, {"rel": 0.001, "range": 0.002}, None]


def test_a_matrix_may_have_the_name_sweep():
    when = "when: [{if: {sweep: int8}, seed: 3}]"
    variants = load(f"cases: [{{{RELU}, quant: $sweep, matrix: {{sweep: [uint8, int8]}}, {when}}}]").valid()
    assert [variant.case().seed for variant in variants] == [0, 3]


def test_two_sweeps_that_give_the_same_case_give_it_once():
    lookup = "name: a, op: Gather, quant: uint8, inputs: {table: {shape: [9, 4], static: true}, rows: [2, 5]}"
    assert names(f"{lookup}, sweeps: [symmetric_output, symmetric]") == ["a", "a[symmetric_output]"]


def test_a_when_on_the_matrix_chooses_the_variants_to_sweep():
    when = "when: [{if: {t: int8}, sweeps: wide_output}]"
    derived = names(f"{RELU}, quant: $t, matrix: {{t: [uint8, int8]}}, {when}")
    assert derived == ["relu[uint8]", "relu[int8]", "relu[int8+wide_output]"]


def test_a_target_on_which_the_case_is_refused_does_not_run_its_sweeps():
    when = "when: [{if: {arch: v68}, expect: {assignment: none}}]"
    _, derived = load(f"cases: [{{{RELU}, sweeps: cpu_after, {when}}}]").valid()
    assert "does not apply" in derived.case(Target("htp", arch="v68")).disabled
    assert derived.case(Target("htp", arch="v73")).expect.on_cpu == ["Shrink"]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("sweeps: [encoding]", "Did you mean 'encodings'"),
        ("sweeps: encodings", "derive no variant"),
        ("sweeps: all, expect: {assignment: none}", "derive no variant"),
        ("sweeps: {a: 1}", "sweep"),
        ("when: [{if: {arch: v68}, sweeps: all}]", "same sweeps on every target"),
        ("sweeps: unoptimized, when: [{if: {sweep: unoptimised}, tolerance: 0.1}]", "Did you mean 'unoptimized'"),
        ("sweeps: unoptimized, when: [{if: {sweep: cpu_after}, tolerance: 0.1}]", "can never hold"),
        ("sweeps: unoptimized, when: [{if: {sweep: []}, tolerance: 0.1}]", "can never hold"),
        ("sweeps: unoptimized, when: [{if: {sweep: unoptimized}, seed: 1}]", "only the `tolerance`"),
        ("sweeps: unoptimized, when: [{if: {sweep: unoptimized}, tolerance: loose}]", "tolerance"),
    ],
)
def test_mistakes_are_refused(keys, cause):
    (problem,) = load(f"cases: [{{{RELU}, {keys}}}]").problems
    assert cause in problem.message


@pytest.mark.simulator
def test_a_sweep_finds_a_defect_and_one_that_does_not_suit_is_no_pass(project):
    project.write(CASES.replace("sweeps: all", "sweeps: [float_operand+unoptimized, empty, cpu_before]"))
    chosen = ["conv[float_operand_b+unoptimized]", "chain[empty]", "add[cpu_before]"]
    finished = project.command("run", *(f"cases.yaml::{name}" for name in chosen))
    assert [finished.outcomes[name] for name in chosen] == ["accuracy", "skipped", "passed"]
    dumped = next(finished.out.glob("artifacts/*/case.yaml"))
    assert list(project.command("run", dumped, "--out", "again").outcomes.values()) == ["accuracy"]
