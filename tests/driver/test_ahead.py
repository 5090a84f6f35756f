"""A long run has its small cases run ahead of their verdicts, which must change nothing but its speed."""

from dataclasses import replace

import pytest

from qnn_cases.driver.ahead import run_ahead
from qnn_cases.driver.one_case import plan, run_planned
from qnn_cases.driver.settings import Settings
from qnn_cases.driver.supervisor import started
from qnn_cases.known.record import Record
from qnn_cases.loader.files import load_file
from qnn_cases.targets import Target
from qnn_cases.workers.pool import Pool

pytestmark = pytest.mark.simulator

CASES = """
cases:
  - {name: first, op: Neg, inputs: &x {x: {shape: [3, 8]}}}
  - {name: wrong, op: Resize, inputs: {x: {shape: [1, 1, 6, 6]}, roi: null, scales: [1, 1, 0.5, 0.5]}}
  - {name: refused, op: Hardmax, inputs: *x}
  - {name: not_finite, op: Log, quant: uint8, inputs: {x: {shape: [8], range: [-2, 2]}}}
  - {name: not_compiled, op: PRelu, quant: uint16, inputs: {x: {shape: [1, 2, 4, 4]}, slope: {shape: [1, 2, 4, 4]}}}
  - {name: skipped, op: Neg, inputs: *x, backends: [gpu]}
  - {name: last, op: Abs, inputs: *x}
"""
CRASHING = "  - {name: crashing, op: Relu, quant: uint8, inputs: {x: {shape: [0, 5]}}}\n"
MANY = f"  - {{name: many, op: Neg, inputs: *x, seed: $seed, matrix: {{seed: {list(range(50))}}}}}\n"


def evidence(record):
    keys = ("outcome", "message", "details", "notes", "cause", "on_backend", "on_cpu", "outputs", "attachments")
    return {key: record.get(key) for key in keys}


def test_each_result_is_that_of_a_short_run(project):
    short = project.run(CASES, "-j", "1").results
    long = project.run(CASES + MANY, "-j", "1")
    outcomes = ["passed", "accuracy", "assignment", "reference", "compile", "skipped", "passed"]
    assert [record["outcome"] for record in short.values()] == outcomes
    assert {name: evidence(long.results[name]) for name in short} == {name: evidence(short[name]) for name in short}
    [log] = long.out.glob("artifacts/*_wrong/backend.log")
    assert log.read_text().count("== qnn-cases: compile ==") == 1


def test_a_crash_among_them_costs_only_its_own_case(project):
    outcomes = project.run(CASES.replace("  - {name: wrong", CRASHING + "  - {name: wrong") + MANY, "-j", "1").outcomes
    assert (outcomes.pop("crashing"), outcomes["first"], outcomes["wrong"]) == ("crash", "passed", "accuracy")
    assert list(outcomes.values()).count("passed") == 52


def test_stopping_at_the_first_failure_reports_no_later_case(project):
    assert project.run(CASES + MANY, "-j", "1", "-x").outcomes == {"first": "passed", "wrong": "accuracy"}


def test_a_death_is_put_down_to_the_case_that_was_running_and_noted_if_it_does_not_recur(project):
    variants = load_file(project.folder / project.write(CASES + CRASHING)).valid()
    with Pool() as pool:
        [worker], settings = pool.workers, Settings()
        target = started(worker, Target("htp"))
        cases = [plan(variant, target, settings, Record()) for variant in variants]
        *others, crashing = run_ahead(worker, cases, settings)
        assert not any(planned.death for planned in others)
        assert "in the compile stage" in crashing.death
        result = run_planned(worker, replace(others[0], death=crashing.death), settings, None)
    assert result.outcome == "passed"
    assert crashing.death in result.notes[0]
