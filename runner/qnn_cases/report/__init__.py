"""Stage 5: results to the terminal and to files. Reads nothing but results."""
