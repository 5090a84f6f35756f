"""Reduces a failing case while it fails in the same way."""
