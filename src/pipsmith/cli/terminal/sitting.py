"""One sitting at a table: show it, ask, and pass the answer on."""

import time
from dataclasses import dataclass, replace

from rich.console import Group

from pipsmith.cli.boards import board_for
from pipsmith.cli.boards.question import Choice, Moves, Question
from pipsmith.cli.boards.scene import Keys, Scene, Terminal
from pipsmith.cli.house_notice import house_notice
from pipsmith.cli.reports.coach import advice_page, review_page
from pipsmith.cli.terminal.busy import FRAME_SECONDS, glance
from pipsmith.cli.terminal.dialogue import QUIT, Answer, Dialogue
from pipsmith.cli.terminal.own_seats import OwnSeats
from pipsmith.cli.terminal.resuming import HasGuests
from pipsmith.cli.terminal.screen import TYPE_A_MOVE
from pipsmith.cli.terminal.table_view import log_of, scene_of
from pipsmith.coach.advice import advise
from pipsmith.core.errors import PipsmithError
from pipsmith.core.state import CHANCE
from pipsmith.learning.saved_games import review_of
from pipsmith.store.errors import StaleMove
from pipsmith.store.schema import OWNER
from pipsmith.tables.game_room import TOO_LATE_TO_UNDO
from pipsmith.tables.rooms import is_final
from pipsmith.tables.table import Table

LOG, UNDO, AUTO, ABANDON, AGAIN = "w", "u", "f", "x", "n"
HINT, REVIEW = "!", "r"


@dataclass
class Playback:
    """The seconds for which a move that plays itself is shown, and whether forced moves do."""

    pace: float
    auto: bool


