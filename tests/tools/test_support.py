"""`qnn-cases support`, on a real run. The pages are read back with a Markdown parser."""

import json
from importlib.metadata import version

import pytest
from markdown_it import MarkdownIt

from qnn_cases.loader.discovery import load_paths
from qnn_cases.loader.selection import select
from qnn_cases.resources import SUITE_FOLDER
from tests.conftest import words

pytestmark = pytest.mark.simulator

PROVIDER = "onnxruntime-qnn"
REASON = "Picks the | *wrong* <b>pixel</b>, [see](http://x.invalid)."
CASES = f"""
    anchors:
      - &x {{x: {{shape: [3, 8]}}}}
      - &halved {{x: {{shape: [1, 1, 6, 6]}}, roi: null, scales: [1, 1, 0.5, 0.5]}}
      - &wrong {{kind: accuracy, reason: "{REASON}"}}
    defaults: {{quant: uint8, inputs: *x}}
    cases:
      - {{name: tanh, op: Tanh}}
      - name: tanh_float
        op: Tanh
        quant: null
        when: [{{if: {{arch: v75}}, disabled: Not here.}}]
      - {{name: hardmax, op: Hardmax, expect: {{assignment: none}}}}
      - {{name: unchecked, op: Neg, expect: {{outputs: unchecked}}}}
      - {{name: "half `it`", op: Resize, inputs: *halved, matrix: {{t: [uint8, uint16]}}, quant: $t, xfail: *wrong}}
      - {{name: doubled, op: Resize, inputs: {{<<: *halved, scales: [1, 1, 2, 2]}}}}
      - {{name: flaky, op: Abs, xfail: {{kind: run, reason: Now and then., strict: false}}}}
      - {{name: unexpected, op: Sigmoid, expect: {{qnn_ops: {{Conv2d: 1}}}}}}
      - name: chain
        nodes: [{{op: Tanh, inputs: [x], outputs: [t]}}, {{op: Hardmax, inputs: [t], outputs: [y]}}]
        xfail: {{kind: assignment, reason: Half of it falls back.}}
"""
RECORDED = """
    defaults: {quant: uint8}
    cases:
      - {name: hardmax, op: Hardmax, inputs: {x: {shape: [3, 8]}}}
      - {name: half, op: Resize, inputs: {x: {shape: [1, 1, 6, 6]}, roi: null, scales: [1, 1, 0.5, 0.5]}}
"""


def tokens(file):
    return MarkdownIt("commonmark").enable("table").parse(file.read_text(encoding="utf-8"))


def plain(inline):
    return "".join(child.content for child in inline.children if child.type == "text")


def table_rows(file):
    rows, inside = [], False
    for token in tokens(file):
        inside = token.type == "tr_open" or (inside and token.type != "tr_close")
        if token.type == "tr_open":
            rows.append([])
        elif inside and token.type == "inline":
            rows[-1].append(plain(token))
    return rows


def paragraphs(file):
    return [plain(token) for token in tokens(file) if token.type == "inline"]


def commands(file):
    return [words(token.content) for token in tokens(file) if token.type == "code_block"]


@pytest.fixture(scope="module")
def run(module_project):
    return module_project.run(CASES, "--backend", "htp:v73,htp:v75", "--dump", "none", "-j", 1)


@pytest.fixture(scope="module")
def docs(run, module_project):
    assert module_project.command("support", run.out, "--out", "docs").code == 0
    return module_project.folder / "docs"


def support_after(change, run, project):
    data = json.loads((run.out / "results.json").read_bytes())
    change(data)
    project.write(json.dumps(data), "qnn-results/results.json")
    return project.command("support", "qnn-results", "--out", "docs")


def test_each_cell_says_what_the_backend_did(docs):
    rows = table_rows(docs / "support.md")
    assert ["Abs", version(PROVIDER), "v73, v75", "defect", "", ""] in rows
    rows = [[row[0], *row[2:]] for row in rows]
    start = rows.index(["Op", "On", "uint8", "uint16", "float32"]) + 1
    assert rows[start : start + 8] == [
        ["Abs", "v73, v75", "defect", "", ""],
        ["Hardmax", "v73, v75", "refused", "", ""],
        ["Resize", "v73, v75", "mixed 1/0/1", "defect", ""],
        ["Sigmoid", "v73, v75", "defect", "", ""],
        ["Tanh", "v73", "works", "", "works"],
        ["Tanh", "v75", "works", "", ""],
        ["Case file", "On", "uint8"],
        ["cases", "v73, v75", "defect"],
    ]


