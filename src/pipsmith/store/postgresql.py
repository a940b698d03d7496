"""PostgreSQL: a server that any number of processes share."""

import re
import secrets
import selectors
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread
from typing import Any

import psycopg
from psycopg import conninfo, errors, sql
from psycopg.types.json import set_json_dumps
from sqlalchemy import create_engine, event
from sqlalchemy.exc import DBAPIError, InvalidatePoolError

from pipsmith.core.errors import BadOption
from pipsmith.store.backend import Backend, Heard, Purpose
from pipsmith.store.dialects import CHANNEL, SENDER, json_text
from pipsmith.store.errors import StoreError

CONNECTIONS = 10
"""The most that a process has in its pool. It has one more, to listen on."""

_AT_SIGN_IN_PLACE = re.compile(r"\w+://([^@/]*@)?+[^@?]*(\?|$)")
_MIGRATION_LOCK = 7477
_OPENINGS: dict[Purpose, tuple[str, ...]] = {
    "statement": (),
    "reading": ("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",),
    "writing": ("BEGIN ISOLATION LEVEL READ COMMITTED",),
    # Whoever comes second waits for the first, however long its migration takes.
    "migrating": (
        "BEGIN ISOLATION LEVEL READ COMMITTED",
        "SET LOCAL lock_timeout = 0",
        "SET LOCAL statement_timeout = 0",
        "SET LOCAL idle_in_transaction_session_timeout = 0",
        f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})",
    ),
}
# A database that has gone without a word is noticed within about ten seconds.
_UNLESS_GIVEN: dict[str, Any] = {
    "application_name": "pipsmith",
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}
# Plain `select` refuses the high numbers that a busy server's sockets have. Windows has no other.
_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)
_LISTEN_SECONDS = 0.25
"""How long a listener waits before it looks whether to stop, or tries to connect again."""


class PostgreSQL(Backend):
    def __init__(self, url: str, lock_wait: float) -> None:
        given = _read_url(url)
        self._lock_wait = lock_wait
        self._address = conninfo.make_conninfo(url, **(_UNLESS_GIVEN | given))
        self._sender = secrets.token_hex(4)
        self.place = _place(given)
        self._engine = create_engine(
            "postgresql+psycopg://",
            creator=self._connect,
            # Transactions are begun by name, so that a lone statement costs one round trip.
            isolation_level="AUTOCOMMIT",
            pool_size=CONNECTIONS,
            max_overflow=0,
            pool_timeout=lock_wait * 2,
            pool_use_lifo=True,
        )
        event.listen(self._engine, "checkout", _refuse_if_closed)

    def _connect(self) -> psycopg.Connection[Any]:
        try:
            connection = psycopg.connect(self._address, autocommit=True, client_encoding="utf8")
        except UnicodeError:
            raise psycopg.OperationalError("that is not a host's name") from None
        set_json_dumps(json_text, connection)
        settings = {
            SENDER: self._sender,
            "lock_timeout": f"{round(self._lock_wait * 1000)}ms",
            # A frozen process must not keep a room locked.
            "idle_in_transaction_session_timeout": "20s",
            # A server can be set to round what it sends, and times are compared with those read.
            "extra_float_digits": "3",
        }
        try:
            for each in settings.items():
                connection.execute("SELECT set_config(%s, %s, false)", each)
        except psycopg.Error:
            connection.close()
            raise
        return connection

    def _openings(self, purpose: Purpose) -> tuple[str, ...]:
        return _OPENINGS[purpose]

    def _explained(self, error: DBAPIError) -> StoreError:
        """Advice is a note, which the terminal shows and a visitor is not told."""
        # Later lines may quote what people wrote, and the first may open with the address.
        said = str(error.orig).partition("\n")[0]
        refusal = self.refusal(said.rpartition(" failed: ")[2].removeprefix("FATAL:").strip(" ."))
        if isinstance(error.orig, errors.InsufficientPrivilege | errors.InvalidSchemaName):
            refusal.add_note(
                "The role in PIPSMITH_DATABASE_URL must own the database and its tables."
            )
        elif error.statement is None:
            refusal.add_note("Check PIPSMITH_DATABASE_URL, and that PostgreSQL is running.")
        return refusal

    def prepare(self) -> None:
        with self.transaction("statement") as connection:
            encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        if encoding != "UTF8":
            raise StoreError(
                self.place,
                f"its encoding is {encoding}, and names need UTF8. Make a database with"
                " `createdb --encoding=UTF8 --template=template0`",
            )

    def for_scratch(self) -> Backend:
        return self

    @contextmanager
    def listening(self, heard: Heard) -> Iterator[None]:
        stop = Event()
        listener = Thread(target=self._listen, args=(heard, stop), name="listener", daemon=True)
        listener.start()
        try:
            yield
        finally:
            stop.set()
            listener.join(_LISTEN_SECONDS * 2)

    def _listen(self, heard: Heard, stop: Event) -> None:
        while not stop.is_set():
            with suppress(psycopg.Error), self._connect() as connection:
                connection.execute(sql.SQL("LISTEN {}").format(sql.Identifier(CHANNEL)))
                if not stop.is_set():
                    heard(None)
                while not stop.is_set():
                    for notice in connection.notifies(timeout=_LISTEN_SECONDS):
                        sender, _, words = notice.payload.partition(" ")
                        if sender != self._sender and not stop.is_set():
                            heard(words)
            stop.wait(_LISTEN_SECONDS)


def _read_url(url: str) -> dict[str, Any]:
    # The driver's own refusal would quote the URL, password and all.
    with suppress(psycopg.ProgrammingError, ValueError):
        given = conninfo.conninfo_to_dict(url)
        # A bare @ or / in a password puts its end in the host, port or name, which are shown.
        if _AT_SIGN_IN_PLACE.match(url) and re.fullmatch("[0-9,]*", str(given.get("port", ""))):
            return given
    raise BadOption(
        "PIPSMITH_DATABASE_URL cannot be read as postgresql://ROLE:PASSWORD@HOST:PORT/DATABASE."
        " Write any sign such as @, / or % in its password with a percent code, as in %40."
    )


def _place(given: dict[str, Any]) -> str:
    port = f":{given['port']}" if "port" in given else ""
    return f"postgresql://{given.get('host', '')}{port}/{given.get('dbname', '')}"


def _refuse_if_closed(connection: psycopg.Connection[Any], *_: object) -> None:
    """A server that restarts says so to each idle connection, so no round trip is needed."""
    with _Selector() as selector:
        selector.register(connection.fileno(), selectors.EVENT_READ)
        if selector.select(0):
            raise InvalidatePoolError
