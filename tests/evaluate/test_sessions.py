"""Cases with several runs and sessions, on the real backend."""

from pathlib import Path

import numpy as np
import pytest

from qnn_cases.backend import steps
from qnn_cases.backend.probe import probe
from qnn_cases.case.parse import build_case
from qnn_cases.evaluate.check import Checker
from qnn_cases.evaluate.prepared import Prepared
from qnn_cases.evaluate.records import Job
from qnn_cases.evaluate.trial import evaluate
from qnn_cases.loader.document import parse_document
from qnn_cases.loader.files import load_document
from qnn_cases.targets import Target

CASES = """
defaults: {quant: uint8, op: Tanh, inputs: {x: {shape: [4, 16], range: [-2, 2]}}}
cases:
  - {name: passed_threads, runs: 8, threads: 4, io_binding: true, context_cache: compile_api}
  - name: passed_lowering
    options: {offload_graph_io_quantization: 1}
    expect: {qnn_types: [uint8], qnn_inputs: [x], partitions: 1}
  - {name: graph_partitions, expect: {partitions: 2}}
  - {name: graph_floats_at_the_edges, expect: {qnn_types: [uint8]}}
  - {name: graph_outputs, expect: {qnn_outputs: [x]}}
  - {name: graph_large_context, expect: {max_context_bytes: 100}}
  - {name: compile_another_error, context_cache: {damage: missing, error: [on fire, flooded]}}
  - {name: run_bad_dynamic_option, runs: [{}, {dynamic_options: {ep.dynamic.workload_type: Fastest}}]}
  - name: passed_error_before_the_context
    runs: [{}, {dynamic_options: {ep.dynamic.workload_type: Fastest}}]
    context_cache: compile_api
    expect: {error: Invalid EP Workload Type}
  - {name: assignment_of_another_model, models: {b: {op: Hardmax, inputs: {x: {shape: [4, 16]}}}}}
  - {name: skipped_shared_memory, io_binding: shared}
  - {name: skipped_shared_context, models: {b: {}}, context_cache: {shared: true}}
  - {name: passed_as_its_chip, soc: 88, op: Relu, quant: null, precision: bfloat16}
  - {name: disabled_by_its_chip, soc: SM8650, when: [{if: {arch: v75}, disabled: Not there.}]}
  - name: accuracy_of_the_second_run
    quant: null
    op: Relu
    inputs: {x: {values: [1, -2, 3]}}
    runs: [{}, {inputs: {x: [5, 6, -7]}, values: {output: [5, 6, 7]}}]
  - name: passed_unnamed_transpose
    op: null
    nodes: [{op: Transpose, name: "", inputs: [x], outputs: [y]}]
"""


@pytest.mark.simulator
def test_each_case_has_the_outcome_that_its_name_starts_with(project):
    run = project.run(CASES)
    assert run.outcomes == {name: name.partition("_")[0] for name in run.outcomes}
    assert len(run.outcomes) == 16
    assert "was not tried" in run.results["passed_error_before_the_context"]["notes"][0]
    assert "needs a device" in run.results["skipped_shared_memory"]["message"]
    assert run.results["run_bad_dynamic_option"]["message"].startswith("run 2 of 2: ")
    assert run.results["accuracy_of_the_second_run"]["message"].startswith("run 2 of 2: output: 1 of 3")


ADD = {"op": "Add", "inputs": {"total": {"shape": [2, 8], "fill": 0}, "x": {"shape": [2, 8], "range": [0, 1]}}}


@pytest.mark.parametrize("keys", [{"runs": 3}, {"runs": 3, "carry": {"total": "output"}, "quant": "uint8"}])
def test_a_backend_that_repeats_its_first_answer_is_caught(monkeypatch, tmp_path, keys):
    run_session, answers = steps.run_session, {}
    job = Job(ADD | keys, tmp_path, probe(Target("ort")))
    assert evaluate(job).outcome == "passed"
    monkeypatch.setattr(
        steps, "run_session", lambda session, *rest: answers.setdefault(session, run_session(session, *rest))
    )
    assert evaluate(job).message.startswith("run 2 of 3 and 1 more: output")


def test_each_run_has_new_data_and_the_same_weights():
    inputs = {"x": {"shape": [4, 4]}, "w": {"shape": [4, 4], "static": True}}
    first = Prepared(build_case({"op": "MatMul", "quant": "uint8", "runs": 3, "inputs": inputs}))
    runs = [first, *first.later_runs]
    assert len({run.compiled.feeds["x"].tobytes() for run in runs}) == 3
    assert len({run.compiled.serialized for run in runs}) == 1


