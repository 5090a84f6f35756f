"""Loads the QNN execution provider and opens sessions on a target."""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import onnxruntime as ort

from qnn_cases.backend import log_reasons
from qnn_cases.backend.interface import PlacedNode
from qnn_cases.backend.providers import installed_provider, is_installed
from qnn_cases.backend.sessions import (
    ERRORS_ONLY,
    VERBOSE,
    Session,
    SessionError,
    open_on_cpu,
    open_session,
    session_options,
)
from qnn_cases.errors import CaseError, UnavailableError
from qnn_cases.native_paths import is_native, native_path
from qnn_cases.targets import Provider, Target, backend_library_name, library_name, platform_names
from qnn_cases.workers import native_log

PROVIDER = "QNNExecutionProvider"
# Before 1.27, a session leaves out of its list the float16 nodes that the CPU runs in float32. Its log has them.
_LISTS_TOO_FEW_NODES = tuple(map(int, ort.__version__.split(".")[:2])) < (1, 27)
_PATH_OPTIONS = frozenset(
    """
    dump_qnn_ep_input_graph_dir framework_op_trace_dir json_qnn_graph_dir op_affinity op_packages profiling_file_path
    ep.context_file_path qnn.lora_config
    """.split()  # noqa: SIM905
)
_LIBRARY_IN_PACKAGES = re.compile(r"(?<=:)(?:[A-Za-z]:)?[^:,]+\.dll")
_NOT_NATIVE = "on Windows it takes only ASCII paths of under 250 characters, and this one has no short name that is."
_SDK_FOLDERS = {
    "linux-x86_64": "x86_64-linux-clang",
    "linux-arm64": "aarch64-*linux*",
    "windows-x86_64": "x86_64-windows-msvc",
    "windows-arm64": "aarch64-windows-msvc",
}


_registered: list[Provider] = []


def provider_of(target: Target) -> Provider:
    """The target's provider, with its library registered."""
    provider = target.build or installed_provider()
    if not _registered:
        _register(provider)
        _registered.append(provider)
    if _registered[0].library != provider.library:
        raise UnavailableError(f"this process has loaded {_registered[0].library}, and can load no second provider.")
    return provider


def _register(provider: Provider) -> None:
    library = Path(provider.library)
    if not library.exists() or library.stat().st_mtime_ns != provider.modified:
        raise UnavailableError(f"{library} has changed since the run began.")
    if is_installed(provider):
        # A user's program imports it, so whatever the package sets up for its libraries holds here too.
        import onnxruntime_qnn  # noqa: F401
    if sys.platform == "win32":
        os.add_dll_directory(provider.sdk_folder)
        os.environ["PATH"] = os.pathsep.join([provider.sdk_folder, os.environ.get("PATH", "")])
    # Otherwise an arm64 build lists no device where it finds no NPU, and no backend could even be tried.
    os.environ.setdefault("ORT_QNN_ENABLE_CPU_BACKEND", "1")
    # The SDK's own log lines reach us only if the library is registered while the logger is verbose.
    with logging_at(VERBOSE):
        spelled = native_path(provider.library)
        try:
            ort.register_execution_provider_library(PROVIDER, spelled)
        except Exception as error:
            remedy = "" if is_native(spelled) else " Install it in a folder whose path is ASCII, and not too long."
            raise UnavailableError(f"the provider's library does not load: {error}{remedy}") from None


@contextmanager
def logging_at(severity: int) -> Iterator[None]:
    ort.set_default_logger_severity(severity)
    try:
        yield
    finally:
        ort.set_default_logger_severity(ERRORS_ONLY)


def has_other_sdk(target: Target) -> bool:
    """Whether the backend library is not the one that came with the provider."""
    return Path(target.library).parent != Path(provider_of(target).library).parent


def helper_library(target: Target, stem: str) -> str:
    """From the same SDK as the backend, or failing that from the provider's."""
    library = Path(target.library).with_name(library_name(stem))
    return _loadable(library if library.exists() else Path(provider_of(target).sdk_folder, library.name), target)


def _loadable(library: Path, target: Target) -> str:
    spelled = native_path(str(library))
    if is_native(spelled):
        return spelled
    # The provider looks for a bare name beside its own library, and does that with the calls that take any path.
    if library.parent == Path(provider_of(target).library).parent:
        return library.name
    raise UnavailableError(f"the provider cannot load {library}: {_NOT_NATIVE}")


def with_native_paths(entries: Mapping[str, str]) -> dict[str, str]:
    """Options or config entries. A folder to write into is made here, since only what exists has a short name."""
    spelled = dict(entries)
    for key in (key for key in entries.keys() & _PATH_OPTIONS if not is_native(entries[key])):
        if key.endswith("_dir"):
            Path(entries[key]).mkdir(parents=True, exist_ok=True)
        if key == "op_packages":
            spelled[key] = _LIBRARY_IN_PACKAGES.sub(lambda found: native_path(found[0]), entries[key])
        else:
            spelled[key] = native_path(entries[key])
        if not spelled[key].isascii():
            raise CaseError(f"the provider cannot open {entries[key]}, which '{key}' names: {_NOT_NATIVE}")
    return spelled


