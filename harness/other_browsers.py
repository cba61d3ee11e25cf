"""WebKit and Firefox, driven by Selenium. Playwright drives only its own builds of them."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from harness.phones import COOKIE
from harness.programs import missing

PATIENCE_SECONDS = 60
WHILE_REDRAWING = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.StaleElementReferenceException,
)
WATCHED = {"DJANGO_SETTINGS_MODULE": "harness.watched_site"}  # for the server


def _program(name):
    return shutil.which(name) or missing(name)


@contextmanager
def _display():
    """An X server that nobody sees, since WebKitGTK cannot run without one."""
    command = [_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def _webkit():
    driver = _program("WebKitWebDriver")
    found = next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"), None)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(found or missing("WebKitGTK's MiniBrowser"))
    options.add_argument("--automation")
    with _display() as display:
        environment = {**os.environ, "DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(driver, env=environment)
        with webdriver.WebKitGTK(options=options, service=service) as browser:
            yield browser


@contextmanager
def _firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or _program("firefox")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)  # so that it reaches only 127.0.0.1
    service = webdriver.FirefoxService(_program("geckodriver"))
    with webdriver.Firefox(options=options, service=service) as browser:
        yield browser


ENGINES = {"webkit": _webkit, "firefox": _firefox}


class Window:
    """A browser's one window, about as narrow as a desktop browser allows."""

    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(500, 800)

    def open(self, base_url, path, token):
        self.driver.get(f"{base_url}/rules/rush/")  # a cookie can be set only from its own site
        self.driver.add_cookie({"name": COOKIE, "value": token})
        self.driver.get(base_url + path)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def until(self, condition, what):
        waiting = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.05, WHILE_REDRAWING)
        return waiting.until(lambda _driver: condition(), f"gave up waiting for {what}")

    def find(self, selector):
        return self.until(lambda: self.all(selector), selector)[0]

    def text(self, selector):
        return self.until(lambda: self.find(selector).get_property("innerText"), "some text")

    def click(self, selector):
        def attempt():
            element = self.find(selector)
            # WebKit's driver does not always scroll to what it is to click.
            self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
            element.click()
            return True

        self.until(attempt, f"a click on {selector}")

    def script_errors(self):
        kept = self.driver.execute_script("return sessionStorage.errors")
        assert kept, "start the server with WATCHED"
        return [line for line in kept.splitlines() if line]


@contextmanager
def window_of(engine):
    with ENGINES[engine]() as driver:
        yield Window(driver)