def test_ranges_cover_a_state_that_grows():
    first = Prepared(build_case(ADD | {"runs": 10, "carry": {"total": "output"}, "quant": "uint8"}))
    last = first.later_runs[-1]
    assert last.float_values["output"].max() > 5
    np.testing.assert_allclose(last.cpu_values["output"], last.float_values["output"], atol=0.05)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("run_options: {qnn.htp_perf_mod: burst}", "Did you mean 'qnn.htp_perf_mode'?"),
        ("run_options: {qnn.htp_perf_mode: brust}", "Did you mean 'burst'?"),
        ("runs: 0", "less than the minimum"),
        ("runs: 1000, threads: 64", "over the limit of 10,000"),
        ("runs: 2, expect: {run: false}", "`runs` has no effect"),
        ("carry: {x: output}", "no effect on a single run"),
        ("runs: 2, carry: {x: outptu}", "Did you mean 'output'?"),
        ("runs: 2, carry: {x: output}, attrs: {perm: [1, 0]}", "cannot take output, which is float32[3, 2]"),
        ("runs: [{inputs: {x: {fill: 1}}}, {}]", "the first run takes the case's own"),
        ("runs: [{}, {inputs: {x: {shape: [9]}}}]", "a run gives float32[9]"),
        ("runs: [{}, {values: {y: 1}}]", "there is no output 'y'"),
        ("steps: [run main]", "'main' is not open here"),
        ("steps: [open main]", "Add the step `run main`"),
        ("steps: [start main]", "Write open, run or close"),
        ("steps: [open main, run main, close main], threads: 2", "these steps leave none"),
        ("models: {b: {}}, steps: [open main, run main]", "nothing would test 'b'"),
        ("models: {b: {op: Rleu, inputs: {x: {shape: [2]}}}}", "Did you mean 'Relu'?"),
        ("models: {b: {threads: 2}}", "for the case as a whole"),
        ("models: {b: {expect: {error: oops}}}", "would go unchecked"),
        ("threads: 2, expect: {error: oops}", "would never start"),
        ("expect: {error: oops, max_context_bytes: 9}", "would never be measured"),
        ("context_cache: {shared: true}", "needs `models`"),
        ("context_cache: {embedded: true, damage: missing}", "leaves no path"),
        ("context_cache: compile", "Did you mean 'compile_api'?"),
        ("soc: SM8560", "Did you mean"),
        ("expect: {assignment: none, partitions: 1}", "cannot meet `partitions`"),
        ("tolerance: $$x", "tolerance cannot be"),
    ],
)
def test_what_cannot_be_carried_out_is_refused(keys, message):
    text = f"cases: [{{name: c, op: Transpose, inputs: {{x: {{shape: [2, 3]}}}}, {keys}}}]"
    loaded = load_document(parse_document(text, Path("cases.yaml")))
    errors = [error for variant in loaded.variants for error in Checker().errors(variant.resolve(), Path())]
    assert message in "\n".join(entry.message for entry in (*loaded.problems, *errors))


@pytest.mark.simulator
def test_saved_contexts_are_cases_that_hold_a_release_to_the_same_values(project):
    cases = """
    defaults: {quant: uint8, inputs: {x: {shape: [4, 16], range: [-2, 2]}}}
    cases:
      - {name: "con: a/b", op: Tanh}
      - {name: damaged, op: Sigmoid}
      - {name: refused, op: Hardmax, expect: {assignment: none}}
    """
    saving = project.run(cases, "--save-contexts", "kept", "--backend", "htp:v75", "--costs")
    assert "Saved 2 contexts" in saving.output
    assert saving.results["damaged"]["costs"]["context_bytes"] > 4096
    assert "costs" not in saving.results["refused"]
    (folder,) = project.folder.glob("kept/*/damaged")
    output = bytearray((folder / "output_0.pb").read_bytes())
    output[-1] ^= 1
    (folder / "output_0.pb").write_bytes(output)
    loading = project.command("run", "kept")
    assert loading.outcomes == {"con: a/b": "passed", "damaged": "accuracy"}
    assert loading.results["con: a/b"]["on_backend"] == ["EPContext"]
    again = project.run(cases, "--save-contexts", "kept")
    assert (again.code, (folder / "output_0.pb").read_bytes()) == (2, output)