class Sitting:
    def __init__(
        self, table: Table, terminal: Terminal, playback: Playback, own: OwnSeats | None = None
    ) -> None:
        self._own = own or OwnSeats(terminal)
        self._table = table
        self._people = table.holders | {OWNER}
        self._terminal = terminal
        self._playback = playback
        self._board = board_for(table.setup.game.id)
        self._narrated = self._seen = 0 if _only_dealt(table) else len(table.steps)
        self._dialogue = Dialogue(terminal, {"undo": UNDO, "hint": HINT})
        self._held_key: str | None = None
        self._hurried = False

    def play(self) -> bool:
        """Play until the person leaves. True if they ask for another game."""
        self._own.sit_down(self._table)
        while True:
            self._narrate()
            # A guest may sit down in the browser at any time, which makes the next move here stale.
            if not self._table.holders <= self._people:
                raise HasGuests(self._table)
            if self._table.status != "live" and not self._waits_at_the_end():
                return False
            try:
                key = self._play_unasked() if self._needs_no_answer() else self._ask()
            except StaleMove as error:
                self._dialogue.reset(str(error))
                continue
            if key == QUIT or (key == AGAIN and self._table.status != "live"):
                return key == AGAIN

    def _waits_at_the_end(self) -> bool:
        """Whether a finished game waits for a key. Typed dice may yet need an undo."""
        return self._terminal.interactive or self._table.can_undo()

    def _narrate(self) -> None:
        steps, names = self._table.steps, self._table.names
        events = (event for step in steps[self._narrated :] for event in step.events)
        self._terminal.narrate([event.tell(names) for event in events])
        self._narrated = len(steps)

    # Moves that need no answer

    def _needs_no_answer(self) -> bool:
        table = self._table
        if self._held_key and not self._held_choice():
            self._held_key = None
        if self._dialogue.follow_ups:
            return False
        forced = self._playback.auto and table.forced()
        return table.bot_to_move() or self._held_key is not None or forced

    def _held_choice(self) -> Choice | None:
        if self._table.status != "live" or self._table.bot_to_move():
            return None
        question = self._question()
        return question.choice(self._held_key or "") if question.mid_turn else None

    def _play_unasked(self) -> str | None:
        table = self._table
        if table.steps and table.steps[-1].events:
            footer = [("Any key", "Hurry"), (QUIT, "Quit")]
            if self._playback.auto:
                footer.insert(1, (AUTO, "Stop auto"))
            pace = 0 if self._hurried else self._playback.pace
            key = self._terminal.watch(lambda: replace(self._scene(), footer=footer), pace)
            if key == QUIT:
                return key
            if key == AUTO and self._playback.auto:
                self._playback.auto = False
                return None
            self._hurried |= key is not None
        if self._held_key and (choice := self._held_choice()):
            table.play(*choice.moves, after=table.number)
        elif move := self._own.move(table, self._scene):
            table.play_bot(move, after=table.number)
        else:
            table.advance()
        return None

    # Questions

    def _question(self) -> Question:
        table, state = self._table, self._table.state
        if self._dialogue.follow_ups:
            return self._dialogue.follow_ups[-1]
        if table.status != "live":
            seed = f" Its seed was {table.seed}." if table.seed else ""
            again = (Choice(AGAIN, "New game"),) if self._terminal.interactive else ()
            return Question(f"That is the end.{seed}", (Choice(REVIEW, "Review"), *again))
        if table.real_dice and table.forced():
            # There is no need to say "roll" before saying what was rolled.
            (move,) = state.legal_moves()
            if move.verb == "roll" and (rolling := state.play(move)).actor == CHANCE:
                return self._board.ask(rolling, table).behind(move)
        return self._board.ask(state, table)

    def _scene(self) -> Scene:
        return replace(scene_of(self._table, self._seen), complaint="\n".join(self._own.news))

    def _keys(self, question: Question) -> Keys:
        table = self._table
        keys = [] if LOG in question.typing else [(LOG, "Log")]
        if table.status == "live" and len(table.state.legal_moves()) > 1:
            keys.append((HINT, "Hint"))
        if table.can_undo():
            keys.append((UNDO, "Undo"))
        if table.status == "live":
            if not table.real_dice:
                keys.append((AUTO, "Manual" if self._playback.auto else "Auto"))
            if self._terminal.interactive:
                keys.append((TYPE_A_MOVE, "Type"))
            keys.append((ABANDON, "End"))
        return keys

    def _ask(self) -> str | None:
        self._hurried = False
        question = self._question()
        answer = self._dialogue.ask(question, self._scene(), self._keys(question))
        self._own.news.clear()
        try:
            self._answer(question, answer)
        except StaleMove:
            raise
        except PipsmithError as error:
            self._dialogue.complaint = str(error)
        return answer.key

    def _answer(self, question: Question, answer: Answer) -> None:
        table, key, choice = self._table, answer.key, question.choice(answer.key)
        if question is _ABANDON and key == "y":
            table.abandon(after=table.number)
            self._dialogue.reset()
        elif key == REVIEW and table.status != "live":
            self._review()
        elif key == HINT:
            self._show_busy("Thinking…")
            advice = advise(table.setup.game, table.state)
            table.note_hint()
            self._terminal.page(Group(advice_page(advice), "", self._scene().board))
        elif key in (LOG, UNDO, AUTO, ABANDON) and not choice:
            self._use_table_key(key)
        elif moves := self._dialogue.follow(question, answer, table):
            self._play(moves)
            self._held_key = choice.key if choice and choice.held else None

    def _use_table_key(self, key: str) -> None:
        table = self._table
        if key == LOG:
            self._terminal.page(Group("The latest first:", *reversed(log_of(table))))
        elif key == UNDO and is_final(table):
            self._dialogue.complaint = TOO_LATE_TO_UNDO
        elif key == UNDO:
            table.undo(after=table.number)
            self._narrated = self._seen = len(table.steps)
            self._terminal.narrate(["Undone."])
            self._dialogue.reset()
        elif key == AUTO:
            self._playback.auto = not self._playback.auto
        else:
            self._dialogue.follow_ups.append(_ABANDON)

    def _show_busy(self, words: str) -> None:
        self._terminal.show(lambda: replace(self._scene(), prompt=words))

    def _review(self) -> None:
        table, record, drawn_at = self._table, self._table.record(), time.monotonic()

        def scene(number: int) -> Scene:
            words = f"Reviewing: {number / (len(record.moves) or 1):.0%}"
            return replace(self._scene(), prompt=words, footer=[(QUIT, "Quit")])

        def progress(number: int) -> None:
            # By the clock, since a move takes a millisecond in one game and a second in another.
            nonlocal drawn_at
            if time.monotonic() - drawn_at >= FRAME_SECONDS:
                glance(self._terminal, lambda: scene(number))
                drawn_at = time.monotonic()

        self._terminal.show(lambda: scene(0))
        review = review_page(review_of(table, progress), self._board.counting)
        self._terminal.page(Group(*house_notice(table.setup), review))

    def _play(self, moves: Moves) -> None:
        seen = len(self._table.steps)
        self._table.play(*moves, after=self._table.number)
        self._seen = seen
        self._dialogue.reset()


_ABANDON = Question(
    "Abandon this game for good? Quitting would keep it.", (Choice("y", "Abandon"),)
)


def _only_dealt(table: Table) -> bool:
    return all(step.by == "dealer" for step in table.steps)
