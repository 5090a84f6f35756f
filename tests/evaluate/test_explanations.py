"""What the failures that the simulator really has are made to say."""

import pytest

pytestmark = pytest.mark.simulator

CASES = """
cases:
  - name: types
    op: LayerNormalization
    quant: {activations: uint8, weights: int8}
    inputs: {x: {shape: [1, 4, 16]}, scale: {shape: [16], static: true}}
  - name: types_in_a_graph
    inputs: {a: {shape: [8], dtype: int8}}
    nodes: [{op: Cast, attrs: {to: float32}, inputs: [a], outputs: [f]}, {op: Tanh, inputs: [f], outputs: [y]}]
  - name: rewritten
    quant: uint8
    op: Mish
    inputs: {x: {shape: [2, 2, 2, 2, 2]}}
  - name: overflow
    op: Mul
    matrix: {top: [400, 500, 600]}
    inputs: {a: {shape: [64], range: [0, $top]}, b: {shape: [64], range: [0, 400]}}
  - name: bias
    quant: uint8
    inputs:
      x: {shape: [1, 3, 5, 5], range: [0, 0.07]}
      w: {shape: [4, 3, 1, 1], range: [-0.2, 0.2], static: true, quant: {type: int8, axis: 0, symmetric: true}}
      b: {shape: [4], range: [-0.02, 0.02], static: true, quant: {scale_factor: 5}}
    nodes: [{op: Conv, inputs: [x, w, b], outputs: [c]}, {op: Tanh, inputs: [c], outputs: [y]}]
  - name: copied
    op: SpaceToDepth
    attrs: {blocksize: 2}
    quant: uint8
    inputs: {x: {shape: [1, 3, 4, 4], range: [-3, 5]}}
    tensors: {output: {quant: {symmetric: true}}}
  - name: offloaded
    quant: uint8
    options: {offload_graph_io_quantization: 1}
    inputs: {x: {shape: [2, 4, 3]}, shape: [4, 6], other: {shape: [4, 6], range: [-4, 4]}}
    nodes:
      - {op: Reshape, inputs: [x, shape], outputs: [rows]}
      - {op: Concat, attrs: {axis: 1}, inputs: [rows, other], outputs: [y]}
  - name: split
    quant: uint16
    expect: {on_cpu: [Trilu]}
    inputs:
      x: {shape: [4, 64]}
      w: {shape: [64, 32], static: true, quant: {type: int4, axis: 0, block_size: 16, lpbq: true}}
    nodes:
      - {op: Abs, inputs: [x], outputs: [a]}
      - {op: Trilu, inputs: [a], outputs: [u]}
      - {op: MatMul, inputs: [u, w], outputs: [y]}
  - {name: typo, op: Neg, inputs: {x: {values: [1, 2]}}, expect: {values: {output: [-1, 2]}}}
  - name: domain
    inputs: {x: {shape: [64], range: [-1, 1]}}
    nodes: [{op: Sqrt, inputs: [x], outputs: [r]}, {op: Neg, inputs: [r], outputs: [y]}]
  - {name: edge, op: Floor, inputs: {x: {values: [2.9999, 0.5, -4.5]}}}
  - {name: tie, op: ArgMax, inputs: {x: {values: [1, 1.0001, 0]}}}
  - name: chain
    inputs: {x: {shape: [64]}, k: 1000.0}
    nodes:
      - {op: Add, inputs: [x, k], outputs: [s]}
      - {op: Abs, inputs: [s], outputs: [r]}
      - {op: Sub, inputs: [r, k], outputs: [y]}
"""


@pytest.fixture(scope="module")
def run(module_project):
    return module_project.run(CASES, "-j1", "--dump", "none")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("types", "X, Y as quantized uint8; Scale as quantized int8"),
        ("types", "it is taken with Scale as quantized uint8"),
        ("types_in_a_graph", "it is taken with input as int32"),
        ("overflow[400]", "f16@HTP"),
        ("bias", "'x' is uint8: scale 0.00027451, zero point 0"),
        ("bias", "The bias's scale is not input scale times weight scale"),
        ("copied", "It is recorded in 2.7.0, 2.9.0"),
        ("copied", "workaround: Give the input and the output the same"),
        ("split", "DequantizeLinear 'DQ_w_block_scale': Op Dequantize does not support per-channel"),
        ("split", "must wait for Trilu 'Trilu_1' on the CPU"),
    ],
)
def test_the_details_make_it_plain(run, name, words):
    assert words in "\n".join(run.results[name]["details"])


@pytest.mark.parametrize(
    ("name", "cause", "defect"),
    [
        ("overflow[400]", "float16 overflows", None),
        ("bias", "Conv reads its bias at input scale times weight scale", "bias-not-requantized"),
        ("copied", "SpaceToDepth copies its input's integers", "output-parameters-ignored"),
        ("offloaded", "Concat reads an operand in the parameters", "offloaded-edges-not-rescaled"),
        ("split", "a node on the CPU splits a fusion", None),
        ("typo", "the values in `expect.values` are wrong", None),
        ("domain", "the data is outside the domain of Sqrt", None),
        ("edge", "values lie on a rounding edge of Floor", None),
        ("tie", "values that ArgMax compares nearly tie", None),
        ("chain", "rounding adds up along the chain", None),
    ],
)
def test_the_cause_and_the_recorded_defect_are_named(run, name, cause, defect):
    result = run.results[name]
    assert (result["cause"][: len(cause)], result.get("defect")) == (cause, defect)


def test_no_node_is_blamed_for_the_data(run):
    assert "culprits" not in run.results["domain"]


def test_a_partition_is_not_called_an_unsupported_op(run):
    details = "\n".join(run.results["rewritten"]["details"])
    assert ("rank" in details, "QNNExecutionProvider" in details) == (True, False)


def test_one_cause_is_printed_once_and_the_reports_keep_every_failure(run, module_project):
    assert run.output.count("FAILED cases.yaml::overflow") == 1
    assert "the same cause fails 2 more:\n    cases.yaml::overflow[500]" in run.output.replace("\r", "")
    assert (run.out / "junit.xml").read_text(encoding="utf-8").count("cause: float16 overflows") == 3
    module_project.command("report", "qnn-results", "--markdown", "summary.md")
    assert (module_project.folder / "summary.md").read_text(encoding="utf-8").count("float16 overflows") == 1


def test_crashes_of_one_kind_are_printed_once_and_one_on_record_is_named(project):
    run = project.run("""
        cases:
          - {name: empty, op: Relu, quant: uint8, matrix: {size: [3, 5]}, inputs: {x: {shape: [0, $size]}}}
          - name: depthwise
            op: Conv
            attrs: {group: 4}
            quant: uint16
            inputs:
              x: {shape: [1, 4, 8, 8]}
              w: {shape: [4, 1, 1, 1], static: true, quant: {type: int4, symmetric: true, axis: 0}}
    """)
    assert run.output.count("FAILED") == 2
    assert run.results["depthwise"]["defect"] == "conv-depthwise-int4"
