import zlib
from pathlib import Path

import numpy as np
import onnx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from onnx import helper, numpy_helper
from onnx.reference import ReferenceEvaluator

from qnn_cases.backend.reference import run_onnx_reference
from qnn_cases.case.idle_settings import without_idle_settings
from qnn_cases.case.parse import build_case
from qnn_cases.case.writer import case_file_text
from qnn_cases.errors import CaseError
from qnn_cases.evaluate.prepared import Prepared
from qnn_cases.graph import dtypes, protos
from qnn_cases.graph.encoding import Encoding, extremes, parameters
from qnn_cases.loader.document import parse_document
from qnn_cases.loader.files import load_document, load_file
from tests.conftest import ROOT

TYPES = ["uint8", "int8", "uint16", "int16", "uint4", "int4"]


def prepare(text):
    (variant,) = load_document(parse_document(text, Path("cases.yaml"))).valid()
    return Prepared(build_case(variant.resolve(), variant.folder))


def constants(case):
    """`case` is the inside of a case's mapping."""
    model = prepare(f"cases: [{{name: c, {case}}}]").compiled.model
    return {tensor.name: numpy_helper.to_array(tensor) for tensor in model.graph.initializer}


def test_the_uint16_matmul_gives_the_figures_that_the_cpp_test_prints():
    variants = {variant.name: variant for variant in load_file(ROOT / "cases" / "matmul.yaml").valid()}
    # The C++ suite prints 98.0025... for its test with int16 weights, and 39.998... for the one with uint16.
    for name, index, value in (("a16_w16_static", 0, 98.002593994140625), ("a16_w16_dynamic", 1, 39.99847412109375)):
        prepared = Prepared(build_case(variants[name].resolve(), ROOT))
        encoding = prepared.compiled.encodings["output"]
        assert (float(encoding.scale), int(encoding.zero_point)) == (0.0015259021893143654, 0)
        assert float(prepared.cpu_values["output"].flat[index]) == value


@pytest.mark.parametrize(
    ("type_name", "low", "high", "symmetric", "scale", "zero_point"),
    [
        ("uint8", -10, 10, False, 20 / 255, 127),
        ("uint8", 3, 5, False, 5 / 255, 0),
        ("int8", -5, -3, False, 5 / 255, 127),
        ("uint8", -1, 4, True, 8 / 255, 128),
        ("int8", -1, 4, True, 8 / 255, 0),
        ("uint8", 0, 0, False, 1e-4 / 255, 0),
    ],
)
def test_parameters_follow_the_documented_steps(type_name, low, high, symmetric, scale, zero_point):
    assert parameters(type_name, low, high, symmetric) == (pytest.approx(scale), zero_point)


@given(
    st.sampled_from(TYPES),
    st.sampled_from([(None, 0), (0, 0), (1, 0), (1, 2), (0, 3)]),
    st.booleans(),
    st.integers(0, 999),
)
def test_quantization_arithmetic_agrees_with_onnx_reference(type_name, layout, symmetric, seed):
    x = np.random.RandomState(seed).normal(seed % 3, 2, (4, 5)).astype(np.float32)
    encoding = Encoding(type_name, *parameters(type_name, *extremes(x * 0.8, *layout), symmetric), *layout)
    attrs = {} if layout[0] is None else {"axis": layout[0], "block_size": layout[1]}
    nodes = [
        helper.make_node("QuantizeLinear", ["x", "s", "z"], ["q"], **attrs),
        helper.make_node("DequantizeLinear", ["q", "s", "z"], ["y"], **attrs),
    ]
    given_values = {"x": x, "s": encoding.scale, "z": dtypes.cast(encoding.zero_point, type_name)}
    model = protos.with_outputs(protos.make_model(nodes, [], [], given_values, {"": 21}), "qy")
    q, y = ReferenceEvaluator(model).run(None, {})
    np.testing.assert_array_equal(encoding.quantize(x), q.astype(np.int32))
    np.testing.assert_array_equal(encoding.dequantize(encoding.quantize(x)), y)


