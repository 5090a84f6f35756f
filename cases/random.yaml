# yaml-language-server: $schema=../schema/case.schema.json
defaults: {tolerance: tight}

cases:
  # No two generators give the same numbers, so these compare the mean and the mean square of many with the theory's.
  # The input's zeros are added in, because a graph with an input that it does not read cannot run.
  - name: moments
    nodes:
      - {op: $f.op, attrs: $f.attrs, inputs: [x], outputs: [noise]}
      - {op: Add, inputs: [x, noise], outputs: [sample]}
      - {op: ReduceMean, inputs: [sample], outputs: [mean]}
      - {op: Mul, inputs: [sample, sample], outputs: [squares]}
      - {op: ReduceMean, inputs: [squares], outputs: [mean_square]}
    # Five standard errors or more, for every distribution here.
    tolerance: {abs: 0.015, rel: 0.015}
    precision: $type.precision
    matrix:
      f:
        - {id: uniform, op: RandomUniformLike, attrs: null, mean: 0.5, mean_square: 0.3333}
        - {id: uniform_seeded, op: RandomUniformLike, attrs: {high: 12, seed: 7}, mean: 6, mean_square: 48}
        - {id: uniform_mixed_signs, op: RandomUniformLike, attrs: {low: -5, high: 1}, mean: -2, mean_square: 7}
        - {id: uniform_above_zero, op: RandomUniformLike, attrs: {low: 5, high: 9}, mean: 7, mean_square: 50.33}
        - {id: seeded_above_zero, op: RandomUniformLike, attrs: {low: 5, high: 9, seed: 7}, mean: 7, mean_square: 50.33}
        - {id: normal, op: RandomNormalLike, attrs: null, mean: 0, mean_square: 1}
        - {id: normal_seeded, op: RandomNormalLike, attrs: {mean: 5, scale: 2, seed: 7}, mean: 5, mean_square: 29}
      type: [{id: float32, precision: null}, {id: float16, precision: float16}]
    exclude: [{f: [uniform_seeded, uniform_above_zero, seeded_above_zero, normal_seeded], type: float32}]
    inputs: {x: {shape: [384, 384], fill: 0}}
    expect:
      values: {mean: {values: [[$f.mean]]}, mean_square: {values: [[$f.mean_square]]}}
    when:
      - {if: {f: [uniform_seeded, normal_seeded], type: float16}, tags: [smoke]}

  - name: bernoulli_certain
    description: With probabilities of 0 and 1 there is one right result.
    tags: [smoke]
    op: Bernoulli
    # Without a seed, the defect of the next case would strike here now and then.
    attrs: {seed: 7}
    # The CPU provider runs ONNX's function body, which draws a 1 with probability 1 - p.
    reference: onnx
    inputs:
      p: {values: [[1, 0, 0, 1, 1, 1, 0], [0, 0, 1, 0, 1, 0, 1], [1, 1, 0, 0, 0, 1, 0]]}

  - name: bernoulli_always
    op: Bernoulli
    inputs: {p: {shape: [512, 512], fill: 1}}
    expect: {values: {output: 1}}

  - name: bernoulli_frequency
    nodes:
      - {op: Expand, inputs: [p, shape], outputs: [probabilities]}
      - {op: Bernoulli, inputs: [probabilities], outputs: [draws]}
      - {op: ReduceMean, inputs: [draws, axes], outputs: [frequency]}
    # Five standard errors of 32,768 fair draws.
    tolerance: {abs: 0.014}
    inputs: {p: &p {values: [[0.1], [0.9], [0.5], [0.3]]}, shape: [4, 32768], axes: [1]}
    expect: {values: {frequency: *p}}

  - name: alone
    op: $op
    matrix: {op: [RandomUniformLike, RandomNormalLike]}
    inputs: {x: {shape: [3, 7]}}
