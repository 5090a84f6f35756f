"""Writes cases in ONNX's test layout."""
