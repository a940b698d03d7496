"""The hand, and what each card in it would do."""

from typing import NamedTuple

from pipsmith.core.move import Move
from pipsmith.core.text import listed
from pipsmith.games.lockwork.rules.cards import RANK, pictured
from pipsmith.games.lockwork.rules.crack import Crack, move_for
from pipsmith.games.lockwork.rules.preview import turns_to_finish, warning
from pipsmith.games.lockwork.rules.sources import (
    Influence,
    bonuses,
    influence_on,
)
from pipsmith.games.lockwork.rules.state import Lockwork
from pipsmith.games.lockwork.web.dial import Dial
from pipsmith.games.lockwork.web.words import (
    bonus_words,
    figure,
    key_for,
    landing_words,
    named,
    signed,
    spoken,
)

_FAN = 6
"""Degrees from the first card of a hand to its last."""


class Pay(NamedTuple):
    """What a call would pay. Outside the band there is no total."""

    parts: tuple[int, ...]
    total: int | str


def pay_for(state: Lockwork, crack: Crack) -> Pay:
    payout = state.payout(crack)
    return Pay(payout, payout.total if crack.in_band and not crack.tripped else "–")


class Held:
    """A card or tool in the hand. With previews hidden, it is no more than that."""

    def __init__(
        self, state: Lockwork, crack: Crack, dial: Dial, item: str, place: int, piece: str
    ) -> None:
        house, tool = state.house, state.house.gear.get(item)
        self.item, self.piece, self.name = item, piece, house.name(item)
        self.move, self.key = move_for(item), key_for(place)
        self.slip = Move("slip", (item,)) if item in RANK and crack.slips_left else None
        self.tilt = round(_FAN * ((place + 0.5) / len(crack.hand) - 0.5), 1)
        self.warning = warning(state, self.move)
        self.slip_warning = warning(state, self.slip) if self.slip and not crack.hand[1:] else ""
        self.preview = None if state.options.hide_previews else Preview(state, crack, dial, item)
        self.why, self.more, self.title, said = "", "", "", []
        if tool:
            wasted = item in crack.tools
            self.why, self.title = "Adds nothing" if wasted else named(house, item).gist, tool.text
            one_card = f"\n{'on' if tool.effect.only_moves_cards else 'until'} the next card"
            self.more = one_card if tool.lasts == "card" else "\nfor this crack"
            said.append(f"{self.why}." if wasted else tool.text)
        elif self.preview:
            self.why, self.more = self.preview.link, self.preview.more
            self.title = "\n".join(f"{it.name}: {it.entry.text}" for it in self.preview.sources)
        said += [self.preview.spoken] if self.preview else []
        self.spoken = f"{spoken(house, item)}: {' '.join(said)}" if said else spoken(house, item)


class Preview:
    """Where a card or tool would leave the dial and the chain, and who has a hand in that."""

    def __init__(self, state: Lockwork, crack: Crack, dial: Dial, item: str) -> None:
        house, after, is_card = state.house, crack.turn(move_for(item)), item in RANK
        influence = influence_on(crack, item) if is_card else Influence()
        paying = bonuses(state, after)
        self.brief = pictured(item) if is_card else "Tool"
        self.reading, self.angle = figure(after.dial), dial.scale.angle(after.dial)
        self.zone, self.pay = landing_words(after), pay_for(state, after)
        if after.tripped and turns_to_finish(crack) == 0:
            self.zone = self.zone._replace(words="Too late, so the alarm trips", brief="Too late")
        self.verdict = f"Pays {self.pay.total}" if self.zone.tone == "good" else self.zone.brief
        self.chain, self.extra_links = after.chain, influence.extra_links
        self.chain_fate = _chain_fate(crack.chain, after.chain)
        self.sources = tuple(
            named(house, it) for it in dict.fromkeys([*influence.sources, *paying])
        )
        self.link, self.more, does = "", "", f"Stays on {after.dial}"
        movers = [named(house, each).name for each in influence.sources]
        payers = bonus_words(house, paying)
        if is_card:
            _, link, moved, _ = after.line[-1]
            self.link = str(link) if link else "No link" if crack.line else "First card"
            self.more = f" · {signed(moved)}\n{_in_one_line([*movers, *payers])}".rstrip()
            does = f"{', '.join([self.link, *movers])}, {signed(moved)} to {self.reading}"
        pays = f", pays {self.pay.total}" if self.zone.tone == "good" else ""
        pays += f" with {listed(payers)}" if payers else ""
        chain = {"grows": f" Chain {after.chain}.", "ends": " It ends the chain."}
        self.spoken = f"{does}, {self.zone.words.lower()}{pays}.{chain.get(self.chain_fate, '')}"


def _in_one_line(names: list[str]) -> str:
    return f"{names[0]} and {len(names) - 1} more" if names[2:] else ", ".join(names)


def _chain_fate(before: int, after: int) -> str:
    if after == before:
        return "stays" if after else ""
    return "grows" if after else "ends"
