"""References that test little, whatever the pass rule makes of them."""

import numpy as np

from qnn_cases.encoding import integer_limits
from qnn_cases.judge.pass_rule import OutputRule

_MOSTLY_CLIPPED = 0.5
# Above the half that any Relu leaves at its minimum.
_MOSTLY_AT_THE_ENDS = 0.75
# Of fewer elements, the least and the greatest alone are a large share.
_FEWEST_TO_SATURATE = 8


def reference_flag(rule: OutputRule) -> str:
    """What is wrong with this output's reference, if anything."""
    c = rule.c
    if not rule.exact and (count := np.count_nonzero(np.isnan(c))):
        return f"{rule.name} is NaN in {count:,} of {c.size:,} elements"
    if c.size > 1 and (c == c.flat[0]).all():
        return f"{rule.name} is constant"
    if not rule.exact and c.size and (share := _saturated_share(rule)):
        return f"{rule.name} is mostly saturated ({share:.0%} of its elements)"
    return ""


def _saturated_share(rule: OutputRule) -> float:
    if rule.encoding:
        least, most = integer_limits(rule.encoding.type)
        integers = rule.encoding.unclamped(rule.f)
        # A rounded zero point leaves the ends of a range up to one step outside it.
        if (clipped := float(np.mean((integers < least - 1) | (integers > most + 1)))) > _MOSTLY_CLIPPED:
            return clipped
    at_the_ends = float(np.mean((rule.c == rule.c.min()) | (rule.c == rule.c.max())))
    return at_the_ends if rule.c.size >= _FEWEST_TO_SATURATE and at_the_ends > _MOSTLY_AT_THE_ENDS else 0.0
