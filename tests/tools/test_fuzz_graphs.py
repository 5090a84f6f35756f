"""What a search generates, and what it makes of existing cases."""

from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from qnn_cases.case.edits import as_nodes, results
from qnn_cases.case.labels import op_labels
from qnn_cases.case.parse import build_case
from qnn_cases.evaluate.check import Checker
from qnn_cases.evaluate.prepared import Prepared
from qnn_cases.evaluate.trial import CASE_ERRORS
from qnn_cases.loader.discovery import load_paths
from qnn_cases.loader.validation import case_errors
from qnn_cases.op_facts import bare_op
from qnn_cases.targets import assumed_target
from qnn_cases.tools.fuzz.builder import Builder
from qnn_cases.tools.fuzz.draw import Draw
from qnn_cases.tools.fuzz.generate import ALL_OPS, Style, drawn_style, generate
from qnn_cases.tools.fuzz.mutate import Parents, mutant
from qnn_cases.tools.fuzz.ops import RECIPES
from qnn_cases.tools.fuzz.patterns import rearrangement
from qnn_cases.tools.fuzz.traits import all_traits, profile


def is_valid_on_the_cpu(spec):
    try:
        return not (case_errors(spec) or Checker().errors(spec, Path())) and Prepared(build_case(spec)).cpu_values
    except CASE_ERRORS:
        return False


@pytest.fixture(scope="module")
def graphs():
    return [as_nodes(generate(0, number, drawn_style(Draw(str(number)), ALL_OPS))) for number in range(600)]


def test_a_pattern_that_has_nothing_to_choose_from_is_taken_back():
    graph = Builder(Draw("0"))
    with graph.trying():
        rearrangement(graph, graph.new_input([0]))
    assert (graph.nodes, graph.inputs) == ([], {})


def test_a_window_that_is_larger_than_its_image_is_taken_back():
    graph = Builder(Draw("0"))
    with graph.trying():
        graph.add("AveragePool", graph.new_input([1, 1, 2, 2]), kernel_shape=[4, 4])
    assert graph.nodes == []


def test_nearly_every_generated_case_is_valid_and_every_op_has_some():
    specs = [generate(0, number, drawn_style(Draw("0"), [op])) for number, op in enumerate([*RECIPES] * 3)]
    valid = [spec for spec in specs if is_valid_on_the_cpu(spec)]
    assert len(valid) >= 0.98 * len(specs)
    assert {op for spec in valid for op in op_labels(build_case(spec))} >= set(map(bare_op, RECIPES))
    assert len(RECIPES) >= 80


def test_most_graphs_have_several_ops_and_some_have_eight(graphs):
    sizes = Counter(len(spec["nodes"]) for spec in graphs)
    assert sizes.keys() >= set(range(1, 9))
    assert sizes[1] < len(graphs) / 3


def test_graphs_branch_join_and_have_several_outputs_and_cpu_nodes(graphs):
    def computed_operands(spec, node):
        return {name for name in node["inputs"] if name and name not in spec["inputs"]}

    def has_branch(spec):
        readers = Counter(name for node in spec["nodes"] for name in computed_operands(spec, node))
        return max(readers.values(), default=0) > 1

    assert sum(map(has_branch, graphs)) > 20
    assert sum(any(len(computed_operands(spec, node)) > 1 for node in spec["nodes"]) for spec in graphs) > 20
    assert sum(len(results(spec)) > 1 for spec in graphs) > 20
    assert sum(any(node["op"] == "Shrink" for node in spec["nodes"]) for spec in graphs) > 10


def test_the_sweeps_reach_inner_tensors_and_sessions(graphs):
    inner = [spec for spec in graphs if spec.get("tensors", {}).keys() - set(results(spec))]
    traits = {trait.partition(" ")[2] for spec in inner for trait in all_traits(profile(build_case(spec)))}
    assert traits >= {"result symmetric", "result with its own range", "result float", "graph_optimization none"}


def test_sizes_lie_on_both_sides_of_a_tiles_edge(graphs):
    tensors = [tensor for spec in graphs for tensor in spec["inputs"].values() if isinstance(tensor, dict)]
    assert {size for tensor in tensors for size in tensor.get("shape", ())} >= {7, 8, 9, 31, 32, 33}


def test_an_op_that_the_backend_refuses_becomes_rare():
    def count(refused):
        style = Style(["Relu", "Mish"], quantize=False, refused=refused)
        return sum("Mish" in op_labels(build_case(generate(0, number, style))) for number in range(100))

    assert count({("Mish", "float32"), ("Mish", "float16")}) < count(()) / 3


OWN_CASES = """
cases:
  - {name: mine, op: Sub, quant: uint8, inputs: {a: {file: a.npy}, b: {shape: [3, 5]}}}
  - {name: unchecked, op: RandomNormalLike, inputs: {x: {shape: [4]}}, expect: {outputs: unchecked}}
"""


def test_mutants_keep_the_cases_ops_vary_the_rest_and_need_no_files(project):
    np.save(project.folder / "a.npy", np.linspace(-1, 1, 15, dtype=np.float32).reshape(3, 5))
    variants = load_paths([str(project.folder / project.write(OWN_CASES))]).variants
    parents = Parents(variants, assumed_target("htp"), ALL_OPS)
    specs = [mutant(0, number, parents.for_one_session(Draw("0")), Style()) for number in range(60)]
    cases = [build_case(spec) for spec in specs if is_valid_on_the_cpu(spec)]
    assert len(parents) == 1 and len(cases) >= 57
    assert all("Sub" in op_labels(case) for case in cases)
    assert len({len(case.nodes) for case in cases}) >= 3
    assert len({tuple(case.inputs["b"].shape) for case in cases}) >= 5
    assert len({case.activations.steps for case in cases}) >= 3
