"""The table of ops: for each, a recipe that draws valid operands and attributes."""

from qnn_cases.tools.fuzz.ops import algebra, elementwise, movement, spatial

RECIPES = dict(sorted((algebra.RECIPES | elementwise.RECIPES | movement.RECIPES | spatial.RECIPES).items()))
OPSETS = {"Attention": 23, "RMSNormalization": 23, "RotaryEmbedding": 23, "Swish": 24}
"""Of the ops that the default opset lacks."""