def find_library(backend: str, provider: Provider) -> Path:
    name = backend_library_name(backend)
    folders = [Path(provider.sdk_folder)]
    if (root := os.environ.get("QNN_SDK_ROOT")) and (pattern := _SDK_FOLDERS.get(platform_names()[0])):
        folders += sorted(Path(root).absolute().glob(f"lib/{pattern}"), reverse=True)
    for folder in folders:
        if (folder / name).is_file():
            return folder / name
    raise UnavailableError(
        f"onnxruntime-qnn {provider.release} has no {name}. Supply it with --backend-path or QNN_SDK_ROOT."
    )


@cache
def device_for(target: Target) -> ort.OrtEpDevice:
    """The NPU or GPU where ONNX Runtime lists one. Elsewhere the provider hangs every backend on the CPU device."""
    by_type = listed_devices(target)
    if not by_type:
        raise UnavailableError("the provider lists no device on this machine.")
    preferred = "CPU" if target.simulator else {"htp": "NPU", "gpu": "GPU"}.get(target.backend, "CPU")
    return by_type.get(preferred) or by_type.get("CPU") or next(iter(by_type.values()))


def listed_devices(target: Target) -> dict[str, ort.OrtEpDevice]:
    """The provider's first of each type: NPU, GPU or CPU."""
    provider_of(target)
    return {entry.device.type.name: entry for entry in ort.get_ep_devices()[::-1] if entry.ep_name == PROVIDER}


def open_on_target(
    model: bytes | Path,
    target: Target,
    options: Mapping[str, str] | None = None,
    config: Mapping[str, str] | None = None,
    severity: int = ERRORS_ONLY,
    optimized_file: Path | None = None,
) -> Session:
    settings = settings_for(target, options or {}, config or {}, severity)
    if target.is_qnn:
        return open_session(model, settings)
    settings.optimized_model_filepath = str(optimized_file or "")
    return open_on_cpu(model, settings)


def settings_for(
    target: Target, options: Mapping[str, str], config: Mapping[str, str], severity: int = ERRORS_ONLY
) -> ort.SessionOptions:
    if _LISTS_TOO_FEW_NODES and target.is_qnn:
        severity = VERBOSE
    settings = session_options({**with_native_paths(config), "session.record_ep_graph_assignment_info": "1"}, severity)
    if not target.is_qnn:
        return settings
    chosen = {"offload_graph_io_quantization": "0", **_version_check(target), **with_native_paths(options)}
    chosen["backend_path"] = _backend_path(target)
    # Without it, the simulator partly keeps the SoC of the session before.
    if target.soc_model:
        chosen["soc_model"] = str(target.soc_model)
    settings.add_provider_for_devices([device_for(target)], chosen)
    return settings


def shared_memory(target: Target) -> ort.OrtMemoryInfo:
    """The memory that the NPU and the CPU both reach."""
    memory = device_for(target).memory_info(ort.OrtDeviceMemoryType.HOST_ACCESSIBLE)
    if memory is None:
        raise SessionError(RuntimeError("the provider offers no shared memory on this machine"))
    return memory


@cache
def _backend_path(target: Target) -> str:
    return _loadable(Path(target.library), target)


@cache
def _version_check(target: Target) -> dict[str, str]:
    return {"skip_qnn_version_check": "1"} if has_other_sdk(target) else {}


def placement(session: Session) -> list[PlacedNode]:
    """Every node of the optimized graph and its subgraphs."""
    partitions = session.get_provider_graph_assignment_info()
    placed = [
        PlacedNode(node.name, node.op_type, partition.ep_name == PROVIDER, index)
        for index, partition in enumerate(partitions)
        for node in partition.get_nodes()
    ]
    if _LISTS_TOO_FEW_NODES:
        log = native_log.since_last_stage(native_log.read())
        placed += [PlacedNode(*node, False, len(partitions)) for node in unlisted_cpu_nodes(log, placed)]
    return placed


def unlisted_cpu_nodes(log: str, placed: list[PlacedNode]) -> list[tuple[str, str]]:
    """The name and op type of each other node that a verbose session reports on the CPU, less the casts it added."""
    everything = re.search(r"All nodes placed on \[CPUExecutionProvider\]\. Number of nodes: (\d+)", log)
    if everything:
        # No node is named then.
        return [("", "a float16 op")] if int(everything[1]) > len(placed) else []
    listed = {node.name for node in placed}
    found, on_cpu = [], False
    for line in re.findall(r"VerifyEachNodeIsAssignedToAnEp\] +(.*)", log):
        node = re.fullmatch(r"(\w+) \((.*)\)", line)
        if node is None:
            on_cpu = "[CPUExecutionProvider]" in line
        elif on_cpu and node[2] not in listed and not node[2].startswith("InsertedPrecisionFreeCast"):
            found.append((node[2], node[1]))
    return found


def setup_failure(log: str) -> str:
    """When the backend does not start, the session opens all the same, on the CPU. Only the log tells."""
    before, failed, after = log.partition("SetupBackend failed")
    if not failed:
        return ""
    stated = after.partition("\n")[0].strip()
    said = log_reasons.sdk_errors(native_log.since_last_stage(before.rpartition("\n")[0]))
    return f"{'; '.join(said)} ({stated})" if said else stated or failed
