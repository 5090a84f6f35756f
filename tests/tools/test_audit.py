"""`qnn-cases audit`. Each weak case is weak in one known way, and must be named for it."""

import re

import pytest
from onnx import helper

from qnn_cases.graph import protos
from qnn_cases.tools.audit.examine import MOST_EDITS
from qnn_cases.tools.audit.records import FINE_KINDS, GROSS_KINDS, FaultKind
from tests.conftest import ROOT

CASES = """
    anchors:
      - &x {x: {shape: [6, 8], range: [-2, 2]}}
      - &gemm {a: {shape: [8, 8]}, b: {shape: [8, 8], static: true}, c: {shape: [8], static: true}}
    cases:
      - {name: sound, op: Gemm, quant: uint16, attrs: {alpha: 2}, inputs: *gemm, tags: [one]}
      - {name: loose, op: Gemm, quant: uint16, attrs: {alpha: 2}, inputs: *gemm, tolerance: {abs: 100}}
      - {name: wide_range, op: Tanh, quant: uint16, inputs: *x, tolerance: 0.004}
      - name: faint_bias
        op: Gemm
        quant: uint8
        inputs: {<<: *gemm, c: {shape: [8], range: [-1e-4, 1e-4], static: true}}
      - name: faint_added_bias
        inputs: {<<: *gemm, c: {shape: [8], range: [-1e-3, 1e-3], static: true}}
        nodes: [{op: MatMul, inputs: [a, b], outputs: [p]}, {op: Add, inputs: [c, p], outputs: [y]}]
      - {name: faint_alpha, op: LeakyRelu, attrs: {alpha: 0.0102}, inputs: *x}
      - {name: alike_operands, op: Sub, tolerance: {abs: 0.01}, inputs: {a: {values: [1, 2]}, b: {values: [1.002, 2]}}}
      - name: in_a_subgraph
        op: If
        inputs: {c: {dtype: bool, values: true}}
        attrs:
          then_branch: &branch
            inputs: {k: {values: [-1, 0.5, 2]}}
            nodes: [{op: LeakyRelu, attrs: {alpha: 0.0102}, inputs: [k], outputs: [t]}]
            outputs: [t]
          else_branch: *branch
      - name: second_output
        inputs: *x
        nodes: [{op: Neg, inputs: [x], outputs: [good]}, {op: Tanh, inputs: [x], outputs: [coarse]}]
        tensors: {coarse: {quant: {type: uint8, range: [-1000, 1000]}}}
      - {name: commutes, op: Add, inputs: {a: {shape: [8]}, b: {shape: [8]}}, tolerance: {abs: 100}}
      - {name: default_attribute, op: Softmax, attrs: {axis: -1}, inputs: *x, tolerance: {abs: 100}}
      - {name: constant, op: Relu, inputs: {x: {shape: [8], range: [-2, -1]}}}
      - {name: clipped, op: Neg, inputs: *x, quant: uint8, tensors: {output: {quant: {range: [-0.7, 0.7]}}}}
      - {name: saturated, op: Tanh, inputs: {x: {shape: [64], range: [-500, 500]}}}
      - {name: relu, op: Relu, quant: uint8, inputs: *x}
      - {name: not_a_number, op: Sqrt, inputs: *x}
      - {name: refused, op: Hardmax, inputs: *x, expect: {assignment: none}}
      - {name: unchecked, op: Tanh, inputs: *x, expect: {outputs: unchecked}}
      - name: swap_kills_the_worker
        op: Div
        inputs: {a: {dtype: int32, values: [-1, 7, 9]}, b: {dtype: int32, values: [-2147483648, 2, 3]}}
      - {name: per_arch, op: Tanh, inputs: *x, when: [{if: {arch: v68}, tolerance: {abs: 100}}]}
      - {name: long_model, model: long.onnx}
"""
FINE_CASES = """
    defaults: {op: Identity, inputs: {x: {shape: [8, 8], linspace: [0.5, 2]}}}
    cases:
      - {name: tight_float, tolerance: tight, tags: [sound]}
      - {name: tight_uint16, quant: uint16, tolerance: tight, tags: [sound]}
      - {name: default_float, tags: [default]}
      - {name: default_uint16, quant: uint16}
      - {name: faint_channel, quant: uint8, inputs: {x: {shape: [1, 2, 2], values: [9, 10, 1, 2]}}}
      - {name: faint_end, quant: uint8, inputs: {x: {values: [10, 5, 0.03]}}}
      - {name: zero_end, tags: [unchanged], inputs: {x: {dtype: int32, values: [[3, 2], [1, 0]]}}}
      - {name: two_values, tags: [unchanged], inputs: {x: {values: [0, 1, 0]}}}
      - {name: no_range, tags: [scalar], inputs: {x: {values: 0.3}}}
"""
OUTPUT_KINDS = {
    FaultKind.ZEROS,
    FaultKind.CONSTANT,
    FaultKind.SHIFTED,
    FaultKind.TRANSPOSED,
    FaultKind.SCALE,
    FaultKind.ZERO_POINT,
}


