"""What is not the backend's fault is set aside."""

from pathlib import Path

import pytest
import yaml

from qnn_cases.case.parse import build_case
from qnn_cases.driver.supervisor import attempt, probe_target
from qnn_cases.evaluate.prepared import Prepared
from qnn_cases.evaluate.records import Job
from qnn_cases.targets import parse_targets
from qnn_cases.tools.shrink.diagnosis import diagnose
from qnn_cases.tools.shrink.symptom import DEFECTS
from qnn_cases.tools.shrink.undefined import undefined_behaviour
from qnn_cases.workers.pool import Pool


@pytest.fixture(scope="module")
def doubt_about():
    with Pool() as pool:
        worker = pool.workers[0]
        target = probe_target(worker, parse_targets("htp:v73")[0])

        def doubt(text):
            job = Job(yaml.safe_load(text) | {"name": "case"}, Path(), target)
            finding = attempt(worker, job)
            assert finding.outcome in DEFECTS, finding
            return diagnose(worker, job, finding, 60).doubt

        yield doubt


FAILURES = {
    "a tie at a step": ("{op: Floor, inputs: {x: {values: [2.9999, 0.5, -4.5]}}}", "a tie"),
    "a tie between maxima": ("{op: ArgMax, inputs: {x: {values: [1, 1.0001, 0]}}}", "a tie"),
    "values that round to equal ones": (
        "{op: Equal, inputs: {a: {values: [1, 2]}, b: {values: [1.0001, 3]}}}",
        "a tie",
    ),
    "cancellation": ("{op: Sub, inputs: {a: {values: [1000.1, 1000.2]}, b: {values: [1000, 1000]}}}", "rounding"),
    "float16 overflow": ("{op: Exp, inputs: {x: {values: [1, 12, 13]}}}", "overflows float16"),
    "a small error": (
        "{op: Sigmoid, quant: uint16, tolerance: {steps: 0, against: cpu}, inputs: {x: {shape: [256]}}}",
        "only slightly wrong",
    ),
    "references that disagree": (
        "{op: AveragePool, attrs: {kernel_shape: [3, 3], strides: [2, 2], pads: [1, 1, 1, 1], ceil_mode: 1,"
        " count_include_pad: 1}, inputs: {x: {shape: [1, 2, 4, 4], range: [1, 2]}}}",
        "disagree",
    ),
    "a refusal with no CPU kernel": ("{op: Relu, inputs: {x: {shape: [8], dtype: int64}}}", "refuses it"),
    "a fault of the optimizer": (
        "{op: AveragePool, quant: uint8, attrs: {kernel_shape: [2], dilations: [2]}, inputs: {x: {shape: [1, 2, 6]}}}",
        "optimizer",
    ),
}


@pytest.mark.parametrize(("case", "reason"), FAILURES.values(), ids=FAILURES)
@pytest.mark.simulator
def test_a_failure_that_is_not_the_backends_fault_is_set_aside(doubt_about, case, reason):
    assert reason in doubt_about(case)


@pytest.mark.parametrize(
    "case",
    [
        "{op: Gather, quant: uint8, inputs: {x: {shape: [4, 8]}, i: {values: [-1, 1], dtype: int32}}}",
        "{op: Tan, inputs: {x: {shape: [1, 1, 1, 1, 2]}}}",
    ],
)
@pytest.mark.simulator
def test_a_real_defect_is_not_set_aside(doubt_about, case):
    assert doubt_about(case) == ""


POOL = "{op: MaxPool, attrs: {kernel_shape: [1], strides: [2], ceil_mode: 1}, inputs: {x: {shape: [1, 1, %d]}}}"
SCATTER = "{op: ScatterElements, inputs: {x: {shape: [3]}, i: [2, %d], updates: {shape: [2]}}}"
RESIZE = (
    "{op: Resize, attrs: {coordinate_transformation_mode: asymmetric, nearest_mode: floor},"
    " inputs: {x: {shape: [1, 1, 1, 2]}, roi: null, scales: [1, 1, 1, %d]}}"
)


@pytest.mark.parametrize(
    ("template", "undefined", "defined"),
    [
        (SCATTER, -1, 0),
        (RESIZE, 3, 2),
        ("{op: Cast, attrs: {to: uint8}, inputs: {x: {values: [1, %d]}}}", -1, 255),
        ("{op: Mul, inputs: {a: {values: [%d], dtype: int32}, b: [65536]}}", 32768, 32767),
        (POOL, 2, 3),
        ("{op: ReduceL2, inputs: {x: {values: [%d, 1]}}}", 256, 255),
    ],
)
def test_only_a_graph_with_no_one_right_answer_counts_as_undefined(template, undefined, defined):
    first, second = (Prepared(build_case(yaml.safe_load(template % n), Path())) for n in (undefined, defined))
    assert undefined_behaviour(first)
    assert not undefined_behaviour(second)
