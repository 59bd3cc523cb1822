"""Debian's Firefox and WebKitGTK. Playwright can drive only its own builds of them, which it would download."""

import os
import subprocess

import pytest
from marionette_driver.marionette import Marionette
from selenium import webdriver

from tests.browser.engines.window import Window
from tests.server import free_port
from tests.services import program

# Marionette's profile already turns updates and telemetry off. With no name to look up, nothing else gets out either.
NO_BACKGROUND_NETWORKING = {"network.dns.disabled": True, "network.proxy.type": 0, "network.trr.mode": 5}


@pytest.fixture(scope="module")
def firefox(site, tmp_path_factory):
    """Debian 12 has no geckodriver, so Mozilla's own client speaks to Firefox directly."""
    folder = tmp_path_factory.mktemp("firefox")
    driver = Marionette(
        bin=program("firefox-esr"),
        port=free_port(),
        headless=True,
        prefs=NO_BACKGROUND_NETWORKING,
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
    )
    try:
        driver.start_session()
        yield Window(driver, driver.navigate, site.url)
    finally:
        driver.cleanup()


@pytest.fixture(scope="module")
def display():
    """WebKitGTK has no headless mode."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def webkit(site, display, tmp_path_factory):
    variables = {"DISPLAY": display, "HOME": str(tmp_path_factory.mktemp("webkit")), "no_proxy": "127.0.0.1,localhost"}
    variables["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # there is no GPU, and emulating one is slow
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=os.environ | variables)
    with pytest.MonkeyPatch.context() as patch:
        # Selenium Manager must neither download a browser nor send statistics.
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        with webdriver.WebKitGTK(service=service) as driver:
            driver.set_window_size(1280, 1000)
            yield Window(driver, driver.get, site.url)


@pytest.fixture(params=["firefox", "webkit"])
def window(request):
    return request.getfixturevalue(request.param)
