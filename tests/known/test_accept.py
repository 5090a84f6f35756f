"""`accept` and `--known`, through the command line."""

import json
import shutil

import pytest
import yaml

from tests.conftest import Project
from tests.pytest_plugin.test_plugin import run_pytest

pytestmark = pytest.mark.simulator

CASES = """
    defaults: {quant: uint8, inputs: {x: {shape: [3, 8]}}}
    cases:
      - {name: sound, op: Neg}
      - {name: wrong, op: Resize, inputs: {x: {shape: [1, 1, 6, 6]}, roi: null, scales: [1, 1, 0.5, 0.5]}}
      - {name: refused, op: Acos, quant: null, inputs: {x: {shape: [3, 8], range: [-1, 1]}}}
      - {name: taken, op: Tanh, expect: {assignment: none}}
"""
RESULTS = "cases/known/results/ops.yaml"


@pytest.fixture(scope="module")
def first_run(module_project):
    module_project.write(CASES, "cases/ops.yaml")
    finished = module_project.command("run", "cases", "--backend", "htp:v73,htp:v75", "--out", "first")
    assert finished.outcomes == {"sound": "passed", "wrong": "accuracy", "refused": "assignment", "taken": "assignment"}
    return module_project


@pytest.fixture
def project(first_run, tmp_path):
    return Project(shutil.copytree(first_run.folder, tmp_path / "copy"))


@pytest.fixture(scope="module")
def recorded_once(first_run, tmp_path_factory):
    project = Project(shutil.copytree(first_run.folder, tmp_path_factory.mktemp("recorded") / "copy"))
    assert project.command("accept", "first", "-k", "wrong", "--reason", "Resize picks: the wrong pixel.").code == 0
    assert project.command("accept", "first", "--unsupported").code == 0
    return project


@pytest.fixture
def recorded(recorded_once, tmp_path):
    return Project(shutil.copytree(recorded_once.folder, tmp_path / "copy"))


def entries(project, file=RESULTS):
    return yaml.safe_load((project.folder / file).read_bytes())["known"]


def record_files(project):
    return {path: path.read_bytes() for path in (project.folder / "cases/known").rglob("*.yaml")}


def edit(project, file, old, new):
    path = project.folder / file
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def edited_run(project, target=None, **by_name):
    """A copy of the first run, as another release or machine might have made it."""
    run = json.loads((project.folder / "first/results.json").read_bytes())
    for record in run["targets"]:
        record.update(target or {})
    for record in run["results"]:
        record.update(by_name.get(record["name"], {}))
    return project.write(json.dumps(run), "edited/results.json")


def test_alone_it_takes_only_verified_improvements(project):
    finished = project.command("accept", "first")
    assert finished.code == 1
    assert "2 improved, 0 recorded, 2 as before, 4 not accepted" in finished.output
    assert entries(project) == [{"outcome": "assignment", "variants": ["taken"]}]
    assert project.command("run", "cases").code == 1


def test_an_improvement_that_was_not_verified_is_left(project):
    finished = project.command("accept", edited_run(project, taken={"outputs": []}), "-k", "taken")
    assert (finished.code, "0 improved" in finished.output) == (1, True)


def test_unsupported_covers_refusals_alone(project):
    finished = project.command("accept", "first", "--unsupported")
    assert (finished.code, "not a plain refusal" in finished.output) == (1, True)
    assert [entry["variants"] for entry in entries(project)] == [["taken"], ["refused"]]


def test_a_run_finds_the_record_from_one_file(recorded):
    finished = recorded.command("run", "cases/ops.yaml")
    assert finished.outcomes == {"sound": "passed", "wrong": "xfail", "refused": "xfail", "taken": "passed"}
    assert (finished.code, finished.results["wrong"]["message"]) == (0, "Resize picks: the wrong pixel.")
    assert "had no record" not in finished.output
    assert recorded.command("list", "cases", "--tag", "defect").output.count("::") == 1


def test_accepting_again_changes_no_byte(recorded):
    before = record_files(recorded)
    assert recorded.command("accept", "first").code == 0
    assert record_files(recorded) == before


def test_a_stale_entry_fails_only_its_own_setup_and_is_dropped_only_there(recorded):
    edit(recorded, RESULTS, "- wrong", "- sound\n      - wrong")
    assert recorded.command("run", "cases", "-k", "sound").outcomes == {"sound": "xpass"}
    nearby = recorded.command("run", "cases", "-k", "sound", "--backend", "htp:v79", "--out", "nearby")
    assert nearby.code == 0
    assert "on htp:v79 had no record" in nearby.output
    assert "Improved (1)" in nearby.output
    assert recorded.command("accept", "qnn-results").code == 0
    by_variants = {tuple(entry["variants"]): entry.get("if") for entry in entries(recorded)}
    assert (by_variants[("sound",)], by_variants[("wrong",)]) == ({"arch": "v75"}, None)


def test_a_partial_run_does_not_record_what_it_did_not_cover(recorded):
    assert recorded.command("run", "cases", "-k", "sound", "--backend", "htp:v79").code == 0
    assert recorded.command("accept", "qnn-results").code == 0
    results = recorded.command("run", "cases", "--backend", "htp:v79").results
    assert "baseline" not in results["sound"]
    assert (results["wrong"]["outcome"], "htp:v75" in results["wrong"]["baseline"]) == ("xfail", True)


def test_what_the_simulator_did_is_not_asserted_of_a_device(recorded):
    passes = {"outcome": "passed", "departures": []}
    assert recorded.command("accept", edited_run(recorded, {"simulator": False}, wrong=passes)).code == 0
    assert [entry["if"] for entry in entries(recorded) if "defect" in entry] == [{"simulator": True}]


