# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [MatMulNBits]
    if: {arch: v68}
    variants:
      - nbits[float16+shared_input]
      - nbits[float16]
      - nbits[uint16+float_output]
      - nbits[uint16+narrow_output]
      - nbits[uint16+offloaded_edges]
      - nbits[uint16+other_output_width]
      - nbits[uint16+symmetric]
      - nbits[uint16+wide_input]
      - nbits[uint16]
  - outcome: assignment
    on_cpu: [MatMulNBits, Shrink]
    if: {arch: v68}
    variants:
      - nbits[float16+cpu_before+cpu_after]
  - defect: lstm-precision
    outcome: accuracy
    if: {arch: v73-v81}
    variants:
      - lstm_precision[float16]
  - defect: nbits-saturation
    outcome: accuracy
    if: {provider: 2.9.0, arch: v81}
    variants:
      - nbits[uint16+narrow_output]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - lstm_precision[float16]
      - recurrent[GRU-float16+cpu_before+cpu_after]
      - recurrent[GRU-float16+shared_constant]
      - recurrent[GRU-float16+shared_input]
      - recurrent[GRU-float16+twice]
      - recurrent[GRU-float16]
      - recurrent[GRU-uint16+float_output]
      - recurrent[GRU-uint16+narrow_output]
      - recurrent[GRU-uint16+offloaded_edges]
      - recurrent[GRU-uint16+other_output_width]
      - recurrent[GRU-uint16+symmetric]
      - recurrent[GRU-uint16+wide_input]
      - recurrent[GRU-uint16]
      - recurrent[GRU-uint8+float_output]
      - recurrent[GRU-uint8+narrow_output]
      - recurrent[GRU-uint8+offloaded_edges]
      - recurrent[GRU-uint8+other_output_width]
      - recurrent[GRU-uint8+symmetric]
      - recurrent[GRU-uint8+wide_input]
      - recurrent[GRU-uint8]
      - recurrent[LSTM-float16+cpu_before+cpu_after]
      - recurrent[LSTM-float16+shared_constant]
      - recurrent[LSTM-float16+shared_input]
      - recurrent[LSTM-float16+twice]
      - recurrent[LSTM-float16]
      - recurrent[LSTM-uint16+float_output]
      - recurrent[LSTM-uint16+narrow_output]
      - recurrent[LSTM-uint16+offloaded_edges]
      - recurrent[LSTM-uint16+other_output_width]
      - recurrent[LSTM-uint16+symmetric]
      - recurrent[LSTM-uint16+wide_input]
      - recurrent[LSTM-uint16]
      - recurrent[LSTM-uint8+float_output]
      - recurrent[LSTM-uint8+narrow_output]
      - recurrent[LSTM-uint8+offloaded_edges]
      - recurrent[LSTM-uint8+other_output_width]
      - recurrent[LSTM-uint8+symmetric]
      - recurrent[LSTM-uint8+wide_input]
      - recurrent[LSTM-uint8]
      - rotary[uint16+float_output]
      - rotary[uint16+narrow_output]
      - rotary[uint16+offloaded_edges]
      - rotary[uint16+other_output_width]
      - rotary[uint16+symmetric]
      - rotary[uint16+wide_input]
      - rotary[uint16]
      - rotary[uint8+float_output]
      - rotary[uint8+narrow_output]
      - rotary[uint8+offloaded_edges]
      - rotary[uint8+other_output_width]
      - rotary[uint8+symmetric]
      - rotary[uint8+wide_input]
      - rotary[uint8]
