"""What `--backend` names, and what is known about a target once it has been probed."""

import os
import platform
import re
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from qnn_cases.errors import InputError, suggest

BACKENDS = ("htp", "gpu", "cpu", "ort")
DEFAULT_ARCH = "v73"
# 88 rather than 87 for v81, because the provider allows bfloat16 only from 88.
SOC_OF_ARCH = {"v68": 30, "v69": 36, "v73": 43, "v75": 57, "v79": 69, "v81": 88, "v85": 103}


class Chip(NamedTuple):
    soc_model: int
    arch: str


# The provider takes chip names too, but runs on with no SoC at all when it does not know one.
CHIPS = {
    # Phones.
    "SM8350": Chip(30, "v68"),
    "SM7325": Chip(35, "v68"),
    "SM8450": Chip(36, "v69"),
    "SM8475": Chip(42, "v69"),
    "SM8550": Chip(43, "v73"),
    "SM8635": Chip(68, "v73"),
    "SM7675": Chip(70, "v73"),
    "SM8650": Chip(57, "v75"),
    "SM8750": Chip(69, "v79"),
    "SM8845": Chip(97, "v81"),
    "SM8850": Chip(87, "v81"),
    "SM8975": Chip(103, "v85"),
    # Laptops.
    "SC8280X": Chip(37, "v68"),
    "SC8380XP": Chip(60, "v73"),
    "SC8480XP": Chip(88, "v81"),
    # Boards and cars.
    "QCS6490": Chip(93, "v68"),
    "SA8295": Chip(39, "v68"),
    "QCS8550": Chip(66, "v73"),
    "QCS9100": Chip(77, "v73"),
    "SA8255": Chip(52, "v73"),
    "QCS8300": Chip(82, "v75"),
}
ARCH_OF_SOC = {chip.soc_model: chip.arch for chip in CHIPS.values()}


@cache
def platform_names() -> tuple[str, str, str]:
    """What `platform` in a `when` matches here, such as linux-x86_64, linux and x86_64."""
    system, machine = platform.system().lower(), platform.machine().lower()
    machine = {"amd64": "x86_64", "aarch64": "arm64"}.get(machine, machine)
    return f"{system}-{machine}", system, machine


@dataclass(frozen=True)
class Provider:
    """One build of the QNN execution provider. A process can load only one."""

    release: str
    """With a local version, as in 2.9.0+1a2b3c4d, unless it is known to be the published one."""
    library: str
    sha256: str
    modified: int
    """The library's time stamp when it was hashed."""
    sdk_folder: str
    """Where the SDK libraries that go with it are."""
    sdk: str
    """Their version, if a package states it."""
    is_packaged: bool
    """Whether a package states its release. Otherwise that is the installed one's, for want of better."""


@dataclass(frozen=True)
class Target:
    backend: str
    chip: str = ""
    """What follows `htp:`: an architecture, a chip's name or a `soc_model` number."""
    arch: str = ""
    soc_model: int = 0
    library: str = ""
    simulator: bool = False
    sdk: str = ""
    unavailable: str = ""
    """Why it does not start."""
    advice: str = ""
    """What its user should know, though it starts."""
    provider: str = ""
    """The release of onnxruntime-qnn."""
    ort: str = ""
    """The version of onnxruntime."""
    platform: str = field(default_factory=lambda: platform_names()[0])
    provider_library: str = ""
    provider_sha256: str = ""
    provider_choice: str = ""
    """What follows `@`, as it was typed: a release or a path. Empty for the installed provider."""
    build: Provider | None = None
    """What that turned out to be."""
    is_among_providers: bool = False
    """Whether the command has other providers too, so that the name must tell them apart."""

    @property
    def name(self) -> str:
        label = self.provider or self.provider_choice or "installed"
        return f"{self._plain_name}@{label}" if self.is_among_providers else self._plain_name

    @property
    def argument(self) -> str:
        """What `--backend` takes to run on it again."""
        return f"{self._plain_name}@{self.provider_choice}" if self.provider_choice else self._plain_name

    @property
    def _plain_name(self) -> str:
        chip = self.chip or self.arch
        return f"{self.backend}:{chip}" if chip else self.backend

    @property
    def arch_number(self) -> int:
        """73 for v73, and 0 where there is no architecture."""
        return int(self.arch[1:] or 0)

    @property
    def is_qnn(self) -> bool:
        return self.backend != "ort"

    @property
    def is_device(self) -> bool:
        return self.backend in ("htp", "gpu") and not self.simulator and not self.unavailable


def chip_named(choice: str | int) -> Chip | None:
    """By its name or its `soc_model` number. An architecture stands for its usual chip."""
    number = SOC_OF_ARCH.get(str(choice).lower(), choice)
    return Chip(int(number), ARCH_OF_SOC[int(number)]) if number in ARCH_OF_SOC else CHIPS.get(str(choice).upper())


def on_soc(target: Target, choice: str | int) -> Target:
    """The target, still under its name, as a case that asks for this chip gets it. Only the simulator can oblige."""
    chip = chip_named(choice)
    if chip is None or not target.simulator:
        return target
    return replace(target, chip=target.chip or target.arch, arch=chip.arch, soc_model=chip.soc_model)


