"""An effect in plain sentences, for an entry that has no true text of its own."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pipsmith.core.text import counted, listed
from pipsmith.games.lockwork.rules.cards import JACK
from pipsmith.games.lockwork.rules.catalogue import Lasts
from pipsmith.games.lockwork.rules.conditions import When
from pipsmith.games.lockwork.rules.effects import Effect
from pipsmith.games.lockwork.rules.links import JOINS_IN_WORDS

_ACE, _KING = 1, 13
_RANK_WORDS = {_ACE: "Ace", JACK: "Jack", 12: "Queen", _KING: "King"}
_OPENS, _LINKS, _UNLINKED = "opens the line", "links", "makes no link"


def effect_text(effect: Effect, lasts: Lasts | None = None) -> str:
    """Only a tool has a `lasts`.

    >>> effect_text(Effect(first_card_times=5))
    'Your opening card on each dial counts 5 times.'
    >>> effect_text(Effect(value_times=3, when=When(suit="hearts")), "card")
    'If your next card is a heart, it counts triple.'
    """
    of_cards = [*_of_the_link(effect, lasts), *_of_cards(effect, lasts)]
    others = [*_of_the_crack(effect, lasts), *_of_a_call(effect)]
    if lasts == "card":
        said = of_cards + _led_by("until your next card", others)
    elif lasts == "crack":
        said = _led_by("for the rest of this crack", of_cards + others)
    else:
        said = of_cards + others
    return " ".join(f"{each[0].upper()}{each[1:]}." for each in said) or "It does nothing."


def _led_by(lead: str, clauses: list[str]) -> list[str]:
    """All of them as one sentence, so that the lead is seen to hold for each."""
    if not lead or not clauses:
        return clauses
    plain = not any("," in clause for clause in clauses)
    return [
        f"{lead}, {listed(clauses, most=len(clauses))}"
        if plain
        else f"{lead}: {'; '.join(clauses)}"
    ]


def _times(count: int, two: str = "twice", three: str = "3 times") -> str:
    return {2: two, 3: three}.get(count, f"{count} times")


def _either(amount: int, more: str, less: str) -> str:
    return more if amount > 0 else less


# The whole crack


def _of_the_crack(effect: Effect, lasts: Lasts | None) -> Iterator[str]:
    if start := effect.start_add:
        yield f"every dial starts {abs(start)} {_either(start, 'higher', 'lower')}"
    if band := effect.band_add:
        yield f"the band is {abs(band)} {_either(band, 'wider', 'narrower')} on each side"
    if gap := effect.gap_add:
        where = _either(gap, "further away", "nearer")
        yield f"the alarm line {'is' if lasts else 'starts'} {abs(gap)} {where}"
    if par := effect.par_add:
        yield f"par is {counted(abs(par), 'turn')} {_either(par, 'longer', 'shorter')}"
    if hand := effect.hand_add:
        more, fewer = counted(hand, "more card"), f"{counted(-hand, 'card')} fewer"
        yield f"you hold {_either(hand, more, fewer)}"
    if effect.slips and lasts:
        yield f"you are allowed {counted(effect.slips, 'more slip')}"
    elif effect.slips:
        cards = counted(effect.slips, "card")
        yield f"in each crack you may slip {cards} into the line face down, moving nothing"
    if effect.alarm_never_stops:
        yield "past par, the alarm line keeps falling, right through the band"
    if (beyond := effect.deal_par_plus) is not None:
        allowed = f"par + {beyond} playing cards" if beyond else "as many playing cards as par"
        yield f"the deck runs dry after {allowed}"


def _of_the_link(effect: Effect, lasts: Lasts | None) -> Iterator[str]:
    if not (link := effect.link):
        return
    who, times = "your next card" if lasts == "card" else "any card", f"×{effect.multiplier}"
    if link in ("twin", "smooth"):
        # Every run has these, and the higher multiplier fires.
        made_by = " made by your next card" if lasts == "card" else ""
        yield f"a {link.title()} link{made_by} is at least {times}"
    elif link == "wild":
        yield f"{who} links to any card, {times}"
    else:
        adds = f"{who} can make" if lasts else "adds"
        yield f"{adds} the link {link.title()}: {JOINS_IN_WORDS[link]}, {times}"


# Cards


class _Cards(NamedTuple):
    """Those that a clause is about."""

    kind: str
    """As in "red card of 7 or more"."""
    that: tuple[str, ...]
    """As in "links"."""

    @property
    def one(self) -> str:
        return f"{_a(self.kind)} that {listed(self.that)}" if self.that else _a(self.kind)

    def do(self, what: str, lasts: Lasts | None) -> str:
        if lasts == "card":
            # "Is 5 or less" says all of "is a card of 5 or less".
            kind = re.sub("^a card (of )?", "", _a(self.kind))
            tests = listed(self.that if self.kind == "card" else (f"is {kind}", *self.that))
            return f"if your next card {tests}, it {what}" if tests else f"your next card {what}"
        if self == ("card", (_OPENS,)) and not lasts:
            return f"your opening card on each dial {what}"
        return f"{'every card' if self == ('card', ()) else self.one} {what}"


def _a(noun: str) -> str:
    return f"{'an' if noun.startswith(('Ace', '8')) else 'a'} {noun}"


def _cards(when: When, does: str = "", *, red: bool = False, face: bool = False) -> _Cards:
    """Those that meet a condition, and whatever more a key asks of them."""
    lowest = max(when.rank_at_least or _ACE, JACK if face else _ACE)
    kind = _kind(when.suit, "red" if red else when.colour, lowest, when.rank_at_most or _KING)
    named = {None: "", "any": _LINKS, "none": _UNLINKED}
    link = named.get(when.link, f"makes a {str(when.link).title()} link")
    if link and does == _LINKS:
        does = ""
    return _Cards(kind, tuple(dict.fromkeys(filter(None, (link, does)))))


def _kind(suit: str | None, colour: str | None, lowest: int, highest: int) -> str:
    low, high = (_RANK_WORDS.get(rank, str(rank)) for rank in (lowest, highest))
    if lowest == highest or (lowest, highest) == (JACK, _KING):
        rank = low if lowest == highest else "face card"
        return f"{rank} of {suit}" if suit else f"{colour} {rank}" if colour else rank
    card = suit.removesuffix("s") if suit else f"{colour} card" if colour else "card"
    if highest == _KING and lowest < JACK:
        return card if lowest == _ACE else f"{card} of {low} or more"
    if lowest == _ACE and highest < JACK:
        return f"{card} of {high} or less"
    return f"{card} from {low} to {high}"


def _moment(when: When) -> str:
    par = f"{when.par} par" if when.par else ""
    chain = f"on a chain of {when.chain_at_least} or more" if when.chain_at_least else ""
    return listed(filter(None, (par, chain)))


def _of_cards(effect: Effect, lasts: Lasts | None) -> list[str]:
    when, doings = effect.when or When(), dict[_Cards, list[str]]()
    for cards, what in _doings(effect, when):
        doings.setdefault(cards, []).append(what)
    return _led_by(_moment(when), [it.do(listed(what), lasts) for it, what in doings.items()])


def _doings(effect: Effect, when: When) -> Iterator[tuple[_Cards, str]]:
    """In the order of the rulebook's steps."""
    every = _cards(when)
    if effect.face_value is not None:
        yield _cards(when, face=True), f"is worth {effect.face_value}"
    for cards, times in (
        (every, effect.value_times),
        (_cards(when, _OPENS), effect.first_card_times),
        (_cards(when, _UNLINKED), effect.unlinked_times),
    ):
        if times > 1:
            yield cards, f"counts {_times(times, 'double', 'triple')}"
    if effect.reverse:
        yield every, f"turns the dial {'down' if effect.red_goes_up else 'the other way'}"
    elif effect.red_goes_up:
        yield _cards(when, red=True), "turns the dial up"
    if effect.red_divide > 1 or effect.red_times > 1:
        yield _cards(when, "turns the dial down"), _downwards(effect.red_divide, effect.red_times)
    if effect.applications > 1:
        yield every, f"makes its move {_times(effect.applications)}"
    if drift := effect.card_drift:
        yield every, f"jolts the dial {_either(drift, 'up', 'down')} {abs(drift)} after its move"
    if effect.chain_add:
        yield _cards(when, _LINKS), f"counts as {effect.chain_add + 1} links of the chain"


