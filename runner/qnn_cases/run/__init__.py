"""Takes cases through the stages, in worker processes that may die."""
