"""One sitting at a table: show it, ask, and pass the answer on."""

import time
from dataclasses import dataclass, replace

from rich.console import Group
from rich.markdown import Markdown
from rich.text import Text

from pipsmith.cli.boards import board_for
from pipsmith.cli.boards.question import ENTER, ESCAPE, Choice, Moves, Question
from pipsmith.cli.boards.scene import Leaving, Scene, Terminal, heading
from pipsmith.cli.reports.coach import advice_page, review_page
from pipsmith.cli.terminal.resuming import HasGuests
from pipsmith.cli.terminal.screen import TYPE_A_MOVE
from pipsmith.coach.advice import advise
from pipsmith.coach.review import Review, review
from pipsmith.core.errors import PipsmithError
from pipsmith.core.pasted import plain
from pipsmith.core.state import CHANCE
from pipsmith.store.errors import StaleMove
from pipsmith.store.schema import OWNER
from pipsmith.tables.game_room import TOO_LATE_TO_UNDO
from pipsmith.tables.in_play import CHANGED_HOUSE, in_play
from pipsmith.tables.rooms import is_final
from pipsmith.tables.table import Table

QUIT, RULES, LOG, UNDO, AUTO, ABANDON, AGAIN = "q", "?", "w", "u", "f", "x", "n"
HINT, REVIEW = "!", "r"

_LOG_STEPS = 60
_FRAME_SECONDS = 0.25
_GLANCE_SECONDS = 1e-6
"""Enough to draw a scene and take a key that is already waiting."""
_WORDS = {"quit": QUIT, "exit": QUIT, "rules": RULES, "help": RULES, "undo": UNDO, "hint": HINT}


@dataclass
class Playback:
    """The seconds for which a move that plays itself is shown, and whether forced moves do."""

    pace: float
    auto: bool


