"""What a comparison found, in a few sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import asin, sqrt
from statistics import fmean
from typing import NamedTuple

from pipsmith.core.statistics import Figure
from pipsmith.core.text import listed
from pipsmith.lab import wording
from pipsmith.lab.contrasts import contrasts, shared_rules
from pipsmith.lab.fairness import Fairness, fairness
from pipsmith.lab.figures import is_share
from pipsmith.lab.intervals import Reading, is_constant
from pipsmith.lab.readings import Readings
from pipsmith.lab.significance import Difference
from pipsmith.lab.wording import amounts, clauses, durations, sentence

LARGE, MODERATE = 0.2, 0.05
"""Sizes of a change, as `size` measures them."""

_FEW_POINTS = 0.03
_SAME_LENGTH = 0.02
_TINY = 0.02
_WIDER = 1.1
_NEARLY_ALWAYS = 0.97
_HOUSES_TOLD = 4
_CHANGES_TOLD = 5


def size(figure: Figure, first: float, other: float) -> float:
    """How much a change matters: for a mean its share of the larger, and for a rate Cohen's h."""
    if figure.kind == "mean":
        return abs(other - first) / (max(abs(first), abs(other)) or 1)
    if figure.kind == "effect":
        return 2 * abs(other - first)
    before, after = (2 * asin(sqrt(min(max(each, 0), 1))) for each in (first, other))
    return abs(after - before)


