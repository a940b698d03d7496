"""One drill at the game's own table: its question, and then its answer."""

from collections.abc import Sequence
from dataclasses import replace

from rich.console import Group
from rich.text import Text

from pipsmith.cli.boards import board_for
from pipsmith.cli.boards.question import ENTER, Choice, Moves, Question
from pipsmith.cli.boards.scene import Leaving, Scene, Terminal
from pipsmith.cli.reports.coach import advice_page
from pipsmith.cli.terminal.dialogue import QUIT, RULES, Dialogue
from pipsmith.cli.terminal.screen import TYPE_A_MOVE
from pipsmith.cli.terminal.table_view import scene_of
from pipsmith.coach.mistakes import described, kind_of
from pipsmith.core.errors import PipsmithError
from pipsmith.core.move import Move
from pipsmith.core.record import Record
from pipsmith.learning import drill_words
from pipsmith.learning.drills import Posed
from pipsmith.store.matches import Entry, MatchSettings, Saved, Seat
from pipsmith.tables.saved_match import SavedMatch

SKIP, SEE_ALL = "n", "v"

_MOST_MOVES = 8
_OTHER_ROWS = 5
"""The heading, a complaint, the prompt and two rows of keys."""
_WIDTH = 80
_VERDICT_STYLES = {"right": "bold green", "close": "bold yellow", "wrong": "bold red"}


class DrillTable:
    def __init__(self, terminal: Terminal, posed: Posed) -> None:
        self._terminal, self._posed = terminal, posed
        self._table = _unsaved(posed.position)
        self._scene = scene_of(self._table, seen=len(self._table.steps))
        self._dialogue = Dialogue(terminal)

    def ask(self, news: Sequence[str]) -> list[Move]:
        """The moves of the person's choice, of which the first is judged. A skip has none."""
        table, dialogue = self._table, self._dialogue
        self._terminal.narrate(["", *news])
        scene = replace(self._scene, log=[*self._scene.log, *news], fresh=len(news))
        first = board_for(table.setup.game.id).ask(table.state, table)
        keys = [*([(TYPE_A_MOVE, "Type")] if self._terminal.interactive else []), (SKIP, "Skip")]
        while True:
            question = _unaided([first, *dialogue.follow_ups][-1])
            answer = dialogue.ask(question, scene, keys)
            if answer.key == QUIT:
                raise Leaving
            if answer.key == SKIP and not (dialogue.follow_ups or question.choice(SKIP)):
                return []
            try:
                if moves := dialogue.follow(question, answer, table):
                    return self._checked(moves)
            except PipsmithError as error:
                dialogue.complaint = str(error)

    def _checked(self, moves: Moves) -> list[Move]:
        """They stand or fall together, as at any table."""
        state, checked = self._table.state, []
        for move in moves:
            checked.append(state.parse(move))
            state = state.play(checked[-1])
        return checked

    def explain(self, moves: Sequence[Move], comes_back: str) -> None:
        """Until the person asks for the next."""
        whole = Group(advice_page(self._posed.advice, moves[0]), "", self._scene.board)
        choices = (
            Choice(ENTER, "Next"),
            Choice(SEE_ALL, "See the position and more moves", page=whole),
        )
        question = Question(comes_back, choices)
        scene = Scene(self._scene.heading, self._fitted(moves))
        self._dialogue.reset()
        while (answer := self._dialogue.ask(question, scene, [])).key != ENTER:
            if answer.key == QUIT:
                raise Leaving
            if answer.key in (SEE_ALL, RULES):
                self._dialogue.follow(question, answer, self._table)
            else:
                self._dialogue.complaint = f"Enter gives the next drill, and {QUIT} quits."

    def _fitted(self, moves: Sequence[Move]) -> Group:
        """With as many of the best moves as the screen has room for."""
        console, (above, below) = self._terminal.console, self._remarks(moves)
        options = console.options.update(width=min(console.width, _WIDTH), height=None)
        for most in range(_MOST_MOVES, 0, -1):
            page = Group(*above, advice_page(self._posed.advice, moves[0], most), *below)
            rows = len(console.render_lines(page, options)) + _OTHER_ROWS
            if rows <= console.height or not self._terminal.interactive:
                break
        return page

    def _remarks(self, moves: Sequence[Move]) -> tuple[list[Text], list[Text]]:
        """Those above the values, and those below."""
        posed, game, move = self._posed, self._table.setup.game, moves[0]
        verdict = posed.verdict(move)
        said = Text(drill_words.verdict(posed, move), _VERDICT_STYLES[verdict])
        if moves[1:]:
            said = Text.assemble(said, f" Only your first move is judged: {move}.")
        if verdict != "wrong":
            return [said, Text()], []
        kind = described(game, kind_of(game, self._table.state, move, posed.advice))
        tip = [Text(), Text.assemble((f"{kind.words}. ", "bold"), kind.tip)] if kind.tip else []
        return [said, Text()], tip


def _unaided(question: Question) -> Question:
    """One move is asked for, and it must be the person's own.

    Enter makes none: it would be a hint, and it is the key that has just asked for this drill.
    """
    choices = [each for each in question.choices if not (each.held or each.solves)]
    taken = {*(each.key for each in choices), *question.typing, SKIP, QUIT}
    for place, each in enumerate(choices):
        if each.key == ENTER and each.label and (letter := each.label[0].lower()) not in taken:
            choices[place] = replace(each, key=letter)
    return replace(question, choices=tuple(each for each in choices if each.key != ENTER))


def _unsaved(position: Record) -> SavedMatch:
    """A match for a board to draw, which no database knows of."""
    setup = position.setup
    settings = MatchSettings(
        setup.game.id, setup.edition, setup.options, seed="", seed_chosen=False, real_dice=False
    )
    seats = tuple(map(Seat, position.names, position.bots or ()))
    entries = [Entry("record", move) for move in position.moves]
    return SavedMatch(0, lambda: Saved(settings, seats, entries, room=0, hinted=False, seating=0))
