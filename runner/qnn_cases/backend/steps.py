"""Carries out a request on its target, and records what each step did."""

import csv
import tempfile
import threading
from collections import Counter, defaultdict
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import onnx

from qnn_cases.backend import contexts, lowered, qnn
from qnn_cases.backend.binding import Buffers
from qnn_cases.backend.interface import (
    CloseStep,
    DamageStep,
    InspectStep,
    Observation,
    Observations,
    OpenStep,
    Repeat,
    Request,
    RunStep,
    SavedModel,
    SaveStep,
    Setup,
    Step,
    ThreadsStep,
)
from qnn_cases.backend.probe import cool_down, keep_warm
from qnn_cases.backend.sessions import (
    ERRORS_ONLY,
    VERBOSE,
    Session,
    SessionError,
    Values,
    run_options,
    run_session,
    session_errors,
)
from qnn_cases.graph.encoding import Array
from qnn_cases.native_paths import scratch_root
from qnn_cases.outcome import Failure, Outcome
from qnn_cases.targets import SOC_OF_ARCH, Target
from qnn_cases.workers import native_log

_BFLOAT16_SOC = SOC_OF_ARCH["v81"]


def observe(request: Request) -> Observations:
    keep_warm(request.target)
    if request.is_cold:
        cool_down()
    observations = []
    with ExitStack() as stack:
        performer = _Performer(request, stack)
        for step in request.steps:
            start = native_log.position()
            observation = performer.perform(step)
            observations.append(replace(observation, session=step.session, log=native_log.read_from(start)))
            if observation.error:
                break
    return Observations(observations)


@dataclass
class _OpenSession:
    session: Session
    setup: Setup
    is_all_on_cpu: bool
    profile: Path | None
    runs: dict[int, RunStep] = field(default_factory=dict)
    """With the feeds that they really had, by their numbers among all runs under the session's name."""
    buffers: dict[int, Buffers] = field(default_factory=dict)
    """By thread."""


