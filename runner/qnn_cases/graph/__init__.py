"""ONNX graphs and quantization arithmetic, with no knowledge of cases."""
