# yaml-language-server: $schema=../schema/case.schema.json
defaults:
  op: STFT
  tolerance: tight
  when:
    - {if: {type: [uint8, int8, uint16, int16]}, quant: $type}
    - {if: {type: float16}, precision: float16}

cases:
  - name: frames
    matrix:
      onesided: [0, 1]
      form:
        - {id: window, signal: [1, 64, 1], step: 8, window: {shape: [16], range: [0, 1], static: true}, length: null}
        - {id: length, signal: [1, 64, 1], step: 8, window: null, length: 16}
        - {id: both, signal: [1, 64, 1], step: 8, window: {shape: [16], range: [0, 1], static: true}, length: 16}
        - {id: fed_window, signal: [1, 64, 1], step: 8, window: {shape: [16], range: [0, 1]}, length: 16}
        - {id: batch, signal: [3, 40, 1], step: 5, window: {shape: [8], range: [0, 1], static: true}, length: 8}
        - {id: odd_length, signal: [1, 50, 1], step: 7, window: {shape: [15], range: [0, 1], static: true}, length: 15}
    attrs: {onesided: $onesided}
    inputs: {signal: {shape: $form.signal}, step: $form.step, window: $form.window, length: $form.length}
    when:
      - {if: {form: both, onesided: 1}, tags: [smoke]}

  - name: speech
    description: 25 ms frames every 10 ms, at 16 kHz.
    matrix: {type: [uint16, float32, float16]}
    inputs:
      signal: {shape: [1, 1040, 1]}
      step: {dtype: int32, values: 160, static: true}
      window: {shape: [400], range: [0, 1], static: true}
      length: {dtype: int32, values: 400, static: true}

  - name: complex_signal
    description: QNN's STFT takes only real signals.
    expect: {assignment: none}
    attrs: {onesided: 0}
    inputs: {signal: {shape: [1, 64, 2]}, step: 8, window: {shape: [16], range: [0, 1], static: true}, length: 16}
