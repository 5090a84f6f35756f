"""Which nodes of a graph are to blame for its wrong outputs, its errors and its fallbacks. See docs/diagnose.md."""
