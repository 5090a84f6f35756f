"""Counts the recorded defects with wrong values that get a named cause. docs/debugging.md has the figure."""

import shutil
import tempfile
from collections import defaultdict
from pathlib import Path

import qnn_cases
from qnn_cases.known.model import DefectClass, release_order
from qnn_cases.known.record import Record
from qnn_cases.resources import SUITE_FOLDER

VARIANTS_OF_A_DEFECT = 6


def recorded_variants():
    """By defect: the variants that give wrong values for it, each with one setup where it does."""
    folder = Record().folder_at(SUITE_FOLDER / "known")
    found = {name: [] for name, defect in folder.defects.items() if defect.kind is DefectClass.WRONG_VALUES}
    for file in sorted(folder.files()):
        for name, by_setup in folder.entries(file).items():
            setups = defaultdict(list)
            for setup, entry in by_setup.items():
                if entry.defect in found and "accuracy" in entry.outcomes and setup.platform.startswith("linux"):
                    setups[entry.defect].append(setup)
            for defect, candidates in setups.items():
                setup = max(candidates, key=lambda each: (each.arch == "v73", release_order(each.provider), each.arch))
                found[defect].append((f"{file}::{name}", f"htp:{setup.arch}@{setup.provider}"))
    return found


def spread(variants):
    step = max(len(variants) / VARIANTS_OF_A_DEFECT, 1)
    return [variants[int(place * step)] for place in range(min(len(variants), VARIANTS_OF_A_DEFECT))]


def causes(chosen):
    """An xfail is not explained, so they run from a copy of the suite that has no record."""
    by_target = defaultdict(list)
    for variant, target in chosen:
        by_target[target].append(variant)
    found = {}
    with tempfile.TemporaryDirectory() as scratch:
        suite = shutil.copytree(SUITE_FOLDER, Path(scratch, "suite"), ignore=shutil.ignore_patterns("known"))
        for target, variants in by_target.items():
            for result in qnn_cases.run([f"{suite}/{variant}" for variant in variants], backend=target).results:
                file = Path(result.file).resolve().relative_to(suite.resolve()).as_posix()
                # Without a cause of its own, a result is given that of the defect that it resembles.
                is_borrowed = result.cause == f"the recorded defect {result.defect}"
                found[f"{file}::{result.name}", target] = "" if is_borrowed else result.cause
    return found


def main():
    chosen = {defect: spread(variants) for defect, variants in recorded_variants().items()}
    found = causes([entry for entries in chosen.values() for entry in entries])
    for defect, entries in chosen.items():
        for entry in entries:
            print(defect, *entry, found[entry] or "-", sep="\t")
    named = sum(any(found[entry] for entry in entries) for entries in chosen.values())
    print(f"{named} of {len(chosen)} defects get a named cause.")


if __name__ == "__main__":
    main()
