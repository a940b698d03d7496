"""Keeps a SQLite folder to one server, finds a folder's server, and lets the owner in to it.

Servers on PostgreSQL are `shared`: a folder may have any number, and each has its own address file.
"""

import json
import logging
import re
import secrets
import time
from collections.abc import Iterable, Iterator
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
_SHARED_ADDRESS_FILES = "server-address-*"
_LOCK_FILE = "server.lock"
_START_SECONDS = 30
_QUIET_SECONDS = 8

_log = logging.getLogger(__name__)


@contextmanager
def claim(
    folder: Path, patience: float = _START_SECONDS, *, shared: bool = False
) -> Iterator[str | None]:
    """Gives the address of the folder's server. With none, we may serve for this block."""
    make_folder(folder)
    if shared:
        yield _first_to_answer(folder, folder.glob(_SHARED_ADDRESS_FILES))
        return
    lock = FileLock(folder / _LOCK_FILE)
    try:
        yield _lock_or_find_server(folder, lock, patience)
    finally:
        lock.release()


def _lock_or_find_server(folder: Path, lock: BaseFileLock, patience: float) -> str | None:
    """Whoever has the lock and does not answer is starting or stopping, so is waited for."""
    start, warned = time.monotonic(), False
    while not _take(folder, lock):
        if url := _first_to_answer(folder, [folder / _ADDRESS_FILE]):
            return url
        waited = time.monotonic() - start
        if waited > patience:
            raise StoreError(folder, "another server has them, and does not answer. Stop it first")
        if waited > _QUIET_SECONDS and not warned:
            _log.warning("Waiting for the server that has these saved games to answer.")
            warned = True
        time.sleep(0.1)
    # A server of release 0.1 takes no lock, and may have outlasted an upgrade.
    if url := _first_to_answer(folder, [folder / _ADDRESS_FILE]):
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
def address_published(folder: Path, url: str, *, shared: bool = False) -> Iterator[None]:
    """Say where the server is, for as long as it runs."""
    own_name = _SHARED_ADDRESS_FILES.replace("*", re.sub(r"\W+", "-", url))
    file = folder / (own_name if shared else _ADDRESS_FILE)
    with suppress(OSError, StoreError):
        make_folder(folder)
        file.write_text(url, encoding="utf-8")
    try:
        yield
    finally:
        with suppress(OSError):
            file.unlink()


def proof(key: str, challenge: str, url: str) -> str:
    return signed(key, "server", challenge, url)


def running_server(folder: Path) -> str | None:
    """On either database."""
    return _first_to_answer(folder, [folder / _ADDRESS_FILE, *folder.glob(_SHARED_ADDRESS_FILES)])


def _first_to_answer(folder: Path, address_files: Iterable[Path]) -> str | None:
    """A stranger may have the port by now, so a server must first prove that it has the key."""
    for file in address_files:
        with suppress(OSError, ValueError, HTTPException, KeyError, TypeError):
            url, challenge = file.read_text(encoding="utf-8"), secrets.token_hex(16)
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
