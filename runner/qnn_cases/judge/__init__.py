"""Stage 4: what was observed to a verdict. NumPy alone."""
