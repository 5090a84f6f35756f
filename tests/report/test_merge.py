"""`report`: merging shards, its files and its exit codes, and the CI snippets that rest on it."""

import json
import re
import shlex
import string

import jsonschema
import pytest
from junitparser import Error, JUnitXml

from tests.conftest import ROOT, check_junit
from tests.test_results import CASES, SCHEMA, STORED

SHARDS = [f"qnn-results/shard-{index}" for index in (1, 2, 3)]


def snippet_commands(service):
    """The `run` of each shard, then the `report`, as a shell would expand them."""
    section = (ROOT / "docs/ci.md").read_text(encoding="utf-8").split(f"## {service}\n")[1].split("\n## ")[0]
    run, report = re.findall(r"qnn-cases ((?:run|report) [^'>\n]*)", section)
    each = ({"SHARD": index, "CI_NODE_INDEX": index, "CI_NODE_TOTAL": 3} for index in (1, 2, 3))
    runs = [shlex.split(string.Template(run).substitute(variables)) for variables in each]
    return runs, shlex.split(report.replace("qnn-results/shard-*", " ".join(SHARDS)))


@pytest.fixture(scope="module")
def sharded(module_project):
    module_project.write(CASES, "cases/ops.yaml")
    runs = [module_project.command(*words) for words in snippet_commands("GitHub Actions")[0]]
    assert sorted(len(run.records) for run in runs) == [2, 2, 3]
    return module_project


def altered(project, source, name, **changes):
    data = json.loads((project.folder / source / "results.json").read_bytes())
    return project.write(json.dumps(data | changes), f"{name}/results.json")


def cases_in(file):
    check_junit(file)
    return [case for suite in JUnitXml.fromfile(str(file)) for case in suite]


@pytest.mark.parametrize("service", ["GitHub Actions", "GitLab CI", "Jenkins"])
@pytest.mark.simulator
def test_the_commands_of_a_ci_snippet_give_one_junit_file_and_the_verdict(sharded, service):
    runs, report = snippet_commands(service)
    assert runs == snippet_commands("GitHub Actions")[0], "the fixture ran other commands than this snippet's"
    assert sharded.command(*report).code == 1
    apart = [case for shard in SHARDS for case in cases_in(sharded.folder / shard / "junit.xml")]
    merged = cases_in(sharded.folder / "junit.xml")
    said = [sorted((case.name, [(r.type, r.text) for r in case.result]) for case in cases) for cases in (apart, merged)]
    assert said[0] == said[1]
    assert len(merged) == 7
    attachments = re.findall(r"\[\[ATTACHMENT\|(.*)\]\]", "\n".join(case.system_out or "" for case in merged))
    assert attachments
    assert all((sharded.folder / file).is_file() for file in attachments)
    assert "qnn-cases: failed" in (sharded.folder / "report.html").read_text(encoding="utf-8")


def test_real_results_fit_the_schema_merged_or_not(sharded):
    assert sharded.command("report", *SHARDS, "--json", "merged.json").code == 0
    for file in ("merged.json", *(f"{shard}/results.json" for shard in SHARDS)):
        jsonschema.validate(json.loads((sharded.folder / file).read_bytes()), SCHEMA)


def test_the_order_of_shards_does_not_matter(sharded):
    first, second = (sharded.command("report", *shards, "--junit", "-") for shards in (SHARDS, SHARDS[::-1]))
    assert first.output == second.output
    assert first.output.index('name="steady"') < first.output.index('name="narrowed"')


