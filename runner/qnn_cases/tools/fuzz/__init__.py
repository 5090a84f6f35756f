"""Searches generated graphs for defects of a backend."""
