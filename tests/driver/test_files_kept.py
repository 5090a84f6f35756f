"""No command costs anyone a file, and no accident costs a run its reports."""

import json
import os
import subprocess
import sys

import pytest
from filelock import FileLock

from qnn_cases.workers.pool import Pool
from tests.cli.test_run_command import BAD, ENDLESS, GOOD, file_of
from tests.conftest import COMMAND, ROOT, Project, check_junit, clean_environment
from tests.pytest_plugin.test_plugin import run_pytest

RELEASED = ROOT / "tests" / "data" / "written_by_0.1.0"
THEIRS = {
    "junit.xml": '<?xml version="1.0"?>\n<testsuites name="pytest tests"/>',
    "results.json": '{"format": 1, "results": []}',
    ".last-failed.json": '{"mine": true}',
}
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell or locale")


def released(project, name, place):
    return project.folder / project.write((RELEASED / name).read_bytes(), place)


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file() and file.suffix != ".lock"}


def in_shell(project, redirection, *arguments):
    command = ["sh", "-c", f'exec "$@" {redirection}', "sh", *COMMAND, *arguments]
    return subprocess.run(command, cwd=project.folder, env=clean_environment(), capture_output=True)


@pytest.mark.parametrize("mistake", [[], ["--bogus"]])
@pytest.mark.parametrize("name", THEIRS)
def test_a_run_keeps_a_foreign_file_and_still_removes_its_own_older_reports(project, name, mistake):
    ours = [released(project, report, f"out/{report}") for report in {"junit.xml", "results.json"} - {name}]
    theirs = project.folder / project.write(THEIRS[name], f"out/{name}")
    command = [*COMMAND, "run", project.write(file_of(GOOD)), "--out", "out", *mistake]
    done = subprocess.run(command, cwd=project.folder, env=clean_environment(), capture_output=True, encoding="utf-8")
    assert (done.returncode, name in done.stderr, theirs.read_text()) == (2, True, THEIRS[name])
    assert not any(file.exists() for file in ours)


@pytest.mark.simulator
def test_the_outputs_of_the_released_version_and_of_this_one_are_replaced(project):
    for name in ("junit.xml", "results.json"):
        released(project, name, f"out/{name}")
    project.write('[["/cases.yaml", "bad", "htp:v73"]]', "out/.last-failed.json")
    forms = {"--json": "merged.json", "--markdown": "summary.md", "--html": "page_head.html", "--junit": "junit.xml"}
    for name in [*forms.values(), "defects.md"]:
        released(project, name, name)
    for _ in range(2):
        assert project.run(file_of(GOOD), "--out", "out").code == 0
        assert project.command("report", "out", *(word for form in forms.items() for word in form)).code == 0
        assert project.command("support", "out", "--out", ".").code == 0


@pytest.mark.parametrize("form", ["--json", "--html", "--markdown", "--junit"])
def test_report_keeps_a_foreign_file(project, form):
    case = project.folder / project.write(file_of(GOOD))
    refused = project.command("report", "nosuch", form, case.name)
    assert (refused.code, case.name in refused.output, case.read_text()) == (2, True, file_of(GOOD))


def test_a_refused_report_removes_its_own_older_outputs_only(project):
    ours = released(project, "junit.xml", "junit.xml")
    theirs = project.folder / project.write("mine", "page.html")
    refused = project.command("report", RELEASED / "results.json", "--html", theirs, "--junit", ours)
    assert (refused.code, ours.exists(), theirs.read_text()) == (2, False, "mine")


@pytest.mark.parametrize("sharding", [[], ["--shard", "1/1"]])
@pytest.mark.parametrize("version", ["this", "released"])
def test_report_keeps_the_results_of_a_run(project, sharding, version):
    file = project.run(file_of(GOOD), "--backend", "ort", "--out", "s1", *sharding).out / "results.json"
    if version == "released":
        file.write_bytes(file.read_bytes().replace(b', "written_by": "run"', b""))
    if version == "this" or sharding:
        file.with_name(".last-failed.json").unlink()
    before = file.read_bytes()
    refused = project.command("report", "--json", file, RELEASED / "results.json")
    assert (refused.code, str(file) in refused.output, file.read_bytes()) == (2, True, before)


def test_support_writes_neither_page_if_one_is_foreign(project):
    theirs = project.folder / project.write("# Known backend defects\n\nOur own list.", "docs/defects.md")
    before = contents(project.folder)
    refused = project.command("support", RELEASED / "results.json", "--out", "docs")
    assert (refused.code, theirs.name in refused.output, contents(project.folder)) == (2, True, before)


