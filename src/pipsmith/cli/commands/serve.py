"""A bare `pipsmith`, and `serve`."""

import logging
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from pipsmith.core.errors import BadOption, PipsmithError
from pipsmith.store.folders import data_folder
from pipsmith.web.address import LOOPBACK, USUAL_PORT, Address, NoNetwork, listen, read_public_url

if TYPE_CHECKING:
    from socket import socket

    from pipsmith.web.site import Site

_MOST_WORKERS, _MOST_DAYS = 64, 36_500

PublicUrl = Annotated[
    str | None,
    typer.Option(metavar="URL", help="Where friends reach this server, through a proxy or tunnel."),
]
Bots = Annotated[
    list[str] | None,
    typer.Option(
        "--bot",
        metavar="NAME=MODULE:FUNCTION",
        help="Offer a bot of your own at the tables. GAME/NAME keeps it to one game. Repeatable.",
    ),
]


def open_tables(public_url: str | None, bots: Sequence[str] = ()) -> None:
    """Show the home page, starting a server unless this data folder has one."""
    from pipsmith.cli.serving import ServeFlags, serve_here
    from pipsmith.store.database import database_url
    from pipsmith.store.schema import OWNER
    from pipsmith.store.tickets import Ticket
    from pipsmith.web.launch import claim, owners_link

    public = read_public_url(public_url) if public_url else None

    def ready(site: "Site", _: object) -> None:
        link = f"{site.address.local}/enter#{site.tickets.issue(Ticket(OWNER))}"
        # A browser in the terminal would not return, and the server must go on.
        threading.Thread(target=_show, args=(link, "Ctrl-C stops it."), daemon=True).start()

    logging.basicConfig(format="%(message)s")
    with claim(data_folder(), shared=bool(database_url())) as running:
        if not running:
            serve_here(_first_free_port, ServeFlags(public, tuple(bots)), ready)
        elif public or bots:
            flag = "--public-url" if public else "--bot"
            raise BadOption(f"pipsmith is running at {running}. Stop it first to give it a {flag}.")
        else:
            _show(owners_link(data_folder(), running))


def _first_free_port() -> "socket":
    """The same ones each time, so that open tabs and links survive a restart."""
    for port in range(USUAL_PORT, USUAL_PORT + 10):
        with suppress(NoNetwork):
            return listen(LOOPBACK, port)
    return listen(LOOPBACK, 0)


def _show(link: str, *more: str) -> None:
    print(f"pipsmith is at {link.partition('/enter')[0]}", *more, sep="\n")
    print(f"If no browser opens, this link lets you in, once:\n  {link}", flush=True)
    with suppress(webbrowser.Error):
        webbrowser.open(link)


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = LOOPBACK,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = USUAL_PORT,
    public_url: PublicUrl = None,
    bots: Bots = None,
    workers: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=_MOST_WORKERS,
            metavar="N",
            help="Serve in N processes, on PostgreSQL. SIGHUP replaces them one at a time.",
        ),
    ] = None,
    metrics_port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, metavar="PORT", help="Give Prometheus metrics here, on loopback only."
        ),
    ] = None,
    clear_after: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=_MOST_DAYS,
            metavar="DAYS",
            help="Delete rooms that are idle this long, and visitors who have had nothing as long.",
        ),
    ] = None,
) -> None:
    """Serve the tables, with a log and without opening a browser."""
    from pipsmith.cli.serving import ServeFlags, log_requests, serve_here, serve_in_workers
    from pipsmith.store.database import database_url
    from pipsmith.web.launch import claim

    public = read_public_url(public_url) if public_url else None
    flags = ServeFlags(public, tuple(bots or ()), metrics_port, clear_after)
    shared = bool(database_url())
    if workers and workers > 1 and not shared:
        raise BadOption(
            "Several workers need PostgreSQL. Set PIPSMITH_DATABASE_URL, or leave out --workers."
        )
    log_requests()
    with nullcontext() if shared else claim(data_folder()) as running:
        if running:
            raise PipsmithError(
                f"These saved games are already served at {running}. Stop that server first."
            )
        if workers and shared:
            with listen(host, port) as listener:
                serve_in_workers(workers, listener, flags, _say_where)
        else:
            open_port = partial(listen, host, port)
            serve_here(open_port, flags, lambda site, metrics: _say_where(site.address, metrics))


def _say_where(address: Address, metrics: str | None) -> None:
    print(f"Serving {address.local}")
    if metrics:
        print(f"Metrics are at {metrics}")
    print("To enter as the owner, run pipsmith beside it.", flush=True)
