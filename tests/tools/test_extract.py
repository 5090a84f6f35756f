"""`extract` on small models that are built on the spot, and the runs of what it writes."""

from pathlib import Path

import numpy as np
import onnx
import onnxruntime as ort
import pytest
import yaml
from onnx import numpy_helper
from onnxruntime.quantization import CalibrationDataReader, QuantType, quantize
from onnxruntime.quantization.execution_providers.qnn import get_qnn_qdq_config

from qnn_cases.native_paths import native_path

RANDOM = np.random.RandomState(0)


def floats(*shape):
    return RANDOM.uniform(-1, 1, shape).astype(np.float32)


def save(file, text, external=False, **weights):
    model = onnx.parser.parse_model(f'<ir_version: 10, opset_import: ["": 21, "com.microsoft": 1, "local": 1]>{text}')
    model.graph.initializer.extend(numpy_helper.from_array(np.asarray(v), name) for name, v in weights.items())
    onnx.save(model, file, save_as_external_data=external, size_threshold=256)


def cases_in(file):
    return {case["name"]: case for case in yaml.safe_load(file.read_text("utf-8"))["cases"]}


def ops_of(case):
    return [case["op"]] if "op" in case else [node["op"] for node in case["nodes"]]


class Calibration(CalibrationDataReader):
    def __init__(self, feeds):
        self._feeds = iter([feeds])

    def get_next(self):
        return next(self._feeds, None)


ATTENTION = """
attention (float[batch, 16, 32] x) => (float[batch, 16, 32] y) {
    ["/query/MatMul"] q = MatMul(x, wq)
    ["/key/MatMul"] k = MatMul(x, wk)
    ["/Transpose"] kt = Transpose<perm = [0, 2, 1]>(k)
    ["/scores/MatMul"] scores = MatMul(q, kt)
    ["/Softmax"] p = Softmax(scores)
    ["/context/MatMul"] context = MatMul(p, x)
    ["/Gelu"] y = com.microsoft.Gelu(context)
}
"""


@pytest.fixture(scope="module")
def attention(module_project):
    """An attention block, quantized with ONNX Runtime's recipe for QNN, then extracted and run."""
    folder, feeds = module_project.folder, {"x": floats(1, 16, 32)}
    save(folder / "float.onnx", ATTENTION, wq=floats(32, 32) / 2, wk=floats(32, 32) / 2)
    np.savez(folder / "x.npz", **feeds)
    types = {"activation_type": QuantType.QUInt16, "weight_type": QuantType.QInt8, "per_channel": True}
    # On Windows, onnx's shape inference opens only ASCII paths.
    source = Path(native_path(str(folder / "float.onnx")))
    config = get_qnn_qdq_config(source, Calibration(feeds), **types)
    quantize(source, folder / "attention.onnx", config)
    extracted = module_project.command("extract", "attention.onnx", "--inputs", "x.npz", "--out", "attention")
    assert extracted.code == 0, extracted.output
    ran = module_project.command("run", "attention", "--run-disabled", "--dump", "all", "--out", "attention-results")
    cases = cases_in(folder / "attention" / "attention.yaml")
    assert cases.pop("whole_model")["tolerance"] == {"sqnr": 30}
    return cases, ran


@pytest.mark.simulator
def test_what_fails_alone_and_does_a_sound_model_no_harm_is_disabled(attention):
    cases, ran = attention
    assert ran.outcomes["whole_model"] == "passed"
    assert {name for name, case in cases.items() if "no harm" in case.get("disabled", "")} == {
        "scores.MatMul",
        "context.MatMul",
    }


@pytest.mark.simulator
def test_a_run_points_at_the_matmuls_whose_second_input_is_narrowed(attention):
    _, ran = attention
    failed = {name: result for name, result in ran.results.items() if result["outcome"] != "passed"}
    assert failed.keys() == {"scores.MatMul", "context.MatMul"}
    assert all("narrows 'b' from 16 to 8 bits" in "".join(result["details"]) for result in failed.values())


@pytest.mark.simulator
def test_ops_of_one_signature_share_a_case_that_names_them_all(attention):
    cases, _ = attention
    [projection] = [case for case in cases.values() if "/query/MatMul" in case["description"]]
    assert "/key/MatMul" in projection["description"]
    assert sorted(case["op"] for case in cases.values()) == [
        *["MatMul"] * 3,
        "Softmax",
        "Transpose",
        "com.microsoft.Gelu",
    ]


