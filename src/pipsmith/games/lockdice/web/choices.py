"""Levels, rekeys and new locks, each with what it would do."""

from typing import NamedTuple

from pipsmith.core.move import Move
from pipsmith.games.lockdice.rules import events
from pipsmith.games.lockdice.rules.moves import LEVELS, RAISE, lock_word
from pipsmith.games.lockdice.rules.state import LockDice
from pipsmith.games.lockdice.web.offers import Offer, Offers
from pipsmith.games.lockdice.web.words import buys
from pipsmith.web.scene import Scene

_DOCKED = 3
"""The most buttons for a turn that fit in the dock. More targets are picked on the board."""


class Level(NamedTuple):
    name: str
    now: int
    words: str
    offer: Offer | None


class LevelUp(NamedTuple):
    key: str
    title: str
    levels: list[Level]


class Swap(NamedTuple):
    height: int
    effect: str = ""
    offer: Offer | None = None


class SwapRow(NamedTuple):
    name: str
    levels: str
    pins: list[Swap]


class Sheet(NamedTuple):
    """A dialog of moves, each with its detail and key, and the dock's button for it."""

    id: str
    label: str
    key: str
    title: str
    words: str
    choices: list[tuple[Offer, str, str]]


def level_up(scene: Scene[LockDice], offers: Offers) -> LevelUp | None:
    seat = scene.state.levelling
    if seat is None or not offers:
        return None
    levels = []
    for what in LEVELS:
        now, offer = scene.state.seats[seat].level(what), offers.get(RAISE[what])
        words = buys(what, now + 1) if offer else "At the top"
        levels.append(Level(what.title(), now, words, offer))
    key = f"level-{len(scene.timeline.every(events.Raised))}"
    return LevelUp(key, f"{scene.cast.does(seat, 'gain')} a level", levels)


def swaps(scene: Scene[LockDice], offers: Offers) -> list[SwapRow]:
    state = scene.state
    if state.phase not in ("key", "swap"):
        return []
    return [
        SwapRow(
            "Challenge" if owner is None else scene.names[owner],
            "" if owner is None else _levels(state, owner),
            [_swap(state, owner, place, offers) for place in range(len(state.lock(owner).pins))],
        )
        for owner in (None, *state.unopened)
    ]


def _levels(state: LockDice, seat: int) -> str:
    return " · ".join(f"{what.title()} {state.seats[seat].level(what)}" for what in LEVELS)


def _swap(state: LockDice, owner: int | None, place: int, offers: Offers) -> Swap:
    old, cap = state.lock(owner), state.cap(owner)
    offer = offers.get(Move("swap", (lock_word(owner), place + 1)))
    if offer is None or state.die is None:
        return Swap(old.pins[place])
    new = old.rekeyed(place, state.die, cap)
    more = new.groups - old.groups
    effect, told = ("splits", ", which splits a group") if more > 0 else ("", "")
    if more < 0:
        effect, told = "joins", ", which joins a group"
    if state.options.difficulty and (harder := new.difficulty(cap) - old.difficulty(cap)):
        effect, told = effect or f"{harder:+}", f"{told}. Its check becomes {new.difficulty(cap)}"
    return Swap(old.pins[place], effect, offer._replace(label=offer.label + told))


def sheets(scene: Scene[LockDice], offers: Offers) -> list[Sheet]:
    if not scene.asked:
        return []
    player, builds, rekeys = scene.state.seats[scene.state.turn], [], []
    for (verb, words), offer in offers.items():
        if verb == "build":
            builds.append((offer, "The other pins are rolled", str(words[0])))
        elif verb == "rekey":
            what = str(words[0])
            rekeys.append((offer, f"Leaves {buys(what, player.level(what) - 1)}", what[0].upper()))
    found = (
        Sheet("ld-build", "Build", "B", "Build a new lock", _BUILDING, builds),
        Sheet("ld-rekey", "Rekey", "K", "Rekey a pin", _REKEYING, rekeys),
    )
    return [each for each in found if each.choices]


def targets_are_docked(state: LockDice, sheets: list[Sheet]) -> bool:
    picks = sum(move.verb == "pick" for move in state.legal_moves())
    return len(sheets) + picks <= _DOCKED


def advised(scene: Scene[LockDice], offers: Offers, sheets: list[Sheet]) -> Offer | None:
    """A turn's best move, if the dock lacks it. Adding it there would shift the other buttons."""
    undocked = ["build", "rekey"] + ([] if targets_are_docked(scene.state, sheets) else ["pick"])
    best = (each for each in offers.values() if each.best and each.live)
    return next((each for each in best if each.move.verb in undocked), None)


_BUILDING = (
    "It takes this turn, and you can do it only once. While the new lock stands, nobody can attack"
    " the Challenge Lock."
)
_REKEYING = (
    "Give up a level and roll one die. You may put it in place of any pin of any lock, and then"
    " take your turn as usual."
)