@dataclass(frozen=True)
class Verdict:
    names: Sequence[str]
    results: Sequence[Readings]
    figures: Sequence[Figure]
    differences: Sequence[Difference]
    varies_houses: bool
    """If so, the names do not say what differs."""

    def sentences(self) -> list[str]:
        if not all(each.games for each in self.results):
            return ["Some settings have no games, so there is nothing to compare."]
        parts = [
            *self._tried(),
            self._changed(),
            self._spread(),
            self._ceiling(),
            *self._seats(),
            self._length(),
            *self._unchanged(),
        ]
        return [sentence(part) for part in parts if part]

    @property
    def _is_pair(self) -> bool:
        """Two settings need no names: one is without the change, and one with it."""
        return len(self.results) == 2

    def _tests(self, key: str) -> list[Difference]:
        return [each for each in self.differences if each.figure == key]

    def _value(self, key: str, setting: int) -> float:
        return self.results[setting][key].value or 0

    def _size(self, figure: Figure, gap: float) -> float:
        first = self._value(figure.key, 0)
        return size(figure, first, first + gap)

    def _is_settled(self, figure: Figure) -> bool:
        """Whether its intervals rule out a large change."""
        least = _FEW_POINTS if figure.kind == "rate" else 0
        return all(
            end is not None and (self._size(figure, end) < LARGE or abs(end) < least)
            for test in self._tests(figure.key)
            for end in (test.low, test.high)
        )

    def _subject(self, figure: Figure) -> str:
        plans = (each._plan for each in self.results)
        return wording.subject(figure, max(plans, key=lambda plan: len(plan.names)))

    def _tried(self) -> Iterator[str]:
        first, *others = plans = [each._plan for each in self.results]
        changes = [contrasts(first, other) for other in others]
        every = [change for own in changes for change in own]
        if not every:
            yield "The settings have the same rules and bots, so only luck can tell them apart"
        elif self._is_pair:
            told = clauses(change.words for change in every)
            yield f"The {'changes tried are' if len(every) > 1 else 'change tried is'} {told}"
        elif len(others) <= _HOUSES_TOLD and self.varies_houses:
            yield f"{len(others)} settings are tried against {self.names[0]}"
            for name, own in zip(self.names[1:], changes, strict=True):
                yield f"“{name}” changes {clauses(each.words for each in own) or 'nothing'}"
        else:
            values: dict[str, list[str]] = {}
            for change in every:
                values.setdefault(change.title, [change.first]).append(change.value)
            told = clauses(
                f"{title}: {listed(dict.fromkeys(own), 'or')}" for title, own in values.items()
            )
            yield f"{len(others)} settings are tried against {self.names[0]}. They vary {told}"
        if shared := shared_rules(plans):
            yield f"Every setting has house rules. {clauses(shared)}"

    def _changed(self) -> str:
        sizes = {
            figure.key: max(self._size(figure, each.value) for each in real)
            for figure in self.figures
            if (real := [each for each in self._tests(figure.key) if each.real])
        }
        played = wording.games(min(each.games for each in self.results))
        if not sizes:
            what = "difference in any average" if self._spread() else "difference"
            return f"In {played} of each setting, no {what} stands out from luck"
        most = max(sizes.values())
        scale = "large" if most >= LARGE else "moderate" if most >= MODERATE else "small"
        ranked = sorted((f for f in self.figures if f.key in sizes), key=lambda f: -sizes[f.key])
        if most >= MODERATE:
            ranked = [figure for figure in ranked if sizes[figure.key] >= _TINY]
        if own := [figure for figure in ranked if not self._told_under(figure)]:
            moves = clauses(map(self._moved, own), _CHANGES_TOLD)
            return f"That makes a {scale} difference: {moves}"
        where = listed(dict.fromkeys(map(self._told_under, ranked)))
        return f"That makes a {scale} difference, which shows only in {where}"

    def _spread(self) -> str:
        """A rule can leave the mean as it was, and still make the game swingier."""
        if not self._is_pair or not all("scores" in each._spreads for each in self.results):
            return ""
        first, other = (_middle_scores(each) for each in self.results)
        if first is None or other is None:
            return ""
        wider = other.narrowest > _WIDER * first.widest
        if not wider and first.narrowest <= _WIDER * other.widest:
            return ""
        return (
            f"Scores vary {'more' if wider else 'less'}: eight in ten are from {other.words}, "
            f"instead of {first.words}"
        )

    def _ceiling(self) -> str:
        plans = [each._plan for each in self.results]
        if any(len(plan.names) > 1 or "wins" not in plan.outcomes for plan in plans):
            return ""
        if any((each["seat.1.wins"].value or 0) < _NEARLY_ALWAYS for each in self.results):
            return ""
        return (
            "Nearly every game is won either way, so wins can show little. Go by the score, or "
            "choose harder options"
        )

    def _told_under(self, figure: Figure) -> str:
        """The subject of the sentence that it has to itself, if it has one."""
        if figure.key == "minutes":
            return "the length"
        return "who wins" if is_share(figure) and all(self._fairness) else ""

    @cached_property
    def _fairness(self) -> list[Fairness | None]:
        return [fairness(each, len(self.results)) for each in self.results]

    def _furthest(self, key: str) -> list[Difference]:
        """The greatest real fall and the greatest real rise."""
        real = sorted((each for each in self._tests(key) if each.real), key=lambda it: it.value)
        falls, rises = real[:1], real[-1:]
        return [it for it in falls if it.value < 0] + [it for it in rises if it.value > 0]

    def _moved(self, figure: Figure) -> str:
        ends = self._furthest(figure.key)
        values = [self._value(figure.key, n) for n in (0, *(each.setting for each in ends))]
        first, *others = amounts(values, figure.kind)
        subject, unit = self._subject(figure), wording.unit(figure)
        if self._is_pair:
            return f"{subject}, {_way(ends[0])} from {first} to {others[0]}{unit}"
        return f"{subject}, from {first}{unit} {self._reaching(ends, others)}"

    def _reaching(self, ends: Sequence[Difference], values: Sequence[str]) -> str:
        return " and ".join(
            f"{_way(end)} to {value} with {self.names[end.setting]}"
            for end, value in zip(ends, values, strict=True)
        )

    def _seats(self) -> Iterator[str]:
        names = [f"with {name}" for name in self.names]
        names = ["Before the change", "After the change"] if self._is_pair else names
        told = [(name, each) for name, each in zip(names, self._fairness, strict=True) if each]
        if len(told) > 2:
            uneven = sum(each.uneven for _, each in told)
            if not uneven:
                name, each = max(told, key=lambda it: it[1].edge)
                yield f"No setting is measurably unfair. Even {name}, {each.words}"
                return
            yield f"Where a player sits measurably matters in {uneven} of {len(told)} settings"
            fairest, *_, least = sorted(told, key=lambda it: (it[1].uneven, it[1].edge))
            told = [(f"At best, {fairest[0]}", fairest[1]), (f"At worst, {least[0]}", least[1])]
        for name, each in told:
            yield f"{name}, {each.words}"
        tests = [test for each in self.figures if is_share(each) for test in self._tests(each.key)]
        looks_changed = self._is_pair and len({each.uneven for _, each in told}) > 1
        if looks_changed and tests and not any(each.real for each in tests):
            yield "But nobody's share measurably moved, so the change may not be the cause"

    def _length(self) -> str:
        ends = self._furthest("minutes")
        minutes = [self._value("minutes", n) for n in range(len(self.results))]
        if ends and max(minutes) - min(minutes) <= _SAME_LENGTH * max(minutes):
            return f"A game's length hardly changes, at about {durations([fmean(minutes)])[0]}"
        if ends:
            first, *others = durations([minutes[0], *(minutes[each.setting] for each in ends)])
            if not self._is_pair:
                return f"A game's length goes from about {first} {self._reaching(ends, others)}"
            way = "longer" if ends[0].value > 0 else "shorter"
            return f"A game gets {way}: about {others[0]} instead of {first}"
        least, most = durations([min(minutes), max(minutes)])
        about = f"{least.split()[0]} to {most}"
        if max(minutes) - min(minutes) <= _SAME_LENGTH * max(minutes):
            (about,) = durations([fmean(minutes)])
        tested = [f for f in self.figures if f.key == "minutes" and self._tests(f.key)]
        if tested and not self._is_settled(*tested):
            return f"A game takes about {about}, and it would take more games to tell a real change"
        return f"A game takes about {about}{', with no measurable change' if tested else ''}"

    def _unchanged(self) -> Iterator[str]:
        """A change that could be large is not called no change."""
        steady: list[str] = []
        unknown: list[str] = []
        for figure in self.figures:
            tests = self._tests(figure.key)
            if not tests or any(each.real for each in tests) or self._told_under(figure):
                continue
            readings = [each.figures.get(figure.key, Reading()) for each in self.results]
            is_news = figure.kind == "rate" and figure.key != "unfinished"
            if is_constant(readings, figure.kind) and not is_news:
                continue
            (steady if self._is_settled(figure) else unknown).append(self._subject(figure))
        if steady:
            yield f"There is no measurable change in {listed(steady, 'or', most=8)}"
        if unknown:
            yield f"It would take more games to tell about {listed(unknown, most=8)}"


class _Middle(NamedTuple):
    """The scores from the 10th percentile to the 90th, and how far apart those may really be."""

    words: str
    narrowest: float
    widest: float


def _middle_scores(results: Readings) -> _Middle | None:
    low, high = (results._quantile("scores", share) for share in (0.1, 0.9))
    if low.low is None or low.high is None or high.low is None or high.high is None:
        return None
    words = " to ".join(amounts([low.value or 0, high.value or 0]))
    return _Middle(words, high.low - low.high, high.high - low.low)


def _way(difference: Difference) -> str:
    return "up" if difference.value > 0 else "down"
