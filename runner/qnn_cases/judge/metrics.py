"""Measures of likeness that explain a verdict and take no part in it."""

import math

import numpy as np

from qnn_cases.encoding import Array


def sqnr(reference: Array, values: Array) -> float | None:
    """Signal to quantization noise in dB, over the elements that are finite in both."""
    signal, other = _finite_pairs(reference, values)
    noise = other - signal
    with np.errstate(all="ignore"):
        ratio = float(signal.dot(signal) / noise.dot(noise))
    return round(10 * math.log10(ratio), 2) if 0 < ratio < math.inf else None


def cosine(reference: Array, values: Array) -> float | None:
    first, second = _finite_pairs(reference, values)
    with np.errstate(all="ignore"):
        similarity = float(first.dot(second) / np.sqrt(first.dot(first) * second.dot(second)))
    return similarity if math.isfinite(similarity) else None


def _finite_pairs(first: Array, second: Array) -> tuple[Array, Array]:
    first, second = np.ravel(first), np.ravel(second)
    finite = np.isfinite(first) & np.isfinite(second)
    return (first, second) if finite.all() else (first[finite], second[finite])
