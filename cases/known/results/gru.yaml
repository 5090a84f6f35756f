# Written by `qnn-cases accept`.
known:
  - defect: gru-quantized-clipping
    outcome: accuracy
    variants:
      - integer_cell[uint16-forward-full_range]
      - integer_cell[uint16-forward-own_range]
      - integer_cell[uint8-forward-own_range]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - directions[a16w8-both-0]
      - directions[a16w8-both-1]
      - directions[a16w8-forward-0]
      - directions[a16w8-forward-1]
      - directions[a16w8-reverse-0]
      - directions[a16w8-reverse-1]
      - directions[float16-both-0]
      - directions[float16-both-1]
      - directions[float16-forward-0]
      - directions[float16-forward-1]
      - directions[float16-reverse-0]
      - directions[float16-reverse-1]
      - directions[float32-both-0]
      - directions[float32-both-1]
      - directions[float32-forward-0]
      - directions[float32-forward-1]
      - directions[float32-reverse-0]
      - directions[float32-reverse-1]
      - directions[uint8-both-0]
      - directions[uint8-both-1]
      - directions[uint8-forward-0]
      - directions[uint8-forward-1]
      - directions[uint8-reverse-0]
      - directions[uint8-reverse-1]
      - operands[float16-both-fed_weights]
      - operands[float16-both-full_lengths]
      - operands[float16-both-no_bias]
      - operands[float16-both-no_state]
      - operands[float16-both-one_step]
      - operands[float16-both-static_state]
      - outputs[float16-both-h]
      - outputs[float16-both-y]
      - outputs[float16-reverse-h]
      - outputs[float16-reverse-y]