@st.composite
def cases(draw):
    step = st.fixed_dictionaries({"type": st.sampled_from(TYPES)}, optional={"symmetric": st.booleans()})
    own = st.one_of(
        step, st.just("none"), st.lists(step, min_size=2, max_size=2), st.just({"type": "int8", "axis": -1})
    )
    edge = st.fixed_dictionaries({"type": st.sampled_from(TYPES), "stored": st.booleans()})
    rows, columns = draw(st.integers(1, 4)), draw(st.integers(2, 5))
    # Names that collide with those that the compiler makes up, and with YAML's own words.
    x, w, mid = draw(st.permutations(["y_raw", "y_q", "Q_y", "y_scale", "null", "1e3", "a$b", "é x", "Gemm_0"]))[:3]
    second = draw(st.sampled_from([{"op": "Transpose"}, {"op": "Elu", "attrs": {"alpha": 2}}, {"op": "Softmax"}]))
    return {
        "name": draw(st.text(min_size=1).filter(str.strip)),
        "description": draw(st.text()),
        "seed": draw(st.integers(0, 9)),
        "inputs": {
            x: {"shape": [rows, columns], "range": [-2e-1, 3]}
            | draw(st.fixed_dictionaries({}, optional={"quant": edge})),
            w: {"shape": [columns, 3], "static": True} | draw(st.fixed_dictionaries({}, optional={"quant": step})),
            "bias": {"values": [1e-7, 1e-3, -1e-3], "static": draw(st.booleans())},
        },
        "nodes": [
            {"op": "Gemm", "inputs": [x, w, "bias"], "outputs": [mid]},
            second | {"inputs": [mid], "outputs": ["y"]},
        ],
        "tensors": draw(
            st.fixed_dictionaries({}, optional={mid: st.builds(dict, quant=own), "y": st.builds(dict, quant=edge)})
        ),
    } | draw(
        st.sampled_from(
            [{}, {"precision": "float16"}, {"quant": "uint8"}, {"quant": {"activations": "uint16", "weights": "int4"}}]
        )
    )


@given(cases())
def test_a_compiled_graph_satisfies_the_onnx_checker(spec):
    prepared = Prepared(build_case(spec, Path()))
    onnx.checker.check_model(prepared.compiled.model, full_check=True)
    onnx.checker.check_model(prepared.float_model, full_check=True)


@given(cases())
def test_a_dumped_case_compiles_to_the_same_bytes(spec):
    original, dumped = Prepared(build_case(spec, Path())), prepare(case_file_text([spec]))
    assert dumped.case == build_case(without_idle_settings(spec), dumped.case.folder)
    assert dumped.compiled.serialized == original.compiled.serialized
    for name, feed in original.compiled.feeds.items():
        assert dumped.compiled.feeds[name].tobytes() == feed.tobytes()


def test_random_data_is_the_documented_stream():
    case = "cases: [{name: c, op: Neg, seed: 7, QUANT inputs: {x: {shape: [5], range: [-3, 4]}}}]"
    stream = np.random.RandomState(zlib.crc32(b"7/x")).uniform(-3, 4, 5)
    assert (prepare(case.replace("QUANT", "quant: uint8,")).graph.feeds["x"] == stream.astype(np.float32)).all()
    assert (prepare(case.replace("QUANT", "")).graph.feeds["x"] == stream.astype(np.float16)).all()


@pytest.mark.parametrize(
    ("tensor", "expected"),
    [
        ("{shape: [2, 2], linspace: [0, 3]}", [[0, 1], [2, 3]]),
        ("{shape: [3], sequence: [5, -2], dtype: int32}", [5, 3, 1]),
        ("{shape: [2], fill: 7e-1}", [np.float32(0.7)] * 2),
        ("{shape: [1, 2], values: 4}", [[4, 4]]),
        ("{shape: [2, 1], values: [1, -.inf]}", [[1], [-np.inf]]),
        ("{shape: [3], dtype: int64, range: [2, 2]}", [2, 2, 2]),
        ("{shape: [2], normal: [3, 0]}", [3, 3]),
    ],
)
def test_each_source_gives_its_data(tensor, expected):
    assert prepare(f"cases: [{{name: c, op: Abs, inputs: {{x: {tensor}}}}}]").graph.feeds["x"].tolist() == expected


