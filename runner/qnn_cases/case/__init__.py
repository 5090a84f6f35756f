"""A case: its types, and the code that parses, labels, edits and writes one. Imports neither NumPy nor ONNX."""
