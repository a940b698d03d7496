"""Every lock on the table, with its owner's levels and the mover's odds against it."""

from typing import NamedTuple

from pipsmith.core.move import Move
from pipsmith.core.text import spaced
from pipsmith.games.lockdice import events
from pipsmith.games.lockdice.house import DICE_EACH
from pipsmith.games.lockdice.moves import pick
from pipsmith.games.lockdice.odds import target_odds
from pipsmith.games.lockdice.rules import LockDice
from pipsmith.web.boards.lockdice.offers import Offer, Offers
from pipsmith.web.scene import Scene
from pipsmith.web.templating import percent

SETTING_UP = ("centre", "start", "share", "anchor", "personal")

_SOCKET = 54
"""From one die of a hanging lock to the next, as `hang_def` draws them."""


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


class Seat(NamedTuple):
    number: int
    name: str
    levels: tuple[tuple[str, int], ...]
    lit: bool
    tag: str
    share: list[Pin]
    share_words: str
    lock: list[Pin]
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
    note: Note
    seats: list[Seat]
    """From the starter on, as their pins lie in the Challenge Lock."""


def locks(scene: Scene[LockDice], offers: Offers) -> Locks:
    state = scene.state
    share, first = state.options.share, state.starter or 0
    dice, challenge = DICE_EACH - share, _pins(state, None)
    challenge += [Pin()] * (share * state.players - len(challenge))
    seats = [
        _seat(scene, (first + n) % state.players, challenge[n * share : (n + 1) * share], offers)
        for n in range(state.players)
    ]
    return Locks(share, dice, _SOCKET * dice + 58, _challenge_note(state), seats)


def _attacked(state: LockDice, owner: int | None) -> bool:
    return state.phase in ("check", "attack", "attempt", "over") and state.target == owner


def _pins(state: LockDice, owner: int | None) -> list[Pin]:
    pins, unset = state.lock(owner).pins, None
    if _attacked(state, owner) and state.phase != "check":
        unset = state.attack.unset if state.attack else ()
    return [
        Pin(
            height,
            unset is not None and place not in unset,
            place > 0 and height == pins[place - 1],
            _SOCKET * place + 2.5,
        )
        for place, height in enumerate(pins)
    ]


def _seat(scene: Scene[LockDice], seat: int, share: list[Pin], offers: Offers) -> Seat:
    state, name = scene.state, scene.names[seat]
    player, moving = state.seats[seat], seat == state.turn and state.starter is not None
    if moving and state.phase == "anchor":
        share = [
            pin._replace(offer=offers.get(Move("anchor", (number,))))
            for number, pin in enumerate(share, 1)
        ]
    column = 1 if player.anchor is None else state.share(seat).index(player.anchor) + 1
    note, offer = _note(scene, seat), offers.get(pick(seat))
    if offer:
        offer = offer._replace(label=f"{offer.label}: {note.figure} to open")
    won, levelling = moving and state.phase == "over", seat == state.levelling
    rolled = spaced(pin.height for pin in share if pin.height)
    return Seat(
        number=seat + 1,
        name=name,
        levels=(("Tool", player.tool), ("Skill", player.skill), ("XP", player.xp)),
        lit=moving if state.levelling is None else levelling,
        tag="Winner" if won else "Level up" if levelling else "",
        share=share,
        share_words=f"{name}: {rolled or 'not yet rolled'}",
        lock=_pins(state, seat) if player.lock else [],
        lock_words=f"Lock: {spaced(player.lock.pins)}" if player.lock else "",
        anchored=player.anchor is not None,
        column=column,
        leftward=column == len(share) > 1,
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
        if not any(each.owner == seat for each in scene.course.every(events.LockOpened)):
            return Note()
        return Note("Loses a turn" if player.lost_turns else "Opened", "ld-open")
    if state.phase in SETTING_UP or seat == state.turn:
        return _with_check(state, seat, Note("Own lock" if seat == state.turn else "", "ld-shut"))
    chances, attacked = target_odds(state, state.turn, seat), _attacked(state, seat)
    opens, sets = percent(chances.open), f"{percent(1 - chances.none)} to set a pin"
    return _with_check(state, seat, Note("to open", "ld-aim" * attacked, opens, sets, attacked))


def _challenge_note(state: LockDice) -> Note:
    if state.phase == "over":
        return Note("Opened", "ld-open", lit=True)
    if state.phase in SETTING_UP:
        return Note("Open it to win", "ld-shut")
    if state.standing:
        words = "Shut" if state.options.difficulty else "Shut while locks stand"
        return _with_check(state, None, Note(words, "ld-shut"))
    opens = percent(target_odds(state, state.turn, None).open)
    return _with_check(state, None, Note("to open", "ld-aim", opens, lit=True))


def _with_check(state: LockDice, owner: int | None, note: Note) -> Note:
    if not state.options.difficulty:
        return note
    passed = not state.needs_check(state.turn, owner)
    return note._replace(difficulty=state.difficulty(owner), passed=passed)
