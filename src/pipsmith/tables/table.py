"""A match in play. Every move is saved before the table shows it."""

from collections.abc import Container, Sequence
from functools import cached_property, partial
from random import Random
from typing import Self

from pipsmith.core.bots import bot_move
from pipsmith.core.dealer import Dealer, read_seed
from pipsmith.core.errors import IllegalMove, PipsmithError
from pipsmith.core.game import Career, Setup
from pipsmith.core.move import Move
from pipsmith.core.state import CHANCE, Actor, Json, State
from pipsmith.core.typed_dice import as_typed
from pipsmith.store.batches import Write
from pipsmith.store.errors import StaleMove
from pipsmith.store.matches import Entry, Mark, Matches, MatchProgress, MatchSettings, Mover, Seat
from pipsmith.store.rooms import RoomPlan
from pipsmith.tables import holders, seating
from pipsmith.tables.lobby import settings_for_rolls
from pipsmith.tables.saved_match import SavedMatch, Shortcut, status_of, with_house_noted
from pipsmith.tables.timeline import Past, Step, Timeline, kept_moves


class Locked(PipsmithError):
    """Options that this player has yet to unlock."""


class NotYourMove(IllegalMove):
    """A move for a seat that someone else holds."""


class Table(SavedMatch):
    """Each change names the entry that it follows, so one made against an old position fails."""

    def __init__(self, matches: Matches, match: int, shortcut: Shortcut | None = None) -> None:
        self._matches, self.database = matches, matches.database
        super().__init__(match, partial(matches.read, match), shortcut)

    @classmethod
    def start(
        cls,
        matches: Matches,
        setup: Setup,
        seats: Sequence[Seat] | None = None,
        *,
        seed: int | str | None = None,
        real_dice: bool = False,
        past: Past | None = None,
        opening: Sequence[str] = (),
        room: int | RoomPlan | None = None,
        secret: bool = False,
        note: Json | None = None,
        also: Write | None = None,
    ) -> Self:
        """Begin a match, after a `past` if it goes on from a record.

        `opening` is a person's first move, saved with the match or not at all.
        """
        game = setup.game
        seats = seating.named(setup, seats or seating.usual_seats(setup, real_dice=real_dice))
        seating.require_bots(setup, seats)
        seats = holders.given_to(seats, matches.profile)
        past = past or Past((), setup.first_state, Dealer(""))
        career = None if past.moves else _career(setup, seats, matches.profile)
        achieved = matches.career_so_far(game.id) if career else []
        if career and (objection := career.objection(setup.first_state, achieved)):
            raise Locked(objection)
        settings = MatchSettings(
            game=game.id,
            edition=setup.edition,
            options=setup.options,
            seed=read_seed(seed),
            seed_chosen=seed is not None,
            real_dice=real_dice,
            secret=secret,
            note=note,
            career=matches.profile if career else None,
        )
        timeline = Timeline(past.state, past.dealer.copy(settings.seed))
        for count, text in enumerate(opening):
            timeline.take(as_typed(timeline.state, text), "table" if count else "person")
        if not real_dice:
            timeline.deal()
        entries = [Entry("record", move) for move in past.moves]
        entries += [step.entry for step in timeline.steps]
        if room is None and game.one_roll:
            room = RoomPlan(settings_for_rolls(matches.profile, game, setup.house_changes))
        progress = _progress(setup, timeline.state, career)
        match = matches.create(settings, seats, entries, progress, room, also)

        def known_state(_: State, moves: Sequence[str]) -> State | None:
            return timeline.state if len(moves) == len(entries) else None

        # A past may be long, and has just been replayed.
        return cls(matches, match, known_state if past.moves else None)

    def save_through(self, matches: Matches) -> None:
        """A room that takes a table in has it write only to the version that the room has seen."""
        self._matches = matches

    @cached_property
    def try_number(self) -> int:
        """1 unless its player has been dealt this seed before, in this edition."""
        return self._matches.earlier_tries(self.id) + 1

    def refresh(self) -> bool:
        """Catch up with whatever else has the database open, and say whether it was ahead."""
        return self.catch_up_to(self._matches.marks([self.id]).get(self.id))

    def catch_up_to(self, mark: Mark | None) -> bool:
        """With no mark it has been deleted, which loading it will say."""
        behind = mark != Mark(self.number, self._seats_version, self.hinted)
        if behind:
            self._load()
        return behind

    def follow(self, later: Sequence[Entry]) -> None:
        """Take in the entries that another process has added, with no replay if all are moves."""
        moves = kept_moves(later)
        if len(moves) < len(later):
            self._load()
        elif moves:
            branch = self.timeline.branch()
            with self._refusals_as_damage():
                for move, by in moves:
                    branch.take(move, by)
            self.timeline.join(branch)
            self.number += len(later)

    def reseat(self, seats: tuple[Seat, ...], also: Write) -> None:
        handed_over = holders.handed_over(self.seats, seats, len(self.steps))
        try:
            self._matches.reseat(self.id, self._seats_version, seats, also, handed_over)
        except StaleMove:
            self.refresh()
            raise
        self.seats = seats
        self._seats_version += 1

    def play(self, *moves: Move | str, after: int, actors: Container[Actor] | None = None) -> None:
        """A person's move. Several at once stand or fall together, and undo as one.

        `actors` are those whom the person moves for, if not everyone but the bots.
        """
        self._require_open(after)
        branch = self.timeline.branch()
        for count, move in enumerate(moves):
            actor = branch.state.actor
            if isinstance(actor, int) and self.seats[actor].bot:
                raise NotYourMove(f"That seat is {self.seats[actor].name}'s, a bot's.")
            if actors is not None and actor is not None and actor not in actors:
                raise NotYourMove("It is not your move.")
            self._take(branch, move, "table" if count else "person")
        self._commit(branch)

    def note_hint(self, after_moves: int | None = None) -> None:
        """The records list the game as hinted, and progress leaves out the move.

        `after_moves` is how many stood when it was asked for, if the table may have gone on.
        """
        self._matches.note_hint(self.id, len(self.steps) if after_moves is None else after_moves)
        self.hinted = True

    def bot_level(self) -> str | None:
        actor = self.state.actor
        if self.status != "live" or not isinstance(actor, int):
            return None
        seat = self.seats[actor]
        return seating.STAND_IN if seat.absence else seat.bot

    def bot_to_move(self) -> bool:
        return self.bot_level() is not None

    def bot_thought(self) -> partial[Move]:
        """The bot's choice, yet to be worked out. Any thread may, while the table goes on.

        A table runs no own bot, so for one this is its stand-in's choice.
        """
        game, level = self.setup.game, self.bot_level()
        if level is None:
            raise IllegalMove("The next move is a person's to make.")
        if seating.is_own(game, level):
            level = seating.stand_in_level(game)
        return partial(bot_move, game.bot(level), level, self.state, self.bot_random())

    def bot_random(self) -> Random:
        """Bots draw on a stream of their own, the same after a resume."""
        return Random(f"{self._seed} bots {len(self.steps)}")

    def play_bot(self, move: Move, *, after: int) -> None:
        self._require_open(after)
        if not self.bot_to_move():
            raise StaleMove
        self._play_one(move, "bot")

    def forced(self) -> bool:
        return self.status == "live" and len(self.state.legal_moves()) == 1

    def advance(self) -> None:
        """Make the move that needs no person: a bot's, or a forced one."""
        self._require_open(self.number)
        if self.forced() and not self.bot_to_move():
            self._play_one(self.state.legal_moves()[0], "table")
        else:
            self._play_one(self.bot_thought()(), "bot")

    def _play_one(self, move: Move, by: Mover) -> None:
        branch = self.timeline.branch()
        self._take(branch, move, by)
        self._commit(branch)

    def _undo_point(self) -> int | None:
        """How many moves would stand. Nothing that the dealer has shown is taken back."""
        if self._abandoned or self._seed_revealed:
            return None
        for place in reversed(range(len(self.steps))):
            if self.steps[place].by in ("dealer", "record"):
                break
            if self.steps[place].by == "person":
                return place
        return None

    def undoable(self) -> Step | None:
        """The step that an undo would go back before."""
        keeps = self._undo_point()
        return None if keeps is None else self.steps[keeps]

    def can_undo(self) -> bool:
        return self.undoable() is not None

    def undo(self, *, after: int) -> None:
        """Take back the last thing that a person entered, with all that followed from it."""
        self._require_latest(after)
        keeps = self._undo_point()
        if keeps is None:
            raise IllegalMove("There is nothing to undo. Dealt dice and cards always stand.")
        self._go_back(keeps)

    def play_instead(self, *moves: Move | str, after: int) -> None:
        """In a game for one, replace every move since the last chance with these."""
        self._require_open(after)
        chances = [n for n, step in enumerate(self.steps, 1) if step.actor == CHANCE]
        if self.status != "live" or not chances:
            raise IllegalMove("There is no open roll to change.")
        self._go_back(chances[-1], moves)

    def _go_back(self, keeps: int, moves: Sequence[Move | str] = ()) -> None:
        timeline = Timeline(self.setup.first_state, Dealer(self._seed))
        timeline.catch_up(self.timeline, keeps)
        for move in moves:
            self._take(timeline, move, "person")
        entries = [Entry("undo", keeps=keeps), *(step.entry for step in timeline.steps[keeps:])]
        self._append(entries, _progress(self.setup, timeline.state, self._career))
        self.taken_back += (str(step.move) for step in self.steps[keeps:])
        self._position = timeline

    def abandon(self, *, after: int) -> None:
        self._require_open(after)
        if self.status != "live":
            raise IllegalMove("The game is already over.")
        progress = _progress(self.setup, self.state, self._career)._replace(status="abandoned")
        self._append([Entry("abandon")], progress)
        self._abandoned = True

    def _require_latest(self, after: int) -> None:
        if after != self.number:
            raise StaleMove

    def _require_open(self, after: int) -> None:
        self._require_latest(after)
        if self._abandoned:
            raise IllegalMove("This game was abandoned.")

    def _take(self, branch: Timeline, move: Move | str, by: Mover) -> None:
        branch.take(as_typed(branch.state, move), by)
        if not self.real_dice:
            branch.deal()

    def _commit(self, branch: Timeline) -> None:
        self._append(
            [step.entry for step in branch.steps], _progress(self.setup, branch.state, self._career)
        )
        self.timeline.join(branch)

    def _append(self, entries: list[Entry], progress: MatchProgress) -> None:
        try:
            self._matches.append(self.id, self.number, entries, progress, self._seats_version)
        except StaleMove:
            self.refresh()
            raise
        self.number += len(entries)
        self.undone |= {entry.keeps for entry in entries if entry.kind == "undo"}


def _career(setup: Setup, seats: Sequence[Seat], host: int) -> Career | None:
    """A bot's or a guest's game, or one on a changed house, neither needs nor earns unlocks."""
    counts = seats[0].held_by == host and not setup.house_changes
    return setup.game.career if counts else None


def _progress(setup: Setup, state: State, career: Career | None) -> MatchProgress:
    result = state.result()
    # Release 0.1 called it `mark`.
    achieved = getattr(career, "achievements", None) or getattr(career, "mark", None)
    achievements = achieved(state) if achieved else None
    summary = with_house_noted(dict(result), setup) if result else None
    return MatchProgress(status_of(state), achievements, summary)
