"""Runs that prove nothing about the backend must not be green."""

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper

from qnn_cases.backend.interface import PlacedNode
from qnn_cases.backend.qnn import unlisted_cpu_nodes
from qnn_cases.case.parse import build_case
from qnn_cases.evaluate.prepared import Prepared
from qnn_cases.loader.files import load_file
from tests.conftest import ROOT

CASES = ROOT / "tests" / "data" / "not_a_pass.yaml"


@pytest.fixture(scope="module")
def run(module_project):
    return module_project.run(CASES.read_bytes())


@pytest.mark.parametrize("name", [variant.name for variant in load_file(CASES).valid()])
@pytest.mark.simulator
def test_a_case_gets_the_outcome_of_its_name_and_the_message_of_its_description(run, name):
    result = run.results[name]
    assert result["outcome"] == name.partition("_")[0], result
    said = "\n".join([result.get("message", ""), *result.get("details", []), *result.get("notes", [])])
    assert result["outcome"] == "passed" or result["description"] in said


@pytest.mark.simulator
def test_lesser_failures_are_a_field_of_the_result(run):
    assert run.results["accuracy_behind_a_refusal"]["also"] == ["assignment"]


X = "inputs: {x: {shape: [4, 8]}}"
RELU = f"op: Relu, {X}"
INTEGERS = "op: Neg, inputs: {x: {shape: [4], dtype: int32}}"
FED_CONV = "op: Conv, inputs: {x: {shape: [1, 1, 3, 3]}, w: {shape: [1, 1, 1, 1]}, b: {shape: [1], static: true}}"
REFUSED = {
    "Did you mean 'ElementWiseMultiply'?": f"{RELU}, expect: {{qnn_ops: {{ElementWiseMultipy: 0}}}}",
    "QNN has no op 'Mul'": f"{RELU}, expect: {{qnn_ops: {{Mul: 0}}}}",
    "never compared in a case that expects an `error`": f"{RELU}, expect: {{error: e, values: {{output: 1}}}}",
    "`assignment: none` is never checked": f"{RELU}, expect: {{assignment: none, on_cpu: [Relu]}}",
    "unknown op 'Rellu'": f"{RELU}, expect: {{on_cpu: [Rellu]}}",
    "unknown op 'Tahn'": f"{RELU}, expect: {{ops: [Tahn]}}",
    "cannot fail with accuracy": f"{RELU}, expect: {{outputs: unchecked}}, xfail: {{kind: accuracy, reason: r}}",
    "cannot fail with graph": f"{RELU}, xfail: {{kind: graph, reason: r, strict: false}}",
    "matrix name 'act'": f"{RELU}, matrix: {{act: [uint8, uint16]}}",
    "matrix name 'only'": f"{RELU}, matrix: {{only: [uint8]}}",
    "matrix name 'told'": f"{RELU}, matrix: {{told: [a, b]}}, description: $told",
    "matrix name 'marked'": f"{RELU}, matrix: {{marked: [a, b]}}, when: [{{if: {{marked: a}}, tags: [t]}}]",
    "matrix name 'lost'": f"{RELU}, matrix: {{lost: [1, 2], n: [3]}}, seed: $lost, when: [{{if: {{n: 3}}, seed: 4}}]",
    "`weights` has no effect": f"{RELU}, quant: {{activations: uint8, weights: int4}}",
    "no input is a static float operand": f"{FED_CONV}, quant: {{activations: uint8, weights: int4}}",
    "`quant` has no effect here: no tensor is a float": f"{INTEGERS}, quant: uint16",
    "`quant` of its own": "op: IsNaN, quant: uint16, inputs: {x: {shape: [4], quant: uint8}}",
    "`precision` has no effect": f"{INTEGERS}, precision: float16",
    "`qdq_domain` has no effect": f"{RELU}, qdq_domain: com.microsoft",
    "`tolerance` has no effect": f"{RELU}, tolerance: 0, expect: {{run: false}}",
    "`seed` has no effect": "op: Relu, seed: 3, inputs: {x: {values: [1, 2]}}",
    "only for the ort target": f"{RELU}, backends: [ort], expect: {{qnn_ops: {{Relu: 1}}}}",
    "`range` has no effect": f"{RELU}, quant: {{type: uint8, scale: 0.1, range: [0, 1]}}",
    "this `declared_shape` has no effect": f"{RELU}, tensors: {{x: {{declared_shape: [N, 8]}}}}",
    "under `inputs` too": "op: Relu, inputs: {x: {shape: [4], quant: uint8}}, tensors: {x: {quant: uint16}}",
    "no effect on an expected value": f"{RELU}, expect: {{values: {{output: {{fill: 1, quant: uint8}}}}}}",
    "switches off `precision: bfloat16`": f"{RELU}, precision: bfloat16, options: {{htp_bf16_enable: 0}}",
    "'session.disable_cpu_ep_fallback'?": f"{RELU}, session: {{session.disable_cpu_fallback: 1}}",
    "The architectures are": f"{RELU}, when: [{{if: {{arch: v37}}, timeout: 9}}]",
    "an empty list matches no arch": f"{RELU}, when: [{{if: {{arch: []}}, timeout: 9}}]",
    "`provider` for the release of onnxruntime-qnn": f"{RELU}, when: [{{if: {{sdk: '>=2.7.0'}}, timeout: 9}}]",
    "No version matches it": f"{RELU}, when: [{{if: {{sdk: '>2.50,<2.40'}}, timeout: 9}}]",
    "no target meets all": f"{RELU}, when: [{{if: {{backend: gpu, arch: v73}}, timeout: 9}}]",
    "a backend that the case is for": f"{RELU}, backends: [gpu], when: [{{if: {{arch: v73}}, timeout: 9}}]",
    "no variant meets all": f"{RELU}, matrix: {{n: [1, 2]}}, seed: $n, exclude: [{{n: 2}}], "
    "when: [{if: {n: 2}, timeout: 9}]",
    "changes nothing": f"{RELU}, when: [{{if: {{arch: v73}}}}]",
    "'output' would be too large": "op: ConstantOfShape, inputs: {s: {dtype: int64, values: [100000, 100000]}}",
    "shape [4, 100000000000]": "op: Expand, inputs: {x: {shape: [4, 1]}, s: {dtype: int64, values: [100000000000]}}",
    "shape [1000000000]": "op: Range, inputs: {a: {values: 0}, b: {values: 1e9}, step: {values: 1}}",
}


