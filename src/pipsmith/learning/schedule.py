"""Which drill a player is given next in one game, and when each comes back."""

from collections.abc import Container
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property, partial
from typing import Literal

from fsrs import Card, Rating, Scheduler, State

from pipsmith.core.game import Game
from pipsmith.core.move import Move
from pipsmith.core.text import quoted
from pipsmith.learning.drills import Drill, Posed, Search, Verdict
from pipsmith.learning.players import History, Player, Players
from pipsmith.learning.positions import seated_for_one
from pipsmith.learning.sources import Daily, Fresh, Own, Source, dailies, read_source
from pipsmith.store.drills import Answered, KeptDrills
from pipsmith.store.errors import NotFound
from pipsmith.store.matches import Matches, Rows
from pipsmith.tables.saved_match import SavedMatch

NEW_A_DAY = 5
"""Of a player's own mistakes in one game. A thousand that were due at once would never be done."""

# With no steps of minutes, a drill comes back on a later day, and what is due can be finished.
_SCHEDULER = Scheduler(
    learning_steps=(), relearning_steps=(), maximum_interval=365, enable_fuzzing=False
)
_RATINGS: dict[Verdict, Rating] = {
    "right": Rating.Good,
    "close": Rating.Hard,
    "wrong": Rating.Again,
}

_DAY = timedelta(days=1)

Series = Literal["due", "daily", "more"]


class Schedule:
    def __init__(self, players: Players, player: Player, game: Game, today: date) -> None:
        self.game, self.today = game, today
        self._players, self._player = players, player
        self._kept = KeptDrills(players.database, players.profile, player.key, game.id)
        self.answered = self._kept.answered()

    @cached_property
    def history(self) -> History:
        return self._players.history(self.game, self._player)

    @cached_property
    def _mistakes(self) -> dict[Own, str]:
        """Each one's kind, the worst first."""
        found = [
            (each.size, Own(played.match or 0, each.after_moves), each.kind)
            for played in (*self.history.games, *self.history.under_house_rules)
            for each in played.assessment.mistakes
        ]
        return {source: kind for _, source, kind in sorted(found, reverse=True)}

    def _unseen(self, kind: str = "") -> list[Source]:
        wanted = (source for source, own in self._mistakes.items() if kind in ("", own))
        return [source for source in wanted if str(source) not in self.answered]

    def _due_again(self) -> list[Answered]:
        """The longest overdue first."""
        due = [it for it in self.answered.values() if it.due_day and it.due_day <= self.today]
        return sorted(due, key=lambda each: (each.due_day, each.source))

    def due(self) -> list[Source]:
        again = [read_source(each.source) for each in self._due_again()]
        begun = [each.source for each in self.answered.values() if each.first_day >= self.today]
        room = NEW_A_DAY - sum(isinstance(read_source(each), Own) for each in begun)
        return [*again, *self._unseen()[: max(0, room)]]

    @property
    def next_day(self) -> date | None:
        """When more will be due."""
        days = [each.due_day for each in self.answered.values() if each.due_day]
        days += [self.today + _DAY] if self._unseen() else []
        return min((day for day in days if day > self.today), default=None)

    def daily_marks(self) -> list[bool | None]:
        """Whether each of today's was right at the first try, if it has been tried."""
        tried = (self.answered.get(str(each)) for each in dailies(self.today))
        return [each.right_first if each else None for each in tried]

    def next_of(self, series: Series, kind: str = "", but: Container[Source] = ()) -> Source | None:
        """`more` never runs out: after a player's own mistakes come fresh positions."""
        sources: list[Source]
        if series == "due":
            sources = self.due()
        elif series == "daily":
            sources = [each for each in dailies(self.today) if str(each) not in self.answered]
        else:
            again = (read_source(it.source) for it in self._due_again() if kind in ("", it.kind))
            sources = [*again, *self._unseen(kind), Fresh.new(kind)]
        return next((each for each in sources if each not in but), None)

    def showing(self, source: Source) -> int:
        """How often it has been answered."""
        before = self.answered.get(str(source))
        return before.answers if before else 0

    def find(self, source: Source) -> partial[Drill] | Search:
        """What leads to the drill, for any process to call or to carry on."""
        if kept := self._kept.position(str(source)):
            return partial(Drill.read, kept)
        if not isinstance(source, Own):
            return search_for(self.game, source, self.today)
        if source not in self._mistakes:
            raise NotFound(f"There is no drill {quoted(str(source))} among yours.")
        rows = Matches(self._players.database).rows([source.match])
        return partial(_from_game, rows, source, self._mistakes[source])

    def answer(self, source: Source, showing: int, posed: Posed, move: Move) -> None:
        """Only the first answer to a showing counts."""
        verdict, before = posed.verdict(move), self.answered.get(str(source))
        if showing != self.showing(source):
            return
        card, _ = _SCHEDULER.review_card(_card(before), _RATINGS[verdict], _noon(self.today))
        known = not before and verdict != "wrong" and not isinstance(source, Own)
        after = Answered(
            source=str(source),
            kind=posed.original.kind,
            answers=showing + 1,
            right_first=before.right_first if before else verdict != "wrong",
            first_day=before.first_day if before else self.today,
            last_day=self.today,
            due_day=None if known else card.due.date(),
            stability=card.stability or 0.0,
            difficulty=card.difficulty or 0.0,
        )
        if self._kept.keep(after, posed.original.data()):
            self.answered[after.source] = after
        else:
            self.answered = self._kept.answered()


def search_for(game: Game, source: Daily | Fresh, today: date) -> Search:
    if isinstance(source, Fresh):
        return Search(game, source.seed, source.kind)
    # A day's grace, for a page that is left open over midnight and for a friend further east.
    if source.day > today + _DAY:
        raise NotFound("That day's drills are not out yet.")
    return Search(game, str(source))


def _from_game(rows: Rows, source: Own, kind: str) -> Drill:
    record = SavedMatch(source.match, partial(rows.saved, source.match)).record()
    position = seated_for_one(record.setup, record.moves[: source.after_moves])
    return Drill(position, record.moves[source.after_moves], kind)


def _noon(day: date) -> datetime:
    """The scheduler counts whole days between instants, and a day here is the player's own."""
    return datetime.combine(day, time(12), UTC)


def _card(before: Answered | None) -> Card:
    # Given no id, the library makes one from the clock, and sleeps.
    if before is None:
        return Card(card_id=0)
    return Card(
        card_id=0,
        state=State.Review,
        stability=before.stability,
        difficulty=before.difficulty,
        last_review=_noon(before.last_day),
    )
