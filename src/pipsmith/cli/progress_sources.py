"""The games that `progress` is about: a player's saved ones, or those on the command line."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from pipsmith.cli.backlog import assess_all
from pipsmith.cli.output import complain
from pipsmith.cli.reports.progress import progress_bar
from pipsmith.cli.reports.progress_page import Found
from pipsmith.cli.saved import saved_games, saved_number
from pipsmith.coach.review import Review, TooEarly, require_reviewable
from pipsmith.core.errors import BadOption, BadRecord, PipsmithError
from pipsmith.core.game import Game
from pipsmith.core.names import reads_as_you
from pipsmith.core.record import Record
from pipsmith.core.text import counted
from pipsmith.learning.assessment import assessed
from pipsmith.learning.counting import Counted, all_of
from pipsmith.learning.players import OWN, Assessed, Players
from pipsmith.learning.progress_words import left_out
from pipsmith.learning.record_reviews import digest, record_review
from pipsmith.learning.saved_games import fetch, review_of
from pipsmith.store.matches import Matches
from pipsmith.store.played import Played
from pipsmith.store.schema import OWNER
from pipsmith.tables.table import Table


class _Named(NamedTuple):
    """A game on the command line."""

    label: str
    record: Record
    counted: Counted
    review: Callable[[], Review]
    match: int | None = None
    played_at: float | None = None


def from_saved_games(game: Game, name: str) -> Found:
    with saved_games() as matches:
        players = Players(matches.database, OWNER)
        player = players.named(name)
        assess_all(matches.database, game)
        history = players.history(game, player)
        rest = (each for each in players.everyone if each not in (OWN, player))
        others = [each.name for each in rest if players.history(game, each).games]
    name = "" if player == OWN else player.name
    return Found(history.games, [player.name], name, others, left_out(game, history))


def from_files(game: Game, files: Sequence[Path], seat: int | None) -> Found:
    """`seat` counts from 1."""
    with ExitStack() as stack:
        matches = cache(lambda: stack.enter_context(saved_games()))
        named = _without_repeats([_checked(game, file, seat, matches) for file in files])
        seats = [_own_seat(each.record) if seat is None else seat - 1 for each in named]
        if None in seats:
            unsure = named[seats.index(None)].label
            more = f" and {seats.count(None) - 1} more" if seats.count(None) > 1 else ""
            complain(f"Following the first seat in {unsure}{more}. For another, give --seat N.")
        games, names = [], []
        with progress_bar() as tell:
            for done, (each, own) in enumerate(zip(named, seats, strict=True)):
                tell(done, len(named))
                if found := _assessed(each, own or 0):
                    games.append(found)
                    names.append(each.record.names[own or 0])
    return Found(games, list(dict.fromkeys(names)), from_files=True)


def _checked(game: Game, file: Path, seat: int | None, matches: Callable[[], Matches]) -> _Named:
    number = saved_number(file)
    named = _file(file) if number is None else _saved(matches(), number)
    record, its_game = named.record, named.record.setup.game
    with _naming(named.label):
        if its_game.id != game.id:
            raise BadRecord(f"This is a record of {its_game.title}, not of {game.title}.")
        if seat and seat > len(record.names):
            raise BadOption(f"It has {counted(len(record.names), 'seat')}, so no seat {seat}.")
        require_reviewable(record)
    return named


def _file(file: Path) -> _Named:
    with _naming(str(file)):
        record = Record.open(file)
    return _Named(str(file), record, all_of(record), partial(record_review, record))


def _saved(matches: Matches, number: int) -> _Named:
    database, table = matches.database, Table(matches, number)
    game, (record, moves) = table.setup.game, fetch(database, number)()
    review = partial(review_of, table)
    times = (it.played_at for it in Played(database, OWNER).seats(game.id) if it.match == number)
    return _Named(f"saved game {number}", record, moves, review, number, next(times, None))


@contextmanager
def _naming(label: str) -> Iterator[None]:
    """Among many files, a refusal must say which."""
    try:
        yield
    except PipsmithError as error:
        if str(error).startswith(f"Cannot read {label}"):
            raise
        raise BadRecord(f"Cannot use {label}. {error}") from None


def _without_repeats(named: Sequence[_Named]) -> list[_Named]:
    """A digest replays its record, so an illegal move is refused here, before anything is said."""
    digests = []
    for each in named:
        with _naming(each.label):
            digests.append(digest(each.record))
    first: dict[str, _Named] = {}
    for key, each in zip(digests, named, strict=True):
        if (earlier := first.setdefault(key, each)) is not each:
            same = "it is repeated" if each.label == earlier.label else f"{each.label} is the same"
            complain(f"Counting {earlier.label} once: {same}.")
    return list(first.values())


def _own_seat(record: Record) -> int | None:
    called_you = [seat for seat, name in enumerate(record.names) if reads_as_you(name)]
    people = [seat for seat, bot in enumerate(record.bots or ()) if bot is None]
    likeliest = (called_you, people, range(len(record.names)))
    return next((seats[0] for seats in likeliest if len(seats) == 1), None)


def _assessed(named: _Named, seat: int) -> Assessed | None:
    reason = f"seat {seat + 1} has no choice that a person made unaided, outside practice"
    if any(each.seat == seat for each in named.counted.stints):
        with _naming(named.label):
            review = _review(named)
        # Of those who held the seat in turn, the last.
        for each in reversed(assessed(named.record, review, named.counted)) if review else ():
            if each.seat == seat:
                return Assessed(each, named.match, named.played_at)
        reason = reason if review else "there is nothing to review yet"
    complain(f"Not counting {named.label}: {reason}.")
    return None


def _review(named: _Named) -> Review | None:
    try:
        review = named.review()
    except TooEarly:
        return None
    return review if review.moves else None
