"""The HTML page, used in Chromium and in Firefox. One of each serves every test."""

import json
from itertools import combinations

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from qnn_cases.report.html import html_page
from qnn_cases.results import read_run
from tests.conftest import ROOT
from tests.report.browsers import IS_SEEN, PROGRAMS, started
from tests.test_results import HOSTILE_NAME, STORED, find, stored

TITLES = "#list button > :first-child"
BOX = "(({left, top, right, bottom}) => [left, top, right, bottom])(e.getBoundingClientRect())"


@pytest.fixture(scope="module", params=PROGRAMS)
def running_browser(request):
    with started(request.param) as browser:
        yield browser


@pytest.fixture
def browser(running_browser):
    yield running_browser
    assert running_browser.evaluate("problems") == []


def page_of(data, folder, name="page"):
    results = folder / f"{name}.json"
    results.write_text(json.dumps(data))
    results.with_suffix(".html").write_text(html_page(read_run(results)), encoding="utf-8")
    return results.with_suffix(".html")


def page_of_run(run):
    return page_of(json.loads((run.out / "results.json").read_bytes()), run.out)


def cells(browser):
    return dict(browser.each("#grid td button", "[e.title.split(': ')[0], `${e.className} ${e.textContent}`]"))


def many(count):
    """Over 164 ops and 41 types, of which the first has every op and the last op has every type."""
    data = stored()
    places = [(op, 0) for op in range(164)] + [(163, kind) for kind in range(1, 41)]
    labels = [{"ops": [f"Op{op}"], "type": f"type{kind}"} for op, kind in places]
    first = data["results"][0]
    data["results"] = [first | labels[n % len(labels)] | {"name": f"n{n}.", "line": n + 1} for n in range(count)]
    data["results"][0] |= {"outcome": "accuracy"}
    return data


@pytest.fixture(scope="module")
def page(module_project):
    """Of results that version 0.1.0 wrote."""
    assert module_project.command("report", STORED, "--html", "stored.html").code == 0
    return module_project.folder / "stored.html"


@pytest.fixture(scope="module")
def large_page(module_project):
    return page_of(many(2_000), module_project.folder, "large")


@pytest.fixture(scope="module")
def real_run(module_project):
    cases = (ROOT / "tests/data/expected.yaml").read_bytes()
    run = module_project.run(cases, "builtin:activations.yaml::relu_of_integers[int8]", "--backend", "htp:v73", "-j1")
    assert run.code == 0, run.output
    return run


@pytest.fixture(scope="module")
def real_page(real_run):
    return page_of_run(real_run)


@pytest.fixture(scope="module")
def stopped_page(module_project):
    failing = "{name: a, op: Abs, inputs: {x: {values: [1, 2]}}, expect: {values: {output: {values: [3, 4]}}}}"
    others = "{name: b, matrix: {op: [Abs, Neg]}, op: $op, inputs: {x: {shape: [4]}}}"
    file = module_project.write(f"cases: [{failing}, {others}]", "stops.yaml")
    module_project.command("run", file, "-x", "-j1", "--backend", "ort", "--out", "stopped")
    module_project.command("report", "stopped", "--html", "stopped.html")
    return module_project.folder / "stopped.html"


@pytest.fixture(scope="module")
def diff_page(module_project):
    targets = ["--old-target", "htp:v68", "--new-target", "htp:v73"]
    compared = module_project.command("diff", STORED, STORED, *targets, "--html", "diff.html")
    assert (compared.code, "[regression]" in compared.output) == (1, True)
    return module_project.folder / "diff.html"


def test_every_result_of_version_0_1_0_opens(browser, page):
    browser.open(page)
    assert browser.each("#found, #waiting") == ["14 results"]
    browser.click("#list button:first-child")
    for title, target in zip(browser.each(TITLES), browser.each("#list .quiet"), strict=True):
        browser.wait_for("#detail h2", title)
        browser.wait_for("#detail h2 + p", target[:7])
        browser.press(Keys.DOWN)
    assert browser.evaluate("performance.getEntriesByType('resource').length") == 0


def test_the_grid_does_not_show_a_declined_or_xfailed_op_as_working(browser, page):
    browser.open(page)
    found = cells(browser)
    assert found["Sigmoid, uint16, htp:v73"] == found["Neg, uint8, htp:v68"] == "passed 1/1"
    assert found["Hardmax, uint16, htp:v73"] == "declined 0/1"
    assert found["Hardmax, uint8, htp:v73"] == "failed 0/1"
    assert found["Neg, uint8, htp:v73"] == "xfail 0/1"
    assert found["Conv, uint16, htp:v68"].startswith("skipped")


