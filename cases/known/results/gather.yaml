# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    if: {arch: v69-v81}
    variants:
      - embedding[int8_per_row]
  - outcome: assignment
    on_cpu: [Gather]
    variants:
      - axes[float16-to_rank6]
      - axes[float32-to_rank6]
      - axes[uint16-to_rank6]
      - axes[uint8-to_rank6]
      - integers[uint8]
  - outcome: assignment
    on_cpu: [GatherElements]
    variants:
      - elements_integers[uint8]
  - outcome: assignment
    on_cpu: [GatherND]
    variants:
      - nd[float16-batch1]
      - nd[float16-batch2]
      - nd[float32-batch1]
      - nd[float32-batch2]
      - nd[uint16-batch1]
      - nd[uint16-batch2]
      - nd[uint8-batch1]
      - nd[uint8-batch2]
  - outcome: assignment
    on_cpu: [GatherND]
    if: {provider: 2.7.0}
    variants:
      - nd_integers[int64]
  - defect: negative-run-time-index
    outcome: accuracy
    variants:
      - elements_indices[float16-int32-fed-negative]
      - elements_indices[float16-int64-fed-negative]
      - elements_indices[uint8-int32-fed-negative]
      - elements_indices[uint8-int64-fed-negative]
      - indices[uint8-int32-fed-negative]
      - indices[uint8-int64-fed-negative]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - array_feature_extractor[float32-fed]
      - array_feature_extractor[float32-static]
      - axes[float32-last_axis]
      - axes[float32-matrix_of_indices]
      - axes[float32-rank1]
      - axes[float32-rank5]
      - elements[float32-first_axis]
      - elements[float32-last_axis]
      - elements[float32-narrower_indices]
      - elements[float32-rank1]
      - elements[float32-rank5]
      - embedding[float32]
      - embedding[int4]
      - embedding[int8_per_row]
      - embedding[int8_to_uint16]
      - shared_negative_indices[float32]
