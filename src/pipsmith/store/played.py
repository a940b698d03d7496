"""The matches that one profile's people have played to an end, and the seats that they held."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Select, Text, case, cast, func, select

from pipsmith.store.database import Database
from pipsmith.store.reviews import ReviewKey
from pipsmith.store.schema import (
    assessments,
    devices,
    entries,
    handovers,
    hints,
    matches,
    seats,
)

_LAST_NUMBER = (
    select(func.coalesce(func.max(entries.c.number), 0))
    .where(entries.c.match == matches.c.id)
    .scalar_subquery()
)
_ASSESSED_AS_IT_ENDED = (assessments.c.match == matches.c.id) & (
    assessments.c.number == _LAST_NUMBER
)


class PlayedSeat(NamedTuple):
    match: int
    played_at: float
    seat: int
    name: str
    assessments: str | None
    """Those of all the match's seats, as JSON, once they have been made."""


class Unassessed(NamedTuple):
    game: str
    key: ReviewKey
    renewal: bool
    """An earlier coach has assessed it."""


class Assistance(NamedTuple):
    """What a match's entries do not say of who chose its moves."""

    hints: frozenset[int]
    """How many moves stood at each."""
    handovers: dict[int, int]
    """By seat, how many stood when it last passed to another person."""


class Played:
    def __init__(self, database: Database, profile: int) -> None:
        self._database, self._profile = database, profile

    def _held(self, *columns: Any) -> Select[Any]:
        """A row for each seat. Secret rolls are left out, so nothing can be learned of one."""
        own = (seats.c.match == matches.c.id) & (seats.c.holder == devices.c.member)
        joined = devices.join(matches, matches.c.room == devices.c.room).join(seats, own)
        query = select(*columns).select_from(joined.outerjoin(assessments, _ASSESSED_AS_IT_ENDED))
        return query.where(
            devices.c.profile == self._profile,
            matches.c.status != "live",
            ~matches.c.secret,
            seats.c.bot.is_(None),
        )

    def seats(self, game: str) -> list[PlayedSeat]:
        """The earliest played first."""
        columns = matches.c.id, matches.c.played_at, seats.c.seat, cast(seats.c.name, Text)
        query = self._held(*columns, cast(assessments.c.seats, Text)).where(matches.c.game == game)
        query = query.order_by(matches.c.played_at, matches.c.id)
        return list(map(PlayedSeat._make, self._database.rows(query)))

    def latest_game(self) -> str | None:
        query = self._held(matches.c.game).order_by(matches.c.played_at.desc())
        game: str | None = self._database.value(query.limit(1))
        return game

    def names(self) -> list[tuple[str, bool]]:
        """Of its seats, the latest played first, and whether it held another seat beside each."""
        other = seats.alias()
        beside = select(other.c.seat).where(
            other.c.match == seats.c.match,
            other.c.holder == seats.c.holder,
            other.c.seat != seats.c.seat,
        )
        shared = beside.exists().label("shared")
        query = self._held(cast(seats.c.name, Text), shared).group_by(seats.c.name, shared)
        query = query.order_by(func.max(matches.c.played_at).desc(), seats.c.name)
        return list(map(tuple, self._database.rows(query)))

    def unassessed(
        self, coaches: Mapping[str, str], but: Collection[int] = (), limit: int | None = None
    ) -> list[Unassessed]:
        """Of these games, by these coaches. Those with no assessment come first, the latest first.

        Until its turn comes, one that an earlier coach assessed is still shown.
        """
        coach = assessments.c.coach
        query = self._held(matches.c.game, matches.c.id, _LAST_NUMBER, coach).where(
            matches.c.game.in_(coaches),
            matches.c.id.not_in(but),
            coach.is_distinct_from(case(dict(coaches), value=matches.c.game)),
        )
        query = query.group_by(matches.c.id, coach)
        query = query.order_by(coach.is_not(None), matches.c.played_at.desc(), matches.c.id.desc())
        rows: Sequence[Any] = self._database.rows(query.limit(limit))
        return [
            Unassessed(game, ReviewKey(match, last, coaches[game]), earlier is not None)
            for game, match, last, earlier in rows
        ]


def assistance_in(database: Database, match: int) -> Assistance:
    hinted = select(hints.c.after_moves).where(hints.c.match == match)
    passed = select(handovers.c.seat, handovers.c.after_moves).where(handovers.c.match == match)
    with database.reading() as connection:
        return Assistance(
            frozenset(connection.execute(hinted).scalars()),
            dict(connection.execute(passed).all()),
        )
