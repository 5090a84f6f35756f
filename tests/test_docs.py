"""The manual's examples are run, and its tables are held to the code."""

import json
import re

import numpy as np
import pytest

from qnn_cases.case.parse import build_case
from qnn_cases.evaluate.prepared import Prepared
from qnn_cases.op_facts import OP_FACTS
from tests.conftest import ROOT


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def test_every_example_of_the_format_passes(project):
    for name in ("README.md", "docs/format.md", "docs/quantization.md"):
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


def test_the_debugging_page_shows_what_is_printed(project):
    run = project.command("run", project.write(blocks("docs/debugging.md", "yaml")[0], "scores.yaml"))
    assert blocks("docs/debugging.md", "text")[0] in run.output.replace("\\", "/").replace("\r", "")


def test_every_key_of_the_schema_is_documented():
    definitions = json.loads(page("schema/case.schema.json"))["definitions"]
    owners = [definitions[name] for name in ("case", "tensor", "quant")] + [definitions["case"]["properties"]["expect"]]
    manual = page("docs/format.md") + page("docs/quantization.md")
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
