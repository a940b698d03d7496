"""From a saved game that is over to its kept review and assessments."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from pipsmith.coach.review import Review
from pipsmith.core.errors import BrokenGame, PipsmithError
from pipsmith.core.game import Game
from pipsmith.core.record import Record
from pipsmith.learning.assessment import Assessment, assessed
from pipsmith.learning.counting import NOTHING, Counted, counted_in
from pipsmith.learning.reviews import coach_key, packed, study, unpacked
from pipsmith.store.database import Database
from pipsmith.store.errors import StoreError
from pipsmith.store.matches import Matches, Rows
from pipsmith.store.played import Assistance, Played, Unassessed, assistance_in
from pipsmith.store.reviews import KeptReviews, ReviewKey
from pipsmith.store.rooms import Rooms
from pipsmith.tables.saved_match import SavedMatch
from pipsmith.tables.table import Table


class Ended(NamedTuple):
    record: Record
    counted: Counted


def unassessed(
    database: Database,
    profile: int,
    games: Iterable[Game],
    but: Iterable[int] = (),
    limit: int | None = None,
) -> list[Unassessed]:
    coaches = {game.id: coach_key(game) for game in games}
    return Played(database, profile).unassessed(coaches, list(but), limit)


def fetch(database: Database, match: int) -> partial[Ended]:
    """Reads the match. What it returns replays it, and any process may call that."""
    matches = Matches(database)
    room = matches.room_of(match)
    practice_room = room is not None and Rooms(database).again(room) is not None
    assistance = assistance_in(database, match)
    return partial(_replayed, match, matches.rows([match]), assistance, practice_room)


def _replayed(match: int, rows: Rows, assistance: Assistance, practice_room: bool) -> Ended:
    saved = SavedMatch(match, partial(rows.saved, match))
    # A rematch after practice is a real game, but a room of rolls for practice stays one.
    practice = saved.again or (practice_room and saved.setup.game.one_roll)
    return Ended(saved.record(), NOTHING if practice else counted_in(saved, assistance))


def keep_assessments(database: Database, key: ReviewKey, seats: Iterable[Assessment]) -> None:
    KeptReviews(database).keep_assessments(key, [each._asdict() for each in seats])


def kept_review(
    database: Database,
    key: ReviewKey,
    record: Record,
    progress: Callable[[int], None] | None = None,
) -> Review:
    """Made here and now, if it has not been made before."""
    kept = KeptReviews(database)
    if (content := kept.read(key)) and (review := unpacked(record, content)):
        return review
    review = study(record, progress)
    with suppress(StoreError):  # It is worth showing even if it cannot be kept.
        kept.keep(key, packed(review))
    return review


def review_of(table: Table, progress: Callable[[int], None] | None = None) -> Review:
    key = ReviewKey(table.id, table.number, coach_key(table.setup.game))
    return kept_review(table.database, key, table.record(), progress)


def assess(
    database: Database, key: ReviewKey, progress: Callable[[int], None] | None = None
) -> None:
    """In this process. The server does the same in `web/backlog.py`, by way of its workers."""
    seats: list[Assessment] = []
    try:
        record, counted = fetch(database, key.match)()
        if counted.moves:
            seats = assessed(record, kept_review(database, key, record, progress), counted)
    except (StoreError, BrokenGame):
        raise
    except PipsmithError:
        pass  # It is damaged, or past the coach's limits. A later coach will try again.
    keep_assessments(database, key, seats)
