"""The record of known results: where a provider does otherwise than the cases say. docs/known.md describes it."""
