# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Einsum]
    variants:
      - lookalikes[float32-batch_positions]
      - lookalikes[float32-elementwise]
      - lookalikes[float32-ellipsis]
      - lookalikes[float32-first_transposed]
      - lookalikes[float32-heads_swapped]
      - lookalikes[float32-heads_third]
      - lookalikes[float32-implicit]
      - lookalikes[float32-outer]
      - lookalikes[float32-result_transposed]
      - lookalikes[float32-scores_transposed]
      - lookalikes[float32-shared_weight]
      - products[a16w8-channels_first_scores]
      - products[a16w8-channels_first_values]
      - products[a16w8-column_positions]
      - products[uint8-column_positions]
  - defect: einsum-diagonal
    outcome: accuracy
    variants:
      - lookalikes[float32-diagonal]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - products[float32-column_positions]