def test_bare_constants_take_the_type_that_the_op_wants():
    assert constants("op: Reshape, inputs: {x: {shape: [2, 3]}, to: [6]}")["to"].dtype == np.int64
    assert constants("op: Clip, inputs: {x: {shape: [3], dtype: int8}, lo: 0}")["lo"].dtype == np.int8
    halves = constants("op: Resize, precision: float16, inputs: {x: {shape: [1, 1, 2, 2]}, r: null, s: [1, 1, 2, 2]}")
    assert halves["s"].dtype == np.float32


def test_a_bias_is_int32_at_the_product_of_the_scales():
    conv = "op: Conv, quant: {activations: uint8, weights: {type: int8, axis: 0}}, inputs: {x: {shape: [1, 2, 3, 3]}, "
    conv += "w: {shape: [4, 2, 1, 1], static: true}, b: {shape: [4], static: true QUANT}}"
    plain, doubled = (constants(conv.replace("QUANT", quant)) for quant in ("", ", quant: {scale_factor: 2}"))
    assert plain["b"].dtype == np.int32
    assert len(set(plain["w_scale"])) == 4
    assert (plain["b_scale"] == plain["x_scale"] * plain["w_scale"]).all()
    assert (doubled["b_scale"] == 2 * plain["b_scale"]).all()


def test_an_op_that_picks_values_keeps_its_inputs_parameters():
    found = constants("op: Slice, quant: uint8, inputs: {x: {values: [-9, 1, 2, 9]}, starts: [1], ends: [3]}")
    assert (found["output_scale"], found["output_zero_point"]) == (found["x_scale"], found["x_zero_point"])


def test_parameter_operands_stay_float():
    assert constants("op: Clip, quant: uint8, inputs: {x: {shape: [9]}, lo: -0.5}")["lo"].dtype == np.float32


def test_a_computed_constant_is_not_at_the_end_of_its_range():
    found = constants("op: ReduceSum, quant: uint8, inputs: {x: {values: [1, 2]}}")
    assert found["output_scale"] == pytest.approx(12 / 255)


@pytest.mark.parametrize("quant", ["type: uint8", "type: uint4", "type: uint4, symmetric: true", "type: uint2"])
def test_packed_weights_stand_for_the_real_ones(quant):
    rows = f"a: {{values: {np.eye(48).tolist()}}}"
    weights = f"b: {{shape: [48, 3], linspace: [-1, 2], static: true, quant: {{{quant}, block_size: 16}}}}"
    prepared = prepare(f"cases: [{{name: c, op: com.microsoft.MatMulNBits, inputs: {{{rows}, {weights}}}}}]")
    half_step = prepared.graph.inputs["b_scales"].values.T.repeat(16, 0) * 0.501
    assert (abs(prepared.float_values["output"] - np.linspace(-1, 2, 144).reshape(48, 3)) <= half_step).all()


def test_lpbq_scales_are_small_multiples_of_a_channels():
    weights = "{shape: [32, 5], normal: [0, 1], static: true, quant: {type: int4, axis: 0, block_size: 4, lpbq: true}}"
    found = constants(f"op: MatMul, inputs: {{a: {{shape: [2, 32]}}, b: {weights}}}")
    assert found["b_block_scale"].shape == (8, 5)
    assert found["b_block_scale"].min() >= 1
    assert (found["b_block_scale"].max(0) == 16).all()


