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
from qnn_cases.backend.providers import installed_provider
from qnn_cases.backend.sessions import VERBOSE, Session, SessionError, run_session
from qnn_cases.errors import UnavailableError
from qnn_cases.graph import protos
from qnn_cases.graph.encoding import Array
from qnn_cases.native_paths import scratch_root
from qnn_cases.targets import DEFAULT_ARCH, SOC_OF_ARCH, Provider, Target, platform_names
from qnn_cases.workers import native_log

CANARY_INPUT = np.arange(8, dtype=np.float32).reshape(2, 4)
# The layout of this setting changed between SDK 2.51 and 2.53.
_SOC_NOT_UNDERSTOOD = "unknown custom config socModel"
_USE_ARM64 = "This machine has an NPU, which an x86-64 Python cannot use. Install an arm64 Python to run on it."
_NO_NPU = (
    "ONNX Runtime finds no Qualcomm NPU on this machine, and only the x86-64 wheel has a simulator. "
    "`--backend ort` needs neither."
)
# While one session stays open the backend stays loaded, and the next costs a fraction of a cold one.
_open_canaries: dict[Target, Session] = {}


def versions() -> dict[str, str]:
    return {"onnxruntime": ort.__version__, "onnx": onnx.__version__, "numpy": np.__version__}


def probe(target: Target) -> Target:
    """The target with its provider, library, SDK and architecture filled in, or with the reason that it is down."""
    target = replace(target, ort=ort.__version__)
    if not target.is_qnn:
        return target
    try:
        target = _with_provider(target, target.build or installed_provider())
        target = _located(_with_own_version(target))
        target, session = _proved(target)
    except UnavailableError as error:
        return replace(target, unavailable=str(error))
    _open_canaries[target] = session
    return target


def _with_provider(target: Target, build: Provider) -> Target:
    return replace(
        target, build=build, provider=build.release, provider_library=build.library, provider_sha256=build.sha256
    )


def _with_own_version(target: Target) -> Target:
    """A bare library may state the release that it was built as. Up to 2.7.0, each states 0.1.0."""
    stated = qnn.device_for(target).ep_metadata.get("version", "")
    if qnn.provider_of(target).is_packaged or not re.fullmatch(r"[1-9]\d*(\.\d+)+", stated):
        return target
    return replace(target, provider=f"{stated}+{target.provider.partition('+')[2]}")


def _proved(target: Target) -> tuple[Target, Session]:
    provider, custom = qnn.provider_of(target), qnn.has_other_sdk(target)
    try:
        session = _open_canary(target)
    except UnavailableError as error:
        if target.backend == "htp" and not target.simulator and "NPU" not in qnn.listed_devices(target):
            raise UnavailableError(f"{_NO_NPU} The backend says: {error}") from None
        if not (target.simulator and target.soc_model and _SOC_NOT_UNDERSTOOD in native_log.read()):
            raise
        return _proved_without_soc(target)
    log = native_log.since_last_stage(native_log.read())
    built = re.search(r"Backend build version: v?(\d+\.\d+\.\d+)", log)
    is_stated = Path(target.library).parent == Path(provider.sdk_folder)
    target = replace(target, sdk=built[1] if built else provider.sdk if is_stated else "")
    return _with_arch(target, log, custom) if target.backend == "htp" else target, session


def _proved_without_soc(target: Target) -> tuple[Target, Session]:
    """The simulator then runs as a chip of its own choice, which serves only if no other was asked for."""
    proved, session = _proved(replace(target, soc_model=0, arch="", chip=""))
    if target.chip not in ("", proved.arch):
        raise UnavailableError(
            f"QNN SDK {proved.sdk} does not understand how onnxruntime-qnn {target.provider} names a chip "
            f"('{_SOC_NOT_UNDERSTOOD}'), so together they simulate only {proved.arch}. "
            f"Use `--backend htp:{proved.arch}`, or a --provider that was built with this SDK."
        )
    return replace(proved, chip=target.chip), session


def keep_warm(target: Target) -> None:
    """Every worker proves the target for itself before its first case."""
    if target.is_qnn and target not in _open_canaries:
        _open_canaries[target] = _open_canary(target)