class Sitting:
    def __init__(self, table: Table, terminal: Terminal, playback: Playback) -> None:
        self._table = table
        self._people = table.holders | {OWNER}
        self._terminal = terminal
        self._playback = playback
        self._board = board_for(table.setup.game.id)
        self._narrated = self._seen = 0 if _only_dealt(table) else len(table.steps)
        self._follow_ups: list[Question] = []
        self._held_key: str | None = None
        self._hurried = False
        self._complaint = ""
        self._reviews: dict[tuple[str, ...], Review] = {}

    def play(self) -> bool:
        """Play until the person leaves. True if they ask for another game."""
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
                self._reset(str(error))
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

    def _reset(self, complaint: str = "") -> None:
        self._follow_ups, self._complaint = [], complaint

    # Moves that need no answer

    def _needs_no_answer(self) -> bool:
        table = self._table
        if self._held_key and not self._held_choice():
            self._held_key = None
        if self._follow_ups:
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
        else:
            table.advance()
        return None

    # Questions

    def _question(self) -> Question:
        table, state = self._table, self._table.state
        if self._follow_ups:
            return self._follow_ups[-1]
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

    def _log(self, first: int) -> list[str]:
        """A line for each move from this one on, without what the board shows anyway."""
        names, shown = self._table.names, self._board.on_board
        lines = (
            " ".join(event.tell(names) for event in step.events if not isinstance(event, shown))
            for step in self._table.steps[first:]
        )
        return list(filter(None, lines))

    def _scene(self) -> Scene:
        table = self._table
        first = max(0, len(table.steps) - _LOG_STEPS)
        house = CHANGED_HOUSE if table.setup.house_changes else ""
        return Scene(
            heading=heading(table.setup.game.title, *self._board.facts(table.state), house),
            board=self._board.draw(table.state, table),
            log=self._log(first),
            fresh=len(self._log(max(first, self._seen))),
        )

    def _footer(self, question: Question) -> list[tuple[str, str]]:
        table = self._table
        if self._follow_ups:
            return [(ESCAPE, "Back")]
        keys = [(RULES, "Rules")] + ([] if LOG in question.typing else [(LOG, "Log")])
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
        typed = QUIT in question.typing and self._terminal.interactive
        return [*keys, ("Ctrl-C" if typed else QUIT, "Quit")]

    def _ask(self) -> str | None:
        self._hurried = False
        question, scene = self._question(), self._scene()
        footer = self._footer(question)
        answer = self._terminal.ask(
            replace(
                scene,
                board=question.board or scene.board,
                prompt=question.prompt,
                choices=question.choices,
                footer=footer,
                typing=question.typing,
                length=question.length,
                complaint=self._complaint,
            )
        )
        self._complaint = ""
        typed = plain(answer).strip().lower()
        key = answer if answer in (ENTER, ESCAPE) else _WORDS.get(typed, typed)
        try:
            self._answer(question, key, answer)
        except StaleMove:
            raise
        except PipsmithError as error:
            self._complaint = str(error)
        return key

    def _answer(self, question: Question, key: str, answer: str) -> None:
        table = self._table
        if question is _ABANDON and key == "y":
            table.abandon(after=table.number)
            self._reset()
        elif key == REVIEW and table.status != "live":
            self._review()
        elif key == HINT:
            self._show_busy("Thinking…")
            advice = advise(table.setup.game, table.state)
            table.note_hint()
            self._terminal.page(Group(advice_page(advice), "", self._scene().board))
        elif choice := question.choice(key):
            self._choose(choice)
        elif key == ESCAPE:
            del self._follow_ups[-1:]
        elif key == RULES:
            self._terminal.page(self._rules())
        elif key == LOG:
            self._terminal.page(Group("The latest first:", *reversed(self._log(0))))
        elif key == UNDO and is_final(table):
            self._complaint = TOO_LATE_TO_UNDO
        elif key == UNDO:
            table.undo(after=table.number)
            self._narrated = self._seen = len(table.steps)
            self._terminal.narrate(["Undone."])
            self._reset()
        elif key == AUTO:
            self._playback.auto = not self._playback.auto
        elif key == ABANDON:
            self._follow_ups.append(_ABANDON)
        elif key == ENTER:
            self._complaint = "Enter does nothing here. Give one of the keys shown, or a move."
        elif key != QUIT:
            notation = key.partition(" ")[0] in table.state.verbs
            self._play(question.read(answer) if question.read and not notation else (answer,))

    def _rules(self) -> Group:
        setup = self._table.setup
        book = Markdown(f"{self._board.primer}\n\n{setup.game.rulebook()}")
        lines = [Text.assemble((f"{title}. ", "bold"), words) for title, words in in_play(setup)]
        return Group(Text("In this game", "title"), *lines, "", book) if lines else Group(book)

    def _show_busy(self, words: str) -> None:
        self._terminal.show(lambda: replace(self._scene(), prompt=words))

    def _review(self) -> None:
        record, drawn_at = self._table.record(), time.monotonic()

        def scene(number: int) -> Scene:
            words = f"Reviewing: {number / (len(record.moves) or 1):.0%}"
            return replace(self._scene(), prompt=words, footer=[(QUIT, "Quit")])

        def progress(number: int) -> None:
            # By the clock, since a move takes a millisecond in one game and a second in another.
            nonlocal drawn_at
            if time.monotonic() - drawn_at >= _FRAME_SECONDS:
                if self._terminal.watch(lambda: scene(number), _GLANCE_SECONDS) == QUIT:
                    raise Leaving
                drawn_at = time.monotonic()

        if record.moves not in self._reviews:
            self._terminal.show(lambda: scene(0))
            self._reviews[record.moves] = review(record, progress)
        self._terminal.page(review_page(self._reviews[record.moves], self._board.counting))

    def _choose(self, choice: Choice) -> None:
        if choice.refusal:
            self._complaint = choice.refusal
        elif choice.then:
            self._follow_ups.append(choice.then)
        elif choice.page:
            self._terminal.page(choice.page)
        elif choice.moves:
            self._play(choice.moves)
            self._held_key = choice.key if choice.held else None

    def _play(self, moves: Moves) -> None:
        seen = len(self._table.steps)
        self._table.play(*moves, after=self._table.number)
        self._seen = seen
        self._reset()


_ABANDON = Question(
    "Abandon this game for good? Quitting would keep it.", (Choice("y", "Abandon"),)
)


def _only_dealt(table: Table) -> bool:
    return all(step.by == "dealer" for step in table.steps)