@pytest.mark.simulator
def test_each_case_computes_the_very_values_that_the_model_does(attention, module_project):
    cases, ran = attention
    model = onnx.load(module_project.folder / "attention.onnx")
    quantized = {node.input[0]: node.output[0] for node in model.graph.node if node.op_type == "QuantizeLinear"}
    results = {node.name: quantized.get(node.output[0]) for node in model.graph.node}
    dequantized = {node.input[0]: node.output[0] for node in model.graph.node if node.op_type == "DequantizeLinear"}
    exposed = set(dequantized.values()) - {"y"}
    model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in exposed)
    feeds = dict(np.load(module_project.folder / "x.npz"))
    options = ort.SessionOptions()
    options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL
    session = ort.InferenceSession(model.SerializeToString(), options)
    for name, case in cases.items():
        node = case["description"].split()[1].rstrip(".")
        [expected] = session.run([dequantized[results[node]]], feeds)
        file = module_project.folder / ran.results[name]["artifacts"] / "CPU_EP_QDQ_outputs" / "output.pb"
        np.testing.assert_array_equal(numpy_helper.to_array(onnx.load_tensor(file)), expected)


MIXED = """
mixed (float[N, 3, 8, 8] image, float[4, 16] x, bool flag, float[2, 2, 2, 2, 2, 2] deep, float[4, 8] m,
       float[1, 16, 32] keys)
    => (float[N, 256] features, float[4, 16] gelu, float[4, 16] branch, float[2, 2, 2, 2, 2, 2] back, float[4, 16] hard,
        float[4, 16] flat, float[4, 16] joined, float[4, 8] requantized, float[4, 8] half, float[?, ?] far,
        float[2] picked, float[4, 8] negated, uint16[1, 32, 16] integers) {
    [conv] c = Conv<pads = [1, 1, 1, 1]>(image, w)
    [relu] r = Relu(c)
    n = Shape<end = 1>(r)
    shape = Concat<axis = 0>(n, rest)
    [reshape] features = Reshape(r, shape)
    [gelu_half] h = Mul(x, point5)
    [gelu_div] d = Div(x, root2)
    e = Erf(d)
    e1 = Add(e, one)
    gelu = Mul(h, e1)
    [choice] branch = If<
        then_branch = a () => (float[4, 16] t) { t = Mul(x, root2) },
        else_branch = b () => (float[4, 16] u) { u = Neg(x) }>(flag)
    [pick] picked = If<
        then_branch = a () => (float[2] k1) <float[2] k1 = {1, 2}> {},
        else_branch = b () => (float[2] k2) <float[2] k2 = {3, 4}> {}>(flag)
    [there] moved = Transpose<perm = [1, 0, 3, 2, 5, 4]>(deep)
    [and_back] back = Transpose<perm = [1, 0, 3, 2, 5, 4]>(moved)
    [hardmax] hard = Hardmax(x)
    [offset] flat = Add(x, far_off)
    [split] parts = SplitToSequence(x)
    joined = ConcatFromSequence<axis = 0>(parts)
    q16 = QuantizeLinear(m, s16, z16)
    d16 = DequantizeLinear(q16, s16, z16)
    q8 = QuantizeLinear(d16, s8, z8)
    d8 = DequantizeLinear(q8, s8, z8)
    [abs] a8 = Abs(d8)
    aq = QuantizeLinear(a8, s8, z8)
    ad = DequantizeLinear(aq, s8, z8)
    [nothing] same = Identity(ad)
    sq = QuantizeLinear(same, s8, z8)
    requantized = DequantizeLinear(sq, s8, z8)
    [tanh] squashed = Tanh(d16)
    tq = QuantizeLinear(squashed, s_tanh, z16)
    td = DequantizeLinear(tq, s_tanh, z16)
    negated = Neg(td)
    kq = QuantizeLinear(keys, s16, z16)
    kd = DequantizeLinear(kq, s16, z16)
    sin = Sin(kd)
    sin_q = QuantizeLinear(sin, s16, z16)
    sin_d = DequantizeLinear(sin_q, s16, z16)
    [flip] flipped = Transpose<perm = [0, 2, 1]>(sin_d)
    integers = QuantizeLinear(flipped, s16, z16)
    [to_half] mh = Cast<to = 10>(m)
    hq = QuantizeLinear(mh, sh, z8)
    hd = DequantizeLinear(hq, sh, z8)
    [from_half] half = Cast<to = 1>(hd)
    [positive] mask = Greater(x, point5)
    [nonzero] where = NonZero(mask)
    [near] near = Cast<to = 1>(where)
    sine = Sin(near)
    cosine = Cos(sine)
    [far] far = Exp(cosine)
}
"""


