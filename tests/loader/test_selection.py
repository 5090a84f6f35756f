"""No case is left out in silence, and every command and pytest choose the same ones."""

import sys

import pytest

from qnn_cases.targets import CHIPS, assumed_target
from tests.loader.test_onnx_folders import SUB, X, tensor, write_folder
from tests.pytest_plugin.test_plugin import run_pytest

DATA = ([tensor(X), tensor(-X)], [tensor(2 * X)])
NODES = """cases: [{name: chain, tags: [nightly], inputs: {x: {shape: [8]}},
  nodes: [{op: Neg, inputs: [x], outputs: [a]}, {op: Softmax, inputs: [a], outputs: [b]}]}]"""
IN_THE_TREE = ["built", "by_matrix", "chain", "indirect", "linked", "pad", "upper", "zoo"]
needs_links = pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege")


def case(name):
    return f"cases: [{{name: {name}, op: Neg, tags: [smoke], inputs: {{x: {{shape: [8]}}}}}}]"


def listed(project, *arguments):
    done = project.command("list", *arguments)
    assert done.code == 0, done.output
    return sorted(line.partition("::")[2].partition("[")[0] for line in done.output.splitlines())


def collected(project, *arguments):
    done = run_pytest(project, "--collect-only", "-q", *arguments)
    assert done.code == 0, done.output
    return sorted(line.partition("::")[2].partition("[")[0] for line in done.output.splitlines() if "::" in line)


@pytest.fixture(scope="module")
def tree(module_project):
    project = module_project
    files = {"pad": "t/pad.yaml", "upper": "t/deep/UPPER.YAML", "built": "t/build/b.yml", "linked": "outside/l.yaml"}
    files |= {"hidden": "t/.hidden/h.yaml", "venv": "t/env/v.yaml", "dumped": "t/dump/sub/case.yaml"}
    for name, file in files.items():
        project.write(case(name), file)
    project.write("", "t/env/pyvenv.cfg")
    project.write("{}", "t/dump/.qnn-cases.json")
    project.write("def test_built(): raise AssertionError", "t/build/test_python.py")
    project.write(NODES, "t/graph.yaml")
    write_folder(project, "t/zoo", SUB, DATA)
    project.write("cases:\n- name: by_matrix\n  matrix: {m: [zoo/model.onnx]}\n\n  model: $m", "t/matrix.yaml")
    project.write((project.folder / "t/zoo/model.onnx").read_bytes(), "t/net.bin")
    project.write("cases: [{name: indirect, model: net.bin}]", "t/indirect.yaml")
    for link, target in {"t/link": "outside", "t/again": "t/deep", "t/deep/loop": "t", "t/deep/up": "."}.items():
        (project.folder / link).symlink_to(project.folder / target)
    return project


@needs_links
def test_list_run_and_pytest_find_the_same_cases(tree):
    assert listed(tree, "t") == collected(tree, "t") == IN_THE_TREE
    ran = tree.command("run", "t", "--backend", "ort").outcomes
    assert sorted(name.partition("[")[0] for name in ran) == IN_THE_TREE


@needs_links
@pytest.mark.parametrize(
    ("keywords", "names"),
    [("softmax", ["chain"]), ("pad.yaml", ["pad"]), ("nightly or t/deep or deep", ["chain", "upper"])],
)
def test_keywords_choose_the_same_cases_under_pytest(tree, keywords, names):
    assert listed(tree, "t", "-k", keywords) == collected(tree, "t", "-k", keywords) == names


@needs_links
def test_pytest_still_leaves_out_what_it_is_told_to(tree):
    assert collected(tree, "t", "--ignore=t/build") == [name for name in IN_THE_TREE if name != "built"]


@needs_links
@pytest.mark.parametrize("argument", ["t/zoo", "t/zoo/model.onnx::zoo"])
def test_pytest_runs_a_test_folder(tree, argument):
    assert run_pytest(tree, argument, "--qnn-backend=ort").verdicts == {"zoo": "passed"}


@pytest.mark.parametrize("command", [["run"], ["list"], ["audit"], ["export", "--out", "out"]])
def test_a_tag_that_no_case_has_is_an_error(project, command):
    files = project.write(case("a"), "a.yaml"), project.write(NODES, "b.yaml")
    done = project.command(*command, *files, "--tag", "smoke", "--tag", "nigthly")
    assert (done.code, "Did you mean 'nightly'?" in done.output) == (2, True), done.output


@pytest.mark.parametrize(("models", "message"), [([], "no model"), (["a.onnx", "b.onnx"], "several models")])
def test_data_without_one_model_is_an_error(project, models, message):
    project.write(case("a"), "t/a.yaml")
    for name in ["test_data_set_0/input_0.pb", *models]:
        project.write(b"", f"t/test/{name}")
    for done in (project.command("run", "t"), project.command("list", "t"), run_pytest(project, "t")):
        assert (done.code, message in done.output) == (2, True), done.output


@pytest.mark.parametrize("empty", ["folder", "empty.yaml"])
def test_a_path_without_cases_is_not_hidden_by_the_others(project, empty):
    project.write("", "folder/cases.yaml.txt")
    project.write("cases: []", "empty.yaml")
    done = project.command("list", project.write(case("a")), empty)
    assert (done.code, f"{empty} holds no case" in done.output) == (2, True)


@pytest.mark.simulator
def test_an_audit_takes_each_chip_for_the_architecture_that_the_backend_does(project):
    output = project.command("backends", "--backend", ",".join(f"htp:{chip}" for chip in CHIPS)).output
    for chip in CHIPS:
        assert f"htp:{chip}: simulator as {assumed_target(f'htp:{chip}').arch}," in output


def test_an_audit_refuses_a_soc_whose_architecture_it_cannot_tell(project):
    done = project.command("audit", project.write(case("a")), "--backend", "htp:999")
    assert (done.code, "architecture" in done.output) == (2, True)
