"""What a move does for its player, in a sentence and in exact figures."""

from pipsmith.core.move import Move
from pipsmith.core.text import percent, spaced
from pipsmith.games.lockdice.coach.odds import odds, pass_chance, target_odds
from pipsmith.games.lockdice.rules.events import a_face
from pipsmith.games.lockdice.rules.moves import lock_owner
from pipsmith.games.lockdice.rules.state import LockDice

Reason = tuple[str, dict[str, float]]


def reason(state: LockDice, move: Move) -> Reason:
    seat, after = state.actor, state.play(move)
    assert isinstance(seat, int)
    match move.verb:
        case "pick":
            return _pick(state, seat, lock_owner(move.words[0]))
        case "roll":
            assert state.attack
            chances = odds(state.attack, state.house.sides)
            return f"From here it opens {percent(chances.open)} of the time.", chances._asdict()
        case "raise" | "rekey":
            player, opens = after.seats[seat], target_odds(after, seat, None).open
            levels = f"Tool {player.tool}, Skill {player.skill}"
            cost = "Buys a die to swap; " if move.verb == "rekey" else ""
            words = f"{cost}{levels} opens the Challenge Lock {percent(opens)} of the time."
            return words, {"open": opens}
        case "swap":
            owner = lock_owner(move.words[0])
            if after.lock(owner) == state.lock(owner):
                return "That pin is the same height, so nothing changes.", {}
            rivals = [other for other in range(state.players) if other != seat]
            attackers = rivals if owner == seat else [seat]
            who = max(attackers, key=lambda each: target_odds(state, each, owner).open)
            was, now = (target_odds(each, who, owner).open for each in (state, after))
            opener = "you open it" if who == seat else "the strongest rival opens it"
            pins = spaced(after.lock(owner).pins)
            return f"Makes {pins}: {opener} {percent(now)}, from {percent(was)}.", {"open": now}
        case "anchor":
            return _anchor(state, after), {}
        case "build":
            return "Costs this turn, and shuts the Challenge Lock while it stands.", {}
        case "wait":
            outcome = f"gain {state.house.xp.wait} XP" if state.earns_xp(seat) else "wait"
            return f"Yours is the only lock standing, so you {outcome}.", {}
        case _:
            return "Leaves every lock as it is.", {}


def _pick(state: LockDice, seat: int, owner: int | None) -> Reason:
    chances = target_odds(state, seat, owner)
    words = f"You set a pin {percent(1 - chances.none)} and open it {percent(chances.open)}"
    if not state.needs_check(seat, owner):
        return f"{words} of the time.", chances._asdict()
    passes = pass_chance(state, seat, owner)
    return f"{words}, passing its check {percent(passes)}.", chances._asdict() | {"check": passes}


def _anchor(state: LockDice, after: LockDice) -> str:
    place = after.seats[state.turn].anchor
    assert place is not None
    words = f"Your lock starts with {a_face(state.challenge.pins[place])}"
    if state.options.overlift:
        return f"{words}; taller pins are over-lifted more often."
    if state.options.difficulty:
        return f"{words}; very low or tall pins add most difficulty."
    return f"{words}; every height is as hard to set."
