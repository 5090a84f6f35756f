"""Joins the runs of several shards and targets into one, and refuses a set with a hole or an overlap in it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from qnn_cases.errors import InputError
from qnn_cases.report.wording import title
from qnn_cases.results import Result, Run, Shard, TargetRecord, read_run

_Part = tuple[Path, Run]
_MOST_NAMED = 10


def read_merged(paths: Sequence[Path]) -> Run:
    parts = [(path, read_run(path)) for path in paths]
    _check_shards(parts)
    _check_each_result_once(parts)
    _check_same_cases(parts)
    runs = sorted((run for _, run in parts), key=lambda run: run.shard.index if run.shard else 0)
    targets = _merged_targets(runs)
    return Run(
        results=runs[0].results if len(runs) == 1 else _in_file_order(runs, [target.name for target in targets]),
        started=min((run.started for run in runs if run.started), default=""),
        seconds=round(sum(run.seconds for run in runs), 3),
        versions=_joined([run.versions for run in runs]),
        targets=targets,
        interrupted=any(run.interrupted for run in runs),
        written_by="report",
        not_reached=sum(run.not_reached for run in runs),
    )


def _check_shards(parts: list[_Part]) -> None:
    """Each target is a set of its own, so one may be split in four and another in two."""
    by_target: dict[str, list[tuple[Path, Shard]]] = {}
    for path, run in parts:
        if run.shard:
            for name in run.target_names:
                by_target.setdefault(name, []).append((path, run.shard))
    for target, shards in by_target.items():
        given = _distinct_shards(target, shards)
        count = shards[0][1].count
        if len(given) < count:
            missing = _some(f"{index}/{count}" for index in range(1, count + 1) if index not in given)
            words = f"shard {missing} is" if count - len(given) == 1 else f"shards {missing} are"
            others = _some(_what_it_is(path, run) for path, run in parts if target not in run.target_names)
            remedy = f"Among the other results, {others}." if others else "Give the results of every shard."
            raise InputError(f"{words} missing for {target}. {remedy}")
    for path, run in parts:
        if run.shard and not run.target_names:
            raise InputError(f"a shard is missing: {_what_it_is(path, run)}.")


def _distinct_shards(target: str, shards: list[tuple[Path, Shard]]) -> dict[int, Path]:
    first_path, first = shards[0]
    given: dict[int, Path] = {}
    for path, shard in shards:
        index, count = shard.index, shard.count
        if index > count:
            raise InputError(f"{path} claims to be shard {index}/{count}, and there is no such shard.")
        if count != first.count:
            raise InputError(f"{first_path} is one of {first.count} shards for {target}, but {path} one of {count}.")
        if shard.selection != first.selection:
            raise InputError(
                f"{first_path} and {path} are shards of different selections of cases for {target}. "
                "Run every shard on the same revision of the cases and their data, with the same paths, -k and --tag."
            )
        if index in given:
            raise InputError(f"shard {index}/{count} for {target} is repeated: it is in {given[index]} and in {path}.")
        given[index] = path
    return given


def _what_it_is(path: Path, run: Run) -> str:
    """A shard that went wrong early is filed under another target or none, and so looks like a missing one."""
    if not run.target_names:
        return f"{path} {'was interrupted' if run.interrupted else 'has an invalid case file'} and never started"
    if down := [target.name for target in run.unavailable_targets]:
        return f"{path} found {down[0]} unavailable"
    return f"{path} ran on {' and '.join(run.target_names)}"


def _some(words: Iterable[str]) -> str:
    first = list(islice(words, _MOST_NAMED + 1))
    return ", ".join(first[:_MOST_NAMED]) + (", ..." if len(first) > _MOST_NAMED else "")


def _check_each_result_once(parts: list[_Part]) -> None:
    seen: dict[tuple[str, ...], Path] = {}
    for path, run in parts:
        for result in run.results:
            # A file's classname depends on what else was run with it, and its path on the working directory.
            for identity in ((result.classname, result.name), (result.file, result.name, result.target)):
                if identity in seen:
                    raise InputError(_twice(result, seen[identity], path))
                seen[identity] = path


def _check_same_cases(parts: list[_Part]) -> None:
    """A report puts the results of one name side by side, so on every target they must be of one case."""
    seen: dict[tuple[str, str], tuple[Path, Result]] = {}
    for path, run in parts:
        for result in run.results:
            if not result.digest:
                continue
            first_path, first = seen.setdefault((result.file, result.name), (path, result))
            if first_path != path and result.is_edit_of(first):
                raise InputError(
                    f"{result.file}::{result.name} was edited between {first_path} and {path}. "
                    "Run every target on the same revision of the cases and their data."
                )


def _twice(result: Result, first: Path, second: Path) -> str:
    if not result.target:
        return f"{first} and {second} never started, because a case file is invalid: {result.file}: {result.message}"
    return f"{title(result)} occurs twice, in {first} and in {second}. To compare two runs, use `qnn-cases diff`."


def _in_file_order(runs: list[Run], targets: list[str]) -> list[Result]:
    """The same order however the work was split."""
    place = {name: index for index, name in enumerate(targets)}
    results = (result for run in runs for result in run.results)
    return sorted(results, key=lambda result: (result.suite, result.line, result.name, place.get(result.target, -1)))


def _merged_targets(runs: list[Run]) -> list[TargetRecord]:
    by_name: dict[str, list[TargetRecord]] = {}
    for target in (target for run in runs for target in run.targets):
        by_name.setdefault(target.name, []).append(target)
    return [
        replace(
            records[0],
            sdk=_all_of(record.sdk for record in records),
            provider=_all_of(record.provider for record in records),
            provider_sha256=_all_of(record.provider_sha256 for record in records),
            unavailable=_all_of(record.unavailable for record in records),
            # Results that are partly a simulator's must not be taken for a device's.
            simulator=any(record.simulator for record in records),
        )
        for records in by_name.values()
    ]


def _joined(records: list[dict[str, str]]) -> dict[str, str]:
    keys = dict.fromkeys(key for record in records for key in record)
    return {key: _all_of(record.get(key, "") for record in records) for key in keys}


def _all_of(values: Iterable[str]) -> str:
    """Where runs disagree, as on a version, every value is kept."""
    return ", ".join(sorted(set(filter(None, values))))
