"""From paths and YAML files to variants. Only ONNX test folders make it import ONNX."""
