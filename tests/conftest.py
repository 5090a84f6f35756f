"""Tests drive the real command line against the real backend."""

import importlib.util
import json
import os
import re
import shlex
import subprocess
import sys
import textwrap
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings
from junitparser import JUnitXml

from qnn_cases.targets import platform_names

ROOT = Path(__file__).resolve().parents[1]
# Jenkins' schema is not ours to ship. Where a copy lies beside the checkout, every report is held to it too.
JUNIT_SCHEMA = ROOT.parent / "shared" / "junit" / "junit-10.xsd"
# Importing onnxruntime prints this under Wine.
WINE_NOISE = "Failed to create DXGI factory.\n"
COMMAND = [sys.executable, "-m", "qnn_cases"]

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@dataclass
class Finished:
    code: int
    output: str
    """Standard output, then standard error."""
    out: Path

    @property
    def results(self):
        """The entries of results.json, by name. With several targets, use `records`."""
        return {record["name"]: record for record in self.records}

    @property
    def records(self):
        return json.loads((self.out / "results.json").read_bytes())["results"]

    @property
    def outcomes(self):
        return {name: record["outcome"] for name, record in self.results.items()}


@cache
def junit_schema():
    import xmlschema

    return xmlschema.XMLSchema(JUNIT_SCHEMA)


def check_junit(file):
    for suite in JUnitXml.fromfile(str(file)):
        assert suite.tests == len(list(suite))
    identities = [(case.classname, case.name) for suite in JUnitXml.fromfile(str(file)) for case in suite]
    assert len(identities) == len(set(identities))
    if JUNIT_SCHEMA.exists():
        junit_schema().validate(file)


def clean_environment(**variables):
    inherited = {key: value for key, value in os.environ.items() if not key.startswith(("QNN_", "ORT_UNIT_TEST_"))}
    return inherited | {"PYTHONIOENCODING": "utf-8"} | variables


def words(command):
    """Of a printed command, which is for PowerShell on Windows."""
    if sys.platform != "win32":
        return shlex.split(command)
    found = re.findall(r"""'((?:[^']|'')*)'|"([^"]*)"|(\S+)""", command)
    return [single.replace("''", "'") or double or plain for single, double, plain in found]


class Project:
    """A folder to write case files into and run qnn-cases in."""

    def __init__(self, folder):
        self.folder = folder

    def write(self, text, name="cases.yaml"):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode())
        return name

    def command(self, *arguments, **variables):
        """Keyword arguments are environment variables. Any JUnit file that a run writes is checked."""
        arguments = list(map(str, arguments))
        environment = clean_environment(**variables)
        done = subprocess.run([*COMMAND, *arguments], cwd=self.folder, env=environment, capture_output=True)
        output = (done.stdout + done.stderr).decode().replace(os.linesep, "\n").replace(WINE_NOISE, "")
        assert "Traceback (most recent call last)" not in output, output
        out = self.folder / (arguments[arguments.index("--out") + 1] if "--out" in arguments else "qnn-results")
        if arguments[0] == "run" and (out / "junit.xml").exists():
            check_junit(out / "junit.xml")
        return Finished(done.returncode, output, out)

    def run(self, text, *arguments, **variables):
        """Writes cases.yaml and runs it."""
        return self.command("run", self.write(text), *arguments, **variables)


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture(scope="module")
def module_project(tmp_path_factory):
    """For one run that many tests look at: starting the backend is most of a run's cost."""
    return Project(tmp_path_factory.mktemp("project"))


def pytest_collection_modifyitems(items):
    if importlib.util.find_spec("onnxruntime_qnn") is None or platform_names()[2] != "x86_64":
        for item in items:
            if item.get_closest_marker("simulator"):
                item.add_marker(pytest.mark.skip(reason="the HTP simulator needs onnxruntime-qnn on x86-64"))
