"""Writes a script that shows a failure with onnxruntime, its QNN plugin and NumPy alone. Runs in a worker."""

import base64
import io
import textwrap
import zlib
from dataclasses import dataclass, field

import numpy as np
import onnx

from qnn_cases.backend.qnn import has_other_sdk
from qnn_cases.evaluate.explain.values import worst_places
from qnn_cases.evaluate.records import Job
from qnn_cases.evaluate.trial import Trial, trial_for
from qnn_cases.graph.encoding import Array
from qnn_cases.judge.pass_rule import Comparison
from qnn_cases.op_facts import QDQ_OPS, bare_op
from qnn_cases.outcome import Outcome
from qnn_cases.targets import SOC_OF_ARCH, backend_library_name

FAULT = "FAULT:"
"""How the script says that it shows the fault, unless the process dies."""
_MOST_INLINE_BYTES = 8_000
_MOST_GRAPH_CHARACTERS = 6_000
_CHECKED_ELEMENTS = 5
_LEVELS = {"none": "DISABLE_ALL", "basic": "ENABLE_BASIC", "extended": "ENABLE_EXTENDED", "all": "ENABLE_ALL"}

_HEAD = """\
# Usage: python repro.py [PROVIDER_LIBRARY BACKEND_LIBRARY]. It exits with 0 only if the fault is gone.
import base64, ctypes, os, sys, zlib

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import numpy as np
import onnxruntime as ort
from numpy import inf, nan

{data}

if sys.argv[1:]:
    provider, backend = sys.argv[1:]
else:
    import onnxruntime_qnn

    provider = onnxruntime_qnn.get_library_path()
    backend = os.path.join(os.path.dirname(provider), {windows_library!r} if os.name == "nt" else {library!r})
if os.name == "nt" and not (provider + backend).isascii():  # Only ASCII paths load there, such as short names.
    def short(path, folder=ctypes.create_unicode_buffer(32768)):
        ctypes.windll.kernel32.GetShortPathNameW(os.path.dirname(path), folder, len(folder))
        return os.path.join(folder.value, os.path.basename(path))
    provider, backend = short(provider), short(backend)
ort.register_execution_provider_library("QNNExecutionProvider", provider)
devices = [device for device in ort.get_ep_devices() if device.ep_name == "QNNExecutionProvider"]
devices.sort(key=lambda device: device.device.type.name != {device!r})
options = ort.SessionOptions()
options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_{level}
for key, value in {config!r}.items():
    options.add_session_config_entry(key, value)
options.add_provider_for_devices(devices[:1], {{"backend_path": backend, **{options!r}}})
"""
_RUN = """\
try:
    session = ort.InferenceSession(model, options, enable_fallback=0)
    outputs = dict(zip([output.name for output in session.get_outputs()], session.run(None, feeds)))
except Exception as error:
    sys.exit(f"FAULT: {error}")
"""
_OPEN = "session = ort.InferenceSession(model, options, enable_fallback=0)\n"
_PLACEMENT = """\
parts = session.get_provider_graph_assignment_info()
on_cpu = [node.op_type for part in parts if part.ep_name != "QNNExecutionProvider" for node in part.get_nodes()]
"""
_FALLBACK = """\
if set(on_cpu) - set({allowed!r}):
    sys.exit(f"FAULT: these fell back to the CPU: {{on_cpu}}")
print("No fault: the backend takes the graph.")
"""
_ON_BACKEND = """\
if set(on_cpu) & set({tested!r}) or all(part.ep_name != "QNNExecutionProvider" for part in parts):
    sys.exit(f"Not tested: these fell back to the CPU: {{on_cpu}}")
"""
_CPU_REFERENCE = """\
plain = ort.SessionOptions()
plain.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL
expected = ort.InferenceSession(model, plain, ["CPUExecutionProvider"]).run([{name!r}], feeds)[0]
"""
_COMPARISON = """\
found = outputs[{name!r}]
if (found.shape, found.dtype) != (expected.shape, expected.dtype):
    sys.exit(f"FAULT: QNN gives {{found.dtype}}{{found.shape}}, expected {{expected.dtype}}{{expected.shape}}")
wrong = 0
# The worst elements, and how far off each may be.
for index, allowed in {limits}.items():
    got, wanted = found[index].item(), expected[index].item()
    wrong += not (got == wanted or (got != got and wanted != wanted) or abs(got - wanted) <= allowed)
    print(f"{{list(index)}}: QNN gives {{got}}, expected {{wanted}} within {{allowed}}")
if wrong:
    sys.exit(f"FAULT: {{wrong}} of these elements are wrong")
print("No fault: these elements are right.")
"""


@dataclass(frozen=True)
class Script:
    text: str = ""
    graph: str = ""
    """The model in ONNX's text form, if that is short."""
    data: bytes = field(default=b"", repr=False)
    """The contents of the file that the script loads, where the data is too large to stand in it."""
    obstacle: str = ""
    """Why there is no script."""