def _downwards(divide: int, times: int) -> str:
    if divide == 1:
        return f"moves it {_times(times)} as far"
    if times == 1:
        return f"moves it {'half' if divide == 2 else f'1/{divide}'} as far, rounded down"
    return f"has its move divided by {divide}, rounded down, and then multiplied by {times}"


# A call


def _of_a_call(effect: Effect) -> list[str]:
    when, pays = effect.when or When(), list(_pay(effect))
    last = _cards(when)
    if last == ("card", ()):
        return _led_by(_moment(when), pays)
    if effect.standing_add and len(pays) == 1:
        return _led_by(_moment(when), [f"calling it on {last.one} pays {effect.standing_add} more"])
    ending = f"if the line ends on {last.one}"
    return _led_by(", ".join(filter(None, (_moment(when), ending))), pays)


def _pay(effect: Effect) -> Iterator[str]:
    if effect.standing_add:
        yield f"a call pays {effect.standing_add} more"
    if effect.exact_add:
        yield f"calling it exactly on the number pays {effect.exact_add} more"
    if extra := effect.chain_extra_percent:
        whole = _times(1 + extra // 100, "double", "triple")
        yield f"the chain pays {f'{extra}% more' if extra % 100 else whole}"
    if effect.tool_cut:
        yield f"each tool that you spend in the crack pays {effect.tool_cut} at the call"
    if effect.spare_turn_cut:
        yield f"each turn of par that is left at the call pays {effect.spare_turn_cut}"
