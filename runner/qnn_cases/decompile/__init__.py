"""From a model, or a part of one, to a case."""
