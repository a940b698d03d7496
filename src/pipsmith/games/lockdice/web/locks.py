"""Every lock on the table, with its owner's levels and the mover's odds against it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pipsmith.core.coverage import covered
from pipsmith.core.move import Move
from pipsmith.core.text import counted, percent, spaced
from pipsmith.games.lockdice.coach.coverage import ODDS
from pipsmith.games.lockdice.coach.odds import odds_now
from pipsmith.games.lockdice.rules import events
from pipsmith.games.lockdice.rules.house import PUBLISHED_SIDES
from pipsmith.games.lockdice.rules.moves import pick
from pipsmith.games.lockdice.rules.state import LockDice
from pipsmith.games.lockdice.web.offers import Offer, Offers
from pipsmith.tables.in_play import variants
from pipsmith.web.scene import Scene

_SOCKET = 54
"""From one die of a hanging lock to the next, as `hang_def` draws them."""
_MOST_HUNG = 5
"""The most dice that can be read as they hang on a phone."""


class Pin(NamedTuple):
    height: int = 0
    """0 until it is rolled."""
    set: bool = False
    joined: bool = False
    """In a group with the pin before."""
    y: float = 0
    offer: Offer | None = None


class Note(NamedTuple):
    words: str = ""
    icon: str = ""
    figure: str = ""
    more: str = ""
    lit: bool = False
    difficulty: int | None = None
    passed: bool = False


class Share(NamedTuple):
    """The Challenge pins that one player rolled."""

    number: int
    name: str
    pins: tuple[Pin, ...]
    words: str


class Seat(NamedTuple):
    number: int
    name: str
    levels: tuple[tuple[str, int], ...]
    lit: bool
    tag: str
    lock: tuple[Pin, ...]
    lock_words: str
    anchored: bool
    column: int
    """Which pin of the share the lock hangs from."""
    leftward: bool
    """Whether the note goes to the left of the lock."""
    attacked: bool
    note: Note
    offer: Offer | None


class Locks(NamedTuple):
    share: int
    dice: int
    """In a personal lock, below its anchor."""
    drop: int
    sides: int
    tiled: bool
    """Whether a small board has no room for these locks to hang, and lays them out in rows."""
    note: Note
    racing: bool
    varied: str
    """That the game is not the plain one, for screens whose bar has no room to say how."""
    shares: list[Share]
    seats: list[Seat]
    """From the starter on, as their pins lie in the Challenge Lock."""


def locks(scene: Scene[LockDice], offers: Offers) -> Locks:
    state = scene.state
    share, order = state.options.share, seat_order(state)
    dice, challenge = state.house.lock_dice - share, _pins(state, None)
    challenge += (Pin(),) * (share * state.players - len(challenge))
    shares = [
        _share(scene, seat, challenge[n * share : (n + 1) * share], offers)
        for n, seat in enumerate(order)
    ]
    seats = [_seat(scene, seat, offers) for seat in order]
    note, drop = _challenge_note(state), _SOCKET * dice + 58
    sides = state.house.sides
    tiled = sides != PUBLISHED_SIDES or dice > _MOST_HUNG
    return Locks(
        share, dice, drop, sides, tiled, note, _racing(state), _varied(scene), shares, seats
    )


def seat_order(state: LockDice) -> list[int]:
    """From left to right on the board."""
    return [((state.starter or 0) + n) % state.players for n in range(state.players)]


def _varied(scene: Scene[LockDice]) -> str:
    if chosen := variants(scene.setup):
        return counted(len(chosen), "variant")
    return "House" if scene.in_play or scene.house_rules else ""


def _racing(state: LockDice) -> bool:
    return not state.unopened and not state.setting_up


def _attacked(state: LockDice, owner: int | None) -> bool:
    return state.phase in ("check", "attack", "attempt", "over") and state.target == owner


def _pins(state: LockDice, owner: int | None) -> tuple[Pin, ...]:
    pins = state.lock(owner).pins
    unset: Sequence[int] = range(len(pins))
    if _attacked(state, owner) and state.phase != "check":
        unset = state.attack.unset if state.attack else ()
    joined = (False, *(left == right for left, right in pairwise(pins)))
    return tuple(
        Pin(height, place not in unset, joined[place], _SOCKET * place + 2.5)
        for place, height in enumerate(pins)
    )


def _share(scene: Scene[LockDice], seat: int, pins: tuple[Pin, ...], offers: Offers) -> Share:
    state, name = scene.state, scene.names[seat]
    if seat == state.turn and state.phase == "anchor":
        pins = tuple(
            pin._replace(offer=offers.get(Move("anchor", (number,))))
            for number, pin in enumerate(pins, 1)
        )
    rolled = spaced(pin.height for pin in pins if pin.height)
    return Share(seat + 1, name, pins, f"{name}: {rolled or 'not yet rolled'}")


def _seat(scene: Scene[LockDice], seat: int, offers: Offers) -> Seat:
    state = scene.state
    player, moving = state.seats[seat], seat == state.turn and state.starter is not None
    column = 1 if player.anchor is None else state.share(seat).index(player.anchor) + 1
    note, offer = _note(scene, seat), offers.get(pick(seat))
    if offer and note.figure:
        offer = offer._replace(label=f"{offer.label}: {note.figure} to open")
    won, levelling = moving and state.phase == "over", seat == state.levelling
    return Seat(
        number=seat + 1,
        name=scene.names[seat],
        levels=(("Tool", player.tool), ("Skill", player.skill), ("XP", player.xp)),
        lit=moving if state.levelling is None else levelling,
        tag="Winner" if won else "Level up" if levelling else "",
        lock=_pins(state, seat) if player.lock else (),
        lock_words=spaced(player.lock.pins) if player.lock else "",
        anchored=player.anchor is not None,
        column=column,
        leftward=column == state.options.share > 1,
        attacked=_attacked(state, seat),
        note=note,
        offer=offer,
    )


def _note(scene: Scene[LockDice], seat: int) -> Note:
    state = scene.state
    player = state.seats[seat]
    if not player.lock:
        if state.phase == "building" and seat == state.turn:
            return Note("Building")
        in_the_race = _racing(state) and state.phase != "over" and not player.lost_turns
        if in_the_race and covered(state, ODDS):
            opens, moving = percent(odds_now(state, seat, None).open), seat == state.turn
            words = "to win this turn" if moving and state.attack else "to win in a turn"
            return Note(words, "ld-aim" if moving else "ld-shut", opens, lit=moving)
        if not any(each.owner == seat for each in scene.timeline.every(events.LockOpened)):
            return Note()
        return Note("Loses a turn" if player.lost_turns else "Opened", "ld-open")
    if state.setting_up or seat == state.turn or not covered(state, ODDS):
        words = "Safe this turn" if seat == state.turn else ""
        return _with_check(state, seat, Note(words, "ld-shut"))
    chances, attacked = odds_now(state, state.turn, seat), _attacked(state, seat)
    opens, sets = percent(chances.open), f"{percent(1 - chances.none)} to set a pin"
    if attacked and state.attack and state.attack.pin_set:
        sets = "A pin is set"
    icon = "ld-aim" if attacked else ""
    return _with_check(state, seat, Note("to open", icon, opens, sets, attacked))


def _challenge_note(state: LockDice) -> Note:
    if state.phase == "over":
        return Note("Opened", "ld-open", lit=True)
    if state.setting_up:
        return Note("Open it to win", "ld-shut")
    if state.unopened:
        more = "" if state.options.difficulty else "while locks stand"
        return _with_check(state, None, Note("Shut", "ld-shut", more=more))
    words = "Race" if state.options.difficulty else "The race is on"
    return _with_check(state, None, Note(words, "ld-aim", lit=True))


def _with_check(state: LockDice, owner: int | None, note: Note) -> Note:
    if not state.options.difficulty:
        return note
    passed = not state.needs_check(state.turn, owner)
    return note._replace(difficulty=state.difficulty(owner), passed=passed)
