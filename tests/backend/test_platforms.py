"""What differs between machines: paths, chips, devices, options and the reasons for which a backend does not start."""

import json
import re
import shutil
import sys
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
from packaging.version import Version

from qnn_cases import native_paths
from qnn_cases.backend import log_reasons, probe, qnn
from qnn_cases.backend.providers import installed_provider
from qnn_cases.driver.supervisor import probe_target
from qnn_cases.errors import CaseError, UnavailableError
from qnn_cases.report.wording import describe_target
from qnn_cases.results import TargetRecord
from qnn_cases.targets import CHIPS, Target, library_name, one_target
from qnn_cases.workers.pool import Pool
from tests.conftest import ROOT

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows has an ANSI code page")
CASE_SCHEMA = json.loads((ROOT / "schema" / "case.schema.json").read_bytes())["definitions"]

PATHS = """
defaults: {op: Relu, inputs: {x: {shape: [2, 8]}}}
cases:
  - {name: lowered, expect: {qnn_inputs: [x]}, op: Add, inputs: {x: {shape: [4]}, y: [1, 2, 3, 4]}}
  - {name: grüße 李, context_cache: file}
  - {name: compiled, context_cache: compile_api}
  - {name: affinity, options: {op_affinity: {Relu: htp}}}
  - {name: own_folder, options: {dump_json_qnn_graph: 1, json_qnn_graph_dir: Ablage ü 李}}
"""


@pytest.mark.simulator
def test_every_path_reaches_the_provider_whatever_its_letters_and_length(project):
    temporary = project.folder / "Jürgen 李" / ("x" * 40)
    temporary.mkdir(parents=True)
    (project.folder / "Ablage ü 李").mkdir()
    before = {*project.folder.parent.glob("*"), *project.folder.glob("*")}
    variables = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(temporary))
    run = project.run(PATHS, "--out", "Läufe", "--dump-json", "--profile", "-j1", **variables)
    assert set(run.outcomes.values()) == {"passed"}
    for result in run.records:
        assert {Path(name).parent.name for name in result["attachments"]} >= {"qnn_graph", "profile"}
    assert list(project.folder.glob("Ablage ü 李/*.json"))
    made = {*project.folder.parent.glob("*"), *project.folder.glob("*")} - before
    assert {path.name for path in made} == {"Läufe", "cases.yaml"}


@on_windows
def test_a_long_path_gets_a_short_spelling_with_the_same_file_name(tmp_path):
    file = tmp_path / ("ü" * 30) / "onnxruntime_providers_qnn.dll"
    file.parent.mkdir()
    file.touch()
    spelled = native_paths.native_path(str(file))
    assert (spelled.isascii(), Path(spelled).name, file.samefile(spelled)) == (True, file.name, True)


@on_windows
@pytest.mark.simulator
def test_a_disk_without_short_names_still_works_or_says_why(monkeypatch, tmp_path):
    folder = tmp_path / "Jürgen"
    folder.mkdir()
    monkeypatch.setattr(native_paths, "_short_name", str)
    monkeypatch.setattr(native_paths.tempfile, "gettempdir", lambda: str(folder))
    assert native_paths.scratch_root.__wrapped__().isascii()
    monkeypatch.setattr(qnn, "provider_of", lambda _: replace(installed_provider(), library=str(folder / "ep.dll")))
    assert qnn._loadable(folder / "QnnHtp.dll", Target("htp")) == "QnnHtp.dll"
    with pytest.raises(UnavailableError, match="only ASCII paths"):
        qnn._loadable(folder / "sdk" / "QnnHtp.dll", Target("htp"))
    with pytest.raises(CaseError, match="which 'profiling_file_path' names"):
        qnn.with_native_paths({"profiling_file_path": str(folder / "profile.csv")})


@pytest.mark.simulator
def test_each_chip_has_the_number_and_architecture_that_the_simulator_gives_it():
    with Pool() as pool:
        worker = pool.workers[0]
        for name, chip in CHIPS.items():
            assert (probe_target(worker, one_target(f"htp:{name}")).unavailable, name in worker.log()) == ("", True)
            assert f"min_arch = {chip.arch[1:]}" in worker.log().replace(")", "")
        mislabelled = probe_target(worker, replace(one_target("htp:SM8650"), arch="v79"))
        assert "was asked to simulate v79, but runs as v75" in mislabelled.unavailable


@pytest.mark.parametrize(("asked", "soc_model"), [("htp", 0), ("htp:v73", 0), ("htp:SC8380XP", 60), ("htp:66", 66)])
def test_a_device_serves_the_chips_of_its_own_architecture(monkeypatch, asked, soc_model):
    monkeypatch.setattr(probe, "_device_arch", lambda _: "v73")
    found = probe._with_arch(one_target(asked), "", custom=False)
    assert (found.arch, found.soc_model) == ("v73", soc_model)


