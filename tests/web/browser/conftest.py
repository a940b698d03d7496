import os
from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright

from tests.added.install import added
from tests.web.browser.relay import Relay
from tests.web.browser.tab import HOW_TO_GET_ONE, Tab, find_chromium, launch

__all__ = ["added"]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        if not find_chromium(playwright):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(HOW_TO_GET_ONE)
        browser = launch(playwright)
        yield browser
        browser.close()


@pytest.fixture
def tabs(browser, served):
    """Opens a tab: `tabs("phone")`."""
    opened = []

    def tab(size="desktop", **how):
        opened.append(Tab(browser, served.url, size, **how))
        return opened[-1]

    yield tab
    for each in opened:
        each.context.close()


@pytest.fixture
def relay(served):
    with closing(Relay(served.site.address.port)) as relay:
        yield relay