def write_script(job: Job, outcome: Outcome, data_file: str) -> Script:
    """For a job that has just failed."""
    trial = trial_for(job)
    compiled, expected_on_cpu = trial.prepared.compiled, [*map(bare_op, trial.case.expect.on_cpu or ())]
    arrays = {f"input_{number}": values for number, values in enumerate(compiled.feeds.values())}
    on_cpu = [node.op_type for node in trial.seen.placed if not node.on_backend] if trial.seen else []
    tested = [op_type for op_type in compiled.own.op_types if op_type not in (*on_cpu, *expected_on_cpu)]
    body = _RUN + _PLACEMENT + _ON_BACKEND.format(tested=tested)
    if outcome is Outcome.ASSIGNMENT:
        allowed = [*expected_on_cpu, *QDQ_OPS] if expected_on_cpu or trial.case.offloads_edges else []
        body, arrays = _OPEN + _PLACEMENT + _FALLBACK.format(allowed=allowed), {}
    elif outcome is Outcome.ACCURACY and trial.verdict and trial.verdict.wrong:
        body += _comparison(trial, trial.verdict.wrong[0], arrays)
    else:
        body += 'print("No fault: the model runs.")\n'
    outputs = [] if trial.seen is None else [*trial.seen.outputs.values()]
    for values in (*arrays.values(), *outputs):
        if isinstance(values, np.ndarray) and values.dtype.kind not in "biuf":
            return Script(obstacle=f"NumPy alone cannot pass {values.dtype} to or from a session")
    source, data = _data(compiled.serialized, list(compiled.feeds), arrays, data_file)
    graph = onnx.printer.to_text(compiled.model) if len(compiled.serialized) <= _MOST_INLINE_BYTES else ""
    return Script(_head(trial, source) + body, graph if len(graph) <= _MOST_GRAPH_CHARACTERS else "", data)


def _head(trial: Trial, data: str) -> str:
    case, target = trial.case, trial.job.target
    options = {"offload_graph_io_quantization": "0", **case.provider_options}
    if has_other_sdk(target):
        options["skip_qnn_version_check"] = "1"
    if case.precision == "bfloat16":
        options |= {"htp_bf16_enable": "1", "soc_model": str(SOC_OF_ARCH["v81"])}
    if target.soc_model:
        options["soc_model"] = str(target.soc_model)
    config = {**case.session, "session.record_ep_graph_assignment_info": "1"}
    level = _LEVELS[config.pop("graph_optimization", "all")]
    stem = backend_library_name(target.backend).removeprefix("lib").partition(".")[0]
    return _HEAD.format(
        data=data,
        windows_library=f"{stem}.dll",
        library=f"lib{stem}.so",
        device={"htp": "NPU", "gpu": "GPU"}.get(target.backend, "CPU"),
        level=level,
        config=config,
        options=options,
    )


def _comparison(trial: Trial, comparison: Comparison, arrays: dict[str, Array]) -> str:
    """Adds the expected values to `arrays`, where the CPU provider cannot give them."""
    rule, case = comparison.rule, trial.case
    is_stored = rule.encoding is not None and rule.dtype.kind in "iu"
    reference = _CPU_REFERENCE.format(name=rule.name)
    if trial.prepared.lacks_kernel or case.reference == "onnx" or rule.name in case.expect.values:
        arrays["expected"] = (rule.encoding.quantize(rule.c) if rule.encoding and is_stored else rule.c).astype(
            rule.dtype
        )
        reference = 'expected = data["expected"]\n'
    limits = {}
    for index in [] if comparison.mismatch else worst_places(comparison, _CHECKED_ELEMENTS):
        step = float(np.broadcast_to(rule.step, rule.shape)[index]) if is_stored else 1
        limits[index] = float(f"{_just_passing(comparison, index) / step:.4g}")
    return reference + _COMPARISON.format(name=rule.name, limits=limits)


def _just_passing(comparison: Comparison, index: tuple[int, ...]) -> float:
    """How far from the CPU's value the element could be, on the side where it is, and pass."""
    rule = comparison.rule
    if rule.exact:
        return 0.0
    distance = abs(float(comparison.values[index]) - float(rule.c[index]))
    if comparison.sqnr is not None:
        # That rule has no limit for one element.
        return distance / 2 if np.isfinite(distance) else 0.0
    allowed = float(np.broadcast_to(rule.allowed, rule.shape)[index])
    # The rule also excuses what quantization takes from the CPU's own result.
    limit = distance - float(comparison.error[index]) + allowed
    return limit if np.isfinite(limit) and limit > allowed and distance < 1e3 * limit else allowed


def _data(model: bytes, names: list[str], arrays: dict[str, Array], file: str) -> tuple[str, bytes]:
    """The lines that define `model`, `feeds` and `data`, and the file that they load, if any."""
    keys = {name: f"input_{number}" for number, name in enumerate(names) if f"input_{number}" in arrays}
    feeds = "feeds = {" + ", ".join(f"{name!r}: data[{key!r}]" for name, key in keys.items()) + "}"
    packed = zlib.compress(model, 9)
    if len(packed) + sum(4 * values.size for values in arrays.values()) > _MOST_INLINE_BYTES:
        saved = io.BytesIO()
        np.savez_compressed(saved, allow_pickle=False, model=np.frombuffer(model, np.uint8), **arrays)
        return f'data = np.load({file!r})\nmodel = data["model"].tobytes()\n{feeds}', saved.getvalue()
    encoded = "\n".join(f'    "{line}"' for line in textwrap.wrap(base64.b64encode(packed).decode(), 110))
    entries = "".join(f"    {key!r}: {_literal(values)},\n" for key, values in arrays.items())
    return f"model = zlib.decompress(base64.b64decode(\n{encoded}\n))\ndata = {{\n{entries}}}\n{feeds}", b""


def _literal(values: Array) -> str:
    # NumPy prints the fewest digits that give the same number back.
    numbers = "\n        ".join(textwrap.wrap(", ".join(map(str, values.ravel())), 100, break_on_hyphens=False))
    return f"np.array([{numbers}], {values.dtype.name!r}).reshape({values.shape})"
