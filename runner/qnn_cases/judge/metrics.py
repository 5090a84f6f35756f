"""Measures of likeness that explain a verdict and take no part in it."""

import math

import numpy as np

from qnn_cases.graph.encoding import Array


def sqnr(reference: Array, values: Array) -> float | None:
    """Signal to quantization noise in dB, over the elements that are finite in both."""
    signal, other = _finite_pairs(reference, values)
    with np.errstate(all="ignore"):
        noise = other - signal
        ratio = float(_dot(signal, signal) / _dot(noise, noise))
    return round(10 * math.log10(ratio), 2) if 0 < ratio < math.inf else None


def cosine(reference: Array, values: Array) -> float | None:
    first, second = _finite_pairs(reference, values)
    with np.errstate(all="ignore"):
        similarity = float(_dot(first, second) / np.sqrt(_dot(first, first) * _dot(second, second)))
    return similarity if math.isfinite(similarity) else None


def rounded_up(number: float) -> float:
    """Three digits that are not below the number, so that a tolerance made from it still holds."""
    if number <= 0:
        return 0.0
    unit = 10.0 ** (math.floor(math.log10(number)) - 2)
    return float(f"{math.ceil(float(number) / unit) * unit:.3g}")


def _dot(first: Array, second: Array) -> np.float64:
    return np.float64(np.einsum("i,i->", first, second, dtype=np.float64))


def _finite_pairs(first: Array, second: Array) -> tuple[Array, Array]:
    first, second = np.ravel(first), np.ravel(second)
    finite = np.isfinite(first) & np.isfinite(second)
    return (first, second) if finite.all() else (first[finite], second[finite])
