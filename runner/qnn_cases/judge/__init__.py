"""From what was observed to a verdict."""
