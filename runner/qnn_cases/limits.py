"""The sizes and times past which input is refused or given up on. The manual states them."""

FILE_BYTES = 8 * 2**20
NESTING = 64
VALUES_PER_FILE = 2_000_000
VARIANTS_PER_FILE = 100_000
RUNS_PER_CASE = 10_000
TENSOR_BYTES = 2**30
# Protocol buffers cannot serialize a larger model.
CASE_BYTES = 2**31 - 2**24

DEFAULT_TIMEOUT = 300.0
LONGEST_TIMEOUT = 1e6
# For what follows a verdict, however short the case's own timeout is.
LEAST_FOLLOW_UP_TIMEOUT = 60.0

# In dB. An output of a whole model with this much is right, whatever the CPU gets.
DEFAULT_MIN_SQNR = 30.0
