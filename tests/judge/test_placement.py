import pytest

from tests.judge.constructed import DQ, Q, blamed, cpu, judged, qnn, said, wrote

PASS, MISPLACED, UNSEEN = [], ["assignment"], ["(assignment)"]
NONE, SOME = {"assignment": "none"}, {"assignment": "some"}
PAIR = wrote("Relu", "Hardmax")


@pytest.mark.parametrize(
    ("placed", "by_all", "by_some", "by_none"),
    [
        ([qnn("Relu"), qnn("Hardmax")], PASS, PASS, MISPLACED),
        ([qnn("Relu"), cpu("Hardmax")], MISPLACED, PASS, MISPLACED),
        ([cpu("Relu"), cpu("Hardmax")], MISPLACED, MISPLACED, PASS),
        ([qnn(DQ), cpu("Relu"), cpu("Hardmax"), qnn(Q)], MISPLACED, MISPLACED, PASS),
        ([cpu("Transpose"), qnn("Relu"), qnn("Hardmax")], MISPLACED, PASS, MISPLACED),
        ([qnn(DQ), qnn(Q)], UNSEEN, UNSEEN, UNSEEN),
        ([cpu("Identity")], UNSEEN, UNSEEN, UNSEEN),
        ([], UNSEEN, UNSEEN, UNSEEN),
    ],
)
def test_all_some_and_none_are_about_the_cases_own_ops(placed, by_all, by_some, by_none):
    found = [blamed(judged(expect, own=PAIR, placed=placed)) for expect in ({}, SOME, NONE)]
    assert found == [by_all, by_some, by_none]


def test_placement_is_not_judged_without_qnn():
    assert blamed(judged({"on_cpu": ["Hardmax"]}, backend="ort")) == PASS


@pytest.mark.parametrize(
    ("expect", "placed", "words"),
    [
        ({}, [cpu(Q), qnn("Relu"), cpu("Hardmax", "h_token_12")], "Hardmax 'h' fell back"),
        ({}, [cpu(Q, ""), qnn("Relu")], "QuantizeLinear fell back"),
        ({}, [cpu("Relu", name) for name in "abcdef"], "Relu 'd' and 2 more fell back"),
        ({}, [qnn(Q)], "removed Relu, Hardmax"),
        (NONE, [qnn("Relu"), cpu("Hardmax")], "refuse Relu 'relu', but took it"),
        ({"on_cpu": ["Abs"]}, [qnn("Relu"), cpu("Hardmax")], "['Abs'] on the CPU, but found ['Hardmax']"),
    ],
)
def test_a_failure_names_the_ops(expect, placed, words):
    assert words in said(judged(expect, own=PAIR, placed=placed))


@pytest.mark.parametrize(
    ("listed", "fell_back", "expected"),
    [
        (["Hardmax"], ["Hardmax"], PASS),
        (["Hardmax"], [DQ, "Hardmax", Q], PASS),
        (["com.microsoft.Gelu", "Hardmax"], ["Hardmax", "Gelu"], PASS),
        (["Hardmax", "Hardmax"], ["Hardmax", "Hardmax"], PASS),
        ([], [Q], PASS),
        (["Hardmax"], ["Hardmax", "Hardmax"], MISPLACED),
        (["Hardmax", "Hardmax"], ["Hardmax"], MISPLACED),
        (["Hardmax"], ["Hardmax", "Transpose"], MISPLACED),
        (["Hardmax"], [], MISPLACED),
        ([], ["Hardmax"], MISPLACED),
    ],
)
def test_on_cpu_lists_exactly_the_nodes_that_fall_back_but_for_qdq(listed, fell_back, expected):
    assert blamed(judged({"on_cpu": listed}, own=PAIR, placed=[qnn("Relu"), *map(cpu, fell_back)])) == expected


def test_on_cpu_still_needs_an_own_op_on_the_backend():
    assert blamed(judged({"on_cpu": ["Relu"]}, placed=[qnn(DQ), cpu("Relu")])) == MISPLACED


