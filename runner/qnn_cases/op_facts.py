"""What is known about particular ops, in one table. docs/quantization.md lists the facts that steer quantization."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

QDQ_OPS = ("QuantizeLinear", "DequantizeLinear")

Overflow = Literal["never", "sum", "difference", "product", "quotient", "easily"]


@dataclass(frozen=True)
class OpFacts:
    bias_slot: int | None = None
    """The operand that is added to the product of the first two."""
    parameter_slots: tuple[int, ...] = ()
    """Float operands that steer the op, and so stay float."""
    exact_slots: tuple[int, ...] = ()
    """Operands that may be quantized, but that steer the op all the same."""
    moves_values: bool = False
    """It only moves or picks the values of its first operand."""
    picks_values: bool = False
    """It only moves or picks the values of several operands."""
    is_product: bool = False
    """An Add that follows it adds a bias."""
    is_random: bool = False
    reads_shape_only: bool = False
    is_sized_by_values: bool = False
    """The values of an operand can make its result any size."""
    is_sized_by_data: bool = False
    """The size of its result depends on the data, whatever is constant."""
    is_inserted: bool = False
    """ONNX Runtime adds such nodes by itself, so one on the backend proves nothing unless the case wrote it."""
    becomes_reshape: bool = False
    """The optimizer may turn it into a Reshape."""
    table_size: float = 0.0
    """Backends use a table or a polynomial for it, so a result near zero has the error of one this large."""
    spreads_error: bool = False
    """Every result has the error of the largest, as in a Fourier transform."""
    result: Literal["operands", "no floats", "any"] = "operands"
    """Whether its results are floats when its operands are, never, or whatever its operands are."""
    overflow: Overflow = "never"
    """How integer operands can take it outside their type."""
    needs_equal_values: bool = False
    """Its result varies only if some elements are equal, or zero."""
    limited_slot: int | None = None
    """The operand for some of whose values it has no finite result."""
    divides: bool = False
    """It divides by that operand."""
    jumps: Literal["", "at values", "between operands", "in order"] = ""
    """Where the least change to a float operand can change its result by much."""

    def steers(self, slot: int) -> bool:
        return slot in self.parameter_slots or slot in self.exact_slots


_PLAIN = OpFacts()
_ROWS: tuple[tuple[str, OpFacts], ...] = (
    ("BatchNormalization GroupNormalization InstanceNormalization LayerNormalization", OpFacts(bias_slot=2)),
    ("Conv ConvTranspose Gemm", OpFacts(bias_slot=2)),
    ("Conv ConvTranspose Gemm MatMul MatMulNBits", OpFacts(is_product=True)),
    ("Clip Resize", OpFacts(parameter_slots=(1, 2))),
    ("DequantizeLinear Dropout Upsample", OpFacts(parameter_slots=(1,))),
    ("MatMulNBits", OpFacts(parameter_slots=(2, 3, 5))),
    ("NonMaxSuppression", OpFacts(parameter_slots=(3, 4))),
    ("OneHot Range", OpFacts(parameter_slots=(0, 1, 2))),
    ("Pad", OpFacts(parameter_slots=(2,))),
    ("QuantizeLinear", OpFacts(parameter_slots=(0, 1))),
    # A negative base has only whole powers.
    ("Pow", OpFacts(exact_slots=(1,))),
    (
        "Compress DepthToSpace Dropout Expand Flatten Gather GatherElements GatherND GlobalMaxPool Identity MaxPool "
        "Pad Reshape Resize ReverseSequence Slice SpaceToDepth Split Squeeze Tile TopK Transpose Trilu Unsqueeze "
        "Upsample",
        OpFacts(moves_values=True),
    ),
    ("Abs Clip Concat Max Min ReduceMax ReduceMin Relu Where", OpFacts(picks_values=True)),
    (
        "Bernoulli Multinomial RandomNormal RandomNormalLike RandomUniform RandomUniformLike",
        OpFacts(is_random=True, result="any"),
    ),
    (
        "AffineGrid BlackmanWindow CenterCropPad Col2Im ConstantOfShape DFT Expand HammingWindow HannWindow MaxUnpool "
        "OneHot Pad Range Resize Tile Upsample",
        OpFacts(is_sized_by_values=True),
    ),
    ("Compress NonMaxSuppression NonZero Unique", OpFacts(is_sized_by_data=True)),
    ("Shape Size", OpFacts(reads_shape_only=True)),
    ("Cast DequantizeLinear Identity QuantizeLinear Reshape Squeeze Transpose Unsqueeze", OpFacts(is_inserted=True)),
    ("Flatten Squeeze Transpose Unsqueeze", OpFacts(becomes_reshape=True)),
    ("BiasGelu FastGelu Gelu HardSwish Mish QuickGelu Softplus Swish", OpFacts(table_size=2.0)),
    (
        "Acos Acosh Asin Asinh Atan Atanh Celu Cos Elu Erf GRU HardSigmoid Log LogSoftmax LSTM RNN Selu Sigmoid Sin "
        "Sinh Softsign Tan Tanh",
        OpFacts(table_size=0.25),
    ),
    ("DFT STFT", OpFacts(spreads_error=True)),
    (
        "And ArgMax ArgMin Equal Greater GreaterOrEqual IsInf IsNaN Less LessOrEqual NonMaxSuppression NonZero Not Or "
        "QuantizeLinear Shape Size Xor",
        OpFacts(result="no floats"),
    ),
    (
        "BitCast BlackmanWindow Cast Constant ConstantOfShape DequantizeLinear EyeLike HammingWindow HannWindow If "
        "Loop MelWeightMatrix OneHot Scan SequenceEmpty TfIdfVectorizer",
        OpFacts(result="any"),
    ),
    ("Add Sum", OpFacts(overflow="sum")),
    ("Sub", OpFacts(overflow="difference")),
    ("Mul PRelu", OpFacts(overflow="product")),
    ("Div Mod", OpFacts(overflow="quotient")),
    (
        "BitShift CumProd CumSum Einsum Gemm If Loop MatMul Neg OneHot Pow Range ReduceL1 ReduceL2 ReduceLogSum "
        "ReduceLogSumExp ReduceMean ReduceProd ReduceSum ReduceSumSquare Scan ScatterElements ScatterND",
        OpFacts(overflow="easily"),
    ),
    ("Equal NonZero Sign Unique", OpFacts(needs_equal_values=True)),
    ("Acos Acosh Asin Atanh Log Pow ReduceLogSum Sqrt", OpFacts(limited_slot=0)),
    ("Reciprocal", OpFacts(limited_slot=0, divides=True)),
    ("Div Mod", OpFacts(limited_slot=1, divides=True)),
    ("BatchNormalization", OpFacts(limited_slot=4)),
    ("Cast Ceil Floor NonZero Round Shrink Sign ThresholdedRelu", OpFacts(jumps="at values")),
    ("Greater GreaterOrEqual Less LessOrEqual Mod", OpFacts(jumps="between operands")),
    ("ArgMax ArgMin Hardmax TopK", OpFacts(jumps="in order")),
)


def _joined_rows() -> dict[str, OpFacts]:
    table: dict[str, OpFacts] = {}
    for names, row in _ROWS:
        stated = {key: value for key, value in vars(row).items() if value != getattr(_PLAIN, key)}
        for name in names.split():
            table[name] = replace(table.get(name, _PLAIN), **stated)
    return table


OP_FACTS = _joined_rows()


def facts(op_type: str) -> OpFacts:
    return OP_FACTS.get(op_type, _PLAIN)


def tested_op_types(op_types: Iterable[str]) -> list[str]:
    """Those that a graph tests, each once. Q/DQ around an op say nothing about the op, so they count only alone."""
    computing = [op_type for op_type in dict.fromkeys(op_types) if op_type != "Constant"]
    return [op_type for op_type in computing if op_type not in QDQ_OPS] or computing


def bare_op(op: str) -> str:
    """Without its domain."""
    return op.rpartition(".")[2]
