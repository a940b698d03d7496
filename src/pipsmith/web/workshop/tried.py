"""What a trial was of, in words, to tell it from the designer's others."""

from typing import NamedTuple

from pipsmith.core.game import Game
from pipsmith.core.house_rules import changes_in_words
from pipsmith.core.keys import keys
from pipsmith.core.registry import find
from pipsmith.core.text import listed
from pipsmith.web.workshop.trials import Trials, Trying

_CHANGES_TOLD = 3


class Tried(NamedTuple):
    seed: str
    changes: str
    options: str


def tried(trying: Trying) -> Tried:
    name, edition, options, changes = trying.question
    game = find(name)
    chosen = ((key, options.get(key.name, key.default)) for key in keys(game.options).values())
    # By identity, since 0 == False.
    told = ((key, value) for key, value in chosen if value is not None and value is not False)
    rules = (f"{each.title}: {each.value}" for each in changes_in_words(game, edition, changes))
    return Tried(
        trying.seed,
        listed(rules, most=_CHANGES_TOLD),
        listed(f"{key.title.lower()} {key.in_words(value)}" for key, value in told),
    )


def earlier_trials(trials: Trials, visitor: int | None, game: Game, edition: int) -> list[Tried]:
    own = (each for each in trials.of(visitor) if each.finished)
    return [
        tried(it) for it in own if (it.question.game, it.question.edition) == (game.id, edition)
    ]