def test_a_cell_leads_to_its_failure_with_the_reason_and_the_yaml(browser, page):
    browser.open(page)
    browser.click("#grid [title^='Hardmax, uint8, htp:v73']")
    browser.wait_for("#detail p", "htp:v73")
    assert browser.each("#found") == ["1 result"]
    reason, rerun, case = browser.each("#detail pre")[:3]
    assert "not supported by QNN EP" in reason
    assert "op: Hardmax" in case
    assert rerun == "qnn-cases run cases.yaml::falls_back --backend htp:v73"


def test_search_and_filters_combine_and_the_address_keeps_them(browser, page):
    browser.open(page)
    browser.find("[name=search]").send_keys("HARDMAX v68")
    browser.wait_for("#found", "2 results")
    Select(browser.find("[name=status]")).select_by_value("declined")
    assert browser.each(TITLES) == ["passed cases.yaml::partly_declined"]
    browser.open(page, browser.view)
    assert browser.each("#detail h2") == ["passed cases.yaml::partly_declined"]
    browser.click("#clear")
    assert browser.each("#found") == ["14 results"]


def test_back_undoes_a_choice_and_then_a_filter(browser, page):
    browser.open(page)
    browser.find("[name=search]").send_keys("hard")
    browser.wait_for("#found", "4 results")
    browser.press("max v68")
    browser.wait_for("#found", "2 results")
    browser.click("#list button:last-child")
    browser.wait_for("#detail h2", "partly_declined")
    browser.driver.back()
    browser.wait_for("#detail h2", "falls_back")
    browser.driver.back()
    browser.wait_for("#found", "14 results")
    assert browser.each("[name=search]", "e.value") == [""]
    browser.driver.forward()
    browser.wait_for("#found", "2 results")


def test_a_shared_address_shows_its_case_in_a_rebuilt_report(browser, large_page, tmp_path):
    browser.open(large_page)
    browser.click("#next")
    browser.click("#list button:nth-child(51)")
    browser.wait_for("#detail h2", "n150.")
    view, data = browser.view, many(300)
    # With other files beside it, a file's suite has another name.
    data["results"] = [record | {"classname": "deeper.cases.htp-v68"} for record in data["results"][60:]]
    browser.open(page_of(data, tmp_path), view)
    assert browser.each("#detail h2") == ["passed cases.yaml::n150."]
    assert browser.each("#list [aria-current] > :first-child", f"[e.textContent, {IS_SEEN}]") == [
        ["passed cases.yaml::n150.", True]
    ]
    browser.open(page_of(many(100), tmp_path), view)
    assert browser.each("#detail") == ["This report has no cases.yaml::n150. on htp:v68."]


@pytest.mark.simulator
@pytest.mark.parametrize("name", ["refused", "partly_refused"])
def test_an_expected_refusal_has_the_providers_reason(browser, real_page, name):
    browser.open(real_page, {"case": f"cases.yaml::{name}", "on": "htp:v73"})
    assert browser.each("#detail .badge") == ["passed"]
    assert "`Hardmax` are not supported" in browser.each(".explanation")[0]


@pytest.mark.simulator
def test_an_xfail_has_its_values_plots_yaml_and_command(browser, real_page):
    browser.open(real_page, "status=xfail")
    assert browser.each(".columns")[0].split()[:2] == ["index", "f32@CPU"]
    assert len(browser.each("figure")) == 3
    assert browser.each("figure .wrong")
    rerun, case = browser.each("h3 + pre")
    assert rerun.startswith("qnn-cases run cases.yaml::marked --backend htp:v73@")
    assert "linspace: [-4, 4]" in case


@pytest.mark.simulator
def test_an_op_that_qnn_never_saw_is_not_green(browser, real_page):
    browser.open(real_page, "op=Shape")
    assert cells(browser)["Shape, uint8, htp:v73"].startswith("skipped")
    assert cells(browser)["Reshape, uint8, htp:v73"] == "passed 1/1"
    assert "optimized away or rewritten: Shape" in browser.each("#detail h2 + p")[0]


def test_a_pass_that_compared_nothing_is_not_green(browser, tmp_path):
    data = stored()
    del find(data, "steady")["outputs"]
    browser.open(page_of(data, tmp_path))
    assert cells(browser)["Relu, uint8, htp:v73"].startswith("skipped")


