"""ONNX's test layout: a folder with model.onnx, and test_data_set_N/input_K.pb and output_K.pb."""