def without_provider(name: str) -> str:
    """htp:v73 for htp:v73@2.9.0."""
    return name.partition("@")[0]


def with_providers(backend: str | None, providers: str | None) -> str | None:
    """The `--backend` that names each of these targets with each of these providers."""
    if providers is None:
        return backend
    if "@" in (backend or ""):
        raise InputError(f"--backend {backend} names a provider already. Leave out --provider, or the `@`.")
    words = ["htp"] if backend is None else backend.split(",")
    return ",".join(f"{word.strip()}@{choice.strip()}" for choice in providers.split(",") for word in words)


def library_name(stem: str) -> str:
    return f"{stem}.dll" if platform.system() == "Windows" else f"lib{stem}.so"


def backend_library_name(backend: str) -> str:
    return library_name(f"Qnn{backend.capitalize()}")


def parse_targets(text: str | None, backend_path: Path | None = None) -> list[Target]:
    """None stands for htp."""
    if backend_path and not os.path.exists(backend_path):  # noqa: PTH110 - it takes a name that is too long
        raise InputError(f"--backend-path: no such file or folder: {backend_path}")
    words = ["htp"] if text is None else text.split(",")
    targets = list(dict.fromkeys(_parse_word(word.strip()) for word in words))
    if len({target.provider_choice for target in targets if target.is_qnn}) > 1:
        targets = [replace(target, is_among_providers=target.is_qnn) for target in targets]
    return targets if backend_path is None else _with_library(targets, backend_path.absolute())


def one_target(text: str | None, backend_path: Path | None = None) -> Target:
    target, *others = parse_targets(text, backend_path)
    if others:
        raise InputError(f"--backend {text}: this command takes one target and one provider. Name one.")
    return target


def assumed_target(text: str) -> Target:
    """As a probe would find it on the simulator, for a command that starts no backend."""
    from importlib.metadata import version

    target = replace(one_target(text), ort=version("onnxruntime"))
    if target.provider_choice:
        raise InputError(f"--backend {text}: this command starts no backend, so it takes no provider.")
    if target.backend != "htp":
        return target
    if target.soc_model and target.soc_model not in ARCH_OF_SOC:
        raise InputError(
            f"--backend {text}: this command starts no backend, so it cannot tell this SoC's architecture. "
            f"Name the architecture, which `qnn-cases backends --backend {text}` shows."
        )
    provider, sdk = _wheel_versions()
    soc_model = target.soc_model or SOC_OF_ARCH[DEFAULT_ARCH]
    return replace(
        target,
        arch=ARCH_OF_SOC.get(target.soc_model, DEFAULT_ARCH),
        simulator=True,
        sdk=sdk,
        provider=provider,
        soc_model=soc_model,
    )


def _wheel_versions() -> tuple[str, str]:
    """The release and the SDK version that `when` would see, found without loading any of it."""
    try:
        from onnxruntime_qnn import build_and_package_info
    except ImportError:
        return "", ""
    return str(build_and_package_info.__version__), str(build_and_package_info.qnn_version)


def _parse_word(word: str) -> Target:
    name, at, choice = word.partition("@")
    if at and not choice:
        raise InputError(f"the provider for {name} is empty. Give a release, such as 2.9.0, or a path.")
    target = _parse_target(name)
    return replace(target, provider_choice=choice) if target.is_qnn else target


def _parse_target(word: str) -> Target:
    backend, colon, chip = word.lower().partition(":")
    if backend not in BACKENDS:
        raise InputError(f"unknown backend '{word}'. {suggest(backend, BACKENDS)}")
    if not colon:
        return Target(backend)
    if backend != "htp":
        raise InputError(f"'{word}': only htp takes an architecture or a SoC. Write '{backend}'.")
    if chip in SOC_OF_ARCH:
        return Target(backend, chip, arch=chip, soc_model=SOC_OF_ARCH[chip])
    if chip.upper() in CHIPS:
        return Target(backend, chip.upper(), CHIPS[chip.upper()].arch, CHIPS[chip.upper()].soc_model)
    if re.fullmatch(r"[1-9][0-9]{0,8}", chip):
        return Target(backend, chip, ARCH_OF_SOC.get(int(chip), ""), int(chip))
    remedy = suggest(chip, [*SOC_OF_ARCH, *CHIPS])
    raise InputError(f"unknown architecture or SoC '{word}'. {remedy} A soc_model number works for any other chip.")


def _with_library(targets: list[Target], path: Path) -> list[Target]:
    """A folder serves the backends whose library it holds; a file serves the backend that it is named for."""
    wanted = {target.backend for target in targets if target.is_qnn}
    if path.is_dir():
        libraries = {name: file for name in wanted if (file := path / backend_library_name(name)).is_file()}
    else:
        named = {name for name in BACKENDS if path.name.lower() == backend_library_name(name).lower()}
        served = named & wanted if named else wanted
        libraries = dict.fromkeys(served, path) if len(served) == 1 else {}
    if not libraries:
        names = " or ".join(sorted(map(backend_library_name, wanted))) or "a library for the ort target"
        raise InputError(f"--backend-path {path} does not supply {names}. Check it against --backend.")
    return [replace(target, library=str(libraries.get(target.backend, ""))) for target in targets]