class _Performer:
    def __init__(self, request: Request, stack: ExitStack) -> None:
        self._request, self._target, self._stack = request, request.target, stack
        self._severity = VERBOSE if request.verbose else ERRORS_ONLY
        self._sessions: dict[str, _OpenSession] = {}
        self._outputs: defaultdict[str, list[Values]] = defaultdict(list)
        stack.enter_context(qnn.logging_at(self._severity))
        stack.callback(self._sessions.clear)

    def perform(self, step: Step) -> Observation:
        try:
            return self._dispatch(step)
        except SessionError as error:
            return Observation(error=Failure(Outcome.COMPILE, str(error)))

    def _dispatch(self, step: Step) -> Observation:
        match step:
            case OpenStep():
                return self._open(step)
            case RunStep():
                return self._run(step)
            case ThreadsStep():
                return self._run_at_once(step.threads)
            case SaveStep():
                return self._save(step)
            case InspectStep():
                return Observation(context=contexts.inspect(self._file_of(step.saved), step.saved.form))
            case DamageStep():
                contexts.damage(self._file_of(step.saved), step.saved.form, step.damage)
                return Observation()
            case CloseStep():
                profile = self._sessions.pop(step.session).profile
                return Observation(profile=_profile_sums(profile) if profile and profile.exists() else {})

    def _open(self, step: OpenStep) -> Observation:
        setup, is_qnn = step.setup or self._request, self._target.is_qnn
        dump = self._new_folder() if step.wants_lowered and is_qnn else None
        optimized = self._new_folder() / "optimized.onnx" if step.wants_optimized and not is_qnn else None
        profile = self._new_folder() / "profile.csv" if step.wants_profile else None
        options = {**self._options(setup), **step.options, **(lowered.dump_options(dump) if dump else {})}
        if profile:
            options |= {"profiling_level": "basic", "profiling_file_path": str(profile)}
        model, config = self._source(step.model)
        native_log.enter_stage("compile")
        target, config = self._target_for(setup), {**setup.config, **config}
        session = qnn.open_on_target(model, target, options, config, self._severity, optimized)
        placed = qnn.placement(session)
        is_all_on_cpu = is_qnn and not any(node.on_backend for node in placed)
        self._sessions[step.session] = _OpenSession(session, setup, is_all_on_cpu, profile)
        if is_all_on_cpu and (cause := qnn.setup_failure(native_log.since_last_stage(native_log.read()))):
            message = f"the backend did not start with this case's options: {cause}"
            return Observation(error=Failure(Outcome.UNAVAILABLE, message))
        return replace(
            lowered.read_lowered(dump) if dump else Observation(),
            placed=placed,
            shapes={entry.name: entry.shape for entry in (*session.get_inputs(), *session.get_outputs())},
            optimized_ops=[node.op_type for node in onnx.load(optimized).graph.node] if optimized else None,
        )

    def _source(self, model: bytes | SavedModel) -> tuple[bytes | Path, Mapping[str, str]]:
        """What to open, and the session config entries that it needs."""
        if not isinstance(model, SavedModel):
            return model, {}
        file = self._file_of(model)
        return file.read_bytes() if model.form.in_memory else file, contexts.loading_config(model.form)

    def _run(self, step: RunStep) -> Observation:
        opened, earlier = self._sessions[step.session], self._outputs[step.session]
        if earlier and step.carry:
            carried: dict[str, Array] = {name: earlier[-1][source] for name, source in step.carry.items()}
            step = replace(step, feeds={**step.feeds, **carried})
        native_log.enter_stage(native_log.FALLBACK_RUN if opened.is_all_on_cpu else "run")
        try:
            if step.dynamic_options:
                with session_errors():
                    opened.session.set_ep_dynamic_options(dict(step.dynamic_options))
            outputs = self._execute(opened, step)
        except SessionError as error:
            return Observation(error=Failure(Outcome.RUN, str(error)), feeds=step.feeds)
        opened.runs[len(earlier)] = step
        earlier.append(outputs)
        return Observation(outputs=outputs, feeds=step.feeds)

    def _execute(self, opened: _OpenSession, step: RunStep) -> Values:
        options = run_options(qnn.with_native_paths(step.options))
        if not opened.setup.io_binding:
            return run_session(opened.session, step.feeds, options)
        thread = threading.get_ident()
        if thread not in opened.buffers:
            is_shared = opened.setup.io_binding == "shared" and self._target.is_qnn
            opened.buffers[thread] = Buffers(opened.session, qnn.shared_memory(self._target) if is_shared else None)
        return opened.buffers[thread].run(step.feeds, step.carry, options)

    def _run_at_once(self, threads: int) -> Observation:
        runs = sorted((number, name) for name, opened in self._sessions.items() for number in opened.runs)
        start = threading.Barrier(threads)

        def repeat(thread: int) -> list[Repeat]:
            first = thread % len(runs)
            start.wait()
            return [
                Repeat(name, number, self._execute(self._sessions[name], self._sessions[name].runs[number]))
                for number, name in runs[first:] + runs[:first]
            ]

        is_all_on_cpu = all(opened.is_all_on_cpu for opened in self._sessions.values())
        native_log.enter_stage(native_log.FALLBACK_RUN if is_all_on_cpu else "run on threads")
        try:
            with ThreadPoolExecutor(threads) as pool:
                return Observation(repeats=[entry for part in pool.map(repeat, range(threads)) for entry in part])
        except SessionError as error:
            return Observation(error=Failure(Outcome.RUN, f"on {threads} threads: {error}"))

    def _save(self, step: SaveStep) -> Observation:
        setup, file = step.setup or self._request, self._file_of(step.saved)
        file.parent.mkdir(exist_ok=True)
        config = {**setup.config, **contexts.saving_config(step, file)}
        native_log.enter_stage("compile")
        settings = qnn.settings_for(self._target_for(setup), self._options(setup), config, self._severity)
        contexts.save(step, settings, file)
        message = contexts.wrong_form(step, file)
        return Observation(error=Failure(Outcome.COMPILE, message) if message else None)

    def _target_for(self, setup: Setup) -> Target:
        target = self._target
        return replace(target, soc_model=target.soc_model or _BFLOAT16_SOC) if setup.bfloat16 else target

    def _options(self, setup: Setup) -> dict[str, str]:
        options = {"htp_bf16_enable": "1"} if setup.bfloat16 else {}
        if setup.io_binding == "shared":
            options["enable_htp_shared_memory_allocator"] = "1"
        options |= setup.options
        for option, content in setup.option_files.items():
            file = self._new_folder() / f"{option}.json"
            file.write_bytes(content)
            options[option] = str(file)
        return options

    def _file_of(self, saved: SavedModel) -> Path:
        return self._scratch / ("shared" if saved.form.shared else saved.name) / f"{saved.name}.onnx"

    def _new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))

    @cached_property
    def _scratch(self) -> Path:
        folder = self._stack.enter_context(tempfile.TemporaryDirectory(dir=scratch_root(), ignore_cleanup_errors=True))
        # On Windows, a file that a session has open cannot be removed.
        self._stack.callback(self._sessions.clear)
        return Path(folder)


def _profile_sums(file: Path) -> dict[str, int]:
    """Each row ends with a figure's name, and has its value in the third column."""
    sums = Counter[str]()
    for row in csv.reader(file.read_text(errors="replace").splitlines()):
        if len(row) > 2 and row[2].isdigit():
            sums[row[-1]] += int(row[2])
    return sums