def test_a_refusal_that_an_older_release_did_not_make_is_a_regression(recorded):
    refuses = {"outcome": "assignment", "departures": ["assignment"], "on_cpu": ["Neg"]}
    gives_back = {"outcome": "passed", "departures": [], "takes_more": False, "on_cpu": ["Tanh"]}
    later = edited_run(recorded, {"provider": "2.20.0"}, sound=refuses, taken=gives_back)
    finished = recorded.command("accept", later, "--unsupported")
    assert (finished.code, finished.output.count("this refusal is a regression")) == (1, 4)
    assert recorded.command("accept", later, "--reason", "No longer taken.").code == 0
    regressions = [entry for entry in entries(recorded) if entry.get("defect") == "no-longer-taken"]
    assert [entry["variants"] for entry in regressions] == [["sound"], ["taken"]]
    assert all(entry["if"] == {"provider": "2.20.0"} for entry in regressions)
    assert "0 recorded, 8 as before" in recorded.command("accept", later).output


def test_runs_that_disagree_are_recorded_as_varying(project):
    lucky = edited_run(project, wrong={"outcome": "passed", "departures": []})
    assert project.command("accept", "first", lucky, "-k", "wrong", "--reason", "Reads stray memory.").code == 0
    assert entries(project)[0]["varies"] is True


def test_a_fault_of_the_case_cannot_be_recorded(project):
    vacuous = {"outcome": "vacuous", "departures": ["vacuous"], "is_not_backends": True}
    finished = project.command("accept", edited_run(project, sound=vacuous), "-k", "sound", "--reason", "Oh well.")
    assert (finished.code, "the case needs mending" in finished.output) == (1, True)


def test_the_entries_of_a_removed_variant_go(recorded):
    edit(recorded, "cases/ops.yaml", "name: wrong", "name: renamed")
    assert recorded.command("run", "cases", "-k", "sound").code == 0
    assert "can go: resize-picks" in recorded.command("accept", "qnn-results").output
    assert all("defect" not in entry for entry in entries(recorded))


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["--defect", "nope"], "no such defect"), (["--defect", "a", "--reason", "b"], "Give one")]
)
def test_a_mistake_in_the_command_writes_nothing(project, arguments, cause):
    finished = project.command("accept", "first", *arguments)
    assert (finished.code, cause in finished.output, record_files(project)) == (2, True, {})


def test_results_of_a_case_that_was_edited_since_are_refused(project):
    edit(project, "cases/ops.yaml", "op: Neg", "op: Abs")
    finished = project.command("accept", "first", "--reason", "Anything.")
    assert (finished.code, "has been edited" in finished.output, record_files(project)) == (2, True, {})


def test_a_file_that_accept_did_not_write_is_kept(project):
    project.write("my: notes", RESULTS)
    assert project.command("accept", "first").code == 2
    assert (project.folder / RESULTS).read_text() == "my: notes"


def test_what_people_wrote_in_the_list_of_defects_stays(project):
    text = "# Ours.\ndefects:\n- id: resize  # since May\n  what: Wrong pixel.\n  class: wrong values\n"
    project.write(text, "cases/known/defects.yaml")
    assert project.command("accept", "first", "-k", "wrong", "--defect", "resize").code == 0
    assert project.command("accept", "first", "--reason", "No Acos.").code == 0
    written = (project.folder / "cases/known/defects.yaml").read_text()
    assert written.startswith(text)
    assert yaml.safe_load(written)["defects"][1] == {
        "id": "no-acos",
        "what": "No Acos.",
        "class": "missed optimization",
    }


def test_a_record_of_ones_own_lies_on_top_and_leaves_the_other_alone(recorded):
    edit(recorded, RESULTS, "- wrong", "- sound\n      - wrong")
    before = record_files(recorded)
    assert recorded.command("run", "cases").code == 1
    assert recorded.command("accept", "qnn-results", "--known", "mine").code == 0
    assert record_files(recorded) == before
    assert recorded.command("run", "cases", "--known", "mine").code == 0
    assert recorded.command("run", "cases", "--known", "mine", "--backend", "htp:v75").code == 1
    assert (run_pytest(recorded, "cases").code, run_pytest(recorded, "cases", "--qnn-known", "mine").code) == (1, 0)


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        (RESULTS, "defect: resize", "defect: resise", "has no defect"),
        (RESULTS, "outcome: accuracy", "outcome: vacuous", "outcome to record"),
        (RESULTS, "- defect: resize-picks-the-wrong-pixel\n   ", "-", "needs a `defect`"),
        ("cases/known/defects.yaml", "class: wrong values", "class: wrong value", "wrong values"),
        ("cases/known/setups.yaml", "format: 1", "format: 2", "newer qnn-cases"),
    ],
)
def test_a_mistake_in_the_record_stops_a_run_at_its_line(recorded, file, old, new, cause):
    edit(recorded, file, old, new)
    finished = recorded.command("run", "cases")
    assert (finished.code, cause in finished.output) == (2, True)
    assert f"{file.rpartition('/')[2]}:" in finished.output


def test_a_clean_refusal_in_place_of_a_worse_failure_is_no_longer_that_defect(recorded):
    refused = {"outcome": "assignment", "departures": ["assignment"], "on_backend": [], "on_cpu": ["Resize"]}
    assert recorded.command("accept", edited_run(recorded, wrong=refused), "-k", "wrong").code == 0
    assert {"outcome": "assignment", "on_cpu": ["Resize"], "variants": ["wrong"]} in entries(recorded)


def test_the_record_is_passed_over_when_a_shell_pattern_names_it(recorded):
    listed = recorded.command("list", "cases/known", "cases/ops.yaml")
    assert (listed.code, listed.output.count("::")) == (0, 4)
