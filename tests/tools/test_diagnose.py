"""`diagnose` on small models with known culprits, and the same analysis in `run`, `extract` and `shrink`."""

import numpy as np
import onnx
import pytest
import yaml

from qnn_cases.backend.interface import Request
from qnn_cases.case.parse import build_case
from qnn_cases.decompile.model_graph import ModelGraph
from qnn_cases.decompile.normalize import load_model
from qnn_cases.driver.supervisor import started
from qnn_cases.evaluate.blame.backend import Backend, isolated
from qnn_cases.evaluate.blame.bench import Bench, Replay
from qnn_cases.evaluate.blame.narrowing import Bisection, Noise
from qnn_cases.evaluate.blame.parts import Parts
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


@pytest.mark.simulator
def test_ops_that_are_wrong_only_together_are_found_in_every_layer(project):
    def quantized(name, scale="s"):
        return f"{name}q = QuantizeLinear({name}, {scale}, z) {name}d = DequantizeLinear({name}q, {scale}, z)"

    # The Conv is not saturated to its range where it feeds a Concat.
    layers = " ".join(
        f"""w{n}d = DequantizeLinear(w{n}, ws, wz) [conv{n}] c{n} = Conv(t{n}d, w{n}d) {quantized(f"c{n}", "narrow")}
        [concat{n}] k{n} = Concat<axis = 1>(t{n}d, c{n}d) {quantized(f"k{n}")} v{n}d = DequantizeLinear(v{n}, vs, wz)
        [mix{n}] t{n + 1} = Conv(k{n}d, v{n}d) {quantized(f"t{n + 1}")}"""
        for n in range(3)
    )
    weights = {"s": f32(0.04), "narrow": f32(1 / 128), "z": np.uint8(128), "ws": f32(0.005), "vs": f32(0.002)}
    for n in range(3):
        weights |= {
            f"{name}{n}": np.int8(RANDOM.randint(-127, 127, (32, size, 1, 1))) for name, size in [("w", 32), ("v", 64)]
        }
    text = f"g (float[1, 32, 8, 8] t0) => (float[1, 32, 8, 8] t3d) {{ {quantized('t0')} {layers} }}"
    [culprit] = culprits(diagnose(project, text, {"t0": f32(RANDOM.randn(1, 32, 8, 8))}, weights | {"wz": np.int8(0)}))
    assert (culprit["kind"], culprit["nodes"]) == (
        "together",
        [f"{op}{n}" for n in range(3) for op in ("conv", "concat")],
    )
    assert list(project.command("run", culprit["case"]).outcomes.values()) == ["accuracy"]


@pytest.mark.simulator
@pytest.mark.parametrize("between", ["b = Tanh(a) c = Abs(b) d = Add(c, x)", "d = Neg(x)"])
def test_two_ops_that_share_a_weight_are_blamed_without_the_ops_between(project, between):
    text = f"""g (float[6, 8] x) => (float[6, 8] y) {{
        [first] a = Gemm(x, w) {between} [second] e = Gemm<transB = 1>(d, w) y = Add(a, e) }}"""
    [culprit] = culprits(diagnose(project, text, {"x": f32(RANDOM.randn(6, 8))}, {"w": f32(RANDOM.randn(8, 8))}))
    assert (culprit["kind"], culprit["nodes"]) == ("together", ["first", "second"])
    assert culprit["defect"] == "shared-constant-rewritten"


@pytest.mark.simulator
def test_a_failing_run_is_bisected_and_the_wrong_values_behind_it_are_found(project):
    text = """g (float[1, 16, 1, 1] x, float[24, 2, 3, 3] w) => (float[1, 24, ?, ?] y) {
        a = Tanh(x) [conv] b = Conv<pads = [1, 2, 1, 0], strides = [4, 4], group = 8>(a, w)
        [gate] h = HardSigmoid<alpha = 0.16666667>(b) [mul] y = Mul(b, h) }"""
    done = diagnose(project, text, {"x": f32(RANDOM.randn(1, 16, 1, 1)), "w": f32(RANDOM.randn(24, 2, 3, 3))}, {})
    found = [(culprit["kind"], culprit["nodes"]) for culprit in culprits(done)]
    assert (done.code, found) == (1, [("run", ["conv"]), ("values", ["gate", "mul"])])
    assert list(project.command("run", "out/culprits.yaml").outcomes.values()) == ["run", "accuracy"]


@pytest.mark.simulator
def test_a_failure_that_needs_the_stated_shape_is_found(project):
    text = "g (float[4] x) => (int64[1, 2] y) { a = Relu(x) [where] y = NonZero(a) }"
    done = diagnose(project, text, {"x": f32([1, -1, -1, 2])}, {})
    assert [(culprit["kind"], culprit["nodes"]) for culprit in culprits(done)] == [("run", ["where"])]