@pytest.mark.parametrize(
    ("node", "offload", "expected"),
    [
        (cpu(Q, "edge"), True, PASS),
        (cpu(DQ, "edge"), True, PASS),
        (cpu(Q, "edge"), False, MISPLACED),
        (cpu(Q, "inner"), True, MISPLACED),
        (cpu(DQ, "inner/duplicated_token_3"), True, MISPLACED),
        (cpu("Transpose", "edge"), True, MISPLACED),
    ],
)
def test_offloading_exempts_only_the_qdq_at_the_edges(node, offload, expected):
    own = wrote("Relu", inner_qdq=["inner"])
    assert blamed(judged(own=own, placed=[node, qnn("Relu")], offload=offload)) == expected


@pytest.mark.parametrize(
    ("written", "node", "counts"),
    [
        (["MatMul", "Add"], qnn("Gemm", "fused"), True),
        (["Relu"], qnn("Cast", "made_up"), False),
        (["Relu"], qnn("Reshape", "made_up"), False),
        (["Relu"], qnn("Transpose", "relu"), False),
        (["Cast", "Relu"], qnn("Cast", "made_up"), True),
        (["Cast"], qnn("Cast", "made_up"), True),
        (["Cast"], qnn("Reshape", "made_up"), False),
        (["Transpose"], qnn("Transpose", "made_up"), True),
        (["Transpose", "Cast"], qnn("Transpose", "made_up"), True),
        (["Transpose", "Flatten"], qnn("Transpose", "made_up"), True),
        (["Transpose", "Conv"], qnn("Transpose", "made_up"), False),
        (["Transpose", "Conv"], qnn("Transpose"), True),
        (["Transpose", "Conv"], qnn("Transpose", "transpose_token_17"), True),
        (["Transpose", "Conv"], qnn("Transpose", "trans_token_1pose"), False),
        (["Flatten"], qnn("Reshape", "made_up"), True),
        (["Squeeze", "Cast"], qnn("Reshape", "made_up"), True),
        (["Flatten", "Conv"], qnn("Reshape", "made_up"), False),
        ([Q, DQ], qnn(Q), True),
        ([Q, DQ], qnn(DQ, "dequantizelinear/duplicated"), True),
        ([Q, DQ], qnn(Q, "made_up"), False),
    ],
)
def test_a_node_that_the_optimizer_may_have_inserted_is_no_own_op(written, node, counts):
    assert blamed(judged(own=wrote(*written), placed=[node])) == (PASS if counts else UNSEEN)


@pytest.mark.parametrize(
    ("folded", "expected"),
    [([], UNSEEN), (["Neg"], UNSEEN), (["Neg", "Abs"], PASS), (["neg", "abs"], PASS), (["Relu"], UNSEEN)],
)
def test_each_op_with_static_inputs_must_be_listed_as_folded_by_type_or_name(folded, expected):
    own = wrote("Neg", "Abs", "Relu", foldable={"Neg": [], "Abs": []})
    assert blamed(judged({"folded": folded}, own=own)) == expected


@pytest.mark.parametrize(
    ("left", "expected"), [([], UNSEEN), (["other"], UNSEEN), (["s"], PASS), (["s_token_2"], PASS)]
)
def test_an_op_after_shape_is_folded_only_if_the_shape_is(left, expected):
    own = wrote("Neg", "Relu", foldable={"Neg": ["s"]})
    assert blamed(judged(own=own, placed=[qnn("Relu"), *(qnn("Shape", name) for name in left)])) == expected


@pytest.mark.parametrize(("shapes", "cause"), [([], "only static inputs"), (["s"], "fixed shapes")])
def test_a_folded_op_does_not_count_as_refused_and_is_named_with_the_remedy(shapes, cause):
    result = judged(NONE, own=wrote("Neg", "Relu", foldable={"Neg": shapes}), placed=[cpu("Relu")])
    assert blamed(result) == UNSEEN
    assert all(words in said(result) for words in ("Neg 'neg'", cause, "folded: [Neg]"))


def test_listing_every_op_as_folded_leaves_nothing_tested():
    assert blamed(judged({"folded": ["Neg"]}, own=wrote("Neg", foldable={"Neg": []}), placed=[])) == UNSEEN
