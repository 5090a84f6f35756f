"""Stage 2: a case to ONNX graphs and their feeds."""
