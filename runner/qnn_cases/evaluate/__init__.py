"""What a worker does with one case: check, compile, run, judge, explain and dump it."""