@pytest.fixture(scope="module")
def refusals(module_project):
    for number, case in enumerate(REFUSED.values()):
        module_project.write(f"cases:\n  - {{name: c, {case}}}", f"refused/{number}.yaml")
    checked = module_project.command("check", "refused")
    assert checked.code == 2
    return checked.output.replace("\\", "/").splitlines()


@pytest.mark.parametrize(("number", "cause"), list(enumerate(REFUSED)))
def test_what_has_no_effect_is_refused_at_its_line(refusals, number, cause):
    assert any(line.startswith(f"refused/{number}.yaml:2:") and cause in line for line in refusals)


@pytest.mark.simulator
def test_one_use_of_a_setting_is_enough_and_a_dumped_variant_runs_without_it(project):
    text = """
        defaults: {quant: {activations: uint8, weights: uint8}}
        cases:
          - {name: integers, op: Transpose, inputs: {x: {shape: [8, 2], dtype: int32}}}
          - name: product
            op: MatMul
            matrix: {static: [true, false]}
            inputs: {a: {shape: [4, 8]}, b: {shape: [8, 4], static: $static}}
    """
    first = project.run(text, "--dump", "all")
    dumped = [f"{record['artifacts']}/case.yaml" for record in first.records]
    again = project.command("run", *dumped, "--out", "again")
    assert (first.code, again.code) == (0, 0)
    assert [record["outputs"] for record in again.records] == [record["outputs"] for record in first.records]


@pytest.mark.parametrize(
    ("condition", "cause"), [("{type: int4}", "can never hold"), ("{type: [uint8, unit16]}", "Did you mean 'uint16'?")]
)
def test_a_condition_in_defaults_must_hold_somewhere_in_the_file(project, condition, cause):
    project.write(f"""
        defaults: {{when: [{{if: {condition}, quant: $type}}]}}
        cases: [{{name: c, {RELU}, matrix: {{type: [uint8, uint16]}}}}]
    """)
    assert cause in project.command("list", "cases.yaml").output


@pytest.mark.parametrize(
    ("row", "label", "code"), [("float16", "float32", 0), ("fp16", "float16", 2), ("float16", "fp16", 2)]
)
def test_a_table_of_types_in_defaults_may_have_spare_rows(project, row, label, code):
    project.write(f"""
        defaults: {{when: [{{if: {{type: uint8}}, quant: uint8}}, {{if: {{type: {row}}}, precision: float16}}]}}
        cases: [{{name: c, {RELU}, matrix: {{type: [uint8, {label}]}}}}]
    """)
    assert project.command("list", "cases.yaml").code == code


def test_a_case_that_shares_contexts_leaves_nothing_for_the_next(project):
    text = f"""
        defaults: {{op: Tanh, quant: uint8, {X}, context_cache: file}}
        cases:
          - {{name: first, session: {{ep.share_ep_contexts: 1}}}}
          - {{name: second, options: {{enable_vtcm_backup_buffer_sharing: 1}}}}
          - {{name: third}}
    """
    together, apart = (
        project.run(text, "-j1", "--out", out, *flags) for out, flags in (("a", []), ("b", ["--isolate"]))
    )
    assert together.outcomes == apart.outcomes
    assert "duplicate" not in together.output


