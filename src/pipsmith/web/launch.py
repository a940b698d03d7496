"""Finds the server that already has this data folder, and lets the owner in to it."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from pipsmith.web.keys import owner_key, same, signed

_NOTE = "server-address"


@contextmanager
def noted(folder: Path, url: str) -> Iterator[None]:
    """Say where the server is, for as long as it runs."""
    with suppress(OSError):
        (folder / _NOTE).write_text(url, encoding="utf-8")
    try:
        yield
    finally:
        with suppress(OSError):
            (folder / _NOTE).unlink()


def proof(key: str, challenge: str, url: str) -> str:
    return signed(key, "server", challenge, url)


def running_server(folder: Path) -> str | None:
    """A stranger may have the port by now, so a server must first prove that it has the key."""
    with suppress(OSError, ValueError, HTTPException, KeyError, TypeError):
        url, challenge = (folder / _NOTE).read_text(encoding="utf-8"), secrets.token_hex(16)
        given = _ask(Request(f"{url}/health?challenge={challenge}"))["proof"]
        if same(str(given), proof(owner_key(folder), challenge, url)):
            return url
    return None


def owners_link(folder: Path, url: str) -> str:
    """A link that works once, so the key itself is in no history or list of processes."""
    headers = {"Authorization": f"Bearer {owner_key(folder)}"}
    ticket = _ask(Request(f"{url}/api/tickets", method="POST", headers=headers))["ticket"]
    return f"{url}/enter#{ticket}"


def _ask(request: Request) -> Any:
    with build_opener(ProxyHandler({})).open(request, timeout=3) as answer:
        return json.loads(answer.read(10_000))
