"""Keeps generated data off ties and inside each op's domain, where a right backend could fail on it."""
