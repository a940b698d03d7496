"""Lockwork's moves, figures and effects in a player's words."""

from collections.abc import Callable
from dataclasses import fields
from functools import lru_cache
from typing import Any, NamedTuple

from pipsmith.coach.advice import Advice
from pipsmith.core.evaluation import Appraisal
from pipsmith.core.move import Move
from pipsmith.core.text import percent
from pipsmith.games.lockwork.rules.cards import RANK, SUITS, suit
from pipsmith.games.lockwork.rules.catalogue import Complication, Member, Tool
from pipsmith.games.lockwork.rules.crack import Crack, Zone
from pipsmith.games.lockwork.rules.effects import Effect, Link, LinkId
from pipsmith.games.lockwork.rules.house import House
from pipsmith.games.lockwork.rules.preview import KEYS
from pipsmith.games.lockwork.rules.state import Lockwork
from pipsmith.web.scene import Scene

JOINS: dict[LinkId, str] = {
    "twin": "same rank",
    "smooth": "same suit",
    "step": "ranks one apart",
    "fifteen": "ranks that make 15",
    "court": "two face cards",
}

_COURT = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}
_SUIT_NAMES = {letter: name for name, letter in SUITS.items()}


class ZoneWords(NamedTuple):
    """Where a reading is, against the band."""

    id: str
    words: str
    brief: str
    tone: str


_ZONES = {
    each.id: each
    for each in (
        ZoneWords("under", "Under the band", "Under", "quiet"),
        ZoneWords("in", "In the band", "In band", "good"),
        ZoneWords("exact", "On the number", "Exact", "good"),
        ZoneWords("danger", "Too high", "Danger", "danger"),
        ZoneWords("alarm", "At the alarm", "Alarm", "danger"),
    )
}


def zone_words(crack: Crack) -> ZoneWords:
    return _words_for(crack.zone, crack)


def landing_words(after: Crack) -> ZoneWords:
    """For what a turn leads to. The line can creep up to a tool's reading, but never trips."""
    return _words_for("alarm" if after.tripped else after.against_band, after)


def _words_for(zone: Zone, crack: Crack) -> ZoneWords:
    return _ZONES["exact" if zone == "in" and crack.dial == crack.number else zone]


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    """
    >>> signed(4), signed(-13), signed(0)
    ('+4', '−13', '+0')
    """
    return f"{number:+}".replace("-", "−")


def key_for(place: int) -> str:
    """The digit that picks the thing in this place, counting from 0."""
    return KEYS[place : place + 1]


def spoken(house: House, item: str) -> str:
    """A screen reader may skip a suit's symbol."""
    if item not in RANK:
        return house.name(item)
    return f"{_COURT.get(item[:-1], item[:-1])} of {_SUIT_NAMES[suit(item)]}"


_GISTS: dict[str, Callable[[Any], str]] = {
    "start_add": lambda n: f"Start {signed(n)}",
    "band_add": lambda n: f"Band {signed(n)}",
    "gap_add": lambda n: f"Gap {signed(n)}",
    "par_add": lambda n: f"Par {signed(n)}",
    "hand_add": lambda n: f"Hand {signed(n)}",
    "exact_add": lambda n: f"Exact {signed(n)}",
    "card_drift": lambda n: f"Each card {signed(n)}",
    "slips": lambda n: "Slip a card" if n == 1 else f"Slip {n} cards",
    "value_times": lambda n: f"Card ×{n}",
    "first_card_times": lambda n: f"First card ×{n}",
    "unlinked_times": lambda n: f"No link ×{n}",
    "red_divide": lambda n: f"Red cards ÷{n}",
    "red_times": lambda n: f"Red ×{n}",
    "applications": lambda n: f"Move ×{n}",
    "reverse": lambda _: "Reverses",
    "red_goes_up": lambda _: "Red cards go up",
    "alarm_never_stops": lambda _: "The alarm line never rests",
    "face_value": lambda n: f"Face cards count {n}",
    "deal_par_plus": lambda n: f"Only par + {n} cards",
}


@lru_cache(maxsize=256)
def gist(effect: Effect) -> str:
    """Read off the effect, so that it stays true on a changed house.

    >>> gist(Effect(band_add=-1, link="step", multiplier=2))
    'Step ×2, Band −1'
    """
    changed = [f.name for f in fields(effect) if getattr(effect, f.name) != f.default]
    parts = [str(Link(effect.link, effect.multiplier))] if effect.link else []
    parts += [_GISTS[key](getattr(effect, key)) for key in changed if key in _GISTS]
    return ", ".join(parts) or "No effect"


class Named(NamedTuple):
    entry: Member | Tool | Complication
    name: str
    gist: str


def named(house: House, item: str) -> Named:
    entry = house.entries[item]
    return Named(entry, entry.name.removeprefix("The "), gist(entry.effect))


def phrase(scene: Scene[Lockwork], move: Move) -> str:
    house = scene.state.house
    if not move.words:
        leave = f"Leave for job {scene.state.job}"
        return {"call": "Call it", "leave": leave}.get(move.verb, move.verb.capitalize())
    item = str(move.words[0])
    name = f"the {house.name(item).removeprefix('The ')}"
    if move.verb == "fall":
        return f"Let {name} take the fall"
    return f"{'Recruit' if item in house.members else move.verb.capitalize()} {name}"


def chance_to_crack(appraisal: Appraisal) -> str:
    """Only a call is certain. Any other figure comes from a sample of decks."""
    chance = appraisal.facts["crack"]
    return percent(chance if appraisal.move.verb == "call" else min(chance, 0.999))


def against_best(appraisal: Appraisal, advice: Advice) -> str:
    """Why a turn is not the best, where its Cut alone would say that it is."""
    best = advice.moves[0]
    if appraisal.move == best.move:
        return "Best"
    if round(appraisal.facts["cut"]) < round(best.facts["cut"]):
        return ""
    riskier = appraisal.facts["crack"] < best.facts["crack"]
    return "Riskier" if riskier and advice.loss(appraisal.move) > 0 else "As good"


def worth(appraisal: Appraisal, advice: Advice) -> str:
    if "crack" in appraisal.facts:
        return f"{chance_to_crack(appraisal)} to crack, {appraisal.facts['cut']:.0f} Cut"
    if appraisal.move == advice.moves[0].move:
        return "Best"
    loss = round(advice.moves[0].value - appraisal.value)
    return f"{loss} Cut worse" if loss else "As good"