def test_four_bit_tensors_cross_the_graphs_edges():
    quant = "{type: int4, scale: 1, stored: true}"
    prepared = prepare(f"cases: [{{name: c, op: Neg, quant: {quant}, inputs: {{x: {{values: [-7, 3, 5]}}}}}}]")
    assert prepared.cpu_values["output"].dtype.name == "int4"
    assert prepared.cpu_values["output"].astype(int).tolist() == [7, -3, -5]


def test_onnx_reference_stands_in_where_the_cpu_provider_has_no_kernel():
    prepared = prepare("cases: [{name: c, op: Erf, inputs: {x: {dtype: bfloat16, values: [0, 9]}}}]")
    assert prepared.cpu_values["output"].astype(float).tolist() == [0, 1]
    assert prepared.lacks_kernel


def test_onnx_reference_runs_contrib_qdq():
    case = "op: Neg, opset: 13, quant: uint16, qdq_domain: com.microsoft, inputs: {x: {shape: [9]}}"
    prepared = prepare(f"cases: [{{name: c, {case}}}]")
    second = run_onnx_reference(prepared.compiled.model, prepared.compiled.feeds)
    np.testing.assert_array_equal(second["output"], prepared.cpu_values["output"])


def static(tensor):
    return constants(f"op: Add, inputs: {{x: {{shape: [1]}}, k: {{static: true, {tensor}}}}}")["k"]


def test_a_ramp_adds_up_its_step_in_float32_and_ends_on_its_last_value():
    step, value, expected = np.float32(20) / np.float32(47), np.float32(-10), []
    for _ in range(47):
        expected.append(value)
        value += step
    ramp = static("shape: [48], ramp: [-10, 10]")
    assert ramp.tolist() == [*expected, 10] != static("shape: [48], linspace: [-10, 10]").tolist()
    assert static("shape: [1], ramp: [3, 4]").tolist() == [3]
    assert static("shape: [11], accumulate: [0, 0.1]")[-1] == np.float32(1.0000001)


def test_exceptions_replace_single_elements():
    exceptions = "[{at: [0, 1], value: 7}, {at: -1, value: .inf}]"
    assert static(f"shape: [2, 2], fill: 1, except: {exceptions}").tolist() == [[1, 7], [1, np.inf]]
    with pytest.raises(CaseError, match="has no element 4"):
        static("shape: [2, 2], fill: 1, except: [{at: 4, value: 0}]")


def test_a_range_covers_the_exceptions_to_random_data():
    found = constants("op: Relu, quant: uint8, inputs: {x: {shape: [9], range: [0, 1], except: [{at: 0, value: 255}]}}")
    assert found["x_scale"] == 1


def test_a_scale_can_follow_other_tensors_and_have_a_factor_for_each_channel():
    found = constants(
        """op: Conv, quant: uint8, tensors: {output: {quant: {type: uint16, scale_of: x, scale_factor: 0.5}}}, inputs: {
        x: {shape: [1, 2, 3, 3]},
        w: {shape: [3, 2, 1, 1], static: true, quant: {type: int8, axis: 0, symmetric: true}},
        b: {shape: [3], static: true, quant: {scale_of: [x, w], scale_factor: [1, 2, 4]}}}"""
    )
    assert found["b_scale"].tolist() == (found["x_scale"] * found["w_scale"] * np.float32([1, 2, 4])).tolist()
    assert found["output_scale"] == found["x_scale"] / 2
    assert found["output_zero_point"].dtype == np.uint16
    assert found["output_zero_point"] > 0


def test_a_node_keeps_an_empty_name():
    nodes = """[{op: Neg, name: '', inputs: [x], outputs: [a]}, {op: Abs, name: '', inputs: [a], outputs: [b]},
        {op: Exp, inputs: [b], outputs: [c]}]"""
    model = prepare(f"cases: [{{name: c, inputs: {{x: {{shape: [2]}}}}, nodes: {nodes}}}]").compiled.model
    assert [bool(node.name) for node in model.graph.node] == [False, False, True]