@pytest.fixture(scope="module")
def mixed(module_project):
    """A float model with external data and a bit of everything, extracted on generated inputs and run."""
    numbers = {"point5": 0.5, "root2": 2**0.5, "one": 1, "far_off": 4000, "s16": 2 / 65535, "s8": 2 / 255}
    numbers["s_tanh"] = 1.6 / 65535
    weights = {name: np.float32(value) for name, value in numbers.items()}
    weights |= {"z16": np.uint16(32768), "z8": np.uint8(128), "sh": np.float16(2 / 255), "rest": [-1]}
    save(module_project.folder / "mixed.onnx", MIXED, external=True, w=floats(4, 3, 3, 3), **weights)
    extracted = module_project.command("extract", "mixed.onnx", "--dim", "N=1", "--out", "mixed")
    assert extracted.code == 0, extracted.output
    ran = module_project.command("run", "mixed", "--dump", "none", "--out", "mixed-results")
    return cases_in(module_project.folder / "mixed" / "mixed.yaml"), extracted.output, ran.outcomes


@pytest.mark.simulator
def test_a_transpose_that_falls_back_only_between_integer_edges_is_not_blamed(mixed):
    cases, _, outcomes = mixed
    assert "place it as in the whole model" in cases["flip-Transpose"]["description"]
    assert outcomes["flip-Transpose"] == "passed"


@pytest.mark.simulator
def test_generated_inputs_are_announced(mixed, module_project):
    assert "inputs were generated" in mixed[1]
    assert "inputs were generated" in (module_project.folder / "mixed" / "mixed.yaml").read_text("utf-8")


@pytest.mark.simulator
def test_ops_that_are_fused_stay_together(mixed):
    cases, _, outcomes = mixed
    assert ops_of(cases["conv-Relu"]) == ["Conv", "Relu"]
    assert ops_of(cases["gelu_half-to-Mul"]) == ["Mul", "Div", "Erf", "Add", "Mul"]
    assert outcomes["conv-Relu"] == outcomes["gelu_half-to-Mul"] == "passed"


@pytest.mark.simulator
def test_arithmetic_on_pinned_shapes_becomes_a_constant(mixed):
    cases, _, _ = mixed
    assert cases["reshape"]["inputs"]["shape"] == [1, -1]
    assert not {"Shape", "Concat"} & {op for case in cases.values() if "model" not in case for op in ops_of(case)}


@pytest.mark.simulator
def test_what_falls_back_in_the_model_fails_its_case(mixed):
    _, output, outcomes = mixed
    assert "Hardmax 'hardmax'" in output
    for name in ("hardmax", "choice-If", "split-SplitToSequence-ConcatFromSequence"):
        assert outcomes[name] == "assignment"


@pytest.mark.simulator
def test_what_falls_back_only_when_cut_out_is_disabled_with_the_reason(mixed):
    cases, _, outcomes = mixed
    assert outcomes["there-Transpose"] == "disabled"
    assert "Only when cut out" in cases["there-Transpose"]["disabled"]


@pytest.mark.simulator
def test_what_falls_back_only_in_the_whole_model_has_no_case_that_would_pass(mixed):
    cases, output, outcomes = mixed
    assert not {"near-Cast", "far-Exp"} & cases.keys()
    assert "left out, since it falls back only in the whole model: near-Cast" in output
    assert "shapes become dynamic at NonZero 'nonzero'" in output
    assert outcomes["whole_model"] == "assignment"


@pytest.mark.simulator
def test_an_op_that_the_optimizer_removes_is_left_out(mixed):
    cases, output, _ = mixed
    assert "nothing-Identity" not in cases
    assert "removes it before any backend sees it: nothing-Identity" in output


@pytest.mark.simulator
def test_a_flat_output_is_checked_for_placement_only(mixed):
    cases, output, outcomes = mixed
    assert [name for name, case in cases.items() if "outputs" in case.get("expect", {})] == [
        "offset-Add",
        "whole_model",
    ]
    assert "too flat to compare: offset-Add" in output
    assert outcomes["offset-Add"] == "passed"
    assert "vacuous" not in outcomes.values()


