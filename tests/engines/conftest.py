"""Firefox and WebKit, driven by Selenium: Playwright drives only its own builds of them."""

import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest
from selenium import webdriver

from tests.engines.people import Person
from tests.server import Server
from tests.services import need


def firefox(stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox") or need("firefox-esr")
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(need("geckodriver")))


def webkit(stack):
    """It has no headless mode, so each has a screen of its own."""
    driver = need("WebKitWebDriver")
    command = [need("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(screen.terminate)
    variables = {"DISPLAY": f":{screen.stdout.readline().strip()}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    if os.geteuid() == 0:  # its sandbox won't start as root
        variables["WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS"] = "1"
    service = webdriver.WebKitGTKService(driver, env=os.environ | variables)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@pytest.fixture
def server(tmp_path, migrated_data):
    server = Server(tmp_path, settings="tests.engines.settings")
    shutil.copytree(migrated_data, server.data)
    yield server.start()
    server.stop()
    assert "Traceback" not in server.errors


@pytest.fixture(params=[firefox, webkit])
def visit(request, server):
    """`visit()` is one more person, in a browser of their own. An error in their pages fails the test."""
    people = []
    with ExitStack() as stack:

        def visit():
            people.append(Person(stack.enter_context(request.param(stack)), server))
            return people[-1]

        yield visit
        assert "".join(person.take_errors() for person in people) == ""
