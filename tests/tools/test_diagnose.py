"""`diagnose` on small models with known culprits, and the same analysis in `run`, `extract` and `shrink`."""

import numpy as np
import onnx
import pytest
import yaml

from qnn_cases.case.parse import build_case
from qnn_cases.evaluate.blame.narrowing import failing_sets
from qnn_cases.evaluate.known_defects import match_defect
from qnn_cases.outcome import Outcome
from qnn_cases.targets import Target
from tests.conftest import check_junit
from tests.tools.test_extract import cases_in, save

RANDOM, f32 = np.random.RandomState(0), np.float32
X = f32(RANDOM.randn(1, 4, 64))
GAIN = f32([5000, *[1] * 63])


def norm(x, y):
    return f"""[{y}_pow] {y}1 = Pow({x}, two) [{y}_mean] {y}2 = ReduceMean({y}1, last)
        [{y}_root] {y}3 = Sqrt({y}2) [{y}_div] {y} = Div({x}, {y}3)"""


LATER_LAYER = (
    f"g (float[1, N, 64] x) => (float[1, N, 64] b) {{ {norm('x', 'a')} big = Mul(a, gain) {norm('big', 'b')} }}"
)
NORM_WEIGHTS = {"two": f32(2), "last": [-1], "gain": GAIN}
MASK = "g (float[1, 4, 64] x, float[64] pad) => (float[1, 4, 64] y) { m = Mul(pad, low) s = Add(x, m) y = Softmax(s) }"
MASK_FEEDS, MASK_WEIGHTS = {"x": X, "pad": f32(np.arange(64) > 50)}, {"low": np.finfo(f32).min}


def diagnose(project, text, feeds, weights, *arguments, command="diagnose", external=False):
    save(project.folder / "m.onnx", text, external, **weights)
    np.savez(project.folder / "m.npz", **feeds)
    return project.command(command, "m.onnx", "--inputs", "m.npz", *arguments, "--out", "out")


def culprits(done):
    found = done.results["m"].get("culprits", [])
    assert all(culprit["is_proven"] for culprit in found), done.output
    return found


@pytest.mark.simulator
def test_an_overflow_is_blamed_where_it_happens_and_its_case_fails(project):
    done = diagnose(project, LATER_LAYER, {"x": X}, NORM_WEIGHTS)
    [culprit] = culprits(done)
    assert (done.code, culprit["kind"], culprit["nodes"]) == (1, "overflow", ["b_pow", "b_mean", "b_root"])
    assert culprit["cost"] > 40
    assert done.results["m"]["trace"]
    check_junit(done.out / "junit.xml")
    assert project.command("report", "out", "--markdown", "-").output.count("exceeds float16") == 1
    assert list(project.command("run", culprit["case"]).outcomes.values()) == ["accuracy"]


@pytest.mark.simulator
def test_independent_causes_are_all_found_and_a_known_one_is_named(project):
    text = f"""g (uint8[1, 4, 64] i, float[1, 4, 64] x) => (float[1, 4, 64] y, float[1, 4, 64] b) {{
        [cast] f = Cast<to = 1>(i) y = Tanh(x) big = Mul(x, gain) {norm("big", "b")} }}"""
    feeds = {"i": RANDOM.randint(0, 256, X.shape).astype(np.uint8), "x": X}
    done = diagnose(project, text.replace("Tanh(x)", "Add(f, x)"), feeds, NORM_WEIGHTS)
    found = {culprit["nodes"][0]: culprit["defect"] for culprit in culprits(done)}
    assert found == {"cast": "cast-uint8-as-bool", "b_pow": ""}
    assert "recorded in 2.7.0, and not in 2.9.0" in done.output


@pytest.mark.simulator
def test_an_error_at_a_partitions_edge_names_both_ops(project):
    text = """g (float[4, 1] d, float n) => (float[4, ?] y) {
        [ceil] c = Ceil(d) [range] r = Range(zero, n, one) [less] l = Less(r, c) y = Cast<to = 1>(l) }"""
    feeds = {"d": f32([[0.5], [1.5], [2.5], [4.5]]), "n": f32(6)}
    done = diagnose(project, text, feeds, {"zero": f32(0), "one": f32(1)}, "--allow-fallback")
    [culprit] = culprits(done)
    assert (done.code, culprit["nodes"], bool(culprit["case"])) == (1, ["ceil", "less"], True)
    assert "shapes become dynamic at Range 'range', and 2 nodes follow" in done.output


@pytest.mark.simulator
def test_a_crash_is_bisected_to_its_node(project):
    text = (
        "g (float[1, 4, 64] x, float[0, 4] e) => (float[1, 4, 64] y, float[0, 4] z) { y = Tanh(x) [empty] z = Relu(e) }"
    )
    done = diagnose(project, text, {"x": X, "e": np.zeros((0, 4), f32)}, {})
    assert [(culprit["kind"], culprit["nodes"]) for culprit in culprits(done)] == [("crash", ["empty"])]
    assert done.code == 1


@pytest.mark.simulator
def test_a_graph_that_does_not_compile_is_bisected_to_the_fused_pair(project):
    text = """g (float[1, 4, 64] x) => (float[1, 4, 64] y) { a = Tanh(x) [scale] b = Mul(a, half)
        [softmax] c = Softmax<axis = 1>(b) y = Add(c, a) }"""
    done = diagnose(project, text, {"x": X}, {"half": f32(0.5)})
    assert [(culprit["kind"], culprit["nodes"]) for culprit in culprits(done)] == [("compile", ["scale", "softmax"])]
    assert list(project.command("run", "out/culprits.yaml").outcomes.values()) == ["compile"]


