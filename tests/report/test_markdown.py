"""The Markdown summary, read back with a Markdown parser."""

import json

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from qnn_cases.report.markdown import escape
from tests.test_results import HOSTILE_NAME, STORED, stored

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
MARKUP = [*"\\`*_[]()<>&|~#!-+=.:;1a \n", "amp", "<b>", "```", "http://a.b"]


def texts(markdown):
    """The text of each heading, paragraph and cell. Any inline markup fails the test."""
    spans = [token.children for token in PARSER.parse(markdown) if token.type == "inline"]
    assert {child.type for children in spans for child in children} <= {"text"}
    return ["".join(child.content for child in children) for children in spans]


@given(st.lists(st.sampled_from(MARKUP), min_size=1).map("".join).filter(str.strip))
def test_escaped_text_reads_back_as_itself_alone_and_in_a_cell(text):
    line = " ".join(text.split())
    assert texts(escape(text)) == [line]
    assert texts(f"| a | b |\n| --- | --- |\n| {escape(text)} | end |") == ["a", "b", line, "end"]


def test_the_summary_has_the_verdict_the_targets_and_each_cause(project):
    assert project.command("report", STORED, "--markdown", "summary.md").code == 0
    shown = texts((project.folder / "summary.md").read_text(encoding="utf-8"))
    assert shown[0] == "qnn-cases: failed"
    row = shown.index("htp:v73: simulator, QNN SDK 2.51.0")
    assert shown[row + 1 : row + 6] == ["4", "2", "1", "0", "0"]
    row = shown.index("cases::falls_back")
    assert shown[row + 1 : row + 3] == ["htp:v68, htp:v73", "assignment"]
    assert "not supported by QNN EP" in shown[row + 3]
    assert f"cases::{HOSTILE_NAME}" in shown


def test_the_summary_fits_a_github_comment_whatever_the_run(project):
    data, long = stored(), "|" * 400
    data["targets"] = [{"name": f"{long}{number}", "unavailable": long} for number in range(100)]
    data["versions"] = {long: long}
    record = {"file": "", "classname": long, "target": long, "outcome": "run", "message": long}
    data["results"] = [record | {"name": f"{number}", "ops": [f"{long}{number}"]} for number in range(1000)]
    data["results"][-1]["outcome"] = "crash"
    project.command("report", project.write(json.dumps(data), "results.json"), "--markdown", "summary.md")
    summary = (project.folder / "summary.md").read_text(encoding="utf-8")
    assert len(summary) < 65_536
    assert {"crash", "960 more failures not shown. The HTML report has everything."} <= set(texts(summary))
