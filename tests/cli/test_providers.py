"""`--provider` and `debug`. The providers are copies of the installed one, and pip's index is a folder."""

import base64
import hashlib
import importlib.util
import json
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from qnn_cases.backend.providers import installed_provider, provider_at
from qnn_cases.driver.provider_cache import find_provider
from qnn_cases.driver.supervisor import probe_target
from qnn_cases.errors import InputError
from qnn_cases.targets import Target, backend_library_name, platform_names
from qnn_cases.workers.pool import Pool
from tests.conftest import clean_environment

pytestmark = pytest.mark.simulator
needs_pip = pytest.mark.skipif(importlib.util.find_spec("pip") is None, reason="releases are fetched with pip")

CASES = """
cases:
  - {name: right, op: Tanh, quant: uint8, inputs: {x: {shape: [8]}}}
  - name: differs
    op: Tanh
    quant: uint8
    inputs: {x: {shape: [8]}}
    when: [{if: {provider: ">=9"}, expect: {qnn_ops: {Tanh: 2}}}]
"""


def library_bytes(mark):
    """A loader passes over what follows the end of a library, but its hash changes."""
    return Path(installed_provider().library).read_bytes() + mark.encode()


def write_library(folder, mark):
    folder.mkdir(parents=True, exist_ok=True)
    file = folder / Path(installed_provider().library).name
    file.write_bytes(library_bytes(mark))
    return file


def write_wheel(folder, version, platform="any"):
    """It has no SDK of its own, which would take 300 MB."""
    wheel, info = folder / f"onnxruntime_qnn-{version}-py3-none-{platform}.whl", f"onnxruntime_qnn-{version}.dist-info"
    name, content = f"onnxruntime_qnn/{Path(installed_provider().library).name}", library_bytes(version)
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr(name, content)
        archive.writestr("onnxruntime_qnn/build_and_package_info.py", f"__version__ = '{version}'\n")
        archive.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: onnxruntime-qnn\nVersion: {version}\n")
        archive.writestr(f"{info}/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-{platform}\n")
        archive.writestr(f"{info}/RECORD", f"{name},sha256={digest},{len(content)}\n")
    return wheel


def local_version(mark):
    return hashlib.sha256(library_bytes(mark)).hexdigest()[:8]


def targets_of(run):
    return json.loads((run.out / "results.json").read_bytes())["targets"]


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    """The variables that make a folder pip's only index, and give the runner a cache of its own."""
    folder = tmp_path_factory.mktemp("index")
    write_wheel(folder, "9.1.0")
    variables = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(folder), "PIP_CONSTRAINT": ""}
    return variables | {"QNN_CASES_CACHE": str(tmp_path_factory.mktemp("cache"))}


@pytest.fixture(scope="module")
def both(module_project, index):
    providers = f"{installed_provider().release},9.1"
    return module_project.run(CASES, "--provider", providers, "--backend", "htp,ort", "-j", 1, **index)


@needs_pip
def test_several_providers_give_one_run_that_ends_with_a_table(both):
    old, new = f"htp:v73@{installed_provider().release}", "htp:v73@9.1.0"
    outcomes = [(record["target"], record["outcome"]) for record in both.records if record["name"] == "differs"]
    assert outcomes == [(old, "passed"), ("ort", "passed"), (new, "graph")]
    assert "cases.yaml::differs right BROKE: another graph" in " ".join(both.output.split())
    loaded = targets_of(both)[2]
    assert Path(loaded["provider_library"]).read_bytes() == library_bytes("9.1.0")
    assert loaded["provider_sha256"] == hashlib.sha256(library_bytes("9.1.0")).hexdigest()
    assert targets_of(both)[0]["provider_sha256"] == installed_provider().sha256


@needs_pip
def test_the_other_commands_take_the_results_of_several_providers(both, module_project, index):
    failed, old = both.records[-1], f"@{installed_provider().release}"
    assert (module_project.folder / failed["artifacts"] / "backend.log").exists()
    compared = module_project.command("diff", both.out, both.out, "--old-target", old, "--new-target", "@9.1.0")
    assert (compared.code, "that the case names: Tanh (1)" in compared.output) == (1, True)
    assert "1 failed" in module_project.command("report", both.out, "--html", "page.html").output
    assert failed["rerun"].endswith("--backend htp:v73@9.1.0")
    assert module_project.command("accept", both.out, "--reason", "It rounds.").code == 0
    again = module_project.command("run", "--last-failed", **index)
    assert (again.outcomes, targets_of(again)[0]["provider"]) == ({"differs": "xfail"}, "9.1.0")
    assert module_project.command("run", "--last-failed", **index).code == 5


@needs_pip
def test_two_processes_fetch_at_once_over_what_an_interrupted_one_left(project, index):
    cache = project.folder / "cache" / "providers" / platform_names()[0]
    project.write("half", cache / "9.1.0.partial-old" / "files" / "x")
    variables = index | {"QNN_CASES_CACHE": "cache"}

    def fetch(_):
        return project.command("backends", "--backend", "htp", "--provider", "9.1.0", **variables).code

    with ThreadPoolExecutor() as threads:
        assert list(threads.map(fetch, range(2))) == [0, 0]
    assert [entry.name for entry in cache.iterdir() if entry.is_dir()] == ["9.1.0"]


