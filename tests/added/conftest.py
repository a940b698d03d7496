from tests.added.install import added
from tests.cli.conftest import run
from tests.web.browser.conftest import browser, tabs
from tests.web.conftest import client, served

__all__ = ["added", "browser", "client", "run", "served", "tabs"]

# They can be imported only once they are installed.
collect_ignore = ["games"]
