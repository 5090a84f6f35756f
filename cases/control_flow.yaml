# yaml-language-server: $schema=../schema/case.schema.json
anchors:
  - &negate {nodes: [{op: Neg, inputs: [x], outputs: [negated]}], outputs: [negated]}
  - &multiply {nodes: [{op: Mul, inputs: [x, y], outputs: [product]}], outputs: [product]}

defaults:
  inputs: {condition: {dtype: bool, values: $condition}, x: {shape: [3, 8], range: [-3, 5]}, y: {shape: [3, 8]}}
  matrix: {condition: [true, false]}
  tolerance: tight

cases:
  - name: if
    description: The provider computes both branches and selects one.
    matrix:
      condition: [true, false]
      type: [float32, float16]
      branch:
        - {id: one_op, <<: *negate}
        - id: chain
          nodes: [{op: Sub, inputs: [x, y], outputs: [difference]}, {op: Relu, inputs: [difference], outputs: [positive]}]
          outputs: [positive]
        - id: own_weight
          inputs: {w: {shape: [8, 8], range: [-1, 1]}}
          nodes: [{op: MatMul, inputs: [x, w], outputs: [projected]}]
          outputs: [projected]
        - id: constant
          nodes: [{op: Constant, attrs: {value: {shape: [3, 8], range: [-1, 1]}}, outputs: [table]}]
          outputs: [table]
        - id: not_finite
          nodes: [{op: Sub, inputs: [x, x], outputs: [zero]}, {op: Div, inputs: [y, zero], outputs: [infinite]}]
          outputs: [infinite]
    exclude: [{condition: true, branch: not_finite}]
    precision: $type
    nodes: [{op: If, attrs: {then_branch: $branch, else_branch: *multiply}, inputs: [condition], outputs: [chosen]}]
    when:
      - {if: {branch: one_op, type: float16}, tags: [smoke]}

  - name: if_computed_condition
    matrix: {limit: [0, 9]}
    inputs: {x: {shape: [3, 8], range: [-3, 5]}, y: {shape: [3, 8]}, limit: $limit}
    nodes:
      - {op: ReduceMax, attrs: {keepdims: 0}, inputs: [x], outputs: [peak]}
      - {op: Greater, inputs: [peak, limit], outputs: [condition]}
      - {op: If, attrs: {then_branch: *negate, else_branch: *multiply}, inputs: [condition], outputs: [chosen]}
      - {op: Add, inputs: [chosen, y], outputs: [sum]}

  - name: if_stays_on_cpu
    description: This If cannot become a select.
    expect: {assignment: none}
    matrix:
      condition: [true]
      form:
        - id: unsupported_op
          branch: {nodes: [{op: Trilu, inputs: [x], outputs: [upper]}], outputs: [upper]}
        - id: unequal_shapes
          branch: {nodes: [{op: Concat, attrs: {axis: 0}, inputs: [x, y], outputs: [both]}], outputs: [both]}
    nodes: [{op: If, attrs: {then_branch: $form.branch, else_branch: *multiply}, inputs: [condition], outputs: [chosen]}]

  - name: loop
    description: QNN has no loop, and the provider leaves the body to the CPU too.
    op: Loop
    matrix: null
    expect: {assignment: none}
    inputs: {trips: 3, go: true, x: {shape: [3, 8], range: [-2, 2]}}
    attrs:
      body:
        inputs: {trip: {dtype: int64, shape: []}, again: {dtype: bool, shape: []}, state: {shape: [3, 8]}, k: {values: -1.5}}
        nodes: [{op: Mul, inputs: [state, k], outputs: [next]}]
        outputs: [again, next]

  - name: scan
    description: QNN has no loop, and the provider leaves the body to the CPU too.
    op: Scan
    matrix: null
    expect: {assignment: none}
    inputs: {start: {shape: [8]}, rows: {shape: [4, 8]}}
    attrs:
      num_scan_inputs: 1
      body:
        inputs: {total: {shape: [8]}, row: {shape: [8]}}
        nodes: [{op: Sub, inputs: [row, total], outputs: [next]}]
        outputs: [next]
