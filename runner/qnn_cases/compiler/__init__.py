"""From a case to ONNX graphs and their feeds."""