@pytest.mark.parametrize("form", ["--junit", "--html", "--markdown", "--json"])
@pytest.mark.simulator
def test_every_form_refuses_a_missing_shard_and_leaves_no_earlier_report(sharded, form):
    assert sharded.command("report", *SHARDS, form, "earlier").code == 0
    refused = sharded.command("report", SHARDS[0], SHARDS[2], form, "earlier")
    assert (refused.code, "shard 2/3 is missing for htp:v73" in refused.output) == (2, True)
    assert not (sharded.folder / "earlier").exists()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"index": 2}, "shard 2/3 for htp:v73 is repeated"),
        ({"count": 4}, "is one of 3 shards for htp:v73"),
        ({"index": 4}, "there is no such shard"),
        ({"selection": "other"}, "shards of different selections"),
    ],
)
@pytest.mark.simulator
def test_a_shard_that_does_not_belong_is_refused(sharded, changes, message):
    shard = json.loads((sharded.folder / SHARDS[2] / "results.json").read_bytes())["shard"]
    refused = sharded.command("report", *SHARDS[:2], altered(sharded, SHARDS[2], "odd", shard=shard | changes))
    assert (refused.code, message in refused.output) == (2, True), refused.output


def test_a_result_that_occurs_twice_is_refused(sharded):
    refused = sharded.command("report", *SHARDS, altered(sharded, SHARDS[0], "whole", shard=None))
    assert (refused.code, "occurs twice" in refused.output) == (2, True)


@pytest.mark.simulator
def test_an_interrupted_shard_never_merges_into_a_pass(sharded):
    kept = []
    for number, shard in enumerate(SHARDS):
        records = json.loads((sharded.folder / shard / "results.json").read_bytes())["results"]
        passed = [record for record in records if record["outcome"] == "passed"]
        kept.append(altered(sharded, shard, f"green{number}", results=passed))
    assert sharded.command("report", *kept, "--check").code == 0
    kept[1] = altered(sharded, "green1", "cut", interrupted=True)
    merged = sharded.command("report", *kept, "--junit", "cut.xml", "--html", "cut.html", "--markdown")
    assert (merged.code, "## qnn-cases: interrupted" in merged.output) == (130, True)
    assert [type(result) for case in cases_in(sharded.folder / "cut.xml") for result in case.result] == [Error]
    assert "qnn-cases: interrupted" in (sharded.folder / "cut.html").read_text(encoding="utf-8")


def test_a_shard_that_never_started_is_named_as_the_cause(sharded):
    early = altered(sharded, SHARDS[2], "early", interrupted=True, results=[], targets=[])
    for shards in ([*SHARDS[:2], early], [*SHARDS, early]):
        refused = sharded.command("report", *shards)
        assert (refused.code, "was interrupted and never started" in refused.output) == (2, True)


@pytest.mark.simulator
def test_targets_that_were_sharded_apart_merge(sharded):
    for index in (1, 2):
        sharded.command("run", "cases", "--backend", "ort", "--shard", f"{index}/2", "--out", f"ort{index}", "-j", 1)
    assert sharded.command("report", "ort2", *SHARDS, "ort1", "--junit", "both.xml").code == 0
    classes = [case.classname for case in cases_in(sharded.folder / "both.xml")]
    assert (classes.count("ops.htp-v73"), classes.count("ops.ort")) == (7, 7)
    assert "shard 1/2 is missing for ort" in sharded.command("report", "ort2", *SHARDS).output


@pytest.mark.simulator
def test_shards_of_different_versions_show_both(sharded):
    other = altered(sharded, SHARDS[2], "other", versions={"onnxruntime-qnn": "0.0.1"})
    assert re.search(r"onnxruntime-qnn 0\.0\.1, \d", sharded.command("report", *SHARDS[:2], other, "--markdown").output)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--markdown", "b/results.json", "a"], "Put RESULTS before the options"),
        (["a", "b", "--json", "b/results.json"], "is also one of the RESULTS"),
        (["a", "--html", "x", "--junit", "x"], "is also the file of --html"),
        (["a", "--html", "b/results.json/x"], "cannot"),
        (["nowhere"], "cannot read nowhere"),
    ],
)
def test_a_mistaken_command_line_is_refused_and_costs_no_results(project, arguments, message):
    for folder in "ab":
        project.write(STORED.read_bytes(), f"{folder}/results.json")
    refused = project.command("report", *arguments)
    assert (refused.code, message in refused.output) == (2, True), refused.output
    assert (project.folder / "b/results.json").read_bytes() == STORED.read_bytes()
