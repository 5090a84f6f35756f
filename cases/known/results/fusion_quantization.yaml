# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [Cast]
    variants:
      - cast_quantize[int8-uint16]
      - cast_quantize[int8-uint8]
  - outcome: assignment
    on_cpu: [ConvInteger, DynamicQuantizeLinear]
    variants:
      - dynamic_layer[conv_same-int8-per_channel]
      - dynamic_layer[conv_same-int8-per_tensor]
      - dynamic_layer[conv_same-uint8-per_channel]
      - dynamic_layer[conv_same-uint8-per_tensor]
