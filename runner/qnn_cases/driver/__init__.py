"""The parent's side of a run: hands cases to workers, survives their deaths, and collects results."""