def test_a_run_that_x_stopped_says_so(browser, stopped_page, page):
    browser.open(stopped_page)
    assert browser.each("header .callout") == ["It stopped at the first failure, so 2 cases did not run."]
    browser.open(page)
    assert browser.each("header .callout") == []


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("FAILED cases.yaml::falls_back on htp:v68: assignment", ["assignment"]),
        ("not supported by QNN EP", ["assignment"] * 2),
        ("failed", ["assignment"] * 2 + ["accuracy"] * 2),
    ],
)
def test_search_finds_what_the_terminal_printed(browser, page, words, found):
    browser.open(page, {"search": words})
    assert browser.each("#list .badge") == found


def test_a_named_cause_is_listed_shown_and_searched(browser, tmp_path):
    data = stored()
    find(data, HOSTILE_NAME)["cause"] = "the bias is dropped"
    browser.open(page_of(data, tmp_path), {"search": "bias dropped"})
    assert browser.each("#list .quiet") == ["htp:v73 · the bias is dropped"]
    assert "Cause: the bias is dropped" in browser.each("#detail p")


def test_one_tab_leads_from_a_red_cell_to_its_list(browser, large_page):
    browser.open(large_page)
    browser.each("summary", "e.focus()")
    browser.press(Keys.TAB)
    assert browser.each(":focus", "e.className") == ["failed"]
    browser.press(Keys.ENTER, Keys.TAB)
    assert browser.each("#found") == ["10 results"]
    assert browser.each("#list :focus > :first-child") == ["accuracy cases.yaml::n0."]
    browser.press(Keys.DOWN)
    browser.wait_for("#detail h2", "n204.")


def test_the_headings_never_cover_the_focused_cell(browser, large_page):
    browser.open(large_page, size=(700, 600))
    browser.click("#grid [title^='Op163, type40,']")
    browser.press(Keys.LEFT * 40)
    assert browser.each(":focus", f"[e.title.split(', htp')[0], {IS_SEEN}]") == [["Op163, type0", True]]
    browser.press(Keys.UP * 20)
    assert browser.each(":focus", f"[e.title.split(', htp')[0], {IS_SEEN}]") == [["Op143, type0", True]]


def test_a_narrow_window_keeps_the_columns_of_values(browser, tmp_path):
    data = stored()
    table = [
        "index               f32@CPU      qdq@CPU      qdq@HTP  steps off",
        "[0, 11, 20, 3]  -0.00123456  -0.00123456  -0.00654321       1234",
    ]
    find(data, HOSTILE_NAME)["details"] = table
    browser.open(page_of(data, tmp_path), "outcome=accuracy&target=htp:v73", size=(390, 800))
    lines = "Math.floor(e.clientHeight / parseFloat(getComputedStyle(e).lineHeight))"
    assert browser.each(".columns", f"[e.textContent, {lines}]") == [["\n".join(table), 2]]
    assert browser.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_tall_window_gets_every_row_of_the_grid(browser, large_page):
    browser.open(large_page, size=(800, 3_700))
    assert browser.each("#grid tbody th") == [f"Op{number}" for number in range(164)]


@pytest.mark.simulator
def test_the_command_and_the_yaml_can_be_copied(browser, real_page, real_run):
    record = real_run.results["relu_of_integers[int8]"]
    browser.open(real_page, "op=Relu")
    browser.click("[aria-label='Copy Rerun']")
    assert browser.paste().startswith('qnn-cases run "builtin:activations.yaml::relu_of_integers[int8]" --backend')
    browser.click("[aria-label='Copy Case']")
    assert browser.paste() == record["case_yaml"]
    assert record["file"] not in browser.each("main")[0]


def test_the_plots_mark_the_wrong_elements_where_they_are(browser, page):
    browser.open(page, "outcome=accuracy")
    tips = browser.each("figure:first-child .wrong")
    assert tips == ["reference 7, backend 5", "reference not finite, backend 6"]
    assert len(browser.each("figure:first-child .right")) == 4
    place = "['x', 'y'].map((axis) => Math.round((e[axis].baseVal.value - e.parentNode.firstChild[axis].baseVal.value)"
    place += " / e[axis === 'x' ? 'width' : 'height'].baseVal.value))"
    assert browser.each("figure .share", place) == [[1, 1], [2, 1]]