def long_model():
    nodes = [helper.make_node("LeakyRelu", [f"t{i}"], [f"t{i + 1}"], alpha=1.0) for i in range(MOST_EDITS + 1)]
    first, last = (protos.value_info(f"t{i}", "float32", [4, 4]) for i in (0, len(nodes)))
    return protos.make_model(nodes, [first], [last], {}, {"": 21}).SerializeToString()


def findings(output):
    found = re.findall(r"^cases\.yaml::(\w+)\n((?:    .*\n)+)", output.replace("\r", ""), re.MULTILINE)
    return {name: [line.strip() for line in lines.splitlines()] for name, lines in found}


def missed(output, name):
    return {re.match(r"lets through: (.*) \(", line)[1] for line in findings(output)[name] if line.startswith("lets")}


def rows(output):
    found = re.findall(r"^(\S.*?) +([\d,]+) +([\d,]+) +(?:[\d.]+%|-)\r?$", output, re.MULTILINE)
    return {label: (int(total), int(lost)) for label, total, lost in found}


def gross_rows(output):
    return {label: row for label, row in rows(output).items() if label not in FINE_KINDS}


@pytest.fixture(scope="module")
def audit(module_project):
    module_project.write(long_model(), "long.onnx")
    return module_project.command("audit", module_project.write(CASES), "-j", 1)


def test_a_sound_case_catches_one_fault_of_every_gross_kind(audit, module_project):
    done = module_project.command("audit", "cases.yaml", "--tag", "one", "--min-rate", 100)
    assert done.code == 0
    assert gross_rows(done.output) == dict.fromkeys(GROSS_KINDS, (1, 0)) | {"all": (10, 0)}


def test_a_loose_tolerance_lets_every_kind_through(audit):
    assert missed(audit.output, "loose") == set(GROSS_KINDS)


@pytest.mark.parametrize(
    ("name", "finding"),
    [
        ("wide_range", "8-bit precision (output)"),
        ("faint_bias", "a dropped bias (Gemm_0)"),
        ("faint_added_bias", "a dropped bias (Add_1)"),
        ("faint_alpha", "an attribute ignored (alpha of LeakyRelu_0)"),
        ("in_a_subgraph", "an attribute ignored (alpha of LeakyRelu_1)"),
    ],
)
def test_a_case_with_one_weakness_is_named_for_it_alone(audit, name, finding):
    assert findings(audit.output)[name] == [f"lets through: {finding}"]


def test_operands_too_alike_let_a_swap_through(audit):
    assert FaultKind.SWAPPED in missed(audit.output, "alike_operands")


def test_a_sound_output_does_not_cover_for_a_weak_one(audit):
    assert "lets through: zeros (coarse)" in findings(audit.output)["second_output"]
    assert "(good)" not in audit.output


def test_a_fault_that_changes_nothing_is_not_counted(audit):
    assert missed(audit.output, "commutes") == OUTPUT_KINDS - {FaultKind.TRANSPOSED}
    assert missed(audit.output, "default_attribute") == OUTPUT_KINDS


@pytest.mark.parametrize(
    ("name", "flag"),
    [
        ("constant", "output is constant"),
        ("constant", "no fault changes its outputs"),
        ("clipped", "output is mostly saturated"),
        ("saturated", "output is mostly saturated"),
        ("not_a_number", "output is NaN in"),
    ],
)
def test_a_poor_reference_is_flagged(audit, name, flag):
    assert any(line.startswith(f"flag: {flag}") for line in findings(audit.output)[name])


def test_sound_cases_are_not_listed(audit):
    assert findings(audit.output).keys().isdisjoint({"sound", "relu", "per_arch", "swap_kills_the_worker"})


def test_cases_that_compare_no_outputs_are_counted_apart(audit):
    assert "19 variants audited" in audit.output
    assert "2 variants apart" in audit.output


def test_a_sample_of_a_long_graph_is_called_one(audit):
    assert f"note: {MOST_EDITS} of its {MOST_EDITS + 1} faults in nodes were tried" in audit.output


