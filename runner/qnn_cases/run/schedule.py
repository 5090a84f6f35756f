"""The order in which variants are handed to workers."""

import math
import random
from contextlib import suppress

from qnn_cases.load.variant import Variant

# Below this, opening the session is most of a case's cost, and file order is worth more than sorting.
_LONG_CASE_ELEMENTS = 20_000


def schedule(variants: list[Variant], shuffle: int | None = None) -> list[Variant]:
    """Long cases go first, so that no worker is left alone with one at the end."""
    if shuffle is not None:
        return random.Random(shuffle).sample(variants, len(variants))
    return sorted(variants, key=lambda variant: -max(_elements(variant), _LONG_CASE_ELEMENTS))


def _elements(variant: Variant) -> float:
    tensors = [tensor for tensor in (variant.spec.get("inputs") or {}).values() if isinstance(tensor, dict)]
    total: float = sum(math.prod(tensor.get("shape") or ()) for tensor in tensors)
    for file in filter(None, [variant.spec.get("model"), *(tensor.get("file") for tensor in tensors)]):
        with suppress(OSError):
            total += (variant.folder / file).stat().st_size / 4
    return total
