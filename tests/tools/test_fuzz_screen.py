"""Packs of graphs on the simulator, and the closer look at those that fail."""

import math
from pathlib import Path

import pytest
import yaml

from qnn_cases.case.labels import op_labels
from qnn_cases.case.parse import build_case
from qnn_cases.driver.supervisor import attempt, started
from qnn_cases.evaluate.records import Job
from qnn_cases.loader.discovery import load_paths
from qnn_cases.outcome import Outcome
from qnn_cases.resources import SUITE_FOLDER
from qnn_cases.targets import parse_targets
from qnn_cases.tools.fuzz.examine import Examiner, SetAsideError
from qnn_cases.tools.fuzz.generate import ALL_OPS
from qnn_cases.tools.fuzz.known import KnownFindings
from qnn_cases.tools.fuzz.pack import run_pack
from qnn_cases.tools.fuzz.records import Finding, Kind, SearchPlan, Suspect
from qnn_cases.tools.fuzz.screen import Screen
from qnn_cases.tools.fuzz.search import Search
from qnn_cases.tools.shrink.symptom import Symptom
from qnn_cases.workers.pool import Pool

pytestmark = pytest.mark.simulator

RIGHT = "{op: Tanh, quant: uint8, inputs: {x: {shape: [4, 8]}}}"
WRONG = "{op: Gather, quant: uint8, inputs: {x: {shape: [4, 8]}, i: {values: [-1, 1], dtype: int32}}}"
NOT_FINALIZED = "{op: Tan, inputs: {x: {shape: [1, 1, 1, 1, 2]}}}"
CRASHES = "{op: Relu, inputs: {x: {shape: [0, 4]}}}"
REFUSED = "{op: Shrink, inputs: {x: {shape: [8]}}}"
NOT_VALID = "{op: Add, inputs: {a: {shape: [2]}, b: {shape: [3]}}}"
COMPUTED_IN_8_BITS = "{op: MatMul, quant: uint16, inputs: {a: {shape: [8, 8]}, b: {shape: [8, 8]}}}"
FLOAT_WEIGHTS = """
op: Conv
quant: uint16
attrs: {pads: [0, 1, 1, 1]}
inputs: {t3: {shape: [1, 1, 2, 2]}, w: {shape: [1, 1, 1, 2], static: true, quant: none}}
"""
ACCUMULATES = """
quant: uint8
inputs: {x: {shape: [16, 32]}, w: {shape: [32, 32], static: true}}
nodes:
  - {op: MatMul, inputs: [x, w], outputs: [a]}
  - {op: Sin, inputs: [a], outputs: [b]}
  - {op: MatMul, inputs: [b, w], outputs: [c]}
  - {op: Sin, inputs: [c], outputs: [d]}
  - {op: MatMul, inputs: [d, w], outputs: [e]}
"""
WRONG_IN_THE_MIDDLE = """
quant: uint8
inputs: {x: {shape: [4, 8]}, i: {values: [-1, 1], dtype: int32}}
nodes:
  - {op: Tanh, inputs: [x], outputs: [a]}
  - {op: Gather, inputs: [a, i], outputs: [b]}
  - {op: Add, inputs: [b, b], outputs: [c]}
"""
MAGNIFIED = """
inputs: {x: {values: [0.53, 0.55, -1, 2.5]}}
nodes:
  - {op: Softplus, inputs: [x], outputs: [a]}
  - {op: Floor, inputs: [a], outputs: [b]}
"""


@pytest.fixture(scope="module")
def examiner():
    with Pool() as pool:
        worker = pool.workers[0]
        target = started(worker, parse_targets("htp:v73")[0])
        yield Examiner(SearchPlan([target], ALL_OPS, 0, 1, None, 120), Screen(worker, 120), None)


def jobs_of(examiner, *texts):
    target = examiner.plan.targets[0]
    return [Job(yaml.safe_load(text) | {"name": f"graph_{n}"}, Path(), target) for n, text in enumerate(texts)]


