"""The built-in suite, its record of known results, and the pages and pins that follow from that record."""

import re
import tomllib
from collections import defaultdict
from dataclasses import replace

import pytest

from qnn_cases.case.types import Case
from qnn_cases.case.variant import BOOKKEEPING_KEYS
from qnn_cases.known.folder import RecordFolder
from qnn_cases.known.record import Record
from qnn_cases.outcome import Outcome
from qnn_cases.resources import SUITE_FOLDER
from qnn_cases.targets import SOC_OF_ARCH, assumed_target
from qnn_cases.tools.fuzz.known import KnownFindings
from qnn_cases.tools.fuzz.traits import profile
from qnn_cases.tools.shrink.symptom import Symptom
from qnn_cases.tools.support import pages_of_record
from tests.conftest import ROOT

KNOWN = RecordFolder(SUITE_FOLDER / "known")
RELEASES = {setup.provider for setup in KNOWN.setups}


@pytest.fixture(scope="module")
def variants():
    return Record().load([]).valid()


def entries():
    for file in KNOWN.files():
        for name, by_setup in KNOWN.entries(file).items():
            yield from ((file, name, entry) for entry in by_setup.values())


def test_each_recorded_release_has_every_architecture():
    recorded = {(setup.provider, setup.arch) for setup in KNOWN.setups if setup.platform == "linux-x86_64"}
    assert recorded == {(release, arch) for release in RELEASES for arch in SOC_OF_ARCH if arch != "v85"}


def test_every_entry_is_of_a_variant_that_exists(variants):
    existing = {(variant.path.resolve().relative_to(SUITE_FOLDER).as_posix(), variant.name) for variant in variants}
    assert {(file, name) for file, name, _ in entries()} - existing == set()


def test_no_two_variants_are_the_same_case(variants):
    target, blank = assumed_target("htp:v73"), Case()
    untested = {key: getattr(blank, key) for key in (*BOOKKEEPING_KEYS, "folder", "stated", "timeout", "tolerance")}
    by_case = defaultdict(list)
    for variant in variants:
        by_case[repr(replace(variant.case(target), **untested))].append(variant.id)
    assert [ids for ids in by_case.values() if len(ids) > 1] == []


def test_every_listed_defect_has_an_entry():
    assert KNOWN.defects.keys() - {entry.defect for _, _, entry in entries()} == set()


def test_the_generated_pages_are_up_to_date(monkeypatch):
    monkeypatch.chdir(ROOT)
    pages = pages_of_record(None, ROOT / "docs")
    stale = [name for name, text in pages.items() if (ROOT / "docs" / name).read_text(encoding="utf-8") != text]
    assert stale == [], "Run `qnn-cases support --out docs`."


def test_the_tests_and_ci_are_pinned_to_recorded_releases():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pinned = re.search(r"onnxruntime-qnn==([\d.]+)", " ".join(project["optional-dependencies"]["test"]))
    in_ci = re.search(r"for release in (.*);", (ROOT / ".ci" / "run").read_text(encoding="utf-8"))
    assert pinned[1] in RELEASES
    assert set(in_ci[1].split()) == RELEASES


@pytest.mark.parametrize(("release", "is_known"), [("2.7.0", False), ("2.9.0", True)])
def test_a_search_knows_a_recorded_defect_on_the_release_that_has_it(variants, release, is_known):
    target = next(setup for setup in KNOWN.setups if (setup.provider, setup.arch) == (release, "v73"))
    variant = next(variant for variant in variants if variant.name == "nan[Greater]")
    known = KnownFindings([variant], [target])
    assert bool(known.name_of(profile(variant.case(target)), Symptom(Outcome.ACCURACY), [target])) is is_known
