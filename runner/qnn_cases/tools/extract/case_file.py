"""Turns an extraction into a case file, and into what the user is told about it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from qnn_cases import limits
from qnn_cases.case.writer import case_file_text
from qnn_cases.errors import InputError
from qnn_cases.outcome import Outcome
from qnn_cases.text import counted, printable, some_of
from qnn_cases.tools.diagnose.records import Draft
from qnn_cases.tools.extract.driver import Extracted, Extraction

_FATES = {
    "float inputs": "with float inputs, since on integer ones the placement is not the whole model's",
    "widened": "with neighbouring ops, since alone the placement is not the whole model's",
    "artifact": "disabled, since the backend refuses it only when cut out, which is not the model's problem",
    "harmless": "disabled, since it fails when cut out but does the model's outputs no harm",
    "unreproduced": "left out, since it falls back only in the whole model",
    "removed": "left out, since the optimizer removes it before any backend sees it",
}


def final_drafts(extraction: Extraction) -> list[Draft]:
    drafts = [_finished(case, extraction) for case in extraction.cases if case.fate not in ("removed", "unreproduced")]
    if whole := extraction.whole_case:
        remark = f" Only placement is checked, since {whole.unchecked}." if whole.unchecked else ""
        drafts += [
            *extraction.diagnosis.cases,
            replace(whole, spec=whole.spec | {"description": f"The whole model.{remark}"}),
        ]
    uses: Counter[str] = Counter()
    for draft in drafts:
        uses[name := draft.spec["name"]] += 1
        draft.spec["name"] = name if uses[name] == 1 else f"{name}~{uses[name]}"
    return drafts


def file_content(extraction: Extraction, drafts: list[Draft]) -> bytes:
    request = extraction.request
    source = f", run on {request.inputs.name}" if request.inputs else ""
    comments = [f"Extracted from {request.model.name}{source}.", *(f"Note: {note}" for note in extraction.plan.notes)]
    comments.append(_verdict(extraction))
    heading = "".join(f"# {' '.join(printable(comment).splitlines())}\n" for comment in comments)
    content = (heading + case_file_text(draft.spec for draft in drafts)).encode()
    if len(content) > limits.FILE_BYTES:
        limit = f"the limit of {limits.FILE_BYTES >> 20} MiB a case file"
        raise InputError(f"{counted(len(drafts), 'case')} would be over {limit}. Choose fewer with --node.")
    return content


def summary(extraction: Extraction) -> Iterator[str]:
    yield from (f"note: {note}" for note in extraction.plan.notes)
    yield _verdict(extraction)
    yield from (f"  {line}" for line in extraction.diagnosis.blame.details)
    remarks: dict[str, list[str]] = {}
    for case in extraction.cases:
        unchecked = case.draft.unchecked and f"placement only, since {case.draft.unchecked}"
        for remark in filter(None, [_FATES.get(case.fate), unchecked]):
            remarks.setdefault(remark, []).append(case.draft.spec["name"])
    yield from (f"{remark}: {some_of(names)}" for remark, names in remarks.items())


def _verdict(extraction: Extraction) -> str:
    diagnosis, target = extraction.diagnosis, extraction.target
    evaluation = diagnosis.evaluation
    if not diagnosis.is_sound:
        return f"On {target.name}, the whole model ends in {evaluation.outcome}: {evaluation.message}"
    if evaluation.outcome is Outcome.ASSIGNMENT:
        return f"On {target.name}, the whole model's outputs are right, but {evaluation.message}."
    placement = ", and every node runs there" if target.is_qnn else ""
    return f"On {target.name}, the whole model's outputs are right{placement}."


def _finished(case: Extracted, extraction: Extraction) -> Draft:
    target = extraction.target.name
    own, *others = (" + ".join(group.names) for group in case.groups)
    sentences = [f"From {own}."]
    if others:
        sentences.append(f"It stands for {len(others)} more: {', '.join(others)}.")
    if extraction.is_compared and case.groups[0].refused:
        sentences.append(f"It falls back in the whole model on {target}.")
    if added := {"widened": "The ops around it", "float inputs": "The Q nodes on its inputs"}.get(case.fate):
        sentences.append(f"{added} are there to make {target} place it as in the whole model.")
    if case.draft.unchecked:
        sentences.append(f"Only placement is checked, since {case.draft.unchecked}.")
    spec = case.draft.spec | {"description": " ".join(filter(None, [*sentences, case.draft.remark]))}
    if case.fate == "artifact":
        spec["disabled"] = f"The whole model has no such problem on {target}. Only when cut out, {case.complaint}"
    if case.fate == "harmless":
        spec["disabled"] = (
            f"It does the whole model's outputs on {target} no harm. Cut out, it ends in {case.complaint}"
        )
    return replace(case.draft, spec=spec)
