"""Chromium on the app. A test fails on any console error, and on any request to another host."""

import shutil
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.servers import app_server

PATIENCE_MS = 60_000


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        arguments = ["--disable-background-networking", "--enable-unsafe-swiftshader"]
        launched = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=arguments)
        yield launched
        launched.close()


@contextmanager
def watched_page(browser, address):
    context = browser.new_context(base_url=address, viewport={"width": 1366, "height": 800})
    context.set_default_timeout(PATIENCE_MS)
    page, faults = context.new_page(), []
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on(
        "request",
        lambda request: urlsplit(request.url).hostname in ("127.0.0.1", None) or faults.append(request.url),
    )
    try:
        yield page
        assert faults == []
    finally:
        context.close()


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return Path(download.value.path()).read_bytes()


def wait_for_map(page):
    page.wait_for_function("document.querySelector('.map .js-plotly-plot')?._fullData?.length > 1")


def point_of(page, name):
    """Where an RNA is on the screen."""
    return page.evaluate(
        """name => {
            const plot = document.querySelector('.map .js-plotly-plot'), box = plot.getBoundingClientRect();
            const trace = plot._fullData.find(t => t.text.includes(name)), i = trace.text.indexOf(name);
            const {xaxis, yaxis} = plot._fullLayout;
            return [box.x + xaxis._offset + xaxis.l2p(trace.x[i]),
                    box.y + yaxis._offset + yaxis.l2p(trace.y[i])];
        }""",
        name,
    )


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def app():
    with app_server() as (address, _):
        yield address


@pytest.fixture
def page(browser, app):
    with watched_page(browser, app) as opened:
        yield opened