@pytest.mark.parametrize(("low", "high"), [(10_000, 10_001), (-123_456_789, 5e8), (-1.23457e-20, -1.23456e-20)])
def test_ticks_differ_and_do_not_overprint(browser, tmp_path, low, high):
    data = stored()
    plot = {"reference": [low, high], "backend": [high, low], "wrong": [True, True]}
    find(data, HOSTILE_NAME)["plots"][0] |= plot
    browser.open(page_of(data, tmp_path), "outcome=accuracy&target=htp:v73")
    ticks = [float(label) for label in browser.each("figure:first-child text[text-anchor=end]")]
    assert ticks == pytest.approx([low, (low + high) / 2, high], abs=(high - low) / 100, rel=0)
    for figure in ("figure:nth-child(1)", "figure:nth-child(2)"):
        boxes, (frame,) = browser.each(f"{figure} text", BOX), browser.each(f"{figure} svg", BOX)
        assert all(frame[0] <= box[0] and box[2] <= frame[2] for box in boxes)
        for a, b in combinations(boxes, 2):
            assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


def test_a_chip_of_the_legend_filters_and_leaves_the_grid_open(browser, page):
    browser.open(page)
    browser.click("#legend .failed")
    assert browser.each("#found") == ["4 results"]
    assert browser.each("#grid", IS_SEEN) == [True]
    browser.click("#legend .failed")
    assert browser.each("#found") == ["14 results"]


def test_each_target_has_its_counts(browser, page):
    browser.open(page)
    assert browser.each("header li", "[e.textContent.slice(0, 7), e.lastChild.textContent]") == [
        ["htp:v68", "4 passed, 2 failed (1 accuracy, 1 assignment), 1 disabled"],
        ["htp:v73", "4 passed, 2 failed (1 accuracy, 1 assignment), 1 xfail"],
    ]


def test_a_diff_is_shown_by_cause_with_both_results(browser, diff_page):
    browser.open(diff_page)
    assert browser.each("h1") == ["qnn-cases diff: 2 regressions"]
    assert browser.each("#overview button > :first-child") == [
        "regression Now gives wrong values: Neg (1)",
        "regression Lost accuracy, and still passes: Add (1)",
        "other change Appeared, or now runs: Conv (1)",
    ]
    browser.click("#overview button:nth-child(2)")
    browser.open(diff_page, browser.view)
    assert browser.each(TITLES) == ["passed cases.yaml::narrowed"]
    assert "SQNR" in browser.each("#detail .callout")[0]
    assert browser.each("#detail summary") == ["In the old run: passed on htp:v68"]
    new, old = browser.each("#detail td:nth-child(3)")
    assert (new, old) == (f"{find(stored(), 'narrowed')['outputs'][0]['sqnr']} dB", "n/a")


def test_users_text_stays_text(browser, tmp_path):
    data, markup = stored(), "</title></script><img src=x onerror=alert(5)>\ud800"
    data["versions"][markup] = data["targets"][0]["sdk"] = data["started"] = markup
    keys = ("type", "weights", "log", "message", "rerun", "cause", "defect", "workaround")
    data["results"][-1] |= dict.fromkeys(keys, markup) | {"ops": [markup, "__proto__"]}
    browser.open(page_of(data, tmp_path), {"op": "__proto__"})
    assert browser.each("#detail h2") == [f"accuracy cases.yaml::{HOSTILE_NAME}"]
    assert browser.each("img, b, i, a, [onerror], [onload]") == []
    assert "\\u001b[31m \\u202edesrever" in browser.each("#detail")[0]


def test_a_large_run_is_listed_a_part_at_a_time_and_all_of_it_can_be_reached(browser, large_page):
    browser.open(large_page)
    browser.click("#next")
    assert browser.each("#found") == ["101 to 200 of 2,000 results"]
    assert len(browser.each("#list button")) == 100
    browser.find("[name=search]").send_keys("n1876.")
    browser.wait_for("#detail p", "cases.yaml:1877")


def test_a_diagnosis_shows_its_trace_and_culprits_without_the_grid(browser, tmp_path):
    data = stored() | {"written_by": "diagnose"}
    culprit = {"nodes": ["b"], "cause": "b overflows", "cost": 30.0, "kind": "overflow"}
    trace = [{"node": "a", "sqnr": 60.0}, {"node": "b", "sqnr": None}]
    data["results"] = [data["results"][-1] | {"culprits": [culprit], "trace": trace}]
    browser.open(page_of(data, tmp_path))
    assert not browser.find("#grid").is_displayed()
    assert browser.each(".cause") == ["30 dB: b overflows"]
    assert set(browser.each("figure.wide .wrong")) == {"b: no use at all"}
