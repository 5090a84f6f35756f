"""Finds a provider's files, and tells a release from someone's own build. Nothing is loaded here."""

import base64
import hashlib
import importlib.util
import platform
import re
from functools import cache
from pathlib import Path

from qnn_cases.errors import InputError, UnavailableError
from qnn_cases.targets import Provider, backend_library_name, library_name, platform_names

PACKAGE = "onnxruntime_qnn"
_LIBRARY = "onnxruntime_providers_qnn"
_BUILD_INFO = "build_and_package_info.py"
_HASH_DIGITS = 8


@cache
def installed_provider() -> Provider:
    package = _installed_package()
    library = package and _library_in(package)
    if library is None:
        where = f"{platform.system()} {platform.machine()}"
        raise UnavailableError(
            f"onnxruntime-qnn is not installed. Run `pip install onnxruntime-qnn`; if {where} has no wheel, "
            "use `--backend ort`."
        )
    return _described(library)


def is_installed(provider: Provider) -> bool:
    package = _installed_package()
    return package is not None and Path(provider.library).is_relative_to(package)


def installed_versions() -> tuple[str, str]:
    """The release and the SDK version that the installed package states, or two empty strings."""
    return _stated_versions(_installed_package())


def provider_at(path: Path) -> Provider:
    """`path` is the library, its folder, the package, or the folder that the package is in."""
    library = _library_in(path) or _library_in(path / PACKAGE) if path.is_dir() else path
    if library is None:
        raise InputError(f"--provider {path}: neither it nor its {PACKAGE} folder holds {library_name(_LIBRARY)}.")
    try:
        return _described(library.resolve())
    except OSError as error:
        raise InputError(f"--provider {path}: cannot read it: {error.strerror}.") from None


def file_hash(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def _installed_package() -> Path | None:
    spec = importlib.util.find_spec(PACKAGE)
    return Path(spec.origin).parent if spec and spec.origin else None


def _library_in(folder: Path) -> Path | None:
    # The wheel for Windows x64 has a second set, for an x64 Python on an arm64 machine.
    machine = "amd64" if platform_names()[2] == "x86_64" else "arm64ec"
    candidates = (place / library_name(_LIBRARY) for place in (folder, folder / "libs" / machine))
    return next((file for file in candidates if file.is_file()), None)


def _package_of(folder: Path) -> Path | None:
    return next((place for place in (folder, folder.parent.parent) if (place / _BUILD_INFO).is_file()), None)


def _described(library: Path) -> Provider:
    modified, sha256 = library.stat().st_mtime_ns, file_hash(library)
    has_sdk = any(library.with_name(backend_library_name(name)).is_file() for name in ("htp", "gpu", "cpu"))
    installed = _installed_package()
    lender = installed and _library_in(installed)
    sdk_folder = library.parent if has_sdk or lender is None else lender.parent
    own = _package_of(library.parent)
    published = next((package for package in (own, installed) if package and _is_from_index(package, sha256)), None)
    release = _stated_versions(published or own or installed)[0] or "0"
    if published is None:
        release = f"{release.partition('+')[0]}+{sha256[:_HASH_DIGITS]}"
    sdk = _stated_versions(_package_of(sdk_folder))[1]
    return Provider(release, str(library), sha256, modified, str(sdk_folder), sdk, is_packaged=bool(own or published))


def _is_from_index(package: Path, sha256: str) -> bool:
    """Whether an installer took this very library from a package index. It notes any other source in a file."""
    info = package.with_name(f"{PACKAGE}-{_stated_versions(package)[0]}.dist-info")
    if not all((info / name).is_file() for name in ("INSTALLER", "RECORD")) or (info / "direct_url.json").exists():
        return False
    return b"sha256=" + base64.urlsafe_b64encode(bytes.fromhex(sha256)).rstrip(b"=") in (info / "RECORD").read_bytes()


def _stated_versions(package: Path | None) -> tuple[str, str]:
    """Read as text: importing the package would put its libraries on the search path of every other provider."""
    file = package and package / _BUILD_INFO
    text = file.read_text(errors="replace") if file and file.is_file() else ""
    stated = dict(re.findall(r"""^(\w+) *= *['"]([\w.+!-]*)['"]""", text, re.MULTILINE))
    return stated.get("__version__", ""), stated.get("qnn_version", "")
