"""The HTML report, in a real browser."""

import json
import os
import select
import shutil
import subprocess

import pytest

from tests.test_results import HOSTILE_NAME, STORED, stored

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM or os.name != "posix", reason="needs chromium on PATH, and a POSIX shell")

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync
    --disable-component-update --remote-debugging-pipe --window-size=1400,900"""
PATIENCE_SECONDS = 120


class Browser:
    """Speaks the DevTools protocol over Chromium's pipes, which needs no driver and no port."""

    def __init__(self, process):
        self.process, self.unread, self.calls, self.events, self.session = process, b"", 0, [], {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")

    def call(self, method, **params):
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": params} | self.session
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while (message := self.receive()).get("id") != self.calls:
            self.events.append(message)
        return message["result"]

    def receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.process.stdout], [], [], PATIENCE_SECONDS)[0], "the browser does not answer"
            received = self.process.stdout.read(2**16)
            assert received, "the browser has died"
            self.unread += received
        message, _, self.unread = self.unread.partition(b"\0")
        return json.loads(message)

    def evaluate(self, expression):
        answer = self.call("Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def open(self, file, view=""):
        self.call("Page.navigate", url="about:blank")
        self.events.clear()
        self.call("Page.navigate", url=f"{file.as_uri()}#{view}")
        self.wait_for("#detail h2")

    def wait_for(self, selector, text=""):
        found = f"document.querySelector({json.dumps(selector)})?.textContent.includes({json.dumps(text)})"
        self.evaluate(f"(async () => {{ while (!{found}) await new Promise((go) => setTimeout(go, 20)); }})()")

    def each(self, selector, expression="e.textContent"):
        return self.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})].map((e) => {expression})")

    def click(self, selector):
        assert len(self.each(selector, "e.click()")) == 1

    def enter(self, name, value):
        change = f"(e.value = {json.dumps(value)}, e.dispatchEvent(new Event('input', {{bubbles: true}})))"
        self.each(f"[name={name}]", change)

    def heard(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    flags = [*FLAGS.split(), f"--user-data-dir={tmp_path_factory.mktemp('profile')}"]
    flags += ["--no-sandbox"] * (os.geteuid() == 0)
    # Chromium wants the pipes as descriptors 3 and 4.
    command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", CHROMIUM, *flags]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        try:
            yield Browser(process)
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def page(module_project):
    assert module_project.command("report", STORED, "--html", "stored.html").code == 0
    return module_project.folder / "stored.html"


def test_the_page_asks_for_nothing_but_itself(browser, page):
    browser.open(page)
    requested = [request["request"]["url"] for request in browser.heard("Network.requestWillBeSent")]
    assert [url for url in requested if not url.startswith("data:")] == [page.as_uri()]
    assert browser.heard("Log.entryAdded") == browser.heard("Runtime.exceptionThrown") == []
    assert browser.each("#found, #waiting") == ["14 results"]


def test_the_grid_does_not_show_a_declined_or_xfailed_op_as_working(browser, page):
    browser.open(page)
    cells = dict(browser.each("#grid td button", "[e.title.split(': ')[0], `${e.className} ${e.textContent}`]"))
    assert cells["Sigmoid, uint16, htp:v73"] == cells["Neg, uint8, htp:v68"] == "passed 1/1"
    assert cells["Hardmax, uint16, htp:v73"] == "declined 0/1"
    assert cells["Hardmax, uint8, htp:v73"] == "failed 0/1"
    assert cells["Neg, uint8, htp:v73"] == "xfail 0/1"
    assert cells["Conv, uint16, htp:v68"].startswith("skipped")


def test_a_cell_leads_to_its_failure_with_the_reason_and_the_yaml(browser, page):
    browser.open(page)
    browser.click("#grid [title^='Hardmax, uint8, htp:v73']")
    browser.wait_for("#detail p", "htp:v73")
    assert browser.each("#found") == ["1 result"]
    reason, case, rerun = browser.each("#detail pre")[:3]
    assert "not supported by QNN EP" in reason
    assert "op: Hardmax" in case
    assert rerun == "qnn-cases run cases.yaml::falls_back --backend htp:v73"


def test_search_and_filters_combine_and_the_address_keeps_them(browser, page):
    browser.open(page)
    browser.enter("search", "HARDMAX v68")
    browser.wait_for("#found", "2 results")
    browser.enter("status", "declined")
    assert browser.each("#list button > :first-child") == ["passed cases::partly_declined"]
    browser.open(page, browser.evaluate("location.hash.slice(1)"))
    assert browser.each("#detail h2") == ["passed cases::partly_declined"]
    browser.click("#clear")
    assert browser.each("#found") == ["14 results"]


def test_the_plots_mark_the_wrong_elements_where_they_are(browser, page):
    browser.open(page, "outcome=accuracy")
    tips = browser.each("figure:first-child .wrong")
    assert tips == ["reference 7, backend 5", "reference not finite, backend 6"]
    assert len(browser.each("figure:first-child .right")) == 4
    place = "['x', 'y'].map((axis) => Math.round((e[axis].baseVal.value - e.parentNode.firstChild[axis].baseVal.value)"
    place += " / e[axis === 'x' ? 'width' : 'height'].baseVal.value))"
    assert browser.each("figure .share", place) == [[1, 1], [2, 1]]


def test_users_text_stays_text(browser, project):
    data, markup = stored(), "</title></script><img src=x onerror=alert(5)>\ud800"
    data["versions"][markup] = data["targets"][0]["sdk"] = data["started"] = markup
    data["results"][-1] |= dict.fromkeys(("type", "weights", "log", "message", "rerun"), markup)
    data["results"][-1] |= {"ops": [markup, "__proto__"]}
    project.command("report", project.write(json.dumps(data), "results.json"), "--html", "page.html")
    browser.open(project.folder / "page.html", "op=__proto__")
    assert browser.each("#detail h2") == [f"accuracy cases::{HOSTILE_NAME}"]
    assert browser.each("img, b, i, a, [onerror], [onload]") == []
    assert "\\u001b[31m \\u202edesrever" in browser.each("#detail")[0]
    assert browser.heard("Log.entryAdded") == browser.heard("Runtime.exceptionThrown") == []


def test_a_large_run_is_drawn_a_part_at_a_time_and_all_of_it_can_be_reached(browser, project):
    data = stored()
    first = data["results"][0]
    data["results"] = [first | {"name": f"n{n}.", "line": n + 1, "ops": [f"Op{n % 100}"]} for n in range(10_000)]
    project.command("report", project.write(json.dumps(data), "results.json"), "--html", "page.html")
    browser.open(project.folder / "page.html")
    assert browser.evaluate("document.querySelectorAll('*').length") < 2_000
    browser.click("#next")
    assert browser.each("#found") == ["101 to 200 of 10,000 results"]
    browser.each("#grid > div", "e.scrollTop = e.scrollHeight")
    browser.wait_for("#grid tbody tr:last-child", "Op99")
    browser.enter("search", "n9876.")
    browser.wait_for("#detail p", "cases.yaml:9877")
