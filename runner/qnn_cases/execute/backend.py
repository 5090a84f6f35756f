"""Runs the graph under test on a target, and records what happened."""

import json
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import onnx

from qnn_cases.compile.compiled import Compiled
from qnn_cases.execute import native_log, qnn
from qnn_cases.execute.probe import keep_warm
from qnn_cases.execute.sessions import ERRORS, VERBOSE, SessionError, run_session
from qnn_cases.judge.failure import Failure
from qnn_cases.judge.observation import Observation
from qnn_cases.load.case import Case
from qnn_cases.targets import SOC_OF_ARCH, Target

BFLOAT16_SOC = SOC_OF_ARCH["v81"]


def open_case(
    case: Case,
    model: bytes | Path,
    target: Target,
    options: dict[str, str] | None = None,
    config: dict[str, str] | None = None,
    severity: int = ERRORS,
    optimized_file: Path | None = None,
) -> Any:
    """A session with the case's options and config, and these on top."""
    keep_warm(target)
    options = case.options | (options or {})
    if case.precision == "bfloat16":
        options = {"htp_bf16_enable": "1"} | options
        target = replace(target, soc_model=target.soc_model or BFLOAT16_SOC)
    native_log.enter_stage("compile")
    affinity = case.spec.get("options", {}).get("op_affinity")
    with _scratch(isinstance(affinity, dict)) as folder:
        if isinstance(affinity, dict):
            # The provider takes this option only as a file, whose path a case file could not know.
            (file := folder / "op_affinity.json").write_text(json.dumps({"op_type": affinity}), encoding="utf-8")
            options["op_affinity"] = str(file)
        return qnn.open_on_target(model, target, options, case.session | (config or {}), severity, optimized_file)


def observe(case: Case, compiled: Compiled, target: Target, verbose: bool = False) -> Observation:
    severity = VERBOSE if verbose else ERRORS
    writes_files = bool(case.expect.qnn_ops or case.expect.ops is not None or "context_cache" in case.spec)
    keep_warm(target)
    with qnn.logging_at(severity), _scratch(writes_files) as folder:
        seen = _load_and_run(case, compiled, target, severity, folder)
        if "context_cache" in case.spec and target.is_qnn and seen.failure is None:
            return replace(seen, reloaded=_through_context_model(case, compiled, target, severity, folder))
        return seen


def lowered_graph_options(folder: Path) -> dict[str, str]:
    return {"dump_json_qnn_graph": "1", "json_qnn_graph_dir": str(folder)}


def read_lowered_graphs(folder: Path) -> list[Any]:
    """One for each partition."""
    documents = (json.loads(file.read_bytes()) for file in sorted(folder.glob("*.json")))
    return [document["graph"] for document in documents if "graph" in document]


@contextmanager
def _scratch(needed: bool) -> Iterator[Path]:
    if not needed:
        yield Path()
        return
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def _load_and_run(case: Case, compiled: Compiled, target: Target, severity: int, folder: Path) -> Observation:
    expect = case.expect
    options = lowered_graph_options(folder) if expect.qnn_ops else {}
    optimized = folder / "optimized.onnx" if expect.ops is not None and not target.is_qnn else None
    try:
        session = open_case(case, compiled.serialized, target, options, severity=severity, optimized_file=optimized)
    except SessionError as error:
        return Observation(Failure("compile", str(error)))
    placed = qnn.placement(session)
    if not any(node.on_backend for node in placed) and (cause := qnn.setup_failure(native_log.read())):
        return Observation(Failure("unavailable", f"the backend did not start with this case's options: {cause}"))
    seen = Observation(placed=placed)
    if expect.shapes:
        seen = replace(seen, shapes={e.name: e.shape for e in (*session.get_inputs(), *session.get_outputs())})
    if optimized:
        seen = replace(seen, optimized_ops=[node.op_type for node in onnx.load(optimized).graph.node])
    if expect.qnn_ops:
        nodes = (node for graph in read_lowered_graphs(folder) for node in graph["nodes"].values())
        seen = replace(seen, qnn_ops=dict(Counter(node["type"] for node in nodes)))
    is_fallback = target.is_qnn and not any(node.on_backend for node in placed)
    return _run(session, compiled, seen, is_fallback) if expect.run else seen


def _run(session: Any, compiled: Compiled, seen: Observation, is_fallback: bool = False) -> Observation:
    native_log.enter_stage(native_log.FALLBACK_RUN if is_fallback else "run")
    try:
        return replace(seen, outputs=run_session(session, compiled.feeds))
    except SessionError as error:
        return replace(seen, failure=Failure("run", str(error)))


def _through_context_model(case: Case, compiled: Compiled, target: Target, severity: int, folder: Path) -> Observation:
    file = folder / "context.onnx"
    embedded = case.spec["context_cache"] == "embedded"
    config = {"ep.context_enable": "1", "ep.context_file_path": str(file), "ep.context_embed_mode": str(int(embedded))}
    try:
        open_case(case, compiled.serialized, target, config=config, severity=severity)
        if not file.exists():
            return Observation(Failure("compile", "the provider saved none"))
        if embedded == any(folder.glob("*.bin")):
            return Observation(Failure("compile", f"the context was not saved as {case.spec['context_cache']}"))
        session = open_case(case, file, target, severity=severity)
    except SessionError as error:
        return Observation(Failure("compile", str(error)))
    placed = qnn.placement(session)
    if not any(node.op_type == "EPContext" and node.on_backend for node in placed):
        return Observation(Failure("assignment", "the backend took no EPContext node"), placed)
    return _run(session, compiled, Observation(placed=placed)) if case.expect.run else Observation(placed=placed)