def suspect_of(examiner, text):
    [job] = jobs_of(examiner, text)
    [nodes], seen = examiner.screen.profiles([job]), examiner.screen.alone(job)
    return Suspect(job, seen, Kind(seen.outcome, seen.is_slight), nodes)


@pytest.mark.parametrize(("spoiler", "outcome"), [(NOT_FINALIZED, "compile"), (CRASHES, "crash"), (RIGHT, "passed")])
def test_a_graph_that_breaks_its_pack_neither_loses_nor_hides_the_others(examiner, spoiler, outcome):
    jobs = jobs_of(examiner, RIGHT, WRONG, spoiler, REFUSED, NOT_VALID, WRONG, spoiler, RIGHT)
    outcomes = [seen.outcome for seen in examiner.screen.together(jobs)]
    assert outcomes == ["passed", "accuracy", outcome, "assignment", "invalid", "accuracy", outcome, "passed"]


def test_rounding_that_adds_up_is_no_failure_though_run_calls_it_one(examiner):
    [job] = jobs_of(examiner, ACCUMULATES)
    assert attempt(examiner.screen.worker, job).outcome is Outcome.ACCURACY
    assert examiner.screen.alone(job).outcome is Outcome.PASSED


def test_a_16_bit_op_that_is_computed_in_8_bits_is_a_finding(examiner):
    suspect = suspect_of(examiner, COMPUTED_IN_8_BITS)
    assert (suspect.kind, suspect.sighting.doubt) == (Kind(Outcome.ACCURACY, is_slight=True), "")
    assert examiner.finding(suspect, suspect.job.spec).symptom.outcome is Outcome.ACCURACY


def test_weights_that_the_optimizer_narrows_are_not_the_backends_fault(examiner):
    suspect = suspect_of(examiner, FLOAT_WEIGHTS)
    with pytest.raises(SetAsideError, match="optimizer"):
        examiner.finding(suspect, suspect.job.spec)


def test_a_graph_that_quantization_ruins_on_the_cpu_is_no_finding(examiner):
    case = "{op: Pow, quant: uint8, inputs: {x: {shape: [9]}, e: {values: 1, static: true, quant: {scale: 0.003922}}}}"
    assert "quantization ruins it" in suspect_of(examiner, case).sighting.doubt


def test_the_culprit_of_a_deep_graph_is_found_and_the_rest_shrunk_away(examiner):
    suspect = examiner.narrowed(suspect_of(examiner, WRONG_IN_THE_MIDDLE))
    assert [node.op for node in suspect.nodes] == ["Gather"]
    assert op_labels(build_case(examiner.shrunk(suspect, math.inf)[0])) == ["Gather"]


def test_a_slight_error_that_a_later_op_magnifies_is_no_finding(examiner):
    suspect = suspect_of(examiner, MAGNIFIED)
    assert (suspect.kind.outcome, suspect.sighting.doubt) == (Outcome.ACCURACY, "")
    with pytest.raises(SetAsideError, match="magnifies"):
        examiner.finding(suspect, suspect.job.spec)


def test_what_fails_only_in_its_pack_is_no_finding(examiner):
    wrong, right = suspect_of(examiner, WRONG), suspect_of(examiner, RIGHT)
    with pytest.raises(SetAsideError, match="does not fail alone"):
        examiner.finding(wrong, right.job.spec)


@pytest.mark.parametrize(("old", "new", "is_found"), [("v73", "v68", True), ("v68", "v73", False)])
def test_a_comparison_reports_what_got_worse_and_nothing_else(old, new, is_found):
    """Two architectures differ as two providers would. Only v68 fails on a ThresholdedRelu."""
    with Pool() as pool, Pool() as old_pool:
        before, target = (started(pool.workers[0], each) for each in parse_targets(f"htp:{old},htp:{new}"))
        plan = SearchPlan([target], ["ThresholdedRelu"], 0, 10, None, 120, {target: before})
        found = [group.finding for group in Search(pool, old_pool.workers, plan, KnownFindings([], [])).findings()]
    assert any(op_labels(finding.case) == ["ThresholdedRelu"] for finding in found) is is_found
    assert all(finding.before for finding in found)


