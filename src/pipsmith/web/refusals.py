"""Turns errors into answers: one line of JSON for the API, and a page for a person."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from pipsmith.core.errors import PipsmithError
from pipsmith.core.text import harmless
from pipsmith.store.errors import Conflict, NotFound, StoreError
from pipsmith.tables.room import Forbidden
from pipsmith.tables.saved_match import DamagedMatch
from pipsmith.tables.table import Locked, NotYourMove
from pipsmith.web.guard import HEADERS, log
from pipsmith.web.limits import TooLarge, TooMany
from pipsmith.web.templating import page
from pipsmith.web.workers.worker import WorkLost

BUG = "This game has met a bug. The server's log has the details."


class Unknown(PipsmithError):
    """A request that needs a visitor, from nobody."""


class Overloaded(PipsmithError):
    def __init__(self, retry_after: int) -> None:
        super().__init__(
            "Every table is taken just now. Games in play go on, and there should be room for"
            " yours in a minute or so."
        )
        self.retry_after = retry_after


_STATUSES: dict[type[Exception], int] = {
    Unknown: 401,
    Forbidden: 403,
    NotYourMove: 403,
    Locked: 403,
    NotFound: 404,
    Conflict: 409,
    DamagedMatch: 409,
    TooLarge: 413,
    TooMany: 429,
    StoreError: 503,
    WorkLost: 503,
    Overloaded: 503,
}


def public_message(error: PipsmithError) -> str:
    """A visitor is told what is wrong with the saved games, but not where they are."""
    if isinstance(error, StoreError):
        return f"The server cannot use its saved games just now: {error.reason}."
    return str(error)


def answer_errors(app: FastAPI) -> None:
    @app.exception_handler(PipsmithError)
    async def refused(request: Request, error: PipsmithError) -> Response:
        if isinstance(error, StoreError | DamagedMatch | WorkLost):
            log.warning("%s", error)
        status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 400)
        answer = _refusal(request, status, public_message(error))
        if isinstance(error, TooMany | Overloaded) and error.retry_after:
            answer.headers["retry-after"] = str(error.retry_after)
        return answer

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        if first["type"] == "json_invalid":
            return _refusal(request, 400, "The body is not valid JSON.")
        where = ".".join(map(str, first["loc"][1:])) or "The body"
        return _refusal(request, 400, harmless(f"{where[:60]}: {first['msg'][:200]}."))

    @app.exception_handler(HTTPException)
    async def lost(request: Request, error: HTTPException) -> Response:
        words = "There is nothing at this address" if error.status_code == 404 else error.detail
        answer = _refusal(request, error.status_code, f"{words}.")
        answer.headers.update(error.headers or {})
        return answer

    @app.exception_handler(Exception)
    async def crashed(request: Request, error: Exception) -> Response:
        """The error goes on to the server, which logs it."""
        answer = _refusal(request, 500, "The server has met a bug. Its log has the details.")
        # Starlette sends this answer from outside the guard, which adds these to every other.
        answer.raw_headers += [*HEADERS, (b"cache-control", b"no-store")]
        return answer


def _refusal(request: Request, status: int, words: str) -> Response:
    path = request.scope["path"]
    if path.startswith("/api/") or path == "/health":
        return JSONResponse({"error": words}, status)
    return page("refusal.html", status=status, words=words)
