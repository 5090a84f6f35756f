"""support.md: op by type, for each release and architecture."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

from qnn_cases.report.markdown import escape, table
from qnn_cases.tools.support.evidence import Evidence, State, spans

_MAIN_TYPES = ("uint8", "int8", "uint16", "int16", "float32", "float16")
_LEGEND = [
    ["works", "The backend ran every variant, and its outputs were right."],
    ["refused", "In each variant, the provider left an op to the CPU or gave the error that the case expects."],
    ["**defect**", "Every variant failed. See the [known defects](defects.md)."],
    ["mixed 9/2/1", "It depends on shapes, attributes or data: 9 variants work, 2 are refused and 1 fails."],
    ["(empty)", "No variant shows it."],
]

_Counts = dict[str, Counter[State | None]]
"""By type."""


def support_lines(evidence: list[Evidence]) -> Iterator[str]:
    yield from ("# Support", "")
    yield from ("What the QNN execution provider does with each op, by type, release and architecture.", "")
    yield from (table(["Cell", "Meaning"], _LEGEND), "")
    yield "A type is that of the activations or, where nothing is quantized, of the inputs. Mixed cells with a failure"
    yield from ("are bold. Variants that ran without comparing outputs are left out.", "")
    # A variant counts once, as on the first platform that has it on record.
    once = {(item.release, item.target, item.file, item.name): item for item in reversed(evidence)}
    shown = [item for item in once.values() if item.state]
    single = [item for item in shown if len(item.ops) == 1]
    yield from _section("Ops", "Op", [item for item in single if item.type in _MAIN_TYPES], _op_label)
    others = [item for item in single if item.type not in _MAIN_TYPES]
    yield from _section("Ops in other types", "Op", others, _op_label)
    # A failure in such a graph cannot be laid at the door of any one of its ops.
    several = [item for item in shown if len(item.ops) != 1]
    yield from _section("Graphs of several ops", "Case file", several, lambda item: (item.suite, ""))
    if only := {op for item in several for op in item.ops} - {item.ops[0] for item in single}:
        yield from (f"These ops occur only in such graphs: {escape(', '.join(sorted(only)))}.", "")


def _op_label(item: Evidence) -> tuple[str, str]:
    return item.ops[0], f", {item.weights} weights" if item.weights else ""


def _section(
    heading: str, subject: str, evidence: list[Evidence], label: Callable[[Evidence], tuple[str, str]]
) -> Iterator[str]:
    if not evidence:
        return
    found = {item.type for item in evidence}
    types = [*(name for name in _MAIN_TYPES if name in found), *sorted(found - set(_MAIN_TYPES))]
    counts: dict[tuple[str, str], dict[tuple[str, str], _Counts]] = defaultdict(dict)
    for item in evidence:
        counts[label(item)].setdefault((item.release, item.target), defaultdict(Counter))[item.type][item.state] += 1
    rows = []
    for key in sorted(counts):
        # Setups that agree in every cell share a row.
        alike: dict[tuple[str, ...], list[tuple[str, str]]] = defaultdict(list)
        for setup, by_type in sorted(counts[key].items()):
            alike[tuple(_cell(by_type[name]) for name in types)].append(setup)
        rows += [[escape("".join(key)), *span, *cells] for cells, setups in alike.items() for span in spans(setups)]
    yield from (f"## {heading}", "")
    yield from (table([subject, "Release", "On", *map(escape, types)], rows), "")


def _cell(counts: Counter[State | None]) -> str:
    text = "".join(map(str, counts)) if len(counts) < 2 else "mixed " + "/".join(str(counts[state]) for state in State)
    return f"**{text}**" if counts[State.DEFECT] else text
