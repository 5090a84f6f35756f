"""The manual's examples are run, and its tables are held to the code."""

import json
import re
import shlex
import subprocess
import sys

import numpy as np
import pytest

import qnn_cases
from qnn_cases.case.parse import build_case
from qnn_cases.evaluate.prepared import Prepared
from qnn_cases.op_facts import OP_FACTS
from tests.conftest import ROOT, clean_environment


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def steady_lines(text):
    """Without what depends on the machine or the release: times, versions and path separators."""
    text = re.sub(r" in [\d.]+ s\.", " in a while.", text.replace("\\", "/"))
    return re.sub(r"(qnn-cases|onnxruntime|onnxruntime-qnn|QNN SDK) \d[\w.]*", r"\1", text).splitlines()


def api_examples():
    for code, shown in re.findall(r"```python\n(.*?)```\s*```text\n(.*?)```", page("docs/api.md"), re.DOTALL):
        marks = [pytest.mark.simulator] if 'backend="htp' in code else []
        yield pytest.param(code, shown, marks=marks, id=re.search(r"qnn_cases\.([a-z]+)\(", code)[1])


@pytest.mark.simulator
def test_the_tutorial_shows_what_happens(project):
    codes = []
    for prose, language, block in re.findall(r"(.*?)```(\w+)\n(.*?)```", page("docs/tutorial.md"), re.DOTALL):
        if language == "yaml":
            project.write(block, re.findall(r"`(\w+\.yaml)`", prose)[-1])
        elif language == "text":
            folder, *files = (line.split()[0] for line in block.splitlines())
            assert [file for file in files if not (project.folder / folder / file).is_file()] == []
        else:
            for command, shown in re.findall(r"^\$ qnn-cases (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
                done = project.command(*shlex.split(command))
                printed = steady_lines(done.output)
                assert [line for line in steady_lines(shown) if line not in ("...", *printed)] == [], done.output
                codes.append(done.code)
    assert codes == [0, 2, 0, 0, 1, 1, 0]


@pytest.mark.parametrize(("code", "shown"), list(api_examples()))
def test_the_api_examples_print_what_is_shown(project, code, shown):
    project.write(blocks("docs/api.md", "yaml")[0], "ops.yaml")
    command = [sys.executable, project.write(code, "example.py")]
    done = subprocess.run(command, cwd=project.folder, env=clean_environment(), capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stdout, done.stderr) == (0, shown, "")


def test_the_api_page_has_every_name_and_no_untested_example():
    assert [name for name in qnn_cases.__all__ if f"`{name}`" not in page("docs/api.md")] == []
    assert len(list(api_examples())) == len(blocks("docs/api.md", "python"))


@pytest.mark.simulator
def test_every_example_of_the_format_passes(project):
    for name in ("README.md", "docs/format.md", "docs/quantization.md", "docs/sweeps.md", "docs/sessions.md"):
        for number, example in enumerate(blocks(name, "yaml")):
            project.write(example, f"{name.removeprefix('docs/')}{number}.yaml")
    np.save(project.folder / "table.npy", np.arange(12, dtype=np.float32).reshape(3, 4))
    tanh = Prepared(
        build_case({"op": "Tanh", "quant": "uint8", "inputs": {"x": {"shape": [16], "range": [-3, 3]}}}, ROOT)
    )
    project.write(tanh.compiled.serialized, "model.onnx")
    project.write(tanh.float_model.SerializeToString(), "model_f32.onnx")
    run = project.command("run", ".")
    assert run.code == 0, run.output
    assert {record["outcome"] for record in run.records} == {"passed", "xfail"}


@pytest.mark.simulator
def test_the_debugging_page_shows_what_is_printed(project):
    run = project.command("run", project.write(blocks("docs/debugging.md", "yaml")[0], "scores.yaml"))
    assert blocks("docs/debugging.md", "text")[0] in run.output.replace("\\", "/").replace("\r", "")


def test_every_key_of_the_schema_is_documented():
    definitions = json.loads(page("schema/case.schema.json"))["definitions"]
    owners = [definitions[name] for name in ("case", "tensor", "quant")] + [definitions["case"]["properties"]["expect"]]
    manual = page("docs/format.md") + page("docs/quantization.md") + page("docs/sessions.md")
    assert [key for owner in owners for key in owner["properties"] if f"`{key}" not in manual] == []


def test_the_op_rules_are_listed_in_full():
    listed = set(re.findall(r"\w+", page("docs/quantization.md").partition("## Op rules")[2]))
    assert {
        op for op, known in OP_FACTS.items() if known.bias_slot or known.parameter_slots or known.moves_values
    } <= listed


@pytest.mark.parametrize(
    "file", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda file: file.name
)
def test_links_lead_somewhere(file):
    targets = re.findall(r"(?<!\\)\]\((?!https?:|#)([^)#]+)", file.read_text(encoding="utf-8"))
    assert [target for target in targets if not (file.parent / target).exists()] == []


@pytest.mark.simulator
def test_the_record_is_written_as_its_page_shows(project):
    defects, results = blocks("docs/known.md", "yaml")
    project.write(defects, "known/defects.yaml")
    inputs = "{x: {shape: [1, 1, 6, 6]}, roi: null, scales: [1, 1, 0.5, 0.5]}"
    case = f"name: halved, op: Resize, matrix: {{t: [uint8]}}, quant: $t, inputs: {inputs}"
    assert project.run(f"cases: [{{{case}}}]").code == 1
    assert project.command("accept", "qnn-results", "--defect", "resize-wrong-pixel").code == 0
    assert re.sub(r" *if: .*\n", "", results) in (project.folder / "known/results/cases.yaml").read_text()
    assert project.command("run", "cases.yaml").code == 0
    assert project.run(f"cases: [{{{case}, attrs: {{nearest_mode: round_prefer_ceil}}}}]").outcomes == {
        "halved[uint8]": "xpass"
    }
