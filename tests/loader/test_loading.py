import json
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from qnn_cases.backend.probe import arch_in_compatibility_info
from qnn_cases.loader.discovery import load_paths
from qnn_cases.loader.document import parse_document, read_document
from qnn_cases.loader.files import load_document, load_file
from qnn_cases.loader.search import search
from qnn_cases.loader.selection import select, take_shard
from qnn_cases.targets import Target
from qnn_cases.text import FileNames
from tests.conftest import ROOT

SCHEMA = json.loads((ROOT / "schema" / "case.schema.json").read_bytes())
CLEAN = "cases:\n  - name: größe_行列\n    op: Neg\n    inputs:\n      x: {shape: [2]}\n"
V68, V73 = (Target("htp", arch=arch, sdk="2.51.0", simulator=True) for arch in ("v68", "v73"))


def load(text):
    return {variant.name: variant for variant in load_document(parse_document(text, Path("f.yaml"))).valid()}


def test_scalars_are_read_as_yaml_1_2():
    data = parse_document("[7e-3, on, no, 010, 0x10, 1_000, 1:30, 2001-01-01, ~, TRUE, '1', -.inf]", Path()).data
    assert data == [0.007, "on", "no", 10, 16, "1_000", "1:30", "2001-01-01", None, True, "1", float("-inf")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    (tmp_path / "ä.yaml").write_bytes(CLEAN.replace("\n", newline).encode(encoding))
    (variant,) = load_file(tmp_path / "ä.yaml").valid()
    assert variant.resolve() == {"name": "größe_行列", "op": "Neg", "inputs": {"x": {"shape": [2]}}}
    assert (variant.line, variant.column) == (2, 5)


def test_defaults_merge_as_documented():
    (variant,) = load("""
        defaults: {op: Elu, opset: 13, quant: uint8, attrs: {a: 1, b: 2, c: 3}, inputs: {x: 1, y: 2}}
        cases: [{name: c, quant: null, attrs: {b: 5, c: null}, inputs: {z: 3, gap: null}}]
    """).values()
    expected = {"name": "c", "op": "Elu", "opset": 13, "attrs": {"a": 1, "b": 5}, "inputs": {"z": 3, "gap": None}}
    assert variant.resolve() == expected


def test_a_matrix_names_and_fills_its_variants():
    variants = load("""
        cases:
          - name: c
            description: $$act costs $5
            quant: $q
            inputs: {x: {shape: $shape}}
            matrix: {act: [uint8, int8], shape: [[2, 3], []], q: [{id: sym, type: $act, symmetric: true}]}
            exclude: [{act: int8, shape: [2, 3]}]
    """)
    assert list(variants) == ["c[uint8-2x3-sym]", "c[uint8-scalar-sym]", "c[int8-scalar-sym]"]
    spec = variants["c[int8-scalar-sym]"].resolve()
    assert spec["quant"] == {"type": "int8", "symmetric": True}
    assert spec["description"] == "$act costs $5"


def test_overrides_apply_in_order_where_they_hold():
    variants = load("""
        defaults:
          when: [{if: {backend: htp}, seed: 1, timeout: 9}]
        cases:
          - name: c
            matrix: {n: [1, 2]}
            inputs: {x: 1, y: 2}
            when:
              - {if: {arch: [v68, v69], n: 2}, seed: 2, inputs: {x: $n}}
              - {if: {sdk: "<2.50"}, seed: 3}
              - {if: {simulator: false}, seed: 4}
    """)
    assert variants["c[2]"].resolve(V68) == {"name": "c[2]", "inputs": {"x": 2, "y": 2}, "seed": 2, "timeout": 9}
    assert variants["c[1]"].resolve(V68)["seed"] == variants["c[2]"].resolve(V73)["seed"] == 1


def test_an_xfail_applies_on_ort_only_where_it_names_ort():
    variants = load("""
        cases:
          - {name: always, xfail: &x {kind: accuracy, reason: r}}
          - {name: by_matrix, matrix: {n: [1]}, seed: $n, when: [{if: {n: 1}, xfail: *x}]}
          - {name: named, when: [{if: {backend: ort}, xfail: *x}]}
    """)
    assert [name for name, variant in variants.items() if "xfail" in variant.resolve(Target("ort"))] == ["named"]


def test_keywords_and_tags_select():
    variants = list(load("cases: [{name: a, op: Conv, tags: [t]}, {name: conv_int8}, {name: b, op: Neg}]").values())
    assert [variant.name for variant in select(variants, "CONV and not (int8 or neg)")] == ["a"]
    assert [variant.name for variant in select(variants, tags=["t", "u"])] == ["a"]


def test_shards_are_even_complete_and_independent_of_order():
    variants = list(load(f"cases: [{{name: c, seed: $n, matrix: {{n: {list(range(23))}}}}}]").values())
    shards = [{variant.name for variant in take_shard(variants, index, 4)} for index in (1, 2, 3, 4)]
    assert sorted(map(len, shards)) == [5, 6, 6, 6]
    assert len(set().union(*shards)) == 23
    assert {variant.name for variant in take_shard(variants[::-1], 2, 4)} == shards[1]


def test_files_of_one_name_get_different_classnames(project):
    names = [project.write(CLEAN, name) for name in ("a/m.yaml", "b/m.yaml", "a.m.yaml", "b/m.yml")]
    variants = load_paths([str(project.folder / name) for name in [*names, "a"]]).valid()
    assert sorted(variant.suite for variant in variants) == ["a.m", "a.m~2", "b.m", "b.m~2"]


def test_file_names_are_safe_and_distinct_on_any_disk():
    names = FileNames()
    claimed = [names.claim(text) for text in ("../..", "Conv", "conv", "NUL", "a:b\\c", "x.", "é" * 300, "é" * 301)]
    assert claimed[:6] == ["_._._", "Conv", "conv~2", "_NUL", "a_b_c", "x_"]
    assert claimed[6] != claimed[7]
    assert len(claimed[7].encode()) <= 100


@pytest.mark.parametrize(
    ("info", "arch"),
    [
        ("6:2.44.0:5.44.0:3.3.0:73:0", "v73"),
        ("v2:6:2.51.0:5.51.0:81:0:8:0", "v81"),
        ("v2:6:2.51.0:5.51.0:0:43:0:0", ""),
    ],
)
def test_the_architecture_is_read_from_either_form_of_compatibility_info(info, arch):
    assert arch_in_compatibility_info(info) == arch


def test_an_editor_accepts_the_suite_as_it_is_written():
    Draft7Validator.check_schema(SCHEMA)
    validator = Draft7Validator(SCHEMA)
    errors = [
        f"{file.name}: {error.json_path}: {error.message}"
        for file, _ in search(ROOT / "cases")
        for error in validator.iter_errors(read_document(file).data)
    ]
    assert errors == []
    assert not validator.is_valid({"cases": [{"name": "c", "inputs": {"x": {"shpe": [1]}}}]})


def test_every_key_of_a_case_has_hover_text():
    definitions = SCHEMA["definitions"]
    for owner in ("case", "tensor", "quant"):
        for key, entry in definitions[owner]["properties"].items():
            described = definitions[entry["$ref"].rpartition("/")[2]] if "$ref" in entry else entry
            assert described.get("description"), key
