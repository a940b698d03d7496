"""What a tournament found, as numbers."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations, pairwise
from math import inf
from typing import NamedTuple

from pipsmith.lab.intervals import FEWEST_GAMES, Reading, mean
from pipsmith.lab.tally import Sums
from pipsmith.lab.tournaments.deals import Withdrawal
from pipsmith.lab.tournaments.ratings import AVERAGE, Ratings
from pipsmith.lab.tournaments.schedule import Pair, Schedule
from pipsmith.lab.tournaments.sums import DealSums


class Meeting(NamedTuple):
    """A pair's games, as the higher placed of the two saw them."""

    bot: str
    against: str
    wins: int
    ties: int
    """With the unfinished games, unless the game is solo and the other bot finished."""
    losses: int
    unfinished: int
    share: Reading
    expected: float
    """The share that the ratings give."""
    lead: Reading | None
    """In a solo game, how much more it scored."""

    @property
    def verdict(self) -> str:
        """Either "higher" or "lower", where its own interval leaves out an even match."""
        (_, low, high, *_), even = (self.share, 0.5) if self.lead is None else (self.lead, 0)
        if low is None or high is None or low <= even <= high:
            return ""
        return "higher" if low > even else "lower"


class Standings:
    def __init__(self, schedule: Schedule, sums: DealSums, withdrawn: Sequence[Withdrawal]) -> None:
        self.schedule, self.plan, self.withdrawn = schedule, schedule.plan, withdrawn
        self._sums = sums
        self.deals = sums.games if schedule.seatings else 0
        self._rated = schedule.playing if self.deals else ()
        self._ratings = Ratings(sums, self._rated, schedule.legs) if self._rated[1:] else None

    @property
    def games(self) -> int:
        """For each pair, or in a solo game for each bot."""
        return self.deals * self.schedule.legs

    @property
    def all_games(self) -> int:
        return self.deals * len(self.schedule.seatings)

    @property
    def unfinished(self) -> int:
        if self.schedule.is_solo:
            return self.all_games - sum(self._sums.score(bot).per for bot in self._rated)
        return sum(each.unfinished for each in self.meetings.values())

    @property
    def interrupted(self) -> bool:
        return bool(self.schedule.seatings) and self.deals < self.schedule.deals

    def elo(self, bot: int) -> Reading:
        """A bot that is left alone is its own average."""
        return self._ratings.elo[bot] if self._ratings else Reading(AVERAGE, AVERAGE, AVERAGE, 0)

    def score(self, bot: int) -> Reading:
        return mean(self._sums.score(bot))

    @cached_property
    def order(self) -> list[int]:
        """Best first. Bots that are level stay in the order given."""

        def merit(bot: int) -> tuple[float, float]:
            score = self.score(bot).value if self.schedule.is_solo else 0
            return -inf if score is None else score, self.elo(bot).value or 0

        return sorted(self._rated, key=merit, reverse=True)

    @cached_property
    def meetings(self) -> dict[Pair, Meeting]:
        return {pair: self._meeting(*pair) for pair in combinations(self.order, 2)}

    @property
    def neighbours(self) -> list[Meeting]:
        """Each bot's meeting with the one placed next below it."""
        return [self.meetings[pair] for pair in pairwise(self.order)]

    @property
    def all_tied(self) -> bool:
        decided = any(each.wins or each.losses for each in self.meetings.values())
        return not (decided or self.unfinished)

    @property
    def misfits(self) -> list[Meeting]:
        pairs = self._ratings.misfits() if self._ratings else []
        return [self.meetings.get(pair) or self.meetings[pair[1], pair[0]] for pair in pairs]

    def _meeting(self, bot: int, rival: int) -> Meeting:
        assert self._ratings is not None
        pair = min(bot, rival), max(bot, rival)
        wins, losses, unfinished = self._sums.outcomes[self._sums.pairs.index(pair)].tolist()
        share, expected = self._ratings.shares[pair], self._ratings.expected[pair]
        lead = _lead(self._sums.score(*pair)) if self.schedule.is_solo else None
        if bot > rival:
            wins, losses, expected = losses, wins, 1 - expected
            share, lead = _mirrored(share, 1), lead and _mirrored(lead, 0)
        names, ties = self.plan.names, self.games - wins - losses
        return Meeting(
            names[bot], names[rival], wins, ties, losses, unfinished, share, expected, lead
        )


def _lead(sums: Sums) -> Reading:
    """Student's plain interval. A lead may be of either sign, whatever a few deals gave."""
    lead = mean(sums._replace(least=-inf, most=inf))
    agree_by_accident = not lead.stderr and lead.games < FEWEST_GAMES
    return Reading(lead.value, games=lead.games) if agree_by_accident else lead


def _mirrored(reading: Reading, total: float) -> Reading:
    value, high, low = (None if each is None else total - each for each in reading[:3])
    return reading._replace(value=value, low=low, high=high)
