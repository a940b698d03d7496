"""A saved match, replayed so that it can be looked at. It needs no database."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import lru_cache
from typing import Any

from pipsmith.core.dealer import Dealer
from pipsmith.core.errors import BadOption, BrokenGame, PipsmithError
from pipsmith.core.event import Event
from pipsmith.core.game import Setup
from pipsmith.core.house_rules import house_rules
from pipsmith.core.record import Record
from pipsmith.core.registry import find
from pipsmith.core.state import Json, State
from pipsmith.store.matches import Mover, Saved, Status
from pipsmith.tables import holders, seating
from pipsmith.tables.daily import day_of
from pipsmith.tables.pacing import paced_map
from pipsmith.tables.timeline import Step, Timeline, kept_moves, sorted_out

_OUT_OF_PLACE = "it has values out of place."


class DamagedMatch(PipsmithError):
    """A saved match whose data is at fault. A bug in a game's code is never reported as this."""


Shortcut = Callable[[Any, Sequence[str]], State | None]
"""From a first state and moves, where they lead, if it knows that without a replay."""


class SavedMatch:
    def __init__(
        self, match: int, read: Callable[[], Saved], shortcut: Shortcut | None = None
    ) -> None:
        """With a shortcut, the moves are replayed only when their steps are wanted."""
        self.id, self._read = match, read
        self._load(shortcut)

    def _load(self, shortcut: Shortcut | None = None) -> None:
        saved = self._saved()
        settings, (moves, taken_back) = saved.settings, sorted_out(saved.entries)
        with self._refusals_as_damage():
            setup = _set_up(settings.game, json.dumps(settings.options), settings.edition)
            seating.check(setup, saved.seats)
            state = shortcut(setup.first_state, [move for move, _ in moves]) if shortcut else None
        self.setup, self._seed, self.note = setup, settings.seed, settings.note or {}
        self._position: Timeline | State = self._replay(moves) if state is None else state
        self.real_dice, self.seed_chosen = settings.real_dice, settings.seed_chosen
        self.secret = settings.secret
        _, self.seats, entries, self.room, self.hinted, self._seats_version = saved
        self.number = len(entries)
        self.undone = {entry.keeps for entry in entries if entry.kind == "undo"}
        """The numbers of moves that undos have gone back to."""
        self.taken_back = taken_back
        """The moves that those undos dropped."""
        self._career = None if settings.career is None else setup.game.career
        self._abandoned = any(entry.kind == "abandon" for entry in entries[-1:])

    def _saved(self) -> Saved:
        try:
            saved = self._read()
        except ValueError as error:
            raise DamagedMatch(
                f"Saved game {self.id} is damaged: its options are not JSON."
            ) from error
        if not saved.well_typed:
            raise DamagedMatch(f"Saved game {self.id} cannot be replayed: {_OUT_OF_PLACE}")
        return saved

    @contextmanager
    def _refusals_as_damage(self) -> Iterator[None]:
        """A game refuses bad data with a PipsmithError. Any other error is a bug in the game."""
        try:
            yield
        except BrokenGame:
            raise
        except PipsmithError as error:
            raise DamagedMatch(f"Saved game {self.id} cannot be replayed: {error}") from None

    def _replay(self, moves: Sequence[tuple[str, Mover]]) -> Timeline:
        with self._refusals_as_damage():
            return Timeline.along(moves, self.setup.first_state, Dealer(self._seed))

    @property
    def timeline(self) -> Timeline:
        if not isinstance(self._position, Timeline):
            # Another process may have played on, and only a refresh is to show that.
            self._position = self._replay(kept_moves(self._saved().entries[: self.number]))
        return self._position

    @property
    def state(self) -> State:
        position = self._position
        return position.state if isinstance(position, Timeline) else position

    @property
    def steps_in_memory(self) -> int:
        position = self._position
        return len(position.steps) if isinstance(position, Timeline) else 0

    def forget_steps(self) -> None:
        """Free their memory. They are replayed when they are next wanted."""
        self._position = self.state

    @property
    def steps(self) -> Sequence[Step]:
        return self.timeline.steps

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def holders(self) -> set[int]:
        return {seat.held_by for seat in self.seats if seat.held_by}

    @property
    def in_career(self) -> bool:
        """Whether it counts towards the unlocks and records of whoever started it."""
        return self._career is not None

    @property
    def again(self) -> Json | None:
        """The decision that it was made to try again, if it is practice."""
        return self.note.get("again")

    @property
    def daily(self) -> date | None:
        """The day whose seed it has, if it has a day's."""
        return day_of(self._seed)

    @property
    def status(self) -> Status:
        return "abandoned" if self._abandoned else status_of(self.state)

    @property
    def _seed_revealed(self) -> bool:
        return self.status != "live" and not self.real_dice

    @property
    def seed(self) -> str | None:
        """A secret until the game is over."""
        return self._seed if self._seed_revealed else None

    def latest_events(self) -> Iterator[Event]:
        return self.timeline.latest_events()

    def record(self, viewer: int | None = None) -> Record:
        """With the names that one member knows the seats by, if one is given."""
        names = self.names if viewer is None else holders.names_for(viewer, self.seats)
        bots = tuple(map(seating.bot_elsewhere, self.seats))
        moves = tuple(paced_map(lambda step: str(step.move), self.steps))
        return Record(self.setup, names, moves, bots, self.real_dice)


@lru_cache(maxsize=256)
def _set_up(game: str, options: str, edition: int) -> Setup:
    if not 1 <= edition <= find(game).edition:
        raise BadOption(_OUT_OF_PLACE)
    return find(game).set_up(json.loads(options), edition)


def with_house_noted(summary: Json, setup: Setup) -> Json:
    """A list of games reads only their summaries."""
    return summary | ({"house_rules": True} if house_rules(setup) else {})


def status_of(state: State) -> Status:
    return "finished" if state.actor is None else "live"
