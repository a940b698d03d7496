"""Where the server listens, and the address that its links give."""

import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from pipsmith.core.errors import BadOption, PipsmithError
from pipsmith.core.text import harmless, quoted

LOOPBACK = "127.0.0.1"
USUAL_PORT = 7477

_EVERYWHERE = ("0.0.0.0", "::")


class NoNetwork(PipsmithError):
    """An address that cannot be listened on."""


def read_public_url(url: str) -> str:
    """
    >>> read_public_url("HTTPS://Dice.Example.org:443/")
    'https://dice.example.org'
    """
    try:
        parts = urlsplit(url.strip())
        port, extra = parts.port, parts.path.strip("/") or parts.query or parts.fragment
        if parts.scheme in ("http", "https") and parts.hostname and not (extra or parts.username):
            usual = port in (None, 443 if parts.scheme == "https" else 80)
            name = bracketed(parts.hostname.encode("idna").decode())
            return f"{parts.scheme}://{name}{'' if usual else f':{port}'}"
    except ValueError:
        pass
    raise BadOption(
        f"--public-url is a site with no path, as in https://example.org, not {quoted(url)}."
    )


def bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


@cache
def _is_on_a_network(host: str) -> bool:
    """Cached, as every frame asks."""
    return host not in _EVERYWHERE and not ip_address(host).is_loopback


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, ValueError, TypeError) as error:
        raise cannot_listen(host, port, error) from None
    # Small messages follow one another, and none should wait for the last one's receipt.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def cannot_listen(host: str, port: int, error: Exception) -> NoNetwork:
    number = getattr(error, "errno", None) or 0
    # Not `os.strerror`, which does not know the numbers of Windows's socket errors.
    said = str(getattr(error, "strerror", "")).partition(" (while")[0]
    reason = said if number > 0 else "there is no such address"
    return NoNetwork(harmless(f"Cannot listen on {quoted(host)}, port {port}: {reason}."))


def network_address() -> str:
    """This machine's address on its network."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            # Nothing is sent: connecting only asks which interface would carry it.
            probe.connect(("192.0.2.1", 9))
            return str(probe.getsockname()[0])
    except OSError:
        raise NoNetwork("This computer is not on a network. Connect it, then try again.") from None


@dataclass
class Address:
    host: str = LOOPBACK
    port: int = USUAL_PORT
    public_url: str | None = None
    serve_also: Callable[[socket.socket], Awaitable[None]] | None = None
    """Has the running server take one more listening socket. One worker of several cannot."""
    find_network: Callable[[], str] = network_address
    network: str | None = None
    """The address at which others on the network come in, once they may."""
    closing: bool = False
    """Whether this process has stopped accepting connections."""

    @property
    def local(self) -> str:
        host = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(self.host, self.host)
        return f"http://{bracketed(host)}:{self.port}"

    @property
    def shared(self) -> str:
        """The address for other people."""
        direct = f"http://{bracketed(self.network)}:{self.port}" if self.network else self.local
        return self.public_url or direct

    @property
    def reachable(self) -> bool:
        """Whether a link can work on another device."""
        return bool(self.public_url or self.network) or _is_on_a_network(self.host)

    def note_network(self) -> None:
        """A server that listens everywhere is on the network from the start."""
        if self.host in _EVERYWHERE:
            with suppress(NoNetwork):
                self.network = self.find_network()

    async def open_to_network(self) -> None:
        if self.reachable:
            return
        if self.serve_also is None:
            raise NoNetwork(
                "A server with --workers cannot be opened from here."
                " Restart it with --host 0.0.0.0 or a --public-url."
            )
        network = self.find_network()
        if self.host not in _EVERYWHERE:
            await self.serve_also(listen(network, self.port))
        self.network = network
