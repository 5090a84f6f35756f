"""Every mistake is reported at once, where it was made, with what to do."""

import re

import pytest

X = "inputs: {x: {shape: [2, 3]}}"
# A case with ^ before the place to be blamed, and what the message must say.
MISTAKES = [
    (f"op: Neg, ^tolerence: 1, {X}", "Did you mean 'tolerance'?"),
    (f"^op: Sigmod, {X}", "Did you mean 'Sigmoid'?"),
    (f"^op: QuickGelu, {X}", "Did you mean 'com.microsoft.QuickGelu'?"),
    (f"^op: Gelu, opset: 13, {X}", "Add `opset: 20`"),
    (f"op: Neg, ^opset: 99, {X}", "stops at opset"),
    (f"op: Elu, attrs: {{^alpah: 1}}, {X}", "Did you mean 'alpha'?"),
    (f"op: Elu, attrs: {{^alpha: big}}, {X}", "takes a number"),
    (f"op: ReduceSum, attrs: {{^axes: [0]}}, {X}", "Move it to `inputs`"),
    (f"op: Cast, attrs: {{^to: flaot16}}, {X}", "Did you mean 'float16'?"),
    (f"op: Add, ^{X}", "takes at least 2"),
    ("op: Neg, inputs: {x: {shape: [2, 3], ^values: [1, 2]}}", "2 values do not fit shape [2, 3]"),
    ("op: Neg, inputs: {x: {^values: [[1], [2, 3]]}}", "different lengths"),
    ("op: Neg, inputs: {x: {^values: [1, nan]}}", "Write .nan"),
    ("op: Neg, inputs: {x: {dtype: int8, ^values: [300]}}", "int8 cannot hold 300"),
    ("op: Neg, inputs: {x: {shape: [2], ^range: [1, -1]}}", "Write [-1, 1]"),
    ("op: Neg, inputs: {x: {shape: [2], range: [0, 1], ^fill: 1}}", "Keep one"),
    ("op: Neg, inputs: {^x: {range: [0, 1]}}", "needs a `shape`"),
    ("op: Neg, inputs: {x: {shape: [2, ^-1]}}", "less than the minimum"),
    ("op: Neg, inputs: {x: {^shape: [99999, 99999, 99999]}}", "over the limit of 1 GiB"),
    ("op: Neg, inputs: {x: {^file: missing.npy}}", "cannot read"),
    ("op: Neg, inputs: {x: {^shape: $dims}}", "$dims is not defined"),
    (
        "op: MatMul, ^inputs: {a: {shape: [2, 3]}, b: {shape: [4, 2]}}",
        "MatMul cannot take a float32[2, 3], b float32[4, 2]",
    ),
    ("op: Reshape, ^inputs: {a: {shape: [2, 3]}, to: [4]}", "Reshape cannot take"),
    ("op: Conv, ^inputs: {x: {shape: [1, 3, 4, 4]}, w: {shape: [2, 2, 1, 1]}}", "the input has 3 channels"),
    ("op: Gather, ^inputs: {x: {shape: [3]}, i: {values: [0]}}", "Gather cannot take"),
    ("op: com.microsoft.FusedMatMul, ^inputs: {a: {shape: [2, 3]}, b: {shape: [4, 2]}}", "FusedMatMul cannot take"),
    (f"op: Neg, ^quant: unit8, {X}", "Did you mean 'uint8'?"),
    (f"op: Neg, opset: 18, ^quant: uint16, {X}", "Use `opset: 21`, or `qdq_domain: com.microsoft`"),
    (f"op: Neg, quant: {{type: uint8, ^range: [1, 0]}}, {X}", "reversed"),
    (f"op: Neg, ^quant: {{symmetric: true}}, {X}", "needs a `type`"),
    ("op: Neg, inputs: {x: {shape: [2], quant: {type: int8, ^axis: 1}}}", "has no axis 1"),
    ("op: Neg, inputs: {x: {shape: [2], quant: {type: int8, axis: 0, ^scale: [1, 2, 3]}}}", "scale has 3 values"),
    (f"op: Neg, quant: uint8, tensors: {{^ouptut: {{quant: int8}}}}, {X}", "Did you mean 'output'?"),
    (f"op: Neg, tensors: {{output: {{quant: {{^like: x}}}}}}, {X}", "'x' is not quantized"),
    (f"op: Neg, options: {{^vtcm_md: 8}}, {X}", "Did you mean 'vtcm_mb'? An option that is newer"),
    (f"op: Neg, options: {{^htp_performance_mode: brust}}, {X}", "Did you mean 'burst'?"),
    (f"op: Neg, options: {{^htp_bf16_enable: 'yes'}}, {X}", "cannot be"),
    (f"op: Neg, options: {{^soc_model: 43}}, {X}", "use --backend"),
    (f"op: Neg, extra_options: {{^qnn_saver_path: s}}, {X}", "use --dump-saver"),
    (f"op: Neg, session: {{^ep.qnnexecutionprovider.backend_type: cpu}}, {X}", "Provider options go in `options`"),
    (f"op: Neg, session: {{^graph_optimisation: none}}, {X}", "Did you mean 'graph_optimization'?"),
    (f"op: Neg, ^disabled: true, {X}", "Give the reason"),
    (f"op: Neg, ^tolerance: .nan, {X}", "must be a number"),
    (f"op: Neg, ^op: Abs, {X}", "duplicate key 'op'"),
    (f"op: Neg, when: [{{if: {{^arc: v68}}}}], {X}", "Did you mean 'arch'?"),
    (f"op: Neg, when: [{{if: {{^sdk: 2.5}}}}], {X}", "version specifier"),
    (f"op: Neg, matrix: {{t: [uint8]}}, when: [{{if: {{^t: unit8}}}}], {X}", "t is never 'unit8'"),
    (f"op: Neg, when: [{{if: {{arch: v68}}, inputs: {{^y: 1}}}}], {X}", "not add 'y'"),
    (f"op: Neg, when: [{{if: {{arch: v68}}, ^opset: 99}}], {X}", "stops at opset"),
    (f"op: Neg, matrix: {{a: [$a]}}, ^seed: $a, {X}", "refers to itself"),
    (f"op: Neg, expect: {{values: {{^y: [1]}}}}, {X}", "there is no output 'y'"),
    (f"nodes: [{{op: Neg, inputs: [^y], outputs: [z]}}], {X}", "no input or earlier node gives 'y'"),
    ("^model: cases.yaml", "cannot read an ONNX model"),
]


