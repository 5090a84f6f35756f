"""Decides whether a case's random data may change."""

from contextlib import suppress

from qnn_cases.case.types import Case
from qnn_cases.compiler.float_graph import Graph
from qnn_cases.compiler.quant_plan import NotFiniteError
from qnn_cases.errors import CaseError, NoReferenceError
from qnn_cases.evaluate.fair_data.domains import inside_domains, is_outside_its_domain
from qnn_cases.evaluate.fair_data.draw import Draw
from qnn_cases.evaluate.fair_data.edges import jumps
from qnn_cases.evaluate.fair_data.ties import off_edges
from qnn_cases.op_facts import facts
from qnn_cases.outcome import Outcome
from qnn_cases.workers import native_log


def with_fair_data(case: Case, graph: Graph) -> Graph:
    if not any(jumps(node) or facts(node.op_type).limited_slot is not None for node in graph.nodes):
        return graph
    if any(facts(node.op_type).is_random for node in graph.nodes):
        return graph
    native_log.enter_stage(native_log.FLOAT_RUN)
    draw = Draw(case, graph)
    # Whoever needs the graph's results meets the same error, and reports it.
    with suppress(NoReferenceError, NotFiniteError, CaseError):
        if not states_its_result(case):
            draw = inside_domains(draw)
            draw = off_edges(draw)
        elif case.asks_for_qdq and any(is_outside_its_domain(draw, node) for node in graph.nodes):
            # NaN cannot be quantized, so the case cannot be speaking of this data.
            draw = inside_domains(draw)
    return draw.graph


def states_its_result(case: Case) -> bool:
    """Such a case speaks of the data as it is first drawn, and other data could hide what it is there to show."""
    is_marked = case.xfail is not None and Outcome.ACCURACY in case.xfail.kinds
    return is_marked or bool(case.expect.values or case.expect.error or any(run.values for run in case.runs))