@pytest.mark.simulator
def test_a_convert_is_a_chain_and_what_no_quant_can_say_stays_a_node(mixed):
    cases, _, outcomes = mixed
    assert [step["type"] for step in cases["abs"]["inputs"]["x"]["quant"]] == ["uint16", "uint8"]
    assert ops_of(cases["to_half-Cast"]) == ["Cast", "QuantizeLinear"]
    assert outcomes["abs"] == outcomes["to_half-Cast"] == "passed"


@pytest.mark.simulator
def test_a_tanh_whose_parameters_the_provider_replaces_is_not_blamed_for_them(mixed):
    assert mixed[2]["tanh"] == "passed"


@pytest.mark.simulator
def test_an_op_that_yaml_cannot_spell_is_kept_as_a_small_model(mixed):
    cases, _, outcomes = mixed
    assert (cases["pick-If"]["model"], outcomes["pick-If"]) == ("mixed_data/pick-If.onnx", "passed")


# Out of order, as ONNX Runtime allows, with a function, and with a name that is more than text to a shell.
CHAIN = """
chain (float[N, 32] x) => (float[N, 32] y) {
    [last] y = Abs(c)
    ["$first: ../a"] a = Tanh(x)
    b = local.Negate(a)
    [third] c = Tanh(b)
}
<domain: "local", opset_import: ["": 21]>
Negate (p) => (q) { q = Neg(p) }
"""


def extract(project, *arguments, text=CHAIN, **weights):
    save(project.folder / "m.onnx", text, **weights)
    return project.command("extract", "m.onnx", "--out", "out", "--backend", "ort", *arguments)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["--node", "Tanh", "--node", "l*"], [["Tanh"], ["Tanh"], ["Abs"]]),
        (["--from", "a", "--to", "third"], [["Neg", "Tanh"]]),
    ],
)
def test_flags_choose_the_nodes(project, arguments, expected):
    assert extract(project, "--dim", "N=1", *arguments).code == 0
    assert list(map(ops_of, cases_in(project.folder / "out" / "m.yaml").values())) == expected


def test_all_nodes_are_cut_out_on_a_data_set_and_overwrite_nothing_unasked(project):
    x, written = floats(2, 32), project.folder / "out" / "m_data" / "x.npy"
    project.write(numpy_helper.from_array(x).SerializeToString(), "test_data_set_0/input_0.pb")
    project.write(b"mine", "out/m_data/x.npy")
    refused = extract(project, "--inputs", "test_data_set_0")
    assert (refused.code, written.read_bytes()) == (2, b"mine")
    assert "--force" in refused.output
    assert not (project.folder / "out" / "m.yaml").exists()
    assert extract(project, "--inputs", "test_data_set_0", "--force", "--all").code == 0
    assert [case.get("op", name) for name, case in cases_in(project.folder / "out" / "m.yaml").items()] == [
        *("Tanh", "Neg", "Tanh", "Abs"),
        "whole_model",
    ]
    np.testing.assert_array_equal(np.load(written), x)


QDQ = "g (float[4] x) => (float[4] y) { r = Relu(x) [quantize] q = QuantizeLinear(r, s) y = DequantizeLinear(q, s) }"
NAN = "g (float[4] x) => (float[4] y) { z = Sub(x, x) [masked] m = Mul(z, s) [later] y = Softmax(m) }"


@pytest.mark.parametrize(
    ("text", "scale", "arguments", "message"),
    [
        (CHAIN, 1, [], "--dim N=SIZE"),
        (CHAIN.replace("Abs", "Unheard"), 1, ["--dim", "N=1"], "Unheard"),
        (QDQ, np.inf, [], "QuantizeLinear 'quantize' has the scale inf"),
        (NAN, -np.inf, [], "from Mul 'masked'. Its input 's' holds an infinity"),
    ],
    ids=["open dimension", "unknown op", "infinite scale", "first NaN"],
)
def test_what_cannot_be_extracted_is_refused_with_its_cause(project, text, scale, arguments, message):
    done = extract(project, *arguments, text=text, s=np.float32(scale))
    assert (done.code, message in done.output) == (2, True), done.output
    assert not (project.folder / "out").exists()


def test_a_damaged_model_is_refused(project):
    done = project.command("extract", project.write(b"\x08\x0a\x3a\xff", "m.onnx"), "--out", "out", "--backend", "ort")
    assert (done.code, "cannot read an ONNX model" in done.output) == (2, True), done.output
