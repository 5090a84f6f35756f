"""Tests wrong values against the usual causes. The CPU acts each one out, and must get what the backend got."""
