# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [LSTM]
    variants:
      - attributes[float32-forward-clip]
      - attributes[float32-forward-default_activations]
      - attributes[float32-forward-other_activations]
  - defect: lstm-bfloat16
    outcome: compile
    variants:
      - directions[bfloat16-both]
      - directions[bfloat16-forward]
      - directions[bfloat16-reverse]
  - defect: lstm-input-forget
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - attributes[float32-forward-input_forget]
  - defect: lstm-monolithic
    outcome: crash
    variants:
      - monolithic[float16-forward]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - attributes[float32-forward-input_forget]
      - directions[a16w8-both]
      - directions[a16w8-forward]
      - directions[a16w8-reverse]
      - directions[float16-both]
      - directions[float16-forward]
      - directions[float16-reverse]
      - directions[float32-both]
      - directions[float32-forward]
      - directions[float32-reverse]
      - directions[uint8-both]
      - directions[uint8-forward]
      - directions[uint8-reverse]
      - lengths[float16-forward-12]
      - lengths[float16-forward-1]
      - operands[float16-both-fed_weights]
      - operands[float16-both-full_lengths]
      - operands[float16-both-no_bias]
      - operands[float16-both-no_c0]
      - operands[float16-both-no_h0]
      - operands[float16-both-no_state]
      - operands[float16-both-peepholes]
      - operands[float16-both-static_state]
      - operands[float32-both-fed_weights]
      - operands[float32-both-full_lengths]
      - operands[float32-both-no_bias]
      - operands[float32-both-no_c0]
      - operands[float32-both-no_h0]
      - operands[float32-both-no_state]
      - operands[float32-both-peepholes]
      - operands[float32-both-static_state]
      - operands[uint8-both-fed_weights]
      - operands[uint8-both-full_lengths]
      - operands[uint8-both-no_bias]
      - operands[uint8-both-no_c0]
      - operands[uint8-both-no_h0]
      - operands[uint8-both-no_state]
      - operands[uint8-both-peepholes]
      - operands[uint8-both-static_state]
      - outputs[float16-both-c]
      - outputs[float16-both-h]
      - outputs[float16-both-y]
      - outputs[float16-reverse-c]
      - outputs[float16-reverse-h]
      - outputs[float16-reverse-y]
