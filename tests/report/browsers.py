"""Chromium and Firefox, driven through WebDriver with real clicks and keys."""

import os
import shutil
from contextlib import contextmanager
from urllib.parse import urlencode

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

# Each browser's names on PATH, and its driver's.
PROGRAMS = {
    "chromium": (("chromium", "chromium-browser"), "chromedriver"),
    "firefox": (("firefox-esr", "firefox"), "geckodriver"),
}
CHROMIUM_FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-sync --disable-component-update"""
PATIENCE_SECONDS = 60
# The page's policy forbids every request, so an attempt at one is a violation.
NOTE_PROBLEMS = """() => {
    window.problems = [];
    for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
        addEventListener(kind, (event) => problems.push(`${event.message ?? event.reason ?? event.blockedURI}`));
    }
}"""
# Whether the corners of an element show that element, and not what covers or clips it.
IS_SEEN = """((box) => [[box.left + 3, box.top + 3], [box.right - 3, box.bottom - 3]]
    .every((corner) => e.contains(document.elementFromPoint(...corner))))(e.getBoundingClientRect())"""


@contextmanager
def started(kind):
    names, driver_name = PROGRAMS[kind]
    program = next(filter(None, map(shutil.which, names)), None)
    # Given no driver, Selenium would download one.
    driver_program = shutil.which(driver_name)
    if not (program and driver_program):
        pytest.skip(f"needs {names[0]} and {driver_name} on PATH")
    options = webdriver.ChromeOptions() if kind == "chromium" else webdriver.FirefoxOptions()
    options.binary_location = program
    options.enable_bidi = True
    if kind == "chromium":
        options.arguments.extend(CHROMIUM_FLAGS.split())
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        driver = webdriver.Chrome(options, webdriver.ChromeService(driver_program))
    else:
        options.add_argument("-headless")
        driver = webdriver.Firefox(options, webdriver.FirefoxService(driver_program))
    with driver:
        driver.script.add_preload_script(NOTE_PROBLEMS)
        yield Browser(driver)
        # Unless the browser ends the BiDi connection, Selenium waits ten seconds for it.
        driver.close()


class Browser:
    def __init__(self, driver):
        self.driver = driver

    def open(self, file, view="", size=(1400, 900)):
        """`view` is the end of an address, or a mapping to make one from."""
        self.driver.get("about:blank")
        viewport = {"width": size[0], "height": size[1]}
        self.driver.browsing_context.set_viewport(self.driver.current_window_handle, viewport)
        self.driver.get(f"{file.as_uri()}#{view if isinstance(view, str) else urlencode(view)}")
        self.wait_for("#detail > *")

    @property
    def view(self):
        return self.evaluate("location.hash.slice(1)")

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def each(self, selector, expression="e.textContent"):
        script = f"return [...document.querySelectorAll(arguments[0])].map((e) => {expression})"
        return self.driver.execute_script(script, selector)

    def wait_for(self, selector, text=""):
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, poll_frequency=0.02)
        wait.until(lambda _: any(text in found for found in self.each(selector)), f"no {selector} has '{text}'")

    def find(self, selector):
        (element,) = self.driver.find_elements(By.CSS_SELECTOR, selector)
        return element

    def click(self, selector):
        self.find(selector).click()

    def press(self, *keys):
        webdriver.ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def paste(self):
        """What the clipboard holds."""
        self.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
        control = webdriver.Keys.CONTROL
        webdriver.ActionChains(self.driver).key_down(control).send_keys("v").key_up(control).perform()
        return self.each("textarea", "e.value")[-1]
