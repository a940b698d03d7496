"""What to tell someone who lacks an extra."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import distribution
from urllib.parse import urlsplit
from urllib.request import url2pathname

from pipsmith.core.errors import PipsmithError


class MissingExtra(PipsmithError, ImportError):
    """An optional library that is not installed."""


@contextmanager
def needing(extra: str, sentence: str) -> Iterator[None]:
    """Around the imports of an extra's libraries."""
    try:
        yield
    except ModuleNotFoundError as error:
        origin = distribution("pipsmith").read_text("direct_url.json")
        advice = install_line(extra, origin)
        raise MissingExtra(f"{sentence} {advice}", name=error.name) from None


def install_line(extra: str, origin: str | None) -> str:
    """pipsmith is not on PyPI, so this names where it came from, as its installer noted that.

    >>> install_line("envs", '{"url": "https://example.org/pipsmith.zip", "archive_info": {}}')
    'Run: pip install "pipsmith[envs] @ https://example.org/pipsmith.zip"'
    """
    if not origin:
        return f'In pipsmith\'s folder, run: pip install ".[{extra}]"'
    source = json.loads(origin)
    url = source["url"]
    if source.get("dir_info", {}).get("editable"):
        return f'Run: pip install -e "{url2pathname(urlsplit(url).path)}[{extra}]"'
    if vcs := source.get("vcs_info"):
        url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
    return f'Run: pip install "pipsmith[{extra}] @ {url}"'