def test_the_rate_is_that_of_the_listed_faults_and_decides_the_exit_code(audit):
    table = gross_rows(audit.output)
    total, lost = table.pop("all")
    assert (total, lost) == tuple(map(sum, zip(*table.values(), strict=True)))
    assert lost == audit.output.count("lets through:")
    rate = float(re.search(r"Caught ([\d.]+)% of .* below the minimum of 98%", audit.output)[1])
    assert 0 <= 100 * (1 - lost / total) - rate < 0.01
    assert audit.code == 1


def test_the_backend_chooses_the_tolerance_and_the_minimum_can_be_lowered(audit, module_project):
    done = module_project.command("audit", "cases.yaml", "-k", "per_arch", "--backend", "htp:v68", "--min-rate", 0)
    assert missed(done.output, "per_arch") == OUTPUT_KINDS
    assert done.code == 0


@pytest.fixture(scope="module")
def fine_audit(module_project):
    module_project.write(FINE_CASES, "fine_cases.yaml")
    return lambda *arguments: module_project.command("audit", "fine_cases.yaml", "-j", 1, *arguments)


def test_each_fine_fault_is_let_through_by_the_case_that_is_weak_in_that_way(fine_audit):
    output = fine_audit("--min-fine-rate", 1).output.replace("fine_cases", "cases")
    assert {name: kinds for name in findings(output) if (kinds := missed(output, name) & set(FINE_KINDS))} == {
        "default_float": {FaultKind.FLOAT_AT_8_BITS},
        "default_uint16": {FaultKind.TEN_BITS},
        "faint_channel": {FaultKind.CHANNEL_SCALE},
        "faint_end": {FaultKind.LAST_ELEMENT},
    }


def test_the_tight_tolerance_catches_every_fine_fault(fine_audit):
    done = fine_audit("--tag", "sound", "--min-fine-rate", 100)
    assert [rows(done.output)[kind] for kind in FINE_KINDS] == [(1, 0), (1, 0), (2, 0), (2, 0)]
    assert done.code == 0


def test_a_fine_fault_that_changes_nothing_is_not_counted(fine_audit):
    table = rows(fine_audit("--tag", "unchanged").output)
    assert {table[kind] for kind in FINE_KINDS} == {(0, 0)}
    assert rows(fine_audit("--tag", "scalar").output)[FaultKind.FLOAT_AT_8_BITS] == (0, 0)


def test_fine_faults_fail_an_audit_only_on_request_and_then_kind_by_kind(fine_audit):
    unasked = fine_audit("--tag", "default", "--min-rate", 100)
    assert rows(unasked.output)[FaultKind.FLOAT_AT_8_BITS] == (1, 1)
    assert "lets through" not in unasked.output
    assert unasked.code == 0
    asked = fine_audit("--tag", "default", "--min-fine-rate", 50)
    assert "Below the fine faults' minimum of 50%: a float at 8 bits." in asked.output
    assert asked.code == 1


def test_a_case_without_references_fails_the_audit_at_any_minimum(project):
    project.write("cases: [{name: log, op: Log, quant: uint8, inputs: {x: {shape: [8], range: [-1, 1]}}}]")
    done = project.command("audit", "cases.yaml", "--backend", "gpu", "--min-rate", 0)
    assert findings(done.output)["log"][0].startswith("not audited: 'output' is quantized, but holds NaN")
    assert done.code == 1


def test_the_values_that_a_first_run_states_are_its_references(project):
    runs = "runs: [{values: {output: [3, 3]}}, {}]"
    project.write(f"cases: [{{name: neg, op: Neg, inputs: {{x: {{values: [1, 2]}}}}, {runs}}}]")
    assert "output is constant" in project.command("audit", "cases.yaml").output


def test_an_audit_that_counts_no_fault_is_not_a_success(audit, module_project):
    assert module_project.command("audit", "cases.yaml::refused").code == 5


@pytest.mark.parametrize("arguments", [("--backend", "htp,gpu"), ("--min-rate", "nan"), ("missing.yaml",)])
def test_bad_usage_is_refused(project, arguments):
    done = project.command("audit", *arguments)
    assert done.code == 2
    assert arguments[-1] in done.output


def test_the_manual_shows_what_is_printed(project):
    manual = (ROOT / "docs" / "audit.md").read_text(encoding="utf-8")
    example, shown = re.findall(r"```(?:yaml\n|text\n\$ .*?\n)(.*?)```", manual, re.DOTALL)
    assert project.command("audit", project.write(example, "leaky.yaml")).output.replace("\r", "") == shown