def test_a_forced_export_checks_every_file_before_it_replaces_one(project):
    project.write("earlier", "out/cases/good/model.onnx")
    project.write("mine", "out/cases/good/config.txt/notes")
    case = project.write(file_of(GOOD))
    before = contents(project.folder)
    refused = project.command("export", case, "--out", "out", "--backend", "ort", "--force")
    assert (refused.code, "config.txt" in refused.output, contents(project.folder)) == (2, True, before)


def test_a_run_keeps_the_artifacts_that_its_cases_name(project):
    dumped = project.run(file_of(GOOD), "--backend", "ort", "--dump", "all").results["good"]["artifacts"]
    again = project.run(f"cases: [{{name: again, model: {json.dumps(f'{dumped}/model.onnx')}}}]", "--backend", "ort")
    assert again.outcomes == {"again": "passed"}


def test_a_second_run_into_a_folder_in_use_is_refused_and_touches_nothing(project):
    project.write(file_of(GOOD), "other.yaml")
    command = [*COMMAND, "run", project.write(file_of(GOOD, ENDLESS)), "-j", "1", "--backend", "ort", "--dump", "all"]
    with subprocess.Popen(command, cwd=project.folder, env=clean_environment(), stdout=subprocess.PIPE) as first:
        try:
            assert any(line.startswith(b"passed") for line in first.stdout)
            before = contents(project.folder)
            second = project.command("run", "other.yaml", "--backend", "ort")
            assert (second.code, "in use" in second.output, contents(project.folder)) == (2, True, before)
        finally:
            first.terminate()
            first.communicate()
    assert project.command("run", "other.yaml", "--backend", "ort").code == 0


def test_pytest_keeps_the_artifacts_of_a_session_that_is_still_running(project):
    arguments = project.write(file_of(GOOD)), "--qnn-backend=ort", "--qnn-dump=all"
    folder = project.folder / "qnn-results" / "artifacts" / "pytest"
    run_pytest(project, *arguments)
    with FileLock(folder / ".qnn-cases.lock"):
        assert run_pytest(project, *arguments).code == 0
    assert len(list(folder.glob("*/model.onnx"))) == 2
    run_pytest(project, *arguments)
    assert len(list(folder.glob("*/model.onnx"))) == 1


@posix_only
@pytest.mark.parametrize("redirection", [">&-", ">&- 2>&- <&-", ">/dev/full 2>/dev/full"])
def test_a_run_reports_whatever_happens_to_its_streams(project, redirection):
    if "/dev/full" in redirection and sys.platform != "linux":
        pytest.skip("only Linux has /dev/full")
    done = in_shell(project, redirection, "run", project.write(file_of(GOOD)), "--backend", "ort")
    assert (done.returncode, done.stderr) == (0, b"")
    check_junit(project.folder / "qnn-results" / "junit.xml")
    assert in_shell(project, redirection, "run", "--bogus").returncode == 2


@pytest.mark.parametrize("variables", [{}, {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}])
def test_a_run_reports_after_its_reader_has_left(project, variables):
    reading, writing = os.pipe()
    os.close(reading)
    command = [*COMMAND, "run", project.write(file_of(GOOD)), "--backend", "ort"]
    environment = clean_environment(**variables)
    done = subprocess.run(command, cwd=project.folder, env=environment, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")
    check_junit(project.folder / "qnn-results" / "junit.xml")


@posix_only
def test_a_command_whose_product_is_its_output_fails_if_that_is_lost(project):
    for arguments in (["list", project.write(file_of(GOOD))], ["report", RELEASED / "results.json", "--markdown"]):
        done = in_shell(project, ">&-", *arguments)
        assert (done.returncode, b"cannot write to standard output" in done.stderr) == (2, True)


@posix_only
@pytest.mark.parametrize("choice", [["é.yaml::café"], [".", "-k", "café"], [".", "--tag", "thé"]])
@pytest.mark.simulator
def test_names_beyond_ascii_are_chosen_reported_and_dumped_in_the_c_locale(tmp_path, choice):
    project = Project(tmp_path)
    project.write(file_of(BAD.replace("bad", "café, tags: [thé]")), "é.yaml")
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": ""}
    run = project.command("run", *choice, "--out", "là", **locale)
    assert (run.code, run.outcomes) == (1, {"café": "assignment"})
    (model,) = run.out.glob("artifacts/*/model.onnx")
    assert f"[[ATTACHMENT|{model.relative_to(tmp_path)}]]" in (run.out / "junit.xml").read_text(encoding="utf-8")


def test_a_task_that_raises_stop_iteration_fails_the_map_rather_than_ending_it():
    with Pool() as pool, pytest.raises(RuntimeError, match="StopIteration"):
        list(pool.map(lambda _, item: next(iter(item)), [[1], [], [3]]))
