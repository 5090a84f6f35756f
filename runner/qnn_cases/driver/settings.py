"""How each case of a run is treated, from its flags and from the C++ suite's variables."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from qnn_cases.errors import InputError, suggest
from qnn_cases.evaluate.dump_kinds import Dump
from qnn_cases.limits import DEFAULT_TIMEOUT

DumpChoice = Literal["failed", "all", "none"]

DEFAULT_OUT = Path("qnn-results")
DUMP_VARIABLES = {
    Dump.TENSORS: "QNN_DUMP_TENSORS",
    Dump.JSON: "QNN_DUMP_JSON",
    Dump.DLC: "QNN_DUMP_DLC",
    Dump.SAVER: "ORT_UNIT_TEST_ENABLE_QNN_SAVER",
    Dump.PROFILE: "QNN_DUMP_PROFILE",
}


@dataclass(frozen=True)
class Settings:
    artifacts: Path | None = None
    dump: DumpChoice = "none"
    dumps: tuple[Dump, ...] = ()
    verbose: bool = False
    lowered: bool = False
    costs: bool = False
    save_contexts: Path | None = None
    run_disabled: bool = False
    isolate: bool = False
    timeout: float = DEFAULT_TIMEOUT
    backend_path: Path | None = None
    known: Path | None = None
    """The folder of the user's own record."""


def artifacts_from_variables() -> Path | None:
    """The folder that they name, for a command that is given no output folder."""
    folder = os.environ.get("ORT_UNIT_TEST_ARTIFACTS_DIR")
    if folder:
        return Path(folder)
    return Path() if _is_set("ORT_UNIT_TEST_DUMP_ARTIFACTS") else None


def dump_settings(
    out: Path | None,
    artifacts: Path | None = None,
    dump: DumpChoice | None = None,
    verbose: bool | None = None,
    dumps: Mapping[str, bool | None] | None = None,
) -> Settings:
    """None stands for a flag that was not given, which leaves the choice to its variable."""
    flags = dumps or {}
    for name in flags.keys() - set(Dump):
        raise InputError(f"there is no dump '{name}'. {suggest(name, Dump)}")
    if dump not in (None, *get_args(DumpChoice)):
        raise InputError(f"dump cannot be '{dump}'. {suggest(dump, get_args(DumpChoice))}")
    folder = artifacts or (out and out / "artifacts")
    if folder is None:
        if dump in ("all", "failed") or any(flags.values()):
            raise InputError("a dump needs a folder. Give `out` or `artifacts`.")
        return Settings(verbose=bool(verbose))
    chosen = tuple(name for name, variable in DUMP_VARIABLES.items() if _choice(flags.get(name), variable))
    verbose = _choice(verbose, "QNN_VERBOSE")
    # Whoever asks for a log or a dump wants it for the cases that pass, too.
    wants_files = verbose or chosen or _is_set("ORT_UNIT_TEST_DUMP_ARTIFACTS") or _is_set("QNN_DUMP_ONNX")
    return Settings(folder, dump or ("all" if wants_files else "failed"), chosen, verbose)


def _choice(flag: bool | None, variable: str) -> bool:
    return _is_set(variable) if flag is None else flag


def _is_set(variable: str) -> bool:
    return os.environ.get(variable, "").strip().lower() not in ("", "0", "false", "off", "no")
