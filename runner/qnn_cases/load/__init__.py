"""Stage 1: YAML files to variants, and variants to cases. Imports neither NumPy nor ONNX."""
