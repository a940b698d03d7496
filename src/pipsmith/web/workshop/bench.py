"""All that a workshop's page shows of one draft, and what its buttons need of it."""

from collections.abc import Mapping

from pipsmith.core.errors import BadOption
from pipsmith.core.game import Game
from pipsmith.core.house_rules import changes_in_words
from pipsmith.core.state import Json
from pipsmith.core.text import counted
from pipsmith.web.workshop.draft import Draft
from pipsmith.web.workshop.trial_options import PREFIX, read_options


class Bench:
    def __init__(self, game: Game, edition: int, typed: Mapping[str, str]) -> None:
        own = {place: text for place, text in typed.items() if not place.startswith(PREFIX)}
        self.draft = draft = Draft(game, edition, own)
        self.options, self.option_fields = read_options(game, typed)
        self.rules = changes_in_words(game, edition, draft.changes)
        if not self.problems:
            try:
                game.set_up(self.options | {"house": draft.changes}, edition)
            except BadOption as error:
                draft.note_clash(str(error))

    @property
    def problems(self) -> int:
        options = sum(bool(field.problem) for field in self.option_fields)
        return len(self.draft.problems) + options + len(self.draft.clashes)

    def changes(self) -> Json:
        """To keep or download, for which the trial's options do not matter."""
        if self.draft.problems:
            raise BadOption(f"First put right {counted(len(self.draft.problems), 'problem')}.")
        if not self.draft.changes:
            raise BadOption("Change a rule first: so far this is the published game.")
        return self.draft.changes

    def playable_changes(self) -> Json:
        if self.problems:
            raise BadOption(f"First put right {counted(self.problems, 'problem')}.")
        return self.draft.changes
