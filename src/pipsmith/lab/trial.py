"""A house beside the published game, played in stretches for as long as a person will wait."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from pipsmith.core.game import Game, Setup
from pipsmith.core.house_rules import house_rules
from pipsmith.core.parts import part
from pipsmith.core.state import Json
from pipsmith.core.statistics import Figure
from pipsmith.lab.chunks import play_chunk
from pipsmith.lab.differences import chosen_figures
from pipsmith.lab.figures import figures, is_of_entry
from pipsmith.lab.plan import CAP, Plan, planned
from pipsmith.lab.results import Comparison, Results
from pipsmith.lab.running import GROWTH
from pipsmith.lab.tally import Tally

STRETCH_SECONDS = 0.25


class Patience(NamedTuple):
    """A trial plays for `seconds`, or longer if it needs to for `games` of each house."""

    seconds: float
    games: int
    most_seconds: float
    most_games: int


QUICK = Patience(seconds=2, games=300, most_seconds=30, most_games=100_000)
LONGER = (
    Patience(seconds=20, games=1000, most_seconds=90, most_games=1_000_000),
    Patience(seconds=60, games=3000, most_seconds=180, most_games=3_000_000),
    Patience(seconds=180, games=10_000, most_seconds=360, most_games=10_000_000),
)
"""What a trial may go on to, each time that more games are asked for. They count from its start."""


@dataclass(frozen=True)
class Trial:
    plans: tuple[Plan, ...]
    """The published game's, then the house's."""
    patience: Patience
    tallies: tuple[Tally, ...] = (Tally(), Tally())
    seconds: float = 0
    """Without the first game's, which may have had to compile or solve."""

    @property
    def games(self) -> int:
        return self.tallies[0].games

    @property
    def bot(self) -> str:
        return self.plans[0].names[0]

    @property
    def progress(self) -> float:
        """From 0 to 1, at which it is over."""
        games, seconds, wanted = self.games, self.seconds, self.patience
        enough = min(seconds / wanted.seconds, games / wanted.games)
        return min(1, max(enough, seconds / wanted.most_seconds, games / wanted.most_games))

    def onward(self) -> "Trial":
        """After one more stretch, in which both houses play as many games."""
        fitting = STRETCH_SECONDS * self.games / self.seconds if self.seconds else 1
        size = min(fitting, GROWTH * self.games, self.patience.most_games - self.games)
        games = range(self.games, self.games + max(1, int(size)))
        played = [play_chunk(plan, games) for plan in self.plans]
        return replace(
            self,
            tallies=tuple(old + new for old, (new, _) in zip(self.tallies, played, strict=True)),
            seconds=self.seconds + sum(seconds for _, seconds in played) if self.games else 0,
        )

    def longer(self) -> "Trial | None":
        """The same games so far, with more to come. None if it has gone on as long as any may."""
        more = [each for each in LONGER if each.seconds > self.patience.seconds]
        return replace(self, patience=more[0]) if more else None

    def comparison(self) -> Comparison:
        plans = [replace(plan, games=self.games, hurried=True) for plan in self.plans]
        results = [
            Results(plan, tally, "the server", self.seconds)
            for plan, tally in zip(plans, self.tallies, strict=True)
        ]
        settings = [{"house": plan.setup.house_changes} for plan in plans]
        seed = plans[0].seed.rpartition("/")[0]
        return Comparison(settings, results, _tested(plans), seed)


def _tested(plans: list[Plan]) -> list[Figure]:
    """The headlines, and the rates of any changed entry, such as how often it is bought."""
    changes = house_rules(plans[1].setup)
    rates = (each for each in figures(plans[1]) if each.kind == "rate" and not each.headline)
    own = (rate for rate in rates if any(is_of_entry(rate.key, each.key) for each in changes))
    return [*chosen_figures(plans, None), *own]


def begin_trial(
    game: Game, edition: int, options: Json, changes: Json, seed: str, patience: Patience = QUICK
) -> Trial:
    houses = [options, options | {"house": changes}]
    bot = _strongest_quick_bot(game, [game.set_up(each, edition) for each in houses])
    named = {} if game.has_edition_option else {"edition": edition}
    plans = (
        planned(
            game.id,
            each | named,
            games=patience.most_games,
            bots=bot,
            seed=f"{seed}/{number}",
            rotate=False,
            cap=CAP,
            pace=None,
            kernel=True,
        )
        for number, each in enumerate(houses, 1)
    )
    return Trial(tuple(plans), patience)


def _strongest_quick_bot(game: Game, setups: list[Setup]) -> str | None:
    """One bot plays both houses, so it is the weaker of their choices.

    A game that names none gets the lab's usual bot, as its `best` may take seconds a move.
    """
    if not (trial_bot := getattr(part(game.package, "statistics"), "trial_bot", None)):
        return None
    weakest_first = list(game.bots())
    return min((str(trial_bot(each.first_state)) for each in setups), key=weakest_first.index)
