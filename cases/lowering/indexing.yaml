# yaml-language-server: $schema=../../schema/case.schema.json
defaults: {tolerance: tight}

cases:
  - name: gather_nd
    op: GatherND
    matrix:
      form:
        - {id: bool, type: bool, indices: [5, 1], static: false}
        - {id: rank5_indices, type: float32, indices: [2, 1, 3, 2, 2], static: true}
        - {id: bool_rank5_indices, type: bool, indices: [2, 1, 3, 2, 2], static: true}
        - {id: fed_rank5_indices, type: float32, indices: [2, 1, 3, 2, 2], static: false}
    inputs:
      data: {shape: [4, 6], dtype: $form.type}
      indices: {shape: $form.indices, dtype: int64, range: [0, 3], static: $form.static}

  - name: array_feature_extractor_int64
    op: ai.onnx.ml.ArrayFeatureExtractor
    inputs: {x: {shape: [3, 7], dtype: int64, range: [-50, 50]}, columns: [6, 0, 2, 2]}

  # A case cannot state the shape of an inner tensor, and QNN needs it, so these two are models.
  - name: non_zero_as_indices
    model: models/non_zero.onnx
    inputs: {x: {values: [[1, -2, 3], [0.5, 4, -1]]}}

  - name: kept_boxes_as_indices
    model: models/kept_boxes.onnx
    inputs:
      boxes: {values: [[[0, 0, 2, 2], [0, 0.2, 2, 2.2], [4, 4, 6, 6], [4, 5, 6, 7], [8, 0, 9, 1]]]}
      scores: {values: [[[0.9, 0.8, 0.6, 0.95, 0.3]]]}

  - name: max_roi_pool_of_one
    op: MaxRoiPool
    matrix:
      form:
        - {id: one_bin, bins: [1, 1], boxes: [[0, 1, 0, 7, 6], [0, 2, 2, 4, 3]]}
        - {id: one_box, bins: [2, 3], boxes: [[0, 1, 0, 7, 6]]}
    attrs: {pooled_shape: $form.bins}
    inputs: {x: {shape: [1, 3, 9, 11], range: [-3, 5]}, boxes: {values: $form.boxes, static: true}}
