"""Runs a server in this process, or in several under it."""

import logging
import os
import signal
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from socket import socket
from typing import TYPE_CHECKING

from pipsmith.core.errors import PipsmithError
from pipsmith.store.database import Database, database_url
from pipsmith.store.folders import COPIED_FILE, data_folder
from pipsmith.web.address import Address
from pipsmith.web.launch import address_published
from pipsmith.web.metrics import shared_between_processes
from pipsmith.web.supervisor import Supervisor

if TYPE_CHECKING:
    from pipsmith.web.site import Site


@dataclass(frozen=True)
class ServeFlags:
    """After an upgrade and a SIGHUP, one release reads another's, so each field has a default."""

    public_url: str | None = None
    bots: tuple[str, ...] = ()
    metrics_port: int | None = None
    clear_after: int | None = None


def log_requests() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("pipsmith").setLevel(logging.INFO)


def serve_here(
    open_port: Callable[[], socket], flags: ServeFlags, ready: Callable[["Site", str | None], None]
) -> None:
    """`ready` is also told the address of the metrics, if there are any."""
    run = _runner(flags, shares_port=False)
    with (
        open_port() as listener,
        _metrics(flags, lambda: [os.getpid()]) as metrics,
        _site(listener, flags) as site,
        _published(site.address),
    ):
        run(site, listener, lambda: ready(site, metrics))


def serve_in_workers(
    count: int, listener: socket, flags: ServeFlags, ready: Callable[[Address, str | None], None]
) -> None:
    """This process holds the port, so that a connection waits while a worker is replaced."""
    address = _address(listener, flags)
    supervisor = Supervisor(count, partial(_work, listener, flags), partial(_drop_gauges, flags))
    with _metrics(flags, supervisor.pids) as metrics, ExitStack() as stack:

        def started() -> None:
            stack.enter_context(_published(address))
            ready(address, metrics)

        # Once the port is closed, a proxy is refused at once, and tries another server.
        supervisor.run(started, listener.close)


def _work(listener: socket, flags: ServeFlags, ready: Callable[[], None], first: bool) -> None:
    def before_upgrade() -> None:
        if not first:
            raise PipsmithError(
                "The release that is installed changes the database. Restart the server to use it."
            )

    log_requests()
    run = _runner(flags, shares_port=True)
    with _site(listener, flags, before_upgrade) as site:
        run(site, listener, ready)


def _runner(flags: ServeFlags, *, shares_port: bool) -> partial[None]:
    from pipsmith.web.server import run

    measured = flags.metrics_port is not None
    return partial(run, measured=measured, clear_after=flags.clear_after, shares_port=shares_port)


@contextmanager
def _site(
    listener: socket, flags: ServeFlags, before_upgrade: Callable[[], None] = lambda: None
) -> Iterator["Site"]:
    from pipsmith.cli.served_bots import served_bots
    from pipsmith.web.limits import Rates
    from pipsmith.web.site import Site

    # Uvicorn raises the signal again once it has stopped, which would skip the closing below.
    signal.signal(signal.SIGTERM, _exit_once)
    with (
        served_bots(flags.bots) as bots,
        closing(Database(before_upgrade=before_upgrade)) as database,
    ):
        if database.path and (copied := database.folder / COPIED_FILE).exists():
            logging.getLogger(__name__).warning(
                "These saved games have been copied to PostgreSQL, but PIPSMITH_DATABASE_URL is not"
                " set, so this serves the old SQLite file. If that is meant, delete %s.",
                copied,
            )
        yield Site(database, _address(listener, flags), Rates(), bots=bots)


def _exit_once(*_: object) -> None:
    """A service manager and the supervisor may each send the signal."""
    signal.signal(signal.SIGTERM, lambda *_: None)
    sys.exit(0)


def _address(listener: socket, flags: ServeFlags) -> Address:
    host, port = listener.getsockname()[:2]
    address = Address(host, port, flags.public_url)
    address.note_network()
    return address


def _published(address: Address) -> AbstractContextManager[None]:
    return address_published(data_folder(), address.local, shared=bool(database_url()))


@contextmanager
def _metrics(flags: ServeFlags, servers: Callable[[], Collection[int]]) -> Iterator[str | None]:
    if flags.metrics_port is None:
        yield None
        return
    with shared_between_processes():
        from pipsmith.web.metrics.port import metrics_served

        with metrics_served(flags.metrics_port, servers) as url:
            yield url


def _drop_gauges(flags: ServeFlags, pid: int) -> None:
    if flags.metrics_port is not None:
        from prometheus_client.multiprocess import mark_process_dead

        mark_process_dead(pid)  # type: ignore[no-untyped-call]
