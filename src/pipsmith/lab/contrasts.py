"""What differs between the settings of a comparison, in words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pipsmith.core.house_rules import Change, house_rules
from pipsmith.core.keys import keys
from pipsmith.core.text import listed
from pipsmith.lab.plan import Plan

_ABSENT = "left out"


class Contrast(NamedTuple):
    key: str
    """An option, `edition`, `bots`, or a house's dotted key after `house.`."""
    title: str
    value: str
    first: str
    words: str


def contrasts(first: Plan, other: Plan) -> list[Contrast]:
    found = []
    if first.edition != other.edition:
        found.append(_contrast("edition", "Edition", str(other.edition), str(first.edition)))
    for key in keys(first.setup.game.options).values():
        was, now = (key.in_words(getattr(each.setup.chosen, key.name)) for each in (first, other))
        if was != now:
            found.append(_contrast(key.name, key.title, now, was))
    if (now := _seated(other)) != (was := _seated(first)):
        found.append(_contrast("bots", "Bots", now, was))
    return [*found, *_in_houses(first, other)]


def shared_rules(plans: Sequence[Plan]) -> list[Change]:
    """The house rules that every setting has."""
    first, *others = (house_rules(plan.setup) for plan in plans)
    return [change for change in first if all(change in each for each in others)]


def _contrast(key: str, title: str, value: str, first: str) -> Contrast:
    return Contrast(key, title, value, first, f"{title}: {value} (instead of {first})")


def _seated(plan: Plan) -> str:
    """As they were named: the last fills any seats left."""
    names = list(plan.names)
    while names[-2:-1] == names[-1:]:
        names.pop()
    return listed(names)


def _in_houses(first: Plan, other: Plan) -> Iterator[Contrast]:
    old, new = ({each.key: each for each in house_rules(plan.setup)} for plan in (first, other))
    for key, change in (old | new).items():
        published = _ABSENT if change.published is None else change.published
        was, now = (each[key].value if key in each else published for each in (old, new))
        if was != now:
            contrast = _contrast(f"house.{key}", change.title, now, was)
            yield contrast if key in old else contrast._replace(words=str(change))