@pytest.mark.parametrize(
    ("dtype", "to", "outcome", "defect"),
    [
        ("uint8", "float32", "accuracy", "cast-uint8-as-bool"),
        ("uint8", "float32", "crash", None),
        ("uint8", "int32", "accuracy", None),
        ("int32", "float32", "accuracy", None),
    ],
)
def test_a_near_miss_is_not_taken_for_a_recorded_defect(dtype, to, outcome, defect):
    case = build_case({"op": "Cast", "attrs": {"to": to}, "inputs": {"x": {"shape": [4, 8], "dtype": dtype}}})
    target = Target("htp", arch="v73", soc_model=43, simulator=True, provider="2.7.0")
    match = match_defect(case, Outcome(outcome), target)
    assert (match and match.defect.id) == defect


@pytest.mark.simulator
def test_a_harmless_mask_passes_and_extract_writes_nothing_that_fails(project):
    done = diagnose(project, MASK, MASK_FEEDS, MASK_WEIGHTS)
    assert (done.code, culprits(done)) == (0, [])
    assert diagnose(project, MASK, MASK_FEEDS, MASK_WEIGHTS, command="extract").code == 0
    ran = project.command("run", "out/m.yaml")
    assert (ran.code, ran.outcomes["whole_model"]) == (0, "passed")


@pytest.mark.simulator
def test_a_fallback_fails_unless_it_is_allowed_and_names_the_type_that_is_taken(project):
    text = """g (float[1, 4, 64] x) => (float[1, 4, 64] y) {
        q = QuantizeLinear(x, s, z) d = DequantizeLinear(q, s, z) a = Abs(d) aq = QuantizeLinear(a, s, z)
        ad = DequantizeLinear(aq, s, z) w = DequantizeLinear(wq, s, wz) n = LayerNormalization(ad, w)
        nq = QuantizeLinear(n, s, z) y = DequantizeLinear(nq, s, z) }"""
    weights = {"s": f32(0.03), "z": np.uint8(128), "wz": np.int8(0), "wq": np.full(64, 30, np.int8)}
    done = diagnose(project, text, {"x": X}, weights)
    assert (done.code, "LayerNormalization's scale is int8; uint8 is taken" in done.output) == (1, True), done.output
    assert diagnose(project, text, {"x": X}, weights, "--allow-fallback").code == 0


@pytest.mark.simulator
def test_extract_cuts_the_member_with_the_largest_values_and_shrink_keeps_its_cause(project):
    assert diagnose(project, LATER_LAYER, {"x": X}, NORM_WEIGHTS, command="extract").code == 0
    assert "It stands for 1 more: a_pow" in cases_in(project.folder / "out" / "m.yaml")["b_pow"]["description"]
    [culprit] = project.command("run", "out/m.yaml::whole_model").results["whole_model"]["culprits"]
    assert culprit["nodes"][0] == "b_pow"
    shrunk = project.command("shrink", "out/m.yaml::whole_model").output
    assert yaml.safe_load(shrunk.partition("Shrinking")[0])["cases"][0]["op"] == "Pow"


def test_the_tensor_whose_quantization_costs_most_is_found_in_external_data(project):
    head, weights = "g (float[1, 4, 64] x) => (float[1, 4, 64] y)", {"w": f32(RANDOM.randn(64, 64) / 8)}
    save(project.folder / "f.onnx", f"{head} {{ [product] a = MatMul(x, w) [tanh] y = Tanh(a) }}", **weights)
    text = f"""{head} {{ q = QuantizeLinear(x, fine, z) d = DequantizeLinear(q, fine, z) [product] a = MatMul(d, w)
        aq = QuantizeLinear(a, coarse, z) ad = DequantizeLinear(aq, coarse, z) [tanh] y = Tanh(ad) }}"""
    weights |= {"fine": f32(0.001), "coarse": f32(0.5), "z": np.int16(0)}
    done = diagnose(project, text, {"x": X}, weights, "--float", "f.onnx", "--backend", "ort", external=True)
    assert [(culprit["kind"], culprit["nodes"]) for culprit in culprits(done)] == [("quantization", ["product"])]
    assert done.code == 0
    assert any(
        tensor.external_data
        for tensor in onnx.load(project.folder / "m.onnx", load_external_data=False).graph.initializer
    )


def test_each_of_several_inputs_is_judged_and_a_foreign_file_stays(project):
    np.savez(project.folder / "short.npz", x=X[:, :2])
    done = diagnose(project, LATER_LAYER, {"x": X}, NORM_WEIGHTS, "short.npz", "--backend", "ort")
    assert {output["name"] for output in done.results["m"]["outputs"]} == {"m.npz: b", "short.npz: b"}
    project.write("mine", "out/culprits.yaml")
    assert diagnose(project, LATER_LAYER, {"x": X}, NORM_WEIGHTS, "--backend", "ort").code == 2
    assert (project.folder / "out" / "culprits.yaml").read_text() == "mine"


@pytest.mark.parametrize("faults", [[{40}], [{3}, {90}], [{49, 50}], [{10, 80}], [{5, 7}, {60}]])
def test_bisection_finds_each_set_that_fails_together(faults):
    found = failing_sets(range(100), lambda some: any(fault <= set(some) for fault in faults), lambda: False)
    assert list(map(set, found)) == faults
