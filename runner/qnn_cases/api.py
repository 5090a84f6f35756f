"""The functions that `qnn_cases` exports. docs/api.md describes them.

Each starts its first worker before it imports the rest of the package, so that the two load side by side.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from qnn_cases.driver.settings import DumpChoice, dump_settings
from qnn_cases.errors import InputError
from qnn_cases.limits import DEFAULT_TIMEOUT, LONGEST_TIMEOUT
from qnn_cases.workers.pool import Pool

if TYPE_CHECKING:
    from onnx import ModelProto

    from qnn_cases.case.variant import Variant
    from qnn_cases.graph.encoding import Array
    from qnn_cases.results import Progress, Run

PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]
"""Case files, folders, ONNX test folders or FILE::NAME. None at all stands for the built-in suite."""


@dataclass(frozen=True)
class CompiledCase:
    id: str
    """FILE::NAME."""
    model: "ModelProto"
    """The graph under test."""
    float_model: "ModelProto | None"
    """The float graph, where that is another."""
    inputs: "dict[str, Array]"
    """What `model` is fed."""


def run(
    paths: Paths = (),
    *,
    backend: str | Sequence[str] | None = None,
    provider: PathLike | Iterable[PathLike] | None = None,
    backend_path: PathLike | None = None,
    known: PathLike | None = None,
    lowered: bool = False,
    costs: bool = False,
    save_contexts: PathLike | None = None,
    keywords: str = "",
    tags: str | Sequence[str] = (),
    shard: str | None = None,
    last_failed: bool = False,
    run_disabled: bool = False,
    exit_first: bool = False,
    jobs: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    isolate: bool = False,
    shuffle: int | None = None,
    out: PathLike | None = None,
    artifacts: PathLike | None = None,
    dump: DumpChoice | None = None,
    dumps: Mapping[str, bool | None] | None = None,
    verbose: bool | None = None,
    progress: "Progress | None" = None,
) -> "Run":
    """Runs cases as `qnn-cases run` does. It writes files only into `out` and `artifacts`, if they are given."""
    with Pool() as pool:
        from qnn_cases.driver.whole_run import RunOptions, run_cases
        from qnn_cases.results import Progress

        _check_numbers(jobs, timeout)
        settings = replace(
            dump_settings(_path(out), _path(artifacts), dump, verbose, dumps),
            run_disabled=run_disabled,
            isolate=isolate,
            known=_path(known),
            lowered=lowered,
            costs=costs,
            save_contexts=_path(save_contexts),
            timeout=timeout,
            backend_path=_path(backend_path),
        )
        options = RunOptions(
            paths=_arguments(paths),
            backend=None if backend is None else ",".join(_listed(backend)),
            provider=None if provider is None else ",".join(_arguments(provider)),
            keywords=keywords,
            tags=_listed(tags),
            shard=shard,
            last_failed=last_failed,
            exit_first=exit_first,
            jobs=jobs,
            shuffle=shuffle,
            settings=settings,
        )
        return run_cases(pool, options, _path(out), progress or Progress())


def load(paths: Paths = (), *, keywords: str = "", tags: str | Sequence[str] = ()) -> "list[Variant]":
    """The variants that `run` would select, as `qnn-cases list` prints them."""
    from qnn_cases.known.record import Record

    return Record().load(_arguments(paths), keywords, _listed(tags)).valid()


def check(paths: Paths = (), *, keywords: str = "", tags: str | Sequence[str] = ()) -> "list[Variant]":
    """The same, after every check that needs no backend, as `qnn-cases check` makes them."""
    with Pool() as pool:
        from qnn_cases.driver.checking import checked
        from qnn_cases.known.record import Record

        return checked(pool, Record().load(_arguments(paths), keywords, _listed(tags)))


def compile(
    paths: Paths = (), *, backend: str = "htp", keywords: str = "", tags: str | Sequence[str] = ()
) -> list[CompiledCase]:
    """The ONNX graphs of each variant. `backend` chooses among `when` entries, and is not started."""
    with Pool() as pool:
        import onnx

        from qnn_cases.driver.checking import checked
        from qnn_cases.evaluate import calls
        from qnn_cases.evaluate.records import Job
        from qnn_cases.known.record import Record
        from qnn_cases.targets import assumed_target
        from qnn_cases.workers.pool import Worker, WorkerError

        def compiled(worker: Worker, variant: "Variant") -> CompiledCase:
            try:
                graphs = worker.call(calls.serialized_graphs, Job.of(variant, target))
            except WorkerError as error:
                raise InputError(f"{variant.id} cannot be compiled: {error}") from None
            tensors = {name: onnx.load_tensor_from_string(tensor) for name, tensor in graphs.inputs.items()}
            return CompiledCase(
                variant.id,
                onnx.load_model_from_string(graphs.model),
                onnx.load_model_from_string(graphs.float_model) if graphs.float_model else None,
                {name: onnx.numpy_helper.to_array(tensor) for name, tensor in tensors.items()},
            )

        target = assumed_target(backend)
        variants = checked(pool, Record().load(_arguments(paths), keywords, _listed(tags)))
        return list(pool.map_in_order(compiled, variants))


def _arguments(paths: Paths) -> list[str]:
    return [os.fspath(paths)] if isinstance(paths, str | os.PathLike) else [os.fspath(path) for path in paths]


def _listed(words: str | Sequence[str]) -> list[str]:
    return [words] if isinstance(words, str) else list(words)


def _path(path: PathLike | None) -> Path | None:
    return None if path is None else Path(path)


def _check_numbers(jobs: int | None, timeout: float) -> None:
    if jobs is not None and jobs < 1:
        raise InputError(f"jobs is {jobs}. Give 1 or more, or None for one worker a core.")
    if not 0 < timeout <= LONGEST_TIMEOUT:
        raise InputError(f"timeout is {timeout}. Give seconds above 0, up to {LONGEST_TIMEOUT:,.0f}.")
