# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [ScatterElements]
    variants:
      - elements_reduction[float32-add-distinct]
      - elements_reduction[float32-max-distinct]
      - elements_reduction[float32-min-distinct]
      - elements_reduction[float32-mul-distinct]
      - elements_reduction[uint16-max-distinct]
      - elements_reduction[uint16-max-repeated]
      - elements_reduction[uint16-min-distinct]
      - elements_reduction[uint8-min-distinct]
      - wider_updates[elements-int8]
  - outcome: assignment
    on_cpu: [ScatterND]
    variants:
      - nd_integer_reduction[max]
      - nd_integer_reduction[min]
      - nd_reduction[float32-max-distinct]
      - nd_reduction[float32-min-distinct]
      - nd_reduction[uint16-max-distinct]
      - nd_reduction[uint16-min-distinct]
      - nd_reduction[uint8-max-distinct]
      - nd_reduction[uint8-min-distinct]
  - defect: negative-run-time-index
    outcome: accuracy
    variants:
      - fed_negative_indices[elements]
      - fed_negative_indices[nd]
  - defect: output-parameters-ignored
    outcome: accuracy
    variants:
      - wider_updates[elements-uint16]
      - wider_updates[elements-uint8]
  - defect: scatter-partial-products
    outcome: accuracy
    if: {provider: 2.7.0}
    variants:
      - elements_reduction[uint16-mul-repeated]
      - elements_reduction[uint8-mul-repeated]
  - defect: scatter-updates-zero-point
    outcome: accuracy
    if: {provider: 2.7.0}
    variants:
      - added_updates[elements-uint16]
      - added_updates[elements-uint8]
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - elements[float32-first_axis]
      - elements[float32-narrower_indices]
      - elements[float32-negative]
      - elements[float32-rank1]
      - nd[float32-elements]
      - nd[float32-kv_cache]
      - nd[float32-negative]
      - nd[float32-rows]
      - nd[uint16-elements]
      - nd[uint16-kv_cache]
      - nd[uint16-negative]
      - nd[uint16-rows]
      - nd[uint8-elements]
      - nd[uint8-kv_cache]
      - nd[uint8-negative]
      - nd[uint8-rows]
      - wider_updates[nd-int8]
      - wider_updates[nd-uint16]
      - wider_updates[nd-uint8]
