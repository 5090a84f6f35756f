# Written by `qnn-cases accept`.
known:
  - defect: gather-nd-one-row
    outcome: accuracy
    variants:
      - gather_nd_from_one_row
  - defect: gather-scalar-index
    outcome: accuracy
    if: {arch: v69-v81}
    variants:
      - gather_scalar_index
  - defect: mod-broadcast-dividend
    outcome: crash
    if: {arch: v69-v81}
    variants:
      - mod_of_one_by_many
  - defect: negative-run-time-index
    outcome: run
    if: {arch: v69-v81}
    variants:
      - gather_from_the_end
  - defect: output-parameters-ignored
    outcome: accuracy
    variants:
      - space_to_depth_requantized
  - defect: relu-rescale-limit
    outcome: compile
    variants:
      - relu_of_all_negative
  - defect: slice-int32-step
    outcome: compile
    variants:
      - slice_integers_with_step
  - defect: transpose-reshape-crash
    outcome: crash
    if: {platform: linux-x86_64}
    variants:
      - transposes_around_a_flattening
  - defect: transpose-reshape-crash
    outcome: crash
    if: {provider: 2.9.0}
    variants:
      - transposes_around_a_flattening
  - defect: v68-no-kernel
    outcome: compile
    if: {arch: v68}
    variants:
      - gather_from_the_end
      - gather_scalar_index
      - mean_of_nine_rows
      - mod_of_one_by_many
