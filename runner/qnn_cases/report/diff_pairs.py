"""Finds which target and which result of one run stands for which of another."""

from collections.abc import Callable

from qnn_cases.errors import InputError, suggest
from qnn_cases.results import Result, Run

Pair = tuple[Result | None, Result | None]

# A file's path changes with the checkout, and its suite's name with what else was run. Either identifies it.
_FILE_KEYS: tuple[Callable[[Result], str], ...] = (lambda result: result.file, lambda result: result.suite)


def chosen_targets(run: Run, wanted: str | None, side: str) -> list[str]:
    if not run.target_names:
        cause = "was interrupted" if run.interrupted else "has an invalid case file"
        raise InputError(f"{side} {cause} and never started, so there is nothing to compare.")
    if wanted is None:
        return run.target_names
    if named := [name for name in run.target_names if name.lower() == wanted.lower()]:
        return named
    raise InputError(f"{side} has no target '{wanted}'. {suggest(wanted, run.target_names)}")


def pair_targets(old: list[str], new: list[str]) -> list[tuple[str, str]]:
    """One target on each side is a comparison of the two. Among more, only those of one name can be meant."""
    if len(old) == len(new) == 1:
        return [(old[0], new[0])]
    if shared := [(name, name) for name in new if name in old]:
        return shared
    raise InputError(
        f"OLD has {', '.join(old)} and NEW has {', '.join(new)}. Choose a pair with --old-target and --new-target."
    )


def pair_results(old: Run, new: Run, old_target: str, new_target: str) -> list[Pair]:
    """In the new run's order, then what only the old one has."""
    unmatched = {at: result for at, result in enumerate(old.results) if result.target == old_target}
    later = [result for result in new.results if result.target == new_target]
    earlier: list[Result | None] = [None] * len(later)
    for file_of in _FILE_KEYS:
        places = {(file_of(result), result.name): at for at, result in unmatched.items()}
        for at, result in enumerate(later):
            if earlier[at] is None and (key := (file_of(result), result.name)) in places:
                earlier[at] = unmatched.pop(places.pop(key))
    return [*zip(earlier, later, strict=True), *((result, None) for result in unmatched.values())]