@pytest.fixture(scope="module")
def refused(module_project):
    lines = [f"  - {{name: c{index}, {case.replace('^', '')}}}" for index, (case, _) in enumerate(MISTAKES)]
    lines.append(f"  - {{name: c0, op: Neg, {X}}}")
    return module_project.run("\n".join(["cases:", *lines]))


@pytest.mark.parametrize("index", range(len(MISTAKES)), ids=[remedy for _, remedy in MISTAKES])
def test_a_mistake_is_reported_at_its_place(refused, index):
    case, remedy = MISTAKES[index]
    column = len(f"  - {{name: c{index}, ") + case.index("^") + 1
    messages = re.findall(rf"^cases\.yaml:{index + 2}:(\d+): (.*)\n    (.*)\n    ( *)\^", refused.output, re.MULTILINE)
    assert len(messages) == 1, messages
    found_column, message, source, indent = messages[0]
    assert remedy in message
    assert int(found_column) == column
    assert source[len(indent)] == case.partition("^")[2][0]


def test_mistakes_exit_2_before_anything_runs(refused):
    assert refused.code == 2
    assert "duplicate case name 'c0'" in refused.output
    assert set(refused.outcomes.values()) == {"invalid"}


def bomb():
    levels = ["a0: &a0 [0, 0, 0, 0, 0, 0, 0, 0]", *(f"a{i}: &a{i} [{f'*a{i - 1}, ' * 8}]" for i in range(1, 30))]
    return "\n".join(levels)


BROKEN_FILES = {
    "tabs": ("cases:\n\t- name: c", "Indent with spaces"),
    "pasted": ("cases:\n  - name:\xa0c\n    op: Neg", "no-break spaces"),
    "fenced": ("```yaml\ncases: []\n```", "Markdown fence"),
    "unclosed": ("cases: [{name: c\n", "that starts on line 1"),
    "colon": ("cases:\n  - name: c\n    disabled: bug: yes", "quote text"),
    "latin1": ("cases:\n  - name: größe".encode("latin-1"), "latin1.yaml:2:1: byte 0xf6 is not valid utf-8"),
    "control": ("cases:\n  - name: é\x01", "control.yaml:2:12: YAML does not allow the character U+0001"),
    "empty": ("", "starts with `cases:`"),
    "singular": ("case: []", "Did you mean 'cases'?"),
    "documents": ("cases: []\n---\ncases: []", "one YAML document"),
    "tagged": ("cases: !!python/object/apply:os.getcwd []", "tags have no meaning"),
    "deep": ("[" * 500 + "]" * 500, "nesting is over the limit"),
    "bottomless": ("[" * 100_000, "nesting"),
    "aliases": (bomb(), "with its aliases expanded"),
    "huge": ("#" * (8 * 2**20 + 1), "over the limit of 8 MiB"),
    "variants": (
        f"cases: [{{name: c, matrix: { {name: list(range(9)) for name in 'abcdefghijkl'} }}}]",
        "100,000 variants",
    ),
    "two_in_a_case": ("cases: [{name: c, op: Elu, attrs: {b: 1}, inputs: {x: {shape: [2], values: [1]}}}]", "2 errors"),
}


@pytest.fixture(scope="module")
def checked(module_project):
    for name, (text, _) in BROKEN_FILES.items():
        module_project.write(text if isinstance(text, bytes) else text.encode(), f"broken/{name}.yaml")
    return module_project.command("check", "broken")


@pytest.mark.parametrize("name", list(BROKEN_FILES)[:-1])
def test_a_broken_file_is_refused_with_its_cause(checked, name):
    assert checked.code == 2
    assert any(f"{name}.yaml:" in line and BROKEN_FILES[name][1] in line for line in checked.output.splitlines())


def test_independent_mistakes_in_one_case_are_all_reported(checked):
    assert checked.output.count("two_in_a_case.yaml:") == 2
