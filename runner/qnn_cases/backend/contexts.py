"""Saves, inspects and damages EP context models."""

from collections.abc import Iterator
from pathlib import Path

import onnx
import onnxruntime as ort
from onnx import AttributeProto, ModelProto

from qnn_cases.backend.interface import SavedContext, SaveStep
from qnn_cases.backend.sessions import open_session, session_errors
from qnn_cases.case.types import ContextCache, Damage

_HEADER_BYTES = 64


def saving_config(step: SaveStep, file: Path) -> dict[str, str]:
    form, config = step.saved.form, {}
    if not form.compile_api:
        config["ep.context_enable"] = "1"
        config["ep.context_file_path"] = str(file)
        config["ep.context_embed_mode"] = str(int(form.embedded))
    if form.shared:
        config["ep.share_ep_contexts"] = "1"
        config["ep.stop_share_ep_contexts"] = str(int(step.is_last))
    return config


def loading_config(form: ContextCache) -> dict[str, str]:
    config = {"ep.share_ep_contexts": "1"} if form.shared else {}
    if form.compile_api:
        # The point of compiling ahead of time is that nothing is left to compile.
        config["session.disable_model_compile"] = "1"
    return config


def save(step: SaveStep, settings: ort.SessionOptions, file: Path) -> None:
    form = step.saved.form
    source: bytes | Path = step.model
    if not form.in_memory:
        # The provider names a graph after its file, and graphs in one binary need different names.
        source = file.with_name(f"source_{file.name}")
        source.write_bytes(step.model)
    if not form.compile_api:
        open_session(source, settings)
        return
    with session_errors():
        level = settings.graph_optimization_level
        compiler = ort.ModelCompiler(settings, source, form.embedded, graph_optimization_level=level)
        if form.in_memory:
            file.write_bytes(compiler.compile_to_bytes())
        else:
            compiler.compile_to_file(str(file))


def wrong_form(step: SaveStep, file: Path) -> str:
    """What is amiss with the files that saving left."""
    form = step.saved.form
    if not file.exists() or (form.compile_api and not list(_caches(_read(file)))):
        return "the provider saved none"
    binaries = len(list(file.parent.glob("*.bin")))
    if form.shared:
        return f"the models were saved into {binaries} binaries, not one" if step.is_last and binaries != 1 else ""
    if form.embedded == bool(binaries):
        return f"the context was not saved as {'embedded' if form.embedded else 'file'}"
    return ""


def inspect(file: Path, form: ContextCache) -> SavedContext:
    caches = [cache.s for cache in _caches(_read(file))]
    sizes = map(len, caches) if form.embedded else (binary.stat().st_size for binary in file.parent.glob("*.bin"))
    return SavedContext(file.read_bytes(), sum(sizes))


def damage(file: Path, form: ContextCache, kind: Damage) -> None:
    model = _read(file)
    for cache in (cache for cache in _caches(model) if cache.s):
        if kind == "no_path":
            cache.s = b""
        elif form.embedded:
            cache.s = _damaged(cache.s, kind)
        else:
            _damage_binary(file.with_name(cache.s.decode()), cache, kind)
    file.write_bytes(model.SerializeToString())


def _damage_binary(binary: Path, cache: AttributeProto, kind: Damage) -> None:
    """A path that is forbidden still leads to the binary, so that only the provider's own check can refuse it."""
    if kind == "missing":
        binary.unlink(missing_ok=True)
    elif kind == "parent_path":
        cache.s = f"../{binary.name}".encode()
        binary.parent.with_name(binary.name).write_bytes(binary.read_bytes())
    elif kind == "absolute_path":
        cache.s = str(binary.absolute()).encode()
    else:
        binary.write_bytes(_damaged(binary.read_bytes(), kind))


def _damaged(content: bytes, kind: Damage) -> bytes:
    if kind == "overwritten":
        return bytes(_HEADER_BYTES) + content[_HEADER_BYTES:]
    return content[: len(content) // 2 if kind == "truncated" else 0]


def _read(file: Path) -> ModelProto:
    return onnx.load_model_from_string(file.read_bytes())


def _caches(model: ModelProto) -> Iterator[AttributeProto]:
    """Each holds a context binary or its path, or is empty where its node uses another node's."""
    attributes = (entry for node in model.graph.node if node.op_type == "EPContext" for entry in node.attribute)
    return (entry for entry in attributes if entry.name == "ep_cache_context")
