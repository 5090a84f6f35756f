# Written by `qnn-cases accept`.
known:
  - outcome: assignment
    on_cpu: [GatherND]
    if: {provider: 2.7.0}
    variants:
      - gather_nd[bool]
      - gather_nd[bool_rank5_indices]
      - gather_nd[fed_rank5_indices]
      - gather_nd[rank5_indices]
  - defect: rank5-not-refused
    outcome: compile
    if: {provider: 2.9.0}
    variants:
      - gather_nd[fed_rank5_indices]
