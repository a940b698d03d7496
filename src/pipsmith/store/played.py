"""The matches that one profile's people have played to an end, and the seats that they held."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    FromClause,
    Select,
    Table,
    Text,
    case,
    cast,
    func,
    null,
    select,
)

from pipsmith.store.database import Database
from pipsmith.store.dialects import ByCodePoint
from pipsmith.store.history import REMOVED
from pipsmith.store.matches import LAST_NUMBER, Matches
from pipsmith.store.reviews import ReviewKey
from pipsmith.store.schema import (
    assessments,
    devices,
    handovers,
    hints,
    matches,
    seats,
)

_ASSESSED_AS_IT_ENDED = (assessments.c.match == matches.c.id) & (
    assessments.c.number == LAST_NUMBER
)


def _holder(table: FromClause) -> ColumnElement[int]:
    """Hidden from its index, by which SQLite would search all their seats for each room."""
    return table.c.holder + 0


class PlayedSeat(NamedTuple):
    match: int
    played_at: float
    seat: int
    name: str
    until: int | None
    """How many moves had been made when it was lost, unless it was held to the end."""
    assessments: str | None
    """Those of all the match's seats, as JSON, once they have been made."""


class Company(NamedTuple):
    """A seat's name, and that of another which the same device held beside it, if any."""

    name: str
    beside: str | None
    first_played: float


class Unassessed(NamedTuple):
    game: str
    key: ReviewKey
    renewal: bool
    """An earlier coach has assessed it."""


class Assistance(NamedTuple):
    """What a match's entries do not say of who chose its moves."""

    hints: frozenset[int]
    """How many moves stood at each."""
    handovers: list[tuple[int, int]]
    """Each one's seat, and how many moves stood, the earliest first."""
    known_deal: bool
    """Its host had been dealt this seed before."""


class Played:
    def __init__(self, database: Database, profile: int) -> None:
        self._database, self._profile = database, profile

    def _held(self, *columns: Any, table: Table = seats) -> Select[Any]:
        """A row for each seat. Secret rolls are left out, so nothing can be learned of one."""
        own = (table.c.match == matches.c.id) & (_holder(table) == devices.c.member)
        joined = devices.join(matches, matches.c.room == devices.c.room).join(table, own)
        query = select(*columns).select_from(joined.outerjoin(assessments, _ASSESSED_AS_IT_ENDED))
        over = matches.c.status != "live"
        return query.where(devices.c.profile == self._profile, over, ~matches.c.secret, ~REMOVED)

    def seats(self, game: str) -> list[PlayedSeat]:
        """The earliest played first."""
        found: list[PlayedSeat] = []
        for table, until in ((handovers, handovers.c.after_moves), (seats, null())):
            seat = table.c.seat, cast(table.c.name, Text), until, cast(assessments.c.seats, Text)
            query = self._held(matches.c.id, matches.c.played_at, *seat, table=table)
            found += map(PlayedSeat._make, self._database.rows(query.where(matches.c.game == game)))
        return sorted(found, key=lambda each: (each.played_at, each.match))

    def latest_game(self) -> str | None:
        query = self._held(matches.c.game).order_by(matches.c.played_at.desc())
        game: str | None = self._database.value(query.limit(1))
        return game

    def company(self) -> list[Company]:
        """The earliest first."""
        other = seats.alias()
        beside = (other.c.match == seats.c.match) & (_holder(other) == _holder(seats))
        first = func.min(matches.c.played_at)
        query = self._held(cast(seats.c.name, Text), cast(other.c.name, Text), first)
        query = query.outerjoin(other, beside & (other.c.seat != seats.c.seat))
        query = query.group_by(seats.c.name, other.c.name)
        query = query.order_by(first, ByCodePoint(seats.c.name), ByCodePoint(other.c.name))
        return list(map(Company._make, self._database.rows(query)))

    def unassessed(
        self, coaches: Mapping[str, str], but: Collection[int] = (), limit: int | None = None
    ) -> list[Unassessed]:
        """Of these games, by these coaches. Those with no assessment come first, the latest first.

        Until its turn comes, one that an earlier coach assessed is still shown.
        """
        coach, found = assessments.c.coach, dict[int, Unassessed]()
        columns = matches.c.game, matches.c.id, LAST_NUMBER, coach.is_not(None)
        for table in (seats, handovers):
            query = self._held(*columns, table=table).where(
                matches.c.game.in_(coaches),
                matches.c.id.not_in(but),
                coach.is_distinct_from(case(dict(coaches), value=matches.c.game)),
            )
            order = coach.is_not(None), matches.c.played_at.desc(), matches.c.id.desc()
            rows: Sequence[Any] = self._database.rows(query.order_by(*order).limit(limit))
            for game, match, last, renewal in rows:
                found[match] = Unassessed(game, ReviewKey(match, last, coaches[game]), renewal)
        return sorted(found.values(), key=lambda each: each.renewal)[:limit]


def assistance_in(database: Database, match: int) -> Assistance:
    hinted = select(hints.c.after_moves).where(hints.c.match == match)
    passed = select(handovers.c.seat, handovers.c.after_moves).where(handovers.c.match == match)
    chosen = database.value(select(matches.c.seed_chosen).where(matches.c.id == match))
    return Assistance(
        frozenset(moves for (moves,) in database.rows(hinted)),
        list(map(tuple, database.rows(passed.order_by(handovers.c.after_moves)))),
        bool(chosen and Matches(database).earlier_tries(match)),
    )
