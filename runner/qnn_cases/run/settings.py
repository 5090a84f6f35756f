"""How a run is set up, from its flags and from the C++ suite's variables."""

import os
from dataclasses import dataclass
from pathlib import Path

DEFAULT_OUT = Path("qnn-results")
DEFAULT_TIMEOUT = 300.0
EXTRA_VARIABLES = {
    "tensors": "QNN_DUMP_TENSORS",
    "json": "QNN_DUMP_JSON",
    "dlc": "QNN_DUMP_DLC",
    "saver": "ORT_UNIT_TEST_ENABLE_QNN_SAVER",
    "profile": "QNN_DUMP_PROFILE",
}


@dataclass(frozen=True)
class Settings:
    artifacts: Path = DEFAULT_OUT / "artifacts"
    dump: str = "failed"
    extras: tuple[str, ...] = ()
    verbose: bool = False
    run_disabled: bool = False
    isolate: bool = False
    timeout: float = DEFAULT_TIMEOUT
    backend_path: Path | None = None


def is_set(variable: str) -> bool:
    return os.environ.get(variable, "").strip().lower() not in ("", "0", "false", "off", "no")


def dump_settings(
    out: Path | None, dump: str | None = None, verbose: bool | None = None, extras: dict[str, bool | None] | None = None
) -> Settings:
    """None stands for a flag that was not given, which leaves the choice to its variable."""
    flags = dict.fromkeys(EXTRA_VARIABLES) | (extras or {})
    chosen = tuple(name for name, flag in flags.items() if (is_set(EXTRA_VARIABLES[name]) if flag is None else flag))
    verbose = is_set("QNN_VERBOSE") if verbose is None else verbose
    dump_all = is_set("ORT_UNIT_TEST_DUMP_ARTIFACTS")
    folder = os.environ.get("ORT_UNIT_TEST_ARTIFACTS_DIR") or ("." if dump_all else "")
    # Whoever asks for a log or a dump wants it for the cases that pass, too.
    wants_files = bool(dump_all or is_set("QNN_DUMP_ONNX") or verbose or chosen)
    return Settings(
        artifacts=Path(folder) if folder and out is None else (out or DEFAULT_OUT) / "artifacts",
        dump=dump or ("all" if wants_files else "failed"),
        extras=chosen,
        verbose=verbose,
    )
