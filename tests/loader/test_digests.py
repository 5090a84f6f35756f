"""Results of different cases are never merged or compared as those of one."""

import json
import subprocess
import sys

import numpy as np
import onnx
import pytest
from onnx import numpy_helper

from qnn_cases.loader.digest import Digests
from qnn_cases.loader.discovery import load_paths
from qnn_cases.targets import Target
from tests.cli.test_run_command import GOOD, file_of
from tests.conftest import Project, clean_environment

CASE = "cases: [{name: a, op: Sub, inputs: {x: {shape: [2]}, y: {file: y.npy}}}]"
WRONG_VALUES = "op: Neg, expect: {values: {output: [9, 9, 9, 9, 9, 9, 9, 9]}}"


def digests(folder, text=CASE, data=b"data"):
    """Of the result, and of the selection."""
    project = Project(folder)
    project.write(data, "y.npy")
    variants = load_paths([str(folder / project.write(text))]).valid()
    return Digests().of_resolved(variants[0], Target("htp")), Digests().of_selection(variants)


@pytest.mark.parametrize(
    "text",
    [CASE, CASE.replace("name: a, op: Sub", "op: Sub,\r\n  name: a"), CASE.replace("y.npy", "../there/y.npy")],
)
def test_a_digest_depends_on_neither_the_checkout_nor_the_layout_of_the_text(tmp_path, text):
    assert digests(tmp_path / "here") == digests(tmp_path / "there", text.encode())


@pytest.mark.parametrize(
    "edit",
    [
        {"data": b"date"},
        {"text": CASE.replace("op:", "tolerance: 0.5, op:")},
        {"text": CASE.replace("x: {shape: [2]}, y: {file: y.npy}", "y: {file: y.npy}, x: {shape: [2]}")},
    ],
)
def test_an_edit_changes_both_digests(tmp_path, edit):
    assert set(digests(tmp_path)).isdisjoint(digests(tmp_path, **edit))


@pytest.mark.parametrize(
    "key",
    [
        "description: Why.",
        "tags: [t]",
        "disabled: Why.",
        "xfail: {kind: accuracy, reason: Why.}",
        "when: [{if: {arch: v68}, tolerance: 0.5}]",
    ],
)
def test_bookkeeping_and_other_targets_count_for_the_selection_only(tmp_path, key):
    before, after = digests(tmp_path), digests(tmp_path, CASE.replace("op:", f"{key}, op:"))
    assert (before[0] == after[0], before[1] == after[1]) == (True, False)


@pytest.mark.parametrize("location", ["weights.bin", "w" * 130])
def test_a_models_external_data_counts(tmp_path, location):
    model = onnx.parser.parse_model('<ir_version: 10, opset_import: ["": 21]> g () => (float[4] y) { y = Neg(w) }')
    model.graph.initializer.append(numpy_helper.from_array(np.ones(4, np.float32), "w"))
    onnx.save(model, tmp_path / "m.onnx", save_as_external_data=True, location=location, size_threshold=0)
    text = "cases: [{name: a, model: m.onnx}]"
    before = digests(tmp_path, text)
    (tmp_path / location).write_bytes(bytes(16))
    assert set(before).isdisjoint(digests(tmp_path, text))


def test_the_parent_of_a_run_imports_neither_numpy_nor_onnx(project):
    script = (
        "import atexit, sys; from qnn_cases.cli import main; atexit.register(lambda: print(*sys.modules));"
        f"main(['run', '{project.write(file_of(GOOD))}', '--backend', 'ort', '--shard', '1/1'])"
    )
    output = subprocess.check_output([sys.executable, "-c", script], cwd=project.folder, env=clean_environment())
    assert {b"numpy", b"onnx", b"qnn_cases.loader.digest"} & set(output.split()) == {b"qnn_cases.loader.digest"}


def test_shards_of_an_edited_case_do_not_merge(project):
    other = GOOD.replace("good", "other")
    project.run(file_of(GOOD, other), "--backend", "ort", "--shard", "1/2", "--out", "s1")
    project.run(file_of(GOOD.replace("op: Neg", WRONG_VALUES), other), "--backend", "ort", "--shard", "2/2")
    refused = project.command("report", "s1", "qnn-results", "--check")
    assert (refused.code, "different selections" in refused.output) == (2, True)


@pytest.fixture(scope="module")
def runs(module_project):
    conditional = GOOD.replace("op:", "when: [{if: {backend: ort}, tolerance: 0.005}], op:")
    for out, text, backend in [
        ("old", conditional, "ort"),
        ("htp", conditional, "htp"),
        ("edited", GOOD.replace("Neg", "Abs"), "ort"),
        ("broken", GOOD.replace("op: Neg", WRONG_VALUES), "ort"),
    ]:
        module_project.run(file_of(text), "--backend", backend, "--out", out)
    return module_project


@pytest.mark.parametrize(
    ("new", "code", "heading"),
    [
        ("edited", 0, "Edited, so not compared: Abs (1)\n"),
        ("broken", 1, "Edited, and now fails: Neg (1) [regression]\n"),
    ],
)
def test_diff_says_that_a_case_was_edited(runs, new, code, heading):
    compared = runs.command("diff", "old", new)
    assert (compared.code, heading in compared.output.replace("\r", "")) == (code, True), compared.output
    assert "bit for bit" not in compared.output


@pytest.mark.simulator
def test_a_case_that_differs_by_its_own_when_was_not_edited(runs):
    output = runs.command("diff", "old", "htp").output
    assert ("1 result ran in both" in output, "Edited" in output) == (True, False)
    assert runs.command("report", "old", "htp").code == 0


def test_targets_that_ran_different_cases_do_not_merge(runs):
    refused = runs.command("report", "edited", "htp")
    assert (refused.code, "cases.yaml::good was edited" in refused.output) == (2, True)


def test_results_without_digests_are_compared_as_unedited(runs):
    data = json.loads((runs.folder / "old" / "results.json").read_bytes())
    del data["results"][0]["digest"], data["results"][0]["variant_digest"]
    compared = runs.command("diff", runs.write(json.dumps(data), "released.json"), "broken")
    assert (compared.code, "Can no longer be judged: Neg (1)" in compared.output) == (1, True)
