# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, uint16, int16]}, quant: $type}
    - {if: {type: float16}, precision: float16}

cases:
  - name: align
    op: RoiAlign
    matrix:
      type: [uint8, uint16, float32, float16]
      form:
        - {id: one_sample, samples: 1, scale: 1, boxes: &inside [[1, 0.5, 7, 6], [2.5, 2, 9, 7.5]], images: [0, 0]}
        - {id: four_samples, samples: 2, scale: 1, boxes: *inside, images: [0, 0]}
        - {id: spatial_scale, samples: 2, scale: 0.25, boxes: [[4, 2, 28, 24], [10, 8, 36, 30]], images: [0, 0]}
        - {id: second_image, samples: 2, scale: 1, boxes: *inside, images: [1, 0]}
        - {id: past_the_edge, samples: 2, scale: 1, boxes: [[5, 4, 15, 13], [0, 0, 12, 11]], images: [0, 1]}
        - {id: under_a_pixel, samples: 2, scale: 1, boxes: [[3, 2, 3.25, 2.5], [6.5, 5, 7, 5.25]], images: [0, 1]}
        - {id: adaptive_samples, samples: 0, scale: 1, boxes: *inside, images: [0, 1]}
    attrs:
      coordinate_transformation_mode: output_half_pixel
      output_height: 2
      output_width: 3
      sampling_ratio: $form.samples
      spatial_scale: $form.scale
    inputs:
      x: {shape: [2, 3, 9, 11], range: [-3, 5]}
      boxes: {values: $form.boxes}
      images: {values: $form.images, dtype: int64}
    when:
      - {if: {type: float16, form: four_samples}, tags: [smoke]}

  - name: align_modes
    op: RoiAlign
    opset: $form.opset
    matrix:
      type: [uint8, float32]
      form:
        - {id: half_pixel, opset: 16, mode: avg, coordinates: half_pixel}
        - {id: default_is_half_pixel, opset: 16, mode: avg, coordinates: null}
        - {id: opset10_is_not, opset: 10, mode: avg, coordinates: null}
        - {id: max, opset: 16, mode: max, coordinates: output_half_pixel}
    attrs: {mode: $form.mode, coordinate_transformation_mode: $form.coordinates, output_height: 3, output_width: 3, sampling_ratio: 2}
    inputs: {x: {shape: [1, 3, 9, 11]}, boxes: {values: *inside, static: true}, images: [0, 0]}

  - name: max_pool
    op: MaxRoiPool
    matrix:
      type: [uint8, uint16, float32]
      form:
        - {id: inside, scale: 1, boxes: [[0, 1, 0, 7, 6], [1, 2, 2, 9, 7]]}
        - {id: spatial_scale, scale: 0.25, boxes: [[1, 4, 0, 28, 24], [0, 8, 8, 36, 32]]}
        - {id: empty_bins, scale: 1, boxes: [[0, 6, 5, 20, 18], [1, 3, 3, 3, 3]]}
    attrs: {pooled_shape: [2, 3], spatial_scale: $form.scale}
    inputs: {x: {shape: [2, 3, 9, 11], range: [-3, 5]}, boxes: {values: $form.boxes, static: true, quant: none}}
    when:
      - {if: {type: float32, form: inside}, tags: [smoke]}

  - name: max_pool_quantized_boxes
    op: MaxRoiPool
    quant: uint8
    attrs: {pooled_shape: [2, 3]}
    inputs: {x: {shape: [1, 3, 9, 11]}, boxes: {values: [[0, 1, 0, 7, 6]], static: true, quant: {scale: 1, zero_point: 0}}}

  - name: max_pool_fed_boxes
    description: The provider unrolls the boxes into slices, so it needs them when it compiles.
    op: MaxRoiPool
    expect: {assignment: none}
    attrs: {pooled_shape: [2, 3]}
    inputs: {x: {shape: [1, 3, 9, 11]}, boxes: {values: [[0, 1, 0, 7, 6]]}}
