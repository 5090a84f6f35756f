"""JUnit XML, in the dialect of Jenkins' xUnit schema."""

from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from qnn_cases.outcome import ERRORS, FAILURES, SKIPS, Outcome
from qnn_cases.report.wording import failure_text
from qnn_cases.results import Result, Run
from qnn_cases.text import from_argument, printable, shorten

_MESSAGE_CHARACTERS = 1_000
_LOG_CHARACTERS = 8_000
_MOST_ATTACHMENTS = 50


def junit_xml(run: Run) -> bytes:
    results = [*run.results, *_not_green(run)]
    suites: dict[str, list[Result]] = {}
    for result in results:
        suites.setdefault(result.classname, []).append(result)
    root = _element(None, "testsuites", name="qnn-cases", time=f"{run.seconds:.3f}", **_counts(results))
    for name, members in suites.items():
        skipped = sum(result.outcome in SKIPS for result in members)
        seconds = sum(result.seconds for result in members)
        suite = _element(root, "testsuite", name=name, **_counts(members), skipped=str(skipped), time=f"{seconds:.3f}")
        if run.started:
            suite.set("timestamp", printable(run.started[:19]))
        properties = _element(suite, "properties")
        for key, value in _properties(run, members[0].target).items():
            _element(properties, "property", name=key, value=value)
        for result in members:
            _add_case(suite, result)
    indent(root)
    xml: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return xml + b"\n"


def _not_green(run: Run) -> list[Result]:
    """A CI viewer sees only this file, so it must not look like a pass where the exit code says otherwise."""
    if run.interrupted:
        return [
            Result("", "interrupted", "qnn-cases", "", Outcome.TIMEOUT, "the run was interrupted before every case ran")
        ]
    if any(result.failed for result in run.results):
        return []
    return [
        Result("", target.name, "qnn-cases", "", Outcome.UNAVAILABLE, target.unavailable)
        for target in run.unavailable_targets
    ]


def _counts(results: list[Result]) -> dict[str, str]:
    failures, errors = (sum(result.outcome in kinds for result in results) for kinds in (FAILURES, ERRORS))
    return {"tests": str(len(results)), "failures": str(failures), "errors": str(errors)}


def _properties(run: Run, target_name: str) -> dict[str, str]:
    described = {"target": target_name}
    for target in run.targets:
        if target.name == target_name:
            described |= {"qnn-sdk": target.sdk, "arch": target.arch, "simulator": str(target.simulator).lower()}
            described |= {"onnxruntime-qnn": target.provider, "provider-sha256": target.provider_sha256}
    return run.versions | {key: value for key, value in described.items() if value}


def _add_case(suite: Element, result: Result) -> None:
    case = _element(suite, "testcase", name=result.name, classname=result.classname, time=f"{result.seconds:.3f}")
    message = _inert(shorten(result.message, _MESSAGE_CHARACTERS))
    if result.failed:
        tag = "failure" if result.outcome in FAILURES else "error"
        _element(case, tag, type=result.outcome, message=message).text = _inert(failure_text(result))
    elif result.outcome in SKIPS:
        reason = shorten("\n".join([result.message, *result.details]), _LOG_CHARACTERS)
        _element(case, "skipped", type=result.outcome, message=message).text = _inert(reason)
    lines = [] if result.failed else [_inert(f"note: {shorten(note, _MESSAGE_CHARACTERS)}") for note in result.notes]
    folder = from_argument(result.artifacts)
    lines += [f"[[ATTACHMENT|{Path(folder, file)}]]" for file in result.attachments[:_MOST_ATTACHMENTS]]
    if lines:
        _element(case, "system-out").text = printable("\n".join(lines))
    if result.log:
        _element(case, "system-err").text = _inert(shorten(result.log, _LOG_CHARACTERS))


def _inert(text: str) -> str:
    """A reason or a log must not be able to make CI publish a file."""
    return printable(text).replace("[[ATTACHMENT|", "[[ATTACHMENT |")


def _element(parent: Element | None, tag: str, **attributes: str) -> Element:
    escaped = {key: printable(value) for key, value in attributes.items()}
    return Element(tag, escaped) if parent is None else SubElement(parent, tag, escaped)
