"""Processes that may die, and calls into them."""
