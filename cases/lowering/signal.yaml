# yaml-language-server: $schema=../../schema/case.schema.json
defaults: {tolerance: tight}

cases:
  - name: stft_without_its_last_axis
    description: ONNX's checker wants a signal of rank 3, so this is a model. ONNX Runtime and the provider take rank 2 as well.
    model: models/stft_rank2.onnx
