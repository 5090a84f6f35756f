"""Commands that make ordinary cases and send them down the same path as `run`."""