@needs_pip
def test_an_unknown_release_is_refused_with_those_that_exist(project, index):
    refused = project.command("backends", "--provider", "9.2.0", **index)
    assert (refused.code, "no such release for this machine. It has 9.1.0." in refused.output) == (2, True)


def test_own_builds_never_pass_for_a_release(project, index):
    wheel, bare = write_wheel(project.folder, "9.3.0"), write_library(project.folder / "build", "bare")
    run = project.run(CASES, "-k", "right", "--provider", f"{wheel.name},build", **index)
    assert run.code == 0, run.output
    first, second = (target["provider"] for target in targets_of(run))
    assert (first, second.partition("+")[2]) == (f"9.3.0+{local_version('9.3.0')}", local_version("bare"))
    assert Path(targets_of(run)[1]["provider_library"]) == bare.resolve()
    assert f" from {installed_provider().sdk_folder}" in run.output


def test_a_library_that_replaces_a_release_s_is_an_own_build(tmp_path):
    zipfile.ZipFile(write_wheel(tmp_path, "9.1.0")).extractall(tmp_path)
    info = tmp_path / "onnxruntime_qnn-9.1.0.dist-info"
    (info / "INSTALLER").write_text("pip")
    assert provider_at(tmp_path).release == "9.1.0"
    (info / "direct_url.json").write_text("{}")
    assert provider_at(tmp_path).release == f"9.1.0+{local_version('9.1.0')}"
    (info / "direct_url.json").unlink()
    write_library(tmp_path / "onnxruntime_qnn", "mine")
    assert provider_at(tmp_path).release == f"9.1.0+{local_version('mine')}"


def test_a_bare_library_uses_the_sdk_beside_it(tmp_path):
    library = write_library(tmp_path, "bare")
    assert provider_at(library).sdk_folder == installed_provider().sdk_folder
    (tmp_path / backend_library_name("htp")).touch()
    assert Path(provider_at(library).sdk_folder) == tmp_path.resolve()


def test_a_library_that_is_rebuilt_during_a_run_is_not_loaded():
    stale = replace(installed_provider(), modified=1)
    with Pool() as pool:
        assert (
            "has changed since the run began" in probe_target(pool.workers[0], Target("htp", build=stale)).unavailable
        )


@pytest.mark.parametrize(
    ("provider", "message"),
    [
        ("onnxruntime_qnn-9.1.0-py3-none-plan9_mips.whl", "this wheel is for plan9_mips"),
        ("damaged.whl", "this wheel is damaged"),
        ("other.whl", "no wheel of onnxruntime-qnn for this machine"),
        (".", "neither it nor its onnxruntime_qnn folder holds"),
        ("missing", "no such file or folder"),
        ("a,,b", "the provider for htp is empty"),
    ],
)
def test_what_is_no_provider_is_refused(project, index, provider, message):
    project.write("", "onnxruntime_qnn-9.1.0-py3-none-plan9_mips.whl")
    project.write("not a zip", "damaged.whl")
    zipfile.ZipFile(project.folder / "other.whl", "w").close()
    refused = project.command("backends", "--backend", "htp", "--provider", provider, **index)
    assert (refused.code, message in refused.output) == (2, True), refused.output


def test_without_pip_a_release_cannot_be_fetched(monkeypatch, tmp_path):
    monkeypatch.setenv("QNN_CASES_CACHE", str(tmp_path))
    monkeypatch.setitem(sys.modules, "pip", None)
    with pytest.raises(InputError, match="has no pip"):
        find_provider("9.4.0")


def test_pytest_runs_each_case_on_each_provider(project):
    write_library(project.folder / "build", "bare")
    providers = f"--qnn-provider={installed_provider().release},build"
    command = [sys.executable, "-m", "pytest", project.write(CASES), "-k", "right", providers]
    done = subprocess.run(command, cwd=project.folder, env=clean_environment(), capture_output=True, encoding="utf-8")
    assert "2 passed" in done.stdout
    assert f"+{local_version('bare')}" in done.stdout


def test_a_command_with_one_target_takes_one_provider(project):
    write_library(project.folder / "build", "bare")
    case = f"{project.write(CASES)}::right"
    assert "takes one --provider" in project.command("debug", case, "--provider", "build,build").output
    done = project.command("debug", case, "--provider", "build")
    assert (done.code, f" from {installed_provider().sdk_folder}" in done.output) == (0, True)


def test_debug_runs_the_backend_in_its_own_process(project):
    project.write("cases: [{name: dies, op: Relu, disabled: It dies., inputs: {x: {shape: [0, 3]}}}]")
    assert project.command("debug", "cases.yaml::dies").code not in range(6)
    project.write("cases: [{name: kept, op: Relu, inputs: {x: {shape: [3]}}, expect: {assignment: none}}]")
    done = project.command("debug", "cases.yaml::kept")
    assert (done.code, "assignment: the backend was expected to refuse" in done.output) == (1, True)