def test_defects_are_grouped_by_a_reason_that_stays_text(docs):
    lines = paragraphs(docs / "defects.md")
    assert lines.count(REASON) == 1
    assert lines[lines.index(REASON) - 2 :][:7] == [
        "Wrong values",
        "Resize",
        REASON,
        f"Seen in: {version(PROVIDER)} on v73, v75.",
        "Outcome: accuracy, in 2 variants.",
        "Ops: Resize.",
        "Types: uint16, uint8.",
    ]


def test_a_defect_that_varies_is_listed_though_it_passed(docs):
    lines = paragraphs(docs / "defects.md")
    assert lines[lines.index("Now and then.") + 2] == "Outcome: run, which varies from run to run, in 1 variant."


def test_results_that_a_record_covers_show_its_defects_and_its_refusals(project):
    project.write(RECORDED, "cases/ops.yaml")
    project.command("run", "cases", "--out", "first")
    project.command("accept", "first", "-k", "hardmax", "--unsupported")
    project.command("accept", "first", "--reason", "Wrong pixel.")
    assert project.command("run", "cases", "--out", "second").code == 0
    assert project.command("support", "second", "--out", "docs").code == 0
    cells = {row[0]: row[-1] for row in table_rows(project.folder / "docs" / "support.md")}
    assert (cells["Hardmax"], cells["Resize"]) == ("refused", "defect")
    lines = paragraphs(project.folder / "docs" / "defects.md")
    assert lines[lines.index("wrong-pixel") - 1 :][:3] == ["Wrong values", "wrong-pixel", "Wrong pixel."]
    assert lines[1].startswith("The cases show 1 defect.")


def test_unexpected_failures_are_not_hidden(docs):
    assert any("2 unexpected failures" in line for line in paragraphs(docs / "defects.md"))


def test_the_command_of_a_defect_shows_it_again(docs, module_project):
    command = next(words for words in commands(docs / "defects.md") if "half" in words[2])
    assert module_project.command(*command[1:], "--out", "again").outcomes == {"half `it`[uint16]": "xfail"}


@pytest.mark.parametrize("name", ["support.md", "defects.md"])
def test_a_page_states_how_it_was_made_without_a_path_of_this_machine(docs, run, name):
    heading = json.loads((run.out / "results.json").read_bytes())
    target = heading["targets"][1]
    hardware = "simulator" if target["simulator"] else "device"
    assert ["htp:v75", hardware, target["sdk"], "10", "1", "1"] in table_rows(docs / name)
    assert f"onnxruntime {heading['versions']['onnxruntime']}" in " ".join(paragraphs(docs / name))
    assert commands(docs / name)[-1] == ["qnn-cases", "support", "qnn-results", "--out", "docs"]


def test_the_pages_depend_on_neither_order_nor_time(docs, run, project):
    def change(data):
        data.update(started="2001-01-01T00:00:00", seconds=1.0, results=data["results"][::-1])

    support_after(change, run, project)
    for page in docs.iterdir():
        assert (project.folder / "docs" / page.name).read_bytes() == page.read_bytes()


def test_an_absolute_file_is_named_without_its_folders(run, project):
    variant = load_paths([str(SUITE_FOLDER / "matmul.yaml")]).variants[-1]

    def change(data):
        for record in data["results"]:
            record["file"] = r"C:\Users\someone\mine.yaml"
            if record["name"] == "chain":
                record.update(file="/home/someone/qnn_cases/cases/matmul.yaml", name=variant.name)

    support_after(change, run, project)
    page = project.folder / "docs" / "defects.md"
    assert "someone" not in page.read_text(encoding="utf-8")
    assert ["qnn-cases", "run", "./mine.yaml::flaky", "--backend", "htp:v73"] in commands(page)
    assert select([variant], next(words[3] for words in commands(page) if words[2] == "-k")) == [variant]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data.update(interrupted=True), "interrupted"),
        (lambda data: data["targets"][0].update(unavailable="No library."), "htp:v73 was unavailable"),
        (lambda data: data["results"][0].update(outcome="invalid"), "an invalid case"),
        (lambda data: data.update(results=[]), "no case ran on a QNN backend"),
    ],
)
def test_results_with_gaps_are_refused(run, project, change, message):
    done = support_after(change, run, project)
    assert (done.code, message in done.output) == (2, True)
    assert not (project.folder / "docs").exists()
