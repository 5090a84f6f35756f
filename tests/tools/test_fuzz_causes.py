"""What a search learns from its failures, and how it groups them. None of this needs a backend."""

import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import yaml

from qnn_cases.case.parse import build_case
from qnn_cases.evaluate.records import Job
from qnn_cases.loader.discovery import load_paths
from qnn_cases.outcome import Outcome
from qnn_cases.targets import assumed_target
from qnn_cases.tools.fuzz.backlog import Backlog
from qnn_cases.tools.fuzz.causes import CauseGroup, Causes, reason_of
from qnn_cases.tools.fuzz.findings_folder import FindingsFolder
from qnn_cases.tools.fuzz.known import KnownFindings
from qnn_cases.tools.fuzz.pack import Sighting
from qnn_cases.tools.fuzz.records import Finding, Kind, Suspect
from qnn_cases.tools.fuzz.signs import Experience, Lesson
from qnn_cases.tools.fuzz.traits import NodeTraits, profile
from qnn_cases.tools.shrink.symptom import Symptom

TARGET = assumed_target("htp:v73")
PAD = "{op: Pad, attrs: {mode: %s}, quant: %s, inputs: {x: {shape: [4, 4]}, pads: [0, 1, 0, 1]}}"
RANK_5 = "{op: %s, inputs: {x: {shape: [1, 1, 1, 1, 2]}}}"


def node(op, *traits):
    return NodeTraits(op, "float", frozenset(traits))


def failure(text, outcome=Outcome.ACCURACY, reason=""):
    """As a suspect, and as the finding that it would be if it did not shrink."""
    spec, kind, symptom = yaml.safe_load(text), Kind(outcome), Symptom(outcome, reason)
    nodes = profile(build_case(spec))
    suspect = Suspect(Job(spec, Path(), TARGET), Sighting(outcome), kind, nodes, True, symptom if reason else None)
    return suspect, CauseGroup(Finding(spec, symptom, kind, nodes, (TARGET,)))


def causes_after(*failures, known=()):
    causes = Causes([TARGET], KnownFindings(known, [TARGET]))
    for suspect, group in failures:
        causes.add(suspect, group)
    return causes


def test_the_traits_that_foretell_a_failure_are_learned_and_no_others():
    experience, draw = Experience(), random.Random(0)
    for _ in range(400):
        graph = tuple(node(op, *draw.sample("abcdef", 3)) for op in draw.sample(["Conv", "Relu", "Add", "Pad"], 2))
        fails = any(each.op == "Conv" and each.traits >= {"a", "b"} for each in graph)
        signs = experience.forecast().signs_in(graph)
        experience.learn_from(Lesson(graph, signs, Kind(Outcome.COMPILE) if fails else None))
    forecast = experience.forecast()

    def is_avoided(*graph):
        return not forecast.avoided.isdisjoint(forecast.signs_in(graph))

    assert is_avoided(node("Relu", "c"), node("Conv", "a", "b", "f"))
    assert not is_avoided(node("Conv", "c", "d", "e"))
    assert not is_avoided(node("Relu", "a", "b", "c"))


@pytest.mark.parametrize(
    ("cause", "quant", "groups"),
    [("Pad drops", "uint16", 1), ("Pad shifts", "uint16", 2), ("", "uint16", 2), ("Pad drops", "none", 2)],
)
def test_findings_with_one_named_cause_are_one_group_if_both_are_quantized(cause, quant, groups):
    failures = failure(PAD % ("edge", "uint8")), failure(PAD % ("reflect", quant))
    for (_, group), named in zip(failures, ("Pad drops", cause), strict=True):
        group.finding = replace(group.finding, cause=named)
    assert len(causes_after(*failures).groups) == groups


def test_only_an_op_that_mostly_falls_back_counts_as_refused():
    experience = Experience()
    for number in range(20):
        on_cpu = frozenset(["Mish", "Pad"] if number % 2 else ["Mish"])
        experience.learn_from(Lesson((node("Mish"), node("Pad")), [], None, "uint8", on_cpu))
    assert experience.forecast().refused == {("Mish", "uint8")}


@pytest.mark.parametrize(
    ("first", "second", "is_same"),
    [
        (failure(PAD % ("edge", "uint8")), failure(PAD % ("edge", "uint8")), True),
        (failure(PAD % ("edge", "uint8")), failure(PAD % ("reflect", "uint8")), False),
        (failure(PAD % ("edge", "uint8")), failure(PAD % ("edge", "uint16")), False),
        (failure(PAD % ("edge", "uint8")), failure(PAD % ("edge", "uint8"), Outcome.CRASH), False),
        (failure(RANK_5 % "Tan", Outcome.COMPILE, "a"), failure(RANK_5 % "Cos", Outcome.COMPILE, "a"), True),
        (failure(RANK_5 % "Tan", Outcome.COMPILE, "a"), failure(RANK_5 % "Tan", Outcome.COMPILE, "b"), False),
        (failure(RANK_5 % "Tan"), failure(RANK_5 % "Cos"), False),
    ],
)
def test_a_failure_joins_a_group_only_if_it_has_its_cause(first, second, is_same):
    assert causes_after(first).claims(second[0]) is is_same
    assert len(causes_after(first, second).groups) == (1 if is_same else 2)


def test_a_late_refusal_has_one_reason_whatever_its_op_and_types():
    def reason(text):
        return reason_of(Symptom(Outcome.COMPILE, text, is_late_refusal=True))

    types = "QNN's %s does not take this combination of types (%s)"
    assert reason(types % ("Resize", "int32")) == reason(types % ("Lrn", "int16")) != reason("Cannot get shape")


