"""Works the explorers by keyboard in either browser.

Playwright drives only its own build of Firefox, so Selenium drives the machine's.
"""

import json
import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import Keys

from tests.browser.reading import APPLY

_FIELD = """(kind, label) => [...document.querySelectorAll(`[data-explorer="${kind}"] input`)].find(
  (input) => (input.ariaLabel ?? input.labels[0]?.firstChild.textContent) === label)"""
_COPY = """(text) => {
  const box = document.body.appendChild(document.createElement("textarea"));
  box.id = "copied";
  box.value = text;
  box.style.position = "fixed";
  box.focus({preventScroll: true});
  box.select();
}"""


def launch_firefox():
    browser, driver = (
        shutil.which("firefox-esr") or shutil.which("firefox"),
        shutil.which("geckodriver"),
    )
    if not (browser and driver):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("It needs Firefox and geckodriver.")
    options = webdriver.FirefoxOptions()
    options.binary_location = browser
    options.add_argument("--headless")
    options.set_preference("network.manage-offline-status", False)
    options.set_preference("network.dns.disabled", True)  # the pages are files
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


class Page:
    def shown(self, kind):
        find = "document.querySelector(`[data-explorer=${kind}]`)"
        return json.loads(self.call(f"(kind) => JSON.stringify(({APPLY})({find}))", kind))

    def value(self, kind, label):
        return self.call(f"(kind, label) => ({_FIELD})(kind, label).value", kind, label)

    def select(self, kind, label):
        self.call(f"(kind, label) => ({_FIELD})(kind, label).focus()", kind, label)
        self.shortcut("a")

    def enter(self, kind, label, text):
        self.select(kind, label)
        self.type(text)

    def paste(self, kind, label, text):
        """Through the browser's own clipboard."""
        self.call(_COPY, text)
        self.shortcut("c")
        self.call('() => document.getElementById("copied").remove()')
        self.select(kind, label)
        self.shortcut("v")

    def address(self):
        return self.call("() => location.href")


class ChromiumPage(Page):
    def __init__(self, page):
        self._page = page
        self.open, self.reload, self.back = page.goto, page.reload, page.go_back

    def call(self, function, *arguments):
        return self._page.evaluate(f"(all) => ({function})(...all)", list(arguments))

    def type(self, text):
        for key in text:
            self._page.keyboard.press("Tab") if key == "\t" else self._page.keyboard.type(key)

    def shortcut(self, key):
        self._page.keyboard.press(f"Control+{key}")

    def follow(self, selector):
        before = self._page.url
        self._page.locator(selector).first.dispatch_event("click")
        self._page.wait_for_url(lambda url: url != before)


class FirefoxPage(Page):
    def __init__(self, driver, address):
        self._driver = driver
        self.open, self.reload, self.back = driver.get, driver.refresh, driver.back
        self.open("about:blank")
        self.open(address)

    def call(self, function, *arguments):
        return self._driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def _keys(self):
        return webdriver.ActionChains(self._driver, duration=0)

    def type(self, text):
        self._keys().send_keys(text.replace("\n", Keys.ENTER).replace("\t", Keys.TAB)).perform()

    def shortcut(self, key):
        self._keys().key_down(Keys.CONTROL).send_keys(key).key_up(Keys.CONTROL).perform()

    def follow(self, selector):
        link = self._driver.find_element("css selector", selector)
        self._driver.execute_script("arguments[0].style.visibility = 'visible'", link)
        link.click()
