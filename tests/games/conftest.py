"""A game's tests use its hosts' fixtures."""

from tests.cli.conftest import run
from tests.web.browser.conftest import browser, relay, tabs
from tests.web.conftest import client, served

__all__ = ["browser", "client", "relay", "run", "served", "tabs"]
