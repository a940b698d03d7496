"""Keeps a data folder to one server, finds that server, and lets the owner in to it."""

import json
import logging
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from filelock import BaseFileLock, FileLock, Timeout

from pipsmith.core.errors import PipsmithError
from pipsmith.store.errors import StoreError
from pipsmith.store.folders import make_folder, unusable_folder
from pipsmith.web.keys import owner_key, same_secret, signed

_ADDRESS_FILE = "server-address"
_LOCK_FILE = "server.lock"
_START_SECONDS = 30
_QUIET_SECONDS = 8

_log = logging.getLogger(__name__)


@contextmanager
def claim(folder: Path, patience: float = _START_SECONDS) -> Iterator[str | None]:
    """Gives the address of the folder's server. With none, the folder is ours for this block."""
    make_folder(folder)
    lock = FileLock(folder / _LOCK_FILE)
    try:
        yield _lock_or_find_server(folder, lock, patience)
    finally:
        lock.release()


def _lock_or_find_server(folder: Path, lock: BaseFileLock, patience: float) -> str | None:
    """Whoever has the lock and does not answer is starting or stopping, so is waited for."""
    start, warned = time.monotonic(), False
    while not _take(folder, lock):
        if url := running_server(folder):
            return url
        waited = time.monotonic() - start
        if waited > patience:
            raise StoreError(folder, "another server has them, and does not answer. Stop it first")
        if waited > _QUIET_SECONDS and not warned:
            _log.warning("Waiting for the server that has these saved games to answer.")
            warned = True
        time.sleep(0.1)
    # A server of release 0.1 takes no lock, and may have outlasted an upgrade.
    if url := running_server(folder):
        lock.release()
    return url


def _take(folder: Path, lock: BaseFileLock) -> bool:
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return False
    except OSError as error:
        raise unusable_folder(folder, error) from None
    return True


@contextmanager
def address_published(folder: Path, url: str) -> Iterator[None]:
    """Say where the server is, for as long as it runs."""
    with suppress(OSError):
        (folder / _ADDRESS_FILE).write_text(url, encoding="utf-8")
    try:
        yield
    finally:
        with suppress(OSError):
            (folder / _ADDRESS_FILE).unlink()


def proof(key: str, challenge: str, url: str) -> str:
    return signed(key, "server", challenge, url)


def running_server(folder: Path) -> str | None:
    """A stranger may have the port by now, so a server must first prove that it has the key."""
    with suppress(OSError, ValueError, HTTPException, KeyError, TypeError):
        url, challenge = (folder / _ADDRESS_FILE).read_text(encoding="utf-8"), secrets.token_hex(16)
        given = _ask(Request(f"{url}/health?challenge={challenge}"))["proof"]
        if same_secret(str(given), proof(owner_key(folder), challenge, url)):
            return url
    return None


def owners_link(folder: Path, url: str) -> str:
    """A link that works once, so the key itself is in no history or list of processes."""
    headers = {"Authorization": f"Bearer {owner_key(folder)}"}
    try:
        ticket = _ask(Request(f"{url}/api/tickets", method="POST", headers=headers))["ticket"]
    except (OSError, HTTPException):
        raise PipsmithError(f"The server at {url} has stopped answering. Try again.") from None
    return f"{url}/enter#{ticket}"


def _ask(request: Request) -> Any:
    with build_opener(ProxyHandler({})).open(request, timeout=3) as answer:
        return json.loads(answer.read(10_000))
