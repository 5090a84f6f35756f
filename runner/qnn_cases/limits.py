"""The sizes past which input is refused. docs/format.md states them."""

FILE_BYTES = 8 * 2**20
NESTING = 64
VALUES_PER_FILE = 2_000_000
VARIANTS_PER_FILE = 100_000
TENSOR_BYTES = 2**30
# Protocol buffers cannot serialize a larger model.
CASE_BYTES = 2**31 - 2**24
