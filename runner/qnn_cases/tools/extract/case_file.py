"""Turns an extraction into a case file, and into what the user is told about it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from qnn_cases import limits
from qnn_cases.case.writer import case_file_text
from qnn_cases.errors import InputError
from qnn_cases.op_facts import tested_op_types
from qnn_cases.text import counted, printable, some_of
from qnn_cases.tools.extract.driver import Extracted, Extraction
from qnn_cases.tools.extract.records import Draft

_FATES = {
    "float inputs": "with float inputs, since on integer ones the placement is not the whole model's",
    "widened": "with neighbouring ops, since alone the placement is not the whole model's",
    "artifact": "disabled, since the backend refuses it only when cut out, which is not the model's problem",
    "unreproduced": "falls back only in the whole model, so the case whole_model shows it",
    "removed": "left out, since the optimizer removes it before any backend sees it",
}


def final_drafts(extraction: Extraction) -> list[Draft]:
    drafts = [_finished(case, extraction) for case in extraction.cases if case.fate != "removed"]
    if _needs_whole_model(extraction):
        description = "The whole model, loaded and not run. It has a failure that no smaller case shows."
        whole = extraction.whole_case
        drafts.append(replace(whole, spec=whole.spec | {"description": description}))
    uses: Counter[str] = Counter()
    for draft in drafts:
        uses[name := draft.spec["name"]] += 1
        draft.spec["name"] = name if uses[name] == 1 else f"{name}~{uses[name]}"
    return drafts


def file_content(extraction: Extraction, drafts: list[Draft]) -> bytes:
    request = extraction.request
    source = f", run on {request.inputs.name}" if request.inputs else ""
    comments = [f"Extracted from {request.model.name}{source}.", *(f"Note: {note}" for note in extraction.plan.notes)]
    heading = "".join(f"# {' '.join(printable(comment).splitlines())}\n" for comment in comments)
    content = (heading + case_file_text(draft.spec for draft in drafts)).encode()
    if len(content) > limits.FILE_BYTES:
        limit = f"the limit of {limits.FILE_BYTES >> 20} MiB a case file"
        raise InputError(f"{counted(len(drafts), 'case')} would be over {limit}. Choose fewer with --node.")
    return content


def summary(extraction: Extraction) -> Iterator[str]:
    yield from (f"note: {note}" for note in extraction.plan.notes)
    yield from _whole_model_lines(extraction)
    remarks: dict[str, list[str]] = {}
    for case in extraction.cases:
        unchecked = case.draft.unchecked and f"placement only, since {case.draft.unchecked}"
        for remark in filter(None, [_FATES.get(case.fate), unchecked]):
            remarks.setdefault(remark, []).append(case.draft.spec["name"])
    yield from (f"{remark}: {some_of(names)}" for remark, names in remarks.items())


def _whole_model_lines(extraction: Extraction) -> Iterator[str]:
    whole, target = extraction.whole, extraction.target.name
    if not extraction.target.is_qnn:
        yield "Placement was not compared with the whole model's, since the ort target has none."
    elif whole.nodes is None:
        yield f"The whole model does not open on {target}, so placement was not compared with it: {whole.complaint}"
    elif not whole.on_cpu:
        yield f"In the whole model, every node runs on {target}."
    else:
        tested = tested_op_types(node.op_type for node in whole.on_cpu)
        nodes = [node for node in whole.on_cpu if node.op_type in tested]
        yield f"In the whole model on {target}, {counted(len(nodes), 'node')} on the CPU: {some_of([*map(str, nodes)])}"


def _needs_whole_model(extraction: Extraction) -> bool:
    """A run of the cases must not pass where the whole model does not load, or falls back."""
    if any(case.fate == "unreproduced" for case in extraction.cases):
        return True
    if extraction.request.is_partial or not extraction.target.is_qnn:
        return False
    shown = any(case.complaint if case.fate == "alike" else case.groups[0].refused for case in extraction.cases)
    return extraction.whole.nodes is None or (bool(extraction.whole.on_cpu) and not shown)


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
    return replace(case.draft, spec=spec)
