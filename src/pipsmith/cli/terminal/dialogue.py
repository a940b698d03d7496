"""Asks a board's question, and any that follow from it, until an answer names moves."""

from dataclasses import replace
from typing import NamedTuple

from pipsmith.cli.boards.question import ENTER, ESCAPE, Choice, Moves, Question
from pipsmith.cli.boards.scene import Keys, Scene, Terminal
from pipsmith.cli.terminal.table_view import rules_page
from pipsmith.core.pasted import plain
from pipsmith.tables.saved_match import SavedMatch

QUIT, RULES = "q", "?"

_WORDS = {"quit": QUIT, "exit": QUIT, "rules": RULES, "help": RULES}


class Answer(NamedTuple):
    key: str
    text: str
    """As it was typed."""


class Dialogue:
    def __init__(self, terminal: Terminal, words: dict[str, str] | None = None) -> None:
        """`words` may be typed in place of their keys."""
        self._terminal, self._words = terminal, _WORDS | (words or {})
        self.follow_ups: list[Question] = []
        self.complaint = ""

    def reset(self, complaint: str = "") -> None:
        self.follow_ups, self.complaint = [], complaint

    def ask(self, question: Question, scene: Scene, keys: Keys) -> Answer:
        """The footer has these keys between Rules and Quit, except at a follow-up."""
        text = self._terminal.ask(
            replace(
                scene,
                board=question.board or scene.board,
                prompt=question.prompt,
                choices=question.choices,
                footer=self._footer(question, keys),
                typing=question.typing,
                length=question.length,
                complaint=self.complaint or scene.complaint,
            )
        )
        self.complaint = ""
        typed = plain(text).strip().lower()
        return Answer(text if text in (ENTER, ESCAPE) else self._words.get(typed, typed), text)

    def _footer(self, question: Question, keys: Keys) -> Keys:
        if self.follow_ups:
            return [(ESCAPE, "Back")]
        typed = QUIT in question.typing and self._terminal.interactive
        return [(RULES, "Rules"), *keys, ("Ctrl-C" if typed else QUIT, "Quit")]

    def follow(self, question: Question, answer: Answer, table: SavedMatch) -> Moves:
        """The moves meant, as yet unchecked. Any other answer is acted on here, and gives none."""
        key, text = answer
        if choice := question.choice(key):
            return self._choose(choice)
        if key == ESCAPE:
            del self.follow_ups[-1:]
        elif key == RULES:
            self._terminal.page(rules_page(table.setup))
        elif key == ENTER:
            self.complaint = "Enter does nothing here. Give one of the keys shown, or a move."
        elif key != QUIT:
            notation = key.partition(" ")[0] in table.state.verbs
            return question.read(text) if question.read and not notation else (text,)
        return ()

    def _choose(self, choice: Choice) -> Moves:
        if choice.refusal:
            self.complaint = choice.refusal
        elif choice.then:
            self.follow_ups.append(choice.then)
        elif choice.page:
            self._terminal.page(choice.page)
        else:
            return choice.moves
        return ()
