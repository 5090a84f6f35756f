"""The ways in which ONNX Runtime runs something other than what was asked, without saying so."""

import os
import re
import sys

import pytest

from qnn_cases.case.parse import build_case
from qnn_cases.driver.supervisor import confirmed_attempt, probe_target
from qnn_cases.evaluate.records import Job
from qnn_cases.targets import Target, library_name
from qnn_cases.workers.pool import Pool

pytestmark = pytest.mark.simulator

REFUSED = "cases: [{name: refused, op: Hardmax, expect: {assignment: none}, inputs: {x: {shape: [2, 8]}}}]"
TANH = {"name": "tanh", "op": "Tanh", "quant": "uint8", "inputs": {"x": {"shape": [2, 8]}}}


@pytest.fixture(scope="module")
def worker():
    with Pool() as pool:
        yield pool.workers[0]


@pytest.fixture(scope="module")
def htp(worker):
    return probe_target(worker, Target("htp"))


def test_targets_that_do_not_start_exit_3_even_for_a_case_that_expects_refusal(project):
    run = project.run(REFUSED, "--backend", "gpu,cpu,htp:9999,htp")
    assert run.code == 3
    assert [record["outcome"] for record in run.records] == ["unavailable"] * 3 + ["passed"]
    reason = "has no QnnGpu.dll" if sys.platform == "win32" else "TuningMode must be enabled"
    assert re.search(f"gpu is unavailable: .*{reason}", run.output)
    assert "QNN_DEVICE_ERROR_INVALID_CONFIG" in run.output
    assert "--backend-path or QNN_SDK_ROOT" in run.output


def test_a_library_that_does_not_load_is_unavailable(worker, tmp_path):
    (tmp_path / "broken.so").write_text("not a library")
    reason = probe_target(worker, Target("htp", library=str(tmp_path / "broken.so"))).unavailable
    assert reason.startswith("Unable to load backend") and reason.isprintable()


def test_the_saver_backend_cannot_pose_as_htp(project):
    import onnxruntime_qnn

    saver = f"{onnxruntime_qnn.LIB_DIR_FULL_PATH}/{library_name('QnnSaver')}"
    assert project.run(REFUSED, "--backend-path", saver).code == 3


def test_a_chip_name_that_the_provider_would_ignore_is_refused(project):
    run = project.run(REFUSED, "--backend", "htp:SM8560")
    assert run.code == 2
    assert "Did you mean 'SM8" in run.output


def test_a_failed_run_is_not_repeated_on_the_cpu(tmp_path):
    # The schema refuses these options, because they make every run fail.
    spec = TANH | {"options": {"dump_qnn_ir_dlc": "1", "dump_qnn_ir_dlc_dir": str(tmp_path)}}
    with Pool() as pool:
        htp = probe_target(pool.workers[0], Target("htp"))
        assert confirmed_attempt(pool.workers[0], Job(spec, tmp_path, htp)).outcome == "run"


def test_options_that_stop_the_backend_do_not_count_as_a_refusal(worker, htp, tmp_path):
    spec = TANH | {"options": {"op_packages": f"Op:{tmp_path.name}.so:Provider"}, "expect": {"assignment": "none"}}
    assert confirmed_attempt(worker, Job(spec, tmp_path, htp)).outcome == "unavailable"


def test_booleans_reach_the_provider_as_digits(tmp_path):
    case = build_case(TANH | {"options": {"htp_bf16_enable": True, "vtcm_mb": 4}}, tmp_path)
    assert case.options == {"htp_bf16_enable": "1", "vtcm_mb": "4"}


def test_a_session_does_not_inherit_the_architecture_of_the_one_before(worker, htp, tmp_path):
    v68 = probe_target(worker, Target("htp", "v68", "v68", 30))
    spec = {"name": "add", "op": "Add", "inputs": {"a": {"shape": [64], "normal": [0, 1]}, "b": {"shape": [64]}}}
    digests = [
        confirmed_attempt(worker, Job(spec, tmp_path, target)).outputs[0].digest for target in (htp, v68, htp, v68)
    ]
    assert digests[0] == digests[2] != digests[1] == digests[3]


def test_a_death_that_a_fresh_worker_does_not_repeat_is_not_blamed_on_the_case(worker, htp, tmp_path):
    assert confirmed_attempt(worker, Job(TANH, tmp_path, htp)).outcome == "passed"
    worker.start().kill()
    finding = confirmed_attempt(worker, Job(TANH, tmp_path, htp))
    assert finding.outcome == "passed"
    assert "from a fresh one" in finding.notes[0]


def test_telemetry_is_off_in_workers(worker):
    assert worker.call(os.getenv, "ORT_DISABLE_TELEMETRY") == "1"