@pytest.mark.simulator
def test_a_wrong_value_that_makes_the_cpu_fail_is_blamed_where_it_arises(project):
    text = """g (float[1] d) => (float[2] y) {
        [ceil] c = Ceil(d) n = Squeeze(c) [range] r = Range(zero, n, one) y = Add(r, pair) }"""
    done = diagnose(project, text, {"d": f32([1.5])}, {"zero": f32(0), "one": f32(1), "pair": f32([1, 2])})
    assert (done.results["m"]["outcome"], [found["nodes"] for found in culprits(done)]) == ("run", [["ceil", "range"]])


@pytest.mark.simulator
def test_a_random_model_that_does_not_compile_is_bisected_too(project):
    text = """g (float[1, 4, 64] x) => (float[1, 4, 64] y) { n = RandomNormalLike(x) a = Add(x, n)
        [scale] b = Mul(a, half) [softmax] y = Softmax<axis = 1>(b) }"""
    done = diagnose(project, text, {"x": X}, {"half": f32(0.5)})
    assert [culprit["nodes"] for culprit in culprits(done)] == [["scale", "softmax"]]
    assert "Its outputs cannot be compared" in done.output


@pytest.mark.simulator
def test_an_experiment_says_which_units_ran_elsewhere_than_in_the_whole_graph(tmp_path):
    # The Add falls back only beside the Conv, which rewrites the constant that they share.
    text = """g (float[1, 8, 4, 6] x, float[8, 8, 2, 2] t) => (float[1, 8, 3, 5] y, float[8, 8, 2, 2] z) {
        y = Conv(x, w) z = Add(t, w) }"""
    save(tmp_path / "m.onnx", text, w=f32(RANDOM.randn(8, 8, 2, 2)))
    graph = ModelGraph(load_model(tmp_path / "m.onnx"))
    graph.run({"x": f32(RANDOM.randn(1, 8, 4, 6)), "t": f32(RANDOM.randn(8, 8, 2, 2))})
    parts = Parts(graph)
    conv, add = parts.units
    with isolated(tmp_path, 60) as process:
        backend = Backend(Request(started(process.worker, Target("htp")), []), process)
        together, apart = (backend.run(parts.model(parts.section(u), parts.reference)) for u in ([conv, add], [add]))
        assert Bench(Replay(parts), backend, together.placed).alone([add])[1:] == (set(), {add})
        assert Bench(Replay(parts), backend, apart.placed).mixed({conv, add})[1:] == ({add}, set())


def test_a_float_model_of_another_shape_is_not_taken_for_exact_quantization(project):
    save(
        project.folder / "f.onnx", "g (float[1, 4, 64] x) => (float[1, 64, 4] y) { y = Transpose<perm = [0, 2, 1]>(x) }"
    )
    text = "g (float[1, 4, 64] x) => (float[1, 4, 64] y) { y = Tanh(x) }"
    done = diagnose(project, text, {"x": X}, {}, "--float", "f.onnx", "--backend", "ort")
    assert "compared with the CPU's result alone" in done.output


def test_extract_prefers_a_member_that_is_too_small_for_float16(project):
    text = """g (float[1, 4, 64] x, float[1, 4, 64] tiny) => (float[1, 4, 64] y, float[1, 4, 64] z) {
        [usual] y = Neg(x) [small] z = Neg(tiny) }"""
    diagnose(project, text, {"x": X, "tiny": X / 1e6}, {}, "--backend", "ort", command="extract")
    assert list(cases_in(project.folder / "out" / "m.yaml")) == ["small-Neg", "whole_model"]


def bisected(faults, likeness=lambda _: 0, allowed=10**6):
    """The sets that are found among 100 items, and how many items were tried."""
    tried = []

    def fails(some):
        tried.extend(some)
        return any(fault <= set(some) for fault in faults)

    found = Bisection(fails, lambda: len(tried) > allowed).failing_sets(range(100), likeness)
    return sorted(map(set, found), key=min), len(tried)


@pytest.mark.parametrize("faults", [[], [{40}], [{3}, {90}], [{49, 50}], [{10, 80}], [{5, 7}, {60}], [{3}, {49, 50}]])
def test_bisection_finds_each_set_that_fails_together(faults):
    assert bisected(faults)[0] == faults


def test_bisection_finds_a_fault_of_every_layer_without_trying_the_layers_again():
    faults = [{start + 3, start + 4} for start in range(0, 100, 10)]
    found, tried = bisected(faults, likeness=lambda item: item % 10)
    assert (found, tried < 300) == (faults, True)


def test_a_bisection_that_runs_out_gives_a_set_that_fails():
    [found], _ = bisected([{10, 80}], allowed=120)
    assert found >= {10, 80}


def test_only_noise_that_fails_by_itself_is_decisive():
    powers = dict.fromkeys(range(200), 0.006) | {17: 2.0, 150: 50.0}
    noise = Noise(lambda some: -10 * np.log10(sum(powers[source] for source in some)))
    assert sorted(noise.decisive(list(powers))) == [17, 150]
