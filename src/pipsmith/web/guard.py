"""Checks every request before it reaches a route. Adds headers to every answer, and logs it."""

import logging
import re
import time
from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pipsmith.web.address import Address
from pipsmith.web.limits import MESSAGE_BYTES, UPLOAD_BYTES

UPLOADS = "/api/records"
REFUSAL = "pipsmith.refusal"
"""A key in a request's scope: the name of the reason why it was refused."""

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]
_PLAIN_PART = re.compile(r"[a-z.]{0,15}|[0-9]{1,12}")

log = logging.getLogger("pipsmith")


class Guard:
    def __init__(self, app: ASGIApp, address: Address) -> None:
        self._app = app
        self._address = address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        objection = self._objection(scope, Headers(scope=scope))
        if scope["type"] == "websocket":
            if objection:
                return await send({"type": "websocket.close", "code": 1008})
            return await self._app(scope, receive, send)
        send = _with_headers_and_log(scope, send, self._address)
        if objection:
            scope[REFUSAL] = "OtherSite"
            return await JSONResponse({"error": objection}, 403)(scope, receive, send)
        limit = UPLOAD_BYTES if scope["path"] == UPLOADS else MESSAGE_BYTES
        body = await _body(scope, receive, limit)
        if body is None:
            scope[REFUSAL] = "TooLarge"
            error = f"That is too large: the limit is {limit // 1000:,} kB."
            return await JSONResponse({"error": error}, 413)(scope, receive, send)
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def received() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, received, send)

    def _objection(self, scope: Scope, headers: Headers) -> str | None:
        """A page on another site must not reach this server, by a name of its own or by ours."""
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not _is_our_host(host, self._address.public_url):
            return "This server answers to localhost, an IP address or its --public-url."
        own = (f"http://{host}", f"https://{host}", self._address.public_url)
        foreign = origin is not None and origin.lower() not in own
        # A link from elsewhere may open a page. Nothing else from elsewhere gets in.
        embedded = headers.get("sec-fetch-dest", "document") != "document"
        if foreign or (embedded and headers.get("sec-fetch-site") in ("cross-site", "same-site")):
            return "Requests from other sites are refused."
        return None


@lru_cache(maxsize=64)
def _is_our_host(host: str, public_url: str | None) -> bool:
    with suppress(ValueError):
        name = urlsplit(f"//{host}").hostname or ""
        return name in ("localhost", urlsplit(public_url or "").hostname) or bool(ip_address(name))
    return False


async def _body(scope: Scope, receive: Receive, limit: int) -> bytes | None:
    """The whole body, or None as soon as it is known to pass the limit."""
    stated = Headers(scope=scope).get("content-length", "")
    if stated.isdecimal() and int(stated[:20]) > limit:
        return None
    body, more = b"", True
    while more:
        message = await receive()
        body, more = body + message.get("body", b""), message.get("more_body", False)
        if len(body) > limit or message["type"] == "http.disconnect":
            return None
    return body


def _with_headers_and_log(scope: Scope, send: Send, address: Address) -> Send:
    began, static = time.perf_counter(), scope["path"].startswith("/static/")
    caching = (b"cache-control", b"no-cache" if static else b"no-store")

    async def sent(message: Message) -> None:
        if message["type"] == "http.response.start":
            own = message.get("headers", ())
            given = {name for name, _ in own}
            message["headers"] = [
                *own,
                *(each for each in HEADERS if each[0] not in given),
                caching,
            ]
            if address.closing:
                # Otherwise its next request could cross with the closing of the connection.
                message["headers"].append((b"connection", b"close"))
            # A move that was made is in the database, and would drown the rest of the log.
            routine = static or (message["status"] == 200 and scope["path"].endswith("/moves"))
            if not routine and log.isEnabledFor(logging.INFO):
                took = (time.perf_counter() - began) * 1000
                path = loggable(scope["path"])
                log.info("%s %s %d %.0f ms", scope["method"], path, message["status"], took)
        await send(message)

    return sent


def loggable(path: str) -> str:
    """A path without any part that could be a secret.

    >>> loggable("/join/12/5f1c09aa7be2d3e4")
    '/join/12/*'
    """
    return "/".join(p if _PLAIN_PART.fullmatch(p) else "*" for p in path.split("/")[:9])