def test_the_graph_that_an_error_names_is_taken_out_of_its_pack(examiner):
    late = "{op: LRN, attrs: {size: 3}, quant: {type: int16, symmetric: true}, inputs: {x: {shape: [1, 4, 3, 3]}}}"
    jobs = jobs_of(examiner, WRONG, RIGHT, late, REFUSED)
    assert examiner.screen.worker.call(run_pack, jobs).named == {2}
    assert [seen.outcome for seen in examiner.screen.together(jobs)] == ["accuracy", "passed", "compile", "assignment"]


def test_a_reason_that_a_recorded_defect_gives_for_several_ops_is_known_for_any(examiner):
    [target] = examiner.plan.targets
    known = KnownFindings(load_paths([str(SUITE_FOLDER / "found/integers.yaml")]).variants, [target])

    def name_of(text):
        suspect = examiner.narrowed(suspect_of(examiner, text))
        assert known.name_in(suspect) == known.name_of(suspect.nodes, suspect.symptom, [target])
        return known.name_in(suspect)

    index = """
    inputs: {x: {shape: [2, 3, 4]}}
    nodes: [{op: GlobalMaxPool, inputs: [x], outputs: [t]}, {op: ArgMax, inputs: [t], outputs: [y]}]
    """
    assert name_of(index) == ""
    known.learn_reasons(lambda jobs: map(examiner.symptom_of, jobs))
    assert (name_of(index), name_of(NOT_FINALIZED)) == ("int64-output-after-transpose", "")


def test_a_finding_whose_cause_lies_in_its_data_is_set_aside(examiner):
    suspect = suspect_of(examiner, "{op: ArgMax, inputs: {x: {values: [1, 1.0001, 0]}}}")
    finding = Finding(suspect.job.spec, Symptom(Outcome.ACCURACY), suspect.kind, suspect.nodes, (suspect.job.target,))
    with pytest.raises(SetAsideError, match="nearly tie"):
        examiner.explained(suspect, finding)


def test_shrinking_leaves_enough_wrong_elements_to_name_the_cause(examiner):
    case = """
    quant: {type: uint8, symmetric: true}
    inputs: {a: {shape: [3, 16, 16]}, b: {shape: [3, 16, 16]}, min: 0}
    nodes: [{op: Add, inputs: [a, b], outputs: [t]}, {op: Clip, inputs: [t, min], outputs: [y]}]
    """
    suspect = suspect_of(examiner, case)
    smallest = examiner.shrunk(suspect, math.inf)[0]
    assert 8 <= max(math.prod(smallest["inputs"][name]["shape"]) for name in "ab") <= 64
    assert examiner.explained(suspect, examiner.finding(suspect, smallest)).cause.startswith("Clip ")


def test_a_finding_is_recognized_by_the_cause_of_a_recorded_defect_in_its_own_arithmetic(examiner):
    def recorded(text):
        suspect = suspect_of(examiner, text)
        return examiner.explained(suspect, examiner.finding(suspect, suspect.job.spec)).defect

    cubic = "{op: Resize, attrs: {mode: cubic, exclude_outside: 1}, quant: uint16, inputs: %s}"
    assert recorded(cubic % "{x: {shape: [1, 2, 2, 1]}, r: null, s: null, n: [1, 2, 4, 1]}") == "resize-exclude-outside"
    # A quantized Pad loses its constant too, for another reason.
    float_pad = """
    inputs: {a: {shape: [3, 2]}, b: {shape: [2, 1]}, pads: [0, 0, 0, 1], value: 1}
    nodes: [{op: Gemm, inputs: [a, b], outputs: [t]}, {op: Pad, inputs: [t, pads, value], outputs: [y]}]
    """
    assert recorded(float_pad) != "constant-in-input-range"