@pytest.mark.parametrize("asked", ["htp:v75", "htp:SM8650", "htp:57"])
def test_a_device_does_not_pose_as_a_chip_of_another_architecture(monkeypatch, asked):
    monkeypatch.setattr(probe, "_device_arch", lambda _: "v73")
    with pytest.raises(UnavailableError, match="this machine's NPU is v73"):
        probe._with_arch(one_target(asked), "", custom=False)


@pytest.mark.parametrize(("machine", "kind"), [("x86_64", "simulator"), ("arm64", "device")])
def test_only_an_arm64_process_runs_on_the_npu_that_it_lists(monkeypatch, machine, kind):
    monkeypatch.setattr(qnn, "listed_devices", lambda _: {"NPU": None, "CPU": None})
    monkeypatch.setattr(probe, "platform_names", lambda: (f"windows-{machine}", "windows", machine))
    line = describe_target(TargetRecord.of(probe._located(Target("htp", library="QnnHtp.dll"))))
    assert (f": {kind}," in line, "Install an arm64 Python" in line) == (True, kind == "simulator")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (" <E> No Snapdragon SOC detected", "No Snapdragon SOC detected"),
        ("GPU ERROR: GPU_ERROR_FAILED_CREATION(10006) - Invalid OpenCL driver path", "Invalid OpenCL driver path"),
        ("[QNN_CPU] Invalid OpPackage qti.aisw", "Invalid OpPackage qti.aisw"),
    ],
)
def test_a_backend_that_does_not_start_is_quoted(line, reason):
    prefix = "2027-01-01 [V:onnxruntime:Default, qnn_backend_manager.cc:519 QnnLogging] "
    log = f"{prefix}[QNN_CPU] CpuBackend creation start\n{prefix}{line}\n[E:] QNN SetupBackend failed No backend.\n"
    assert qnn.setup_failure(log).endswith(f"{reason} (No backend.)")
    assert len(log_reasons.sdk_errors(log)) == 1


@pytest.mark.simulator
def test_a_dump_whose_library_does_not_load_does_not_blame_the_graph(project):
    sdk, package = project.folder / "sdk", Path(installed_provider().sdk_folder)
    for needed in package.parent.glob("onnxruntime_qnn.libs"):
        shutil.copytree(needed, project.folder / needed.name)
    others = shutil.ignore_patterns(
        "*Saver*", "libHtpPrepare.so", "*Genie*", "*Gpu*", "*QnnIr*", "*DlModel*", "*providers*", "*.py"
    )
    shutil.copytree(package, sdk, ignore=others)
    (sdk / library_name("QnnSaver")).write_bytes(b"not a library")
    run = project.run("cases: [{name: a, op: Relu, inputs: {x: {shape: [4]}}}]", "--backend-path", sdk, "--dump-saver")
    assert run.outcomes == {"a": "passed"}
    assert "because the SDK's library for it does not start" in run.results["a"]["notes"][0]


# The provider's library has each option's name as a string, among strings such as these that only look like one.
NOT_OPTIONS = {"qnn_subgraphs", "htp_fp16", "enable_matmul_lut"}
OPTION_LIKE = rb"(?<=\0)(?:qnn\.|(?:enable|disable|dump|skip|use|htp|qnn|offload|profiling|rpc|vtcm)_)[a-z0-9_]+(?=\0)"


def test_the_schema_lists_the_options_of_the_installed_provider():
    pytest.importorskip("onnxruntime_qnn")
    provider = installed_provider()
    library = Path(provider.library).read_bytes()
    listed = CASE_SCHEMA["case"]["properties"]["options"]["properties"] | CASE_SCHEMA["run_options"]["properties"]
    found = {name.decode() for name in re.findall(OPTION_LIKE, library)} - NOT_OPTIONS
    assert len(found) > 20
    assert found - listed.keys() == set()
    for name, entry in listed.items():
        since = re.match(r"From ([\d.]+):", entry.get("description", ""))
        is_due = not since or Version(provider.release) >= Version(since[1])
        is_runtimes = name.startswith(("memory.", "disable_synchronize"))
        is_elsewhere = entry.get("description", "").startswith("Only on Windows") and sys.platform != "win32"
        assert is_runtimes or is_elsewhere or (name.encode() in library) == is_due, name


def test_the_requirements_without_qnn_are_all_the_others():
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    listed = (ROOT / "requirements-without-qnn.txt").read_text().splitlines()[1:]
    assert listed == [entry for entry in needed if not entry.startswith("onnxruntime-qnn")]
