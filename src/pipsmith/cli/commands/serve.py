"""A bare `pipsmith`, and `serve`."""

import logging
import signal
import sys
import threading
import webbrowser
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from pipsmith.core.errors import BadOption, PipsmithError
from pipsmith.store.folders import data_folder
from pipsmith.web.address import LOOPBACK, USUAL_PORT, Address, NoNetwork, listen, read_public_url

if TYPE_CHECKING:
    from socket import socket

    from pipsmith.web.site import Site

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
    from pipsmith.store.schema import OWNER
    from pipsmith.store.tickets import Ticket
    from pipsmith.web.launch import claim, owners_link

    public = read_public_url(public_url) if public_url else None

    def ready(site: "Site") -> None:
        link = f"{site.address.local}/enter#{site.tickets.issue(Ticket(OWNER))}"
        # A browser in the terminal would not return, and the server must go on.
        threading.Thread(target=_show, args=(link, "Ctrl-C stops it."), daemon=True).start()

    logging.basicConfig(format="%(message)s")
    with claim(data_folder()) as running:
        if not running:
            _serve(_first_free_port, public, bots, ready)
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
) -> None:
    """Serve the tables, with a log and without opening a browser."""
    from pipsmith.web.launch import claim

    public = read_public_url(public_url) if public_url else None
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("pipsmith").setLevel(logging.INFO)

    def ready(site: "Site") -> None:
        print(f"Serving {site.address.local}", flush=True)
        print("To enter as the owner, run pipsmith beside it.", flush=True)

    with claim(data_folder()) as running:
        if running:
            raise PipsmithError(
                f"These saved games are already served at {running}. Stop that server first."
            )
        _serve(lambda: listen(host, port), public, bots or (), ready)


def _serve(
    open_port: Callable[[], "socket"],
    public: str | None,
    bot_flags: Sequence[str],
    ready: Callable[["Site"], None],
) -> None:
    from pipsmith.cli.served_bots import served_bots
    from pipsmith.store.database import Database
    from pipsmith.web.launch import address_published
    from pipsmith.web.limits import Rates
    from pipsmith.web.server import run
    from pipsmith.web.site import Site

    # Uvicorn raises the signal again once it has stopped, which would skip the closing below.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with served_bots(bot_flags) as bots, closing(open_port()) as listener:
        host, port = listener.getsockname()[:2]
        address = Address(host, port, public)
        address.note_network()
        with closing(Database()) as database, address_published(data_folder(), address.local):
            site = Site(database, address, Rates(), bots=bots)
            run(site, listener, lambda: ready(site))
