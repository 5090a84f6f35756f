"""Carries out a request on its target, and records what each step did."""

import tempfile
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import onnx

from qnn_cases.backend import lowered, qnn
from qnn_cases.backend.interface import (
    Observation,
    Observations,
    OpenStep,
    Request,
    RunStep,
    SavedModel,
    SaveStep,
    Step,
)
from qnn_cases.backend.probe import keep_warm
from qnn_cases.backend.sessions import ERRORS_ONLY, VERBOSE, Session, SessionError, run_session
from qnn_cases.outcome import Failure, Outcome
from qnn_cases.targets import SOC_OF_ARCH
from qnn_cases.workers import native_log

_BFLOAT16_SOC = SOC_OF_ARCH["v81"]


def observe(request: Request) -> Observations:
    keep_warm(request.target)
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


class _Performer:
    def __init__(self, request: Request, stack: ExitStack) -> None:
        self._request, self._target, self._stack = request, request.target, stack
        self._severity = VERBOSE if request.verbose else ERRORS_ONLY
        self._sessions: dict[str, Session] = {}
        self._all_on_cpu: dict[str, bool] = {}
        stack.enter_context(qnn.logging_at(self._severity))
        stack.callback(self._sessions.clear)

    def perform(self, step: Step) -> Observation:
        try:
            if isinstance(step, OpenStep):
                return self._open(step)
            if isinstance(step, RunStep):
                return self._run(step)
            if isinstance(step, SaveStep):
                return self._save(step)
        except SessionError as error:
            return Observation(error=Failure(Outcome.RUN if isinstance(step, RunStep) else Outcome.COMPILE, str(error)))
        del self._sessions[step.session]
        return Observation()

    def _open(self, step: OpenStep) -> Observation:
        dump = self._new_folder() if step.wants_lowered and self._target.is_qnn else None
        optimized = self._new_folder() / "optimized.onnx" if step.wants_optimized and not self._target.is_qnn else None
        model = self._file_of(step.model) if isinstance(step.model, SavedModel) else step.model
        options = {**step.options, **(lowered.dump_options(dump) if dump else {})}
        session = self._sessions[step.session] = self._new_session(model, options, {}, optimized)
        placed = qnn.placement(session)
        self._all_on_cpu[step.session] = self._target.is_qnn and not any(node.on_backend for node in placed)
        if self._all_on_cpu[step.session] and (cause := qnn.setup_failure(native_log.read())):
            message = f"the backend did not start with this case's options: {cause}"
            return Observation(error=Failure(Outcome.UNAVAILABLE, message))
        return Observation(
            placed=placed,
            shapes={entry.name: entry.shape for entry in (*session.get_inputs(), *session.get_outputs())},
            lowered=lowered.read_lowered_nodes(dump) if dump else (),
            optimized_ops=[node.op_type for node in onnx.load(optimized).graph.node] if optimized else None,
        )

    def _run(self, step: RunStep) -> Observation:
        native_log.enter_stage(native_log.FALLBACK_RUN if self._all_on_cpu[step.session] else "run")
        return Observation(outputs=run_session(self._sessions[step.session], step.feeds))

    def _save(self, step: SaveStep) -> Observation:
        file = self._file_of(step.saved)
        file.parent.mkdir()
        config = {
            "ep.context_enable": "1",
            "ep.context_file_path": str(file),
            "ep.context_embed_mode": str(int(step.embedded)),
        }
        self._new_session(step.model, {}, config)
        if not file.exists():
            return Observation(error=Failure(Outcome.COMPILE, "the provider saved none"))
        if step.embedded == any(file.parent.glob("*.bin")):
            form = "embedded" if step.embedded else "file"
            return Observation(error=Failure(Outcome.COMPILE, f"the context was not saved as {form}"))
        return Observation()

    def _new_session(
        self, model: bytes | Path, options: Mapping[str, str], config: Mapping[str, str], optimized: Path | None = None
    ) -> Session:
        request, target = self._request, self._target
        options = {**request.options, **self._file_options, **options}
        if request.bfloat16:
            options = {"htp_bf16_enable": "1", **options}
            target = replace(target, soc_model=target.soc_model or _BFLOAT16_SOC)
        native_log.enter_stage("compile")
        return qnn.open_on_target(model, target, options, {**request.config, **config}, self._severity, optimized)

    @cached_property
    def _file_options(self) -> dict[str, str]:
        files = {option: self._scratch / f"{option}.json" for option in self._request.option_files}
        for option, file in files.items():
            file.write_bytes(self._request.option_files[option])
        return {option: str(file) for option, file in files.items()}

    def _file_of(self, saved: SavedModel) -> Path:
        return self._scratch / saved.name / "context.onnx"

    def _new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))

    @cached_property
    def _scratch(self) -> Path:
        folder = self._stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        # On Windows, a file that a session has open cannot be removed.
        self._stack.callback(self._sessions.clear)
        return Path(folder)
