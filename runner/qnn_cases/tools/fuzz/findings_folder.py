"""Writes findings as case files, beside whatever the folder holds already."""

import itertools
import math
from pathlib import Path

from qnn_cases.case.labels import op_labels
from qnn_cases.case.parse import Spec
from qnn_cases.case.writer import case_file_text
from qnn_cases.errors import InputError
from qnn_cases.evaluate.artifacts import self_contained
from qnn_cases.files import make_output_folder, write_atomically
from qnn_cases.outcome import Outcome
from qnn_cases.targets import Target
from qnn_cases.text import shorten
from qnn_cases.tools.fuzz.records import Finding

_CAUSE_CHARACTERS = 240
_DATA_FOLDER = "data"


class FindingsFolder:
    def __init__(self, folder: Path, timeout: float) -> None:
        make_output_folder(folder)
        self._folder, self._timeout = folder, timeout

    def write(self, defect: Finding) -> Path:
        file = self._reserved("_".join([*op_labels(defect.case)[:3], defect.symptom.outcome]).lower())
        try:
            # Tensors whose values matter, and are too many to write out, are still in a worker's scratch folder.
            spec = self_contained(self._case(defect), Path(), self._folder, _DATA_FOLDER)
        except OSError as error:
            raise InputError(f"cannot save the data of {file}: {error.strerror}.") from None
        write_atomically(file, case_file_text([spec | {"name": file.stem}]).encode())
        return file

    def _reserved(self, name: str) -> Path:
        """Made in one step, so that another search into this folder cannot take its name."""
        for copy in itertools.count(1):
            file = self._folder / f"{name}{f'_{copy}' if copy > 1 else ''}.yaml"
            try:
                with file.open("xb") as stream:
                    stream.write(b"cases: []\n")
            except FileExistsError:
                continue
            except OSError as error:
                raise InputError(f"cannot write {file}: {error.strerror}.") from None
            break
        return file

    def _case(self, defect: Finding) -> Spec:
        spec = defect.spec | {"description": describe(defect)}
        if defect.symptom.outcome is Outcome.TIMEOUT:
            spec["timeout"] = math.ceil(self._timeout)
        # Where it is refused or fails otherwise, a run of the folder would report something that was not found.
        found = [_condition(target) for target in defect.targets]
        if others := [when for when in map(_condition, defect.other_failures) if when not in found]:
            spec["when"] = [{"if": when, "disabled": "It fails in another way here."} for when in others]
        return spec


def describe(defect: Finding) -> str:
    targets = ",".join(target.name for target in defect.targets)
    # What comes before it names a partition by a number that changes.
    detail = defect.symptom.detail.rpartition("Status Message: ")[2]
    text = f"On {targets}: {shorten(detail, _CAUSE_CHARACTERS)}"
    remarks = list(filter(None, (defect.cause, defect.before)))
    return f"{'. '.join([text.rstrip('.'), *remarks])}." if remarks else text


def _condition(target: Target) -> Spec:
    return {"arch": target.arch} if target.arch else {"backend": target.backend}
