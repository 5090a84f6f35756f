"""support.md: op by type by architecture."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

from qnn_cases.outcome import FAILURES, Outcome
from qnn_cases.report.markdown import escape, table, target_list
from qnn_cases.results import Result

_STATES = ("works", "refused", "defect")
_BACKEND_FAILURES = (*FAILURES, Outcome.CRASH, Outcome.TIMEOUT)
_MAIN_TYPES = ("uint8", "int8", "uint16", "int16", "float32", "float16")
_LEGEND = [
    ["works", "The backend ran every variant, and its outputs were right."],
    ["refused", "As each variant expects, the provider left an op to the CPU or gave an error."],
    ["**defect**", "Every variant failed. See the [known defects](defects.md)."],
    ["mixed 9/2/1", "It depends on shapes, attributes or data: 9 variants work, 2 are refused and 1 fails."],
    ["(empty)", "No variant shows it."],
]


def support_lines(results: list[Result]) -> Iterator[str]:
    yield from ("# Support", "", "What the QNN execution provider does with each op, by type and architecture.", "")
    yield from (table(["Cell", "Meaning"], _LEGEND), "")
    yield "A type is that of the activations or, where nothing is quantized, of the inputs. Mixed cells with a failure"
    yield from ("are bold. Variants that ran without comparing outputs are left out.", "")
    shown = [result for result in results if _state(result)]
    single = [result for result in shown if len(result.ops) == 1]
    yield from _section("Ops", "Op", [result for result in single if result.type in _MAIN_TYPES], _op_label)
    others = [result for result in single if result.type not in _MAIN_TYPES]
    yield from _section("Ops in other types", "Op", others, _op_label)
    # A failure in such a graph cannot be laid at the door of any one of its ops.
    several = [result for result in shown if len(result.ops) != 1]
    yield from _section("Graphs of several ops", "Case file", several, lambda result: (result.suite, ""))
    if only := {op for result in several for op in result.ops} - {result.ops[0] for result in single}:
        yield from (f"These ops occur only in such graphs: {escape(', '.join(sorted(only)))}.", "")


def _state(result: Result) -> str:
    """Empty for a result that is no evidence about the backend."""
    outcome = result.actual
    if outcome in _BACKEND_FAILURES or (outcome == Outcome.PASSED and result.varies):
        return "defect"
    if outcome != Outcome.PASSED:
        return ""
    if result.is_declined:
        return "refused"
    return "works" if result.outputs else ""


def _op_label(result: Result) -> tuple[str, str]:
    return result.ops[0], f", {result.weights} weights" if result.weights else ""


def _section(
    heading: str, subject: str, results: list[Result], label: Callable[[Result], tuple[str, str]]
) -> Iterator[str]:
    if not results:
        return
    found = {result.type for result in results}
    types = [*(name for name in _MAIN_TYPES if name in found), *sorted(found - set(_MAIN_TYPES))]
    counts: dict[tuple[str, str], dict[str, dict[str, Counter[str]]]] = defaultdict(dict)
    for result in results:
        counts[label(result)].setdefault(result.target, defaultdict(Counter))[result.type][_state(result)] += 1
    rows = []
    for key in sorted(counts):
        # Targets that agree in every cell share a row.
        alike: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for target, by_type in sorted(counts[key].items()):
            alike[tuple(_cell(by_type[name]) for name in types)].append(target)
        rows += [[escape("".join(key)), target_list(targets), *cells] for cells, targets in alike.items()]
    yield from (f"## {heading}", "")
    yield from (table([subject, "On", *map(escape, types)], rows), "")


def _cell(counts: Counter[str]) -> str:
    text = "".join(counts) if len(counts) < 2 else "mixed " + "/".join(str(counts[state]) for state in _STATES)
    return f"**{text}**" if counts["defect"] else text
