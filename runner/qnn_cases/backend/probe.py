"""Proves that a target computes, with a canary graph, and finds out what it is."""

import re
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import onnx
import onnxruntime as ort
from onnx import helper

from qnn_cases.backend import qnn
from qnn_cases.backend.sessions import VERBOSE, Session, SessionError, run_session
from qnn_cases.errors import UnavailableError
from qnn_cases.graph import protos
from qnn_cases.graph.encoding import Array
from qnn_cases.targets import DEFAULT_ARCH, SOC_OF_ARCH, Target, platform_names
from qnn_cases.workers import native_log

_CANARY_INPUT = np.arange(8, dtype=np.float32).reshape(2, 4)
# While one session stays open the backend stays loaded, and the next costs a fraction of a cold one.
_open_canaries: dict[Target, Session] = {}


def versions() -> dict[str, str]:
    found = {"onnxruntime": ort.__version__, "onnx": onnx.__version__, "numpy": np.__version__}
    try:
        return found | {"onnxruntime-qnn": qnn.plugin().__version__}
    except UnavailableError:
        return found


def probe(target: Target) -> Target:
    """The target with its architecture, library and SDK filled in, or with the reason that it is unavailable."""
    target = replace(target, ort=ort.__version__)
    if not target.is_qnn:
        return target
    try:
        target = _located(replace(target, provider=qnn.plugin().__version__))
        custom = Path(target.library).parent != qnn.wheel_folder()
        session = _open_canary(target)
        log = native_log.read()
        built = re.search(r"Backend build version: v?(\d+\.\d+\.\d+)", log)
        sdk = built[1] if built else "" if custom else qnn.plugin().build_and_package_info.qnn_version
        target = replace(target, sdk=sdk)
        if target.backend == "htp" and (custom or not target.simulator or not target.arch):
            target = _with_arch(target, log, custom)
    except UnavailableError as error:
        return replace(target, unavailable=str(error))
    _open_canaries[target] = session
    return target


def keep_warm(target: Target) -> None:
    """Every worker proves the target for itself before its first case."""
    if target.is_qnn and target not in _open_canaries:
        _open_canaries[target] = _open_canary(target)


def _located(target: Target) -> Target:
    target = replace(target, library=target.library or str(qnn.find_library(target.backend)))
    has_npu = qnn.device_for(target.backend).device.type.name == "NPU"
    if target.backend != "htp" or has_npu or platform_names()[2] != "x86_64":
        return target
    if target.soc_model:
        return replace(target, simulator=True)
    return replace(target, simulator=True, arch=DEFAULT_ARCH, soc_model=SOC_OF_ARCH[DEFAULT_ARCH])


def _with_arch(target: Target, log: str, custom: bool) -> Target:
    logged = re.findall(r"min_arch\)? = (\d\d+)", log)
    arch = ("" if target.simulator else _device_arch(target)) or (f"v{logged[-1]}" if logged else "")
    if custom and not arch:
        raise UnavailableError(f"{target.library} names no HTP architecture, so it is not the HTP backend.")
    if target.simulator:
        return replace(target, arch=arch)
    if target.arch and arch != target.arch:
        raise UnavailableError(f"this machine's NPU is {arch or 'of an unknown architecture'}. Use `--backend htp`.")
    # A device knows its own SoC, of which ours for the architecture is only one.
    return replace(target, arch=arch, soc_model=0 if target.arch else target.soc_model)


def _device_arch(target: Target) -> str:
    """The provider asks the driver for it, and writes it into the metadata of an EP context model."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "canary.onnx")
        config = {"ep.context_enable": "1", "ep.context_embed_mode": "1", "ep.context_file_path": str(file)}
        try:
            qnn.open_on_target(_canary_model(quantized=True), replace(target, soc_model=0), config=config)
        except SessionError:
            return ""
        entries = onnx.load(file).metadata_props if file.exists() else []
    return arch_in_compatibility_info(next((e.value for e in entries if e.key.endswith(qnn.PROVIDER)), ""))


def arch_in_compatibility_info(info: str) -> str:
    """Both forms of the string have it as their fifth field. It is 0 where the provider could not tell."""
    match = re.match(r"(?:[^:]*:){4}([1-9]\d+)\b", info)
    return f"v{match[1]}" if match else ""


def _open_canary(target: Target) -> Session:
    """Verbose, since in onnxruntime-qnn 2.5.0 the level at the SDK's first log line holds for the whole process."""
    native_log.enter_stage("canary")
    if not target.simulator and target.chip == target.arch:
        target = replace(target, soc_model=0)
    try:
        with qnn.logging_at(VERBOSE):
            session = qnn.open_on_target(_canary_model(target.backend == "htp"), target, severity=VERBOSE)
        if not any(node.on_backend and node.op_type == "Add" for node in qnn.placement(session)):
            log = native_log.since_last_stage(native_log.read())
            raise UnavailableError(qnn.setup_failure(log) or "the backend did not take a plain Add.")
        result = run_session(session, {"x": _CANARY_INPUT})["y"]
    except SessionError as error:
        raise UnavailableError(f"a plain Add fails on it: {error}") from None
    if not np.array_equal(result, 2 * _CANARY_INPUT):
        raise UnavailableError(f"{Path(target.library).name} gets a plain Add wrong, so it does not compute.")
    return session


def _canary_model(quantized: bool) -> bytes:
    nodes = [helper.make_node("Add", ["x", "x"], ["y"])]
    constants: dict[str, Array] = {}
    if quantized:
        constants = {"scale": np.array(1, np.float32), "zero": np.array(0, np.uint8)}
        nodes = [*_qdq("x", "a"), helper.make_node("Add", ["a", "a"], ["b"]), *_qdq("b", "y")]
    x, y = (protos.value_info(name, "float32", _CANARY_INPUT.shape) for name in "xy")
    return protos.make_model(nodes, [x], [y], constants, {"": 21}).SerializeToString()


def _qdq(source: str, result: str) -> list[onnx.NodeProto]:
    return [
        helper.make_node("QuantizeLinear", [source, "scale", "zero"], [f"{source}_q"]),
        helper.make_node("DequantizeLinear", [f"{source}_q", "scale", "zero"], [result]),
    ]