def cool_down() -> None:
    _open_canaries.clear()


def _located(target: Target) -> Target:
    target = replace(target, library=target.library or str(qnn.find_library(target.backend, qnn.provider_of(target))))
    if target.backend != "htp" or platform_names()[2] != "x86_64":
        return target
    # An x86-64 Python on a Snapdragon laptop sees its NPU, but the library that it loads is still the simulator.
    if "NPU" in qnn.listed_devices(target):
        target = replace(target, advice=_USE_ARM64)
    if target.soc_model:
        return replace(target, simulator=True)
    return replace(target, simulator=True, arch=DEFAULT_ARCH, soc_model=SOC_OF_ARCH[DEFAULT_ARCH])


def _with_arch(target: Target, log: str, custom: bool) -> Target:
    logged = re.findall(r"min_arch\)? = (\d\d+)", log)
    arch = ("" if target.simulator else _device_arch(target)) or (f"v{logged[-1]}" if logged else "")
    if custom and not arch:
        raise UnavailableError(f"{target.library} names no HTP architecture, so it is not the HTP backend.")
    if target.simulator:
        if arch and target.arch not in ("", arch):
            raise UnavailableError(f"{target.library} was asked to simulate {target.arch}, but runs as {arch}.")
        return replace(target, arch=arch or target.arch)
    if target.arch and arch != target.arch:
        asked = "" if target.chip == target.arch else f", and {target.chip} is {target.arch}"
        found = arch or "of an unknown architecture"
        raise UnavailableError(f"this machine's NPU is {found}{asked}. Use `--backend htp`.")
    # A device knows its own SoC, of which ours for the architecture is only one.
    return replace(target, arch=arch, soc_model=0 if target.chip == target.arch else target.soc_model)


def _device_arch(target: Target) -> str:
    """The provider asks the driver for it, and writes it into the metadata of an EP context model."""
    with tempfile.TemporaryDirectory(dir=scratch_root()) as folder:
        file = Path(folder, "canary.onnx")
        config = {"ep.context_enable": "1", "ep.context_embed_mode": "1", "ep.context_file_path": str(file)}
        try:
            qnn.open_on_target(canary_model(quantized=True), replace(target, soc_model=0), config=config)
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
    # Compiled for another chip, it would fail before anyone could say which this one is.
    if not target.simulator and target.arch:
        target = replace(target, soc_model=0)
    try:
        with qnn.logging_at(VERBOSE):
            session = qnn.open_on_target(canary_model(target.backend == "htp"), target, severity=VERBOSE)
        if not any(node.on_backend and node.op_type == "Add" for node in qnn.placement(session)):
            log = native_log.since_last_stage(native_log.read())
            raise UnavailableError(qnn.setup_failure(log) or "the backend did not take a plain Add.")
        result = run_session(session, {"x": CANARY_INPUT})["y"]
    except SessionError as error:
        raise UnavailableError(f"a plain Add fails on it: {error}") from None
    if not np.array_equal(result, 2 * CANARY_INPUT):
        raise UnavailableError(f"{Path(target.library).name} gets a plain Add wrong, so it does not compute.")
    return session


def canary_model(quantized: bool) -> bytes:
    nodes = [helper.make_node("Add", ["x", "x"], ["y"])]
    constants: dict[str, Array] = {}
    if quantized:
        constants = {"scale": np.array(1, np.float32), "zero": np.array(0, np.uint8)}
        nodes = [*_qdq("x", "a"), helper.make_node("Add", ["a", "a"], ["b"]), *_qdq("b", "y")]
    x, y = (protos.value_info(name, "float32", CANARY_INPUT.shape) for name in "xy")
    return protos.make_model(nodes, [x], [y], constants, {"": 21}).SerializeToString()


def _qdq(source: str, result: str) -> list[onnx.NodeProto]:
    return [
        helper.make_node("QuantizeLinear", [source, "scale", "zero"], [f"{source}_q"]),
        helper.make_node("DequantizeLinear", [f"{source}_q", "scale", "zero"], [result]),
    ]
