"""Lockwork's moves, figures and effects in a player's words."""

from dataclasses import replace
from typing import NamedTuple

from pipsmith.coach.advice import Advice
from pipsmith.core.evaluation import Appraisal
from pipsmith.core.move import Move
from pipsmith.core.text import percent
from pipsmith.games.lockwork.rules.cards import RANK, SUITS, suit
from pipsmith.games.lockwork.rules.catalogue import Complication, Member, Tool, lasts
from pipsmith.games.lockwork.rules.crack import Crack, Zone
from pipsmith.games.lockwork.rules.house import House
from pipsmith.games.lockwork.rules.idle_keys import working
from pipsmith.games.lockwork.rules.preview import KEYS
from pipsmith.games.lockwork.rules.state import Lockwork
from pipsmith.games.lockwork.web.gists import gist
from pipsmith.web.scene import Scene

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


class Named(NamedTuple):
    entry: Member | Tool | Complication
    name: str
    gist: str


def named(house: House, item: str) -> Named:
    entry = house.entries[item]
    effect = working(entry.effect, lasts(entry))
    if effect.link in ("twin", "smooth"):
        # Every run has these, and the higher multiplier fires.
        effect = replace(
            effect, multiplier=max(effect.multiplier, getattr(house.links, effect.link))
        )
    return Named(entry, entry.name.removeprefix("The "), gist(effect))


def the(house: House, item: str) -> str:
    return f"the {house.name(item).removeprefix('The ')}"


def bonus_words(house: House, bonuses: dict[str, int]) -> list[str]:
    return [f"{named(house, source).name} {signed(cut)}" for source, cut in bonuses.items()]


def phrase(scene: Scene[Lockwork], move: Move) -> str:
    house = scene.state.house
    if not move.words:
        leave = f"Leave for job {scene.state.job}"
        return {"call": "Call it", "leave": leave}.get(move.verb, move.verb.capitalize())
    item = str(move.words[0])
    name = the(house, item)
    if move.verb == "fall":
        return f"Let {name} take the fall"
    if move.verb == "dismiss":
        return f"Let {name} go"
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
    loss = round(appraisal.facts.get("behind", advice.moves[0].value - appraisal.value))
    return f"{loss} Cut worse" if loss else "As good"
