"""The case files that the benchmark runs."""

import pickle

from qnn_cases.case.parse import build_case
from qnn_cases.evaluate.prepared import Prepared
from qnn_cases.loader.files import load_file

# Ten kinds of graph in four types. No two variants have the same shapes and data.
_MIXED = """
defaults:
  quant: $type.quant
  precision: $type.precision
  seed: $size.seed
  tolerance: {range: 0.02}  # Speed is measured here, and a failure would add the cost of explaining it.
  matrix:
    type:
      - {id: uint8, quant: uint8, precision: null}
      - {id: uint16, quant: {activations: uint16, weights: uint8}, precision: null}
      - {id: float32, quant: null, precision: null}
      - {id: float16, quant: null, precision: float16}
    size: SIZES
cases:
  - {name: add, op: Add, inputs: {a: {shape: [$size.h, $size.w]}, b: {shape: [$size.w]}}}
  - {name: mul, op: Mul, inputs: {a: {shape: [2, $size.h, $size.w]}, b: {shape: [2, $size.h, $size.w]}}}
  - {name: sigmoid, op: Sigmoid, inputs: {x: {shape: [$size.h, $size.w], range: [-4, 4]}}}
  - {name: softmax, op: Softmax, inputs: {x: {shape: [$size.h, $size.w], range: [-3, 3]}}}
  - {name: transpose, op: Transpose, attrs: {perm: [0, 2, 1]}, inputs: {x: {shape: [3, $size.h, $size.w]}}}
  - {name: concat, op: Concat, attrs: {axis: 0}, inputs: {a: {shape: [$size.h, $size.w]}, b: {shape: [2, $size.w]}}}
  - {name: mean, op: ReduceMean, inputs: {x: {shape: [3, $size.h, $size.w]}, axes: [1]}}
  - {name: matmul, op: MatMul, inputs: {a: {shape: [$size.h, $size.w]}, b: {shape: [$size.w, 8], static: true}}}
  - name: pool
    op: MaxPool
    attrs: {kernel_shape: [2, 2]}
    inputs: {x: {shape: [1, 4, $size.h, $size.w]}}
  - name: conv
    op: Conv
    inputs:
      x: {shape: [1, 4, $size.h, $size.w]}
      w: {shape: [8, 4, 3, 3], static: true}
      b: {shape: [8], static: true}
"""
_VARIANTS_PER_SIZE = 40

ONE = "cases: [{name: add, op: Add, quant: uint8, inputs: {a: {shape: [4, 16]}, b: {shape: [16]}}}]"

LARGE = {
    "MatMul 1x12x512x96": """
cases:
  - name: matmul
    op: MatMul
    quant: uint8
    inputs: {a: {shape: [1, 12, 512, 96]}, b: {shape: [1, 12, 96, 512]}}
""",
    "Conv with 2.4 million weights": """
cases:
  - name: conv
    op: Conv
    attrs: {pads: [1, 1, 1, 1]}
    quant: {activations: uint8, weights: {type: int8, axis: 0, symmetric: true}}
    inputs: {x: {shape: [1, 512, 14, 14]}, w: {shape: [512, 512, 3, 3], static: true}, b: {shape: [512], static: true}}
""",
}


def mixed(variants):
    count = variants // _VARIANTS_PER_SIZE
    sizes = (f"{{id: s{seed}, seed: {seed}, h: {4 + seed % 5}, w: {4 + seed // 5 % 5 * 3}}}" for seed in range(count))
    return _MIXED.replace("SIZES", f"[{', '.join(sizes)}]")


def prebuild(case_file):
    """Saves the graphs and feeds of a case file for the baselines, which do not pay for building them."""
    cases = [Prepared(build_case(variant.resolve(), variant.folder)) for variant in load_file(case_file).valid()]
    graphs = [
        (case.float_model.SerializeToString(), case.float_feeds, case.compiled.serialized, case.compiled.feeds)
        for case in cases
    ]
    file = case_file.with_suffix(".pickle")
    file.write_bytes(pickle.dumps(graphs))
    return file