@pytest.mark.parametrize(
    ("op", "type_name", "ranges"),
    [
        ("Max", "uint8", [(0, 255), (0, 255)]),
        ("Max", "int16", [(-32768, 32767), (-32768, 32767)]),
        ("Add", "uint8", [(0, 127), (0, 127)]),
        ("Sub", "uint16", [(32767, 65535), (0, 32767)]),
        ("Mul", "uint8", [(0, 15), (0, 15)]),
        ("Div", "uint8", [(0, 255), (1, 15)]),
        ("Equal", "uint32", [(0, 3), (0, 3)]),
        ("Add", "int64", [(-1, 1), (-1, 1)]),
    ],
)
def test_default_integers_span_what_the_type_and_the_op_allow(op, type_name, ranges):
    tensor = {"shape": [4096], "dtype": type_name}
    feeds = Prepared(build_case({"op": op, "inputs": {"a": tensor, "b": tensor}}, ROOT)).graph.feeds
    for values, (low, high) in zip(feeds.values(), ranges, strict=True):
        margin = (high - low) / 100
        assert low <= values.min() <= low + margin
        assert high - margin <= values.max() <= high


def save_model(folder, nodes, constants=(), shape=(4, 16), input_type=TensorProto.FLOAT):
    weights = [numpy_helper.from_array(np.asarray(value), name) for name, value in dict(constants).items()]
    x = helper.make_tensor_value_info("x", input_type, shape)
    graph = helper.make_graph(nodes, "g", [x], [helper.make_tensor_value_info("y", TensorProto.FLOAT, None)], weights)
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 21)], ir_version=10), folder / "m.onnx")


def test_a_models_default_input_spans_the_range_of_its_first_q(tmp_path):
    nodes = [
        helper.make_node("Transpose", ["x"], ["t"]),
        helper.make_node("QuantizeLinear", ["t", "s", "z"], ["q"]),
        helper.make_node("DequantizeLinear", ["q", "s", "z"], ["y"]),
    ]
    save_model(tmp_path, nodes, {"s": np.float32(4), "z": np.uint8(5)}, (64, 64))
    x = Prepared(build_case({"model": "m.onnx"}, tmp_path)).compiled.feeds["x"]
    assert -20 <= x.min() < -15
    assert 995 < x.max() <= 1000


@pytest.mark.simulator
def test_a_model_can_be_vacuous(project):
    save_model(project.folder, [helper.make_node("Relu", ["x"], ["y"])])
    run = project.run("cases: [{name: m, model: m.onnx, inputs: {x: {range: [-2, -1]}}}]")
    assert run.outcomes == {"m": "vacuous"}


def test_a_dimension_of_minus_one_is_open(project):
    save_model(project.folder, [helper.make_node("Relu", ["x"], ["y"])], shape=(-1, 4))
    assert "Give the input a `shape`" in project.run("cases: [{name: m, model: m.onnx}]").output
    run = project.run("cases: [{name: m, model: m.onnx, inputs: {x: {shape: [2, 4]}}}]", "--backend", "ort")
    assert run.outcomes == {"m": "passed"}


@pytest.mark.simulator
def test_a_q_without_a_scale_is_named(project):
    save_model(
        project.folder, [helper.make_node("Relu", ["x"], ["r"]), helper.make_node("QuantizeLinear", ["r"], ["y"])]
    )
    result = project.run("cases: [{name: m, model: m.onnx}]").results["m"]
    assert result["outcome"] == "reference"
    assert "QuantizeLinear" in result["message"]


@pytest.mark.simulator
def test_a_graph_with_strings_in_it_shrinks(project):
    project.write("""
        cases:
          - name: c
            inputs: {x: {shape: [8], range: [1, 9]}}
            nodes:
              - {op: Cast, attrs: {to: 8}, inputs: [x], outputs: [text]}
              - {op: Cast, attrs: {to: float32}, inputs: [text], outputs: [y]}
    """)
    assert project.command("shrink", "cases.yaml::c").code == 0


def test_nodes_that_an_older_runtime_leaves_out_are_read_from_its_log():
    prefix = "[V:onnxruntime:, session_state.cc:1315 VerifyEachNodeIsAssignedToAnEp]"
    lines = [
        *(" Node(s) placed on [QNNExecutionProvider]. Number of nodes: 1", "  QNNExecutionProvider_1 (fused_0)"),
        *(" Node(s) placed on [CPUExecutionProvider]. Number of nodes: 2", "  Hardmax (H (1))"),
        "  Cast (InsertedPrecisionFreeCast_t)",
    ]
    assert unlisted_cpu_nodes("\n".join(f"{prefix} {line}" for line in lines), []) == [("H (1)", "Hardmax")]
    everything = f"{prefix}  All nodes placed on [CPUExecutionProvider]. Number of nodes: 1"
    assert unlisted_cpu_nodes(everything, [])
    assert not unlisted_cpu_nodes(everything, [PlacedNode("q", "QuantizeLinear", False)])
