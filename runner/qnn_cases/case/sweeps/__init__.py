"""Sweeps derive variants from a case: the same ops in other encodings, partly quantized, or among other ops."""