def test_a_known_defect_is_recognized_before_shrinking_and_after(project):
    marked = yaml.safe_load(PAD % ("edge", "uint16")) | {"name": "edge", "xfail": {"kind": "accuracy", "reason": "No."}}
    variants = load_paths([str(project.folder / project.write(yaml.safe_dump({"cases": [marked]})))]).variants
    causes, known = causes_after(known=variants), KnownFindings(variants, [TARGET])

    def name_of(text, outcome=Outcome.ACCURACY):
        return known.name_of(failure(text)[0].nodes, Symptom(outcome), [TARGET])

    assert not causes.claims(failure(PAD % ("reflect", "uint16"))[0])
    assert causes.claims(failure(PAD % ("edge", "uint16"))[0])
    assert [group.known_as for group in causes.groups] == [name_of(PAD % ("edge", "uint8"))] == [variants[0].id]
    assert name_of(PAD % ("reflect", "uint16")) == name_of(PAD % ("edge", "uint16"), Outcome.CRASH) == ""


def test_a_defect_that_is_on_record_for_several_ops_is_known_for_another(project):
    def then(first, second="Clip"):
        nodes = [{"op": first, "inputs": ["x"], "outputs": ["a"]}, {"op": second, "inputs": ["a"], "outputs": ["b"]}]
        return {"name": first, "quant": "uint8", "inputs": {"x": {"shape": [4]}}, "nodes": nodes}

    def name_of(spec, recorded_ops):
        project.write(yaml.safe_dump({"cases": list(map(then, recorded_ops))}))
        project.write("defects: [{id: lost, what: The Clip is lost., class: wrong values}]", "known/defects.yaml")
        setup = {"backend": "htp", "provider": "2.7.0", "sdk": "2.51.0", "arch": "v73", "soc": 43, "simulator": True}
        project.write(yaml.safe_dump({"format": 1, "setups": [setup | {"platform": "any"}]}), "known/setups.yaml")
        entry = {"defect": "lost", "outcome": "accuracy", "variants": recorded_ops}
        project.write(yaml.safe_dump({"known": [entry]}), "known/results/cases.yaml")
        known = KnownFindings(load_paths([str(project.folder / "cases.yaml")]).variants, [TARGET])
        return known.name_of(profile(build_case(spec)), Symptom(Outcome.ACCURACY), [TARGET])

    assert name_of(then("Exp"), ["Abs", "Sin", "Cos"]) == "lost"
    assert name_of(then("Exp"), ["Abs", "Sin"]) == name_of(then("Exp", "Relu"), ["Abs", "Sin", "Cos"]) == ""


def test_a_finding_takes_its_data_along(project):
    np.save(scratch := project.folder / "scratch.npy", np.ones(100, np.float32))
    finding = failure(yaml.safe_dump({"op": "Tanh", "inputs": {"x": {"file": str(scratch)}}}))[1].finding
    file = FindingsFolder(project.folder / "found", 10).write(finding)
    scratch.unlink()
    assert project.command("check", file).code == 0


def test_shrinking_gets_a_share_of_a_round_until_nothing_else_is_left():
    backlog = Backlog(causes_after())
    backlog.add(failure(RANK_5 % f"Op{number}")[0] for number in range(40))
    first = backlog.next_wave(is_all_that_is_left=False)
    assert 0 < len(first) < 20
    assert len(backlog.next_wave(is_all_that_is_left=True)) == 40 - len(first)


@pytest.mark.parametrize(
    ("old", "new", "is_worse"),
    [
        (Sighting(Outcome.PASSED), Sighting(Outcome.ACCURACY), True),
        (Sighting(Outcome.PASSED), Sighting(Outcome.PASSED, frozenset(["Cast"])), True),
        (Sighting(Outcome.ASSIGNMENT, frozenset(["Cast"])), Sighting(Outcome.COMPILE), True),
        (Sighting(Outcome.ACCURACY, doubt="slight"), Sighting(Outcome.ACCURACY), False),
        (Sighting(Outcome.ACCURACY), Sighting(Outcome.ASSIGNMENT, frozenset(["Cast"])), False),
        (Sighting(Outcome.CRASH), Sighting(Outcome.COMPILE), False),
        (Sighting(Outcome.INVALID), Sighting(Outcome.CRASH), False),
    ],
)
def test_worse_is_what_the_record_calls_worse(old, new, is_worse):
    assert new.is_worse_than(old) is is_worse


def test_a_graph_is_risky_if_it_shares_a_feature_with_those_that_broke_packs():
    def conv(attrs):
        text = f"{{op: Conv, attrs: {attrs}, inputs: {{x: {{shape: [1, 2, 8, 8]}}, w: {{shape: [2, 2, 1, 1]}}}}}}"
        return profile(build_case(yaml.safe_load(text)))

    experience = Experience()
    for stride in (2, 3, 4):
        experience.learn_from(Lesson(conv({"auto_pad": "SAME_UPPER", "strides": [stride, 1]}), [], Kind(Outcome.CRASH)))
    for attrs in [{"auto_pad": "SAME_UPPER"}, {"strides": [2, 1]}, {"strides": [5, 1]}] * 50:
        experience.learn_from(Lesson(conv(attrs), [], None))
    risk = experience.forecast().risk_of
    assert risk(conv({"auto_pad": "SAME_LOWER", "strides": [1, 5]})) > 3 * risk(conv({"strides": [5, 1]}))
    assert risk((node("Relu"),)) == 0
