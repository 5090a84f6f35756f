"""What an audit finds."""

from dataclasses import dataclass, field
from enum import StrEnum

EDIT_STAGE = "edit "
"""With a number, the stage that a worker is in while it runs an edited graph."""


class FaultKind(StrEnum):
    ZEROS = "zeros"
    CONSTANT = "a constant"
    SHIFTED = "shifted elements"
    TRANSPOSED = "transposed elements"
    SCALE = "scale off by 2%"
    ZERO_POINT = "zero point off by 2%"
    EIGHT_BITS = "8-bit precision"
    SWAPPED = "swapped operands"
    NO_BIAS = "a dropped bias"
    NO_ATTRIBUTE = "an attribute ignored"
    FLOAT_AT_8_BITS = "a float at 8 bits"
    TEN_BITS = "10-bit precision"
    CHANNEL_SCALE = "a channel off by 1%"
    LAST_ELEMENT = "a wrong last element"


FINE_KINDS = (FaultKind.FLOAT_AT_8_BITS, FaultKind.TEN_BITS, FaultKind.CHANNEL_SCALE, FaultKind.LAST_ELEMENT)
"""The default tolerances let many of these through, so they have a minimum of their own."""
GROSS_KINDS = tuple(kind for kind in FaultKind if kind not in FINE_KINDS)


@dataclass(frozen=True)
class Fault:
    """A fault that counts, and what the pass rule made of it."""

    kind: FaultKind
    place: str
    caught: bool


@dataclass(frozen=True)
class Audit:
    """Of one variant."""

    faults: list[Fault] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    compares_outputs: bool = True
    error: str = ""
    """Why it has no references to audit."""
