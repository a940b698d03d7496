"""What a Lock Dice player is asked, and their buttons."""

from pipsmith.core.coverage import covered
from pipsmith.core.move import Move
from pipsmith.core.names import together
from pipsmith.core.state import CHANCE
from pipsmith.core.text import counted, listed, percent
from pipsmith.games.lockdice.coach.coverage import ODDS
from pipsmith.games.lockdice.coach.odds import pass_chance, target_odds
from pipsmith.games.lockdice.rules import events
from pipsmith.games.lockdice.rules.events import a_face, lock_name
from pipsmith.games.lockdice.rules.lock import Attack, group
from pipsmith.games.lockdice.rules.moves import KEEP, ROLL, WAIT, lock_owner, pick
from pipsmith.games.lockdice.rules.state import LockDice
from pipsmith.games.lockdice.web.choices import Sheet, targets_are_docked
from pipsmith.games.lockdice.web.cutaway import overlifting
from pipsmith.games.lockdice.web.entry import Entry
from pipsmith.games.lockdice.web.locks import seat_order
from pipsmith.games.lockdice.web.picture import Picture
from pipsmith.games.lockdice.web.words import (
    ON_A_BUTTON,
    buys,
    in_brief,
    own_pin,
    phrase,
    shortened,
)
from pipsmith.web.scene import Action, Prompt, Scene


def prompt(scene: Scene[LockDice], picture: Picture) -> Prompt:
    state = scene.state
    if state.phase == "over":
        return Prompt(scene.timeline.every(events.LockOpened)[-1].tell(scene.names))
    scene = in_brief(scene)
    if not scene.asked:
        return Prompt(_watching(scene))
    if picture.entry:
        return _attempt(scene, picture.entry)
    if state.actor == CHANCE:
        return Prompt(_real_roll(scene))
    words, actions = _move(scene, picture)
    return Prompt(words, tuple(each._replace(routine=scene.forced) for each in actions))


def _move(scene: Scene[LockDice], picture: Picture) -> Prompt:
    state = scene.state
    match state.phase:
        case "anchor":
            return _anchor(scene)
        case "attack" if state.attack:
            return _attack(scene, state.attack)
        case "level":
            return _level(scene)
        case "swap" if state.die:
            words = (
                f"Tap the pin that becomes {a_face(state.die)}. Equal neighbours are set together."
            )
            return Prompt(words, (Action(phrase(scene, KEEP), (KEEP,), "N"),))
        case _:
            return _turn(scene, picture.sheets)


def _watching(scene: Scene[LockDice]) -> str:
    state, cast = scene.state, scene.cast
    if state.starter is None:
        return "The players roll to start."
    if state.levelling is not None:
        return f"{cast.does(state.levelling, 'choose')} a level: Tool or Skill."
    if state.phase in ("check", "attack", "attempt"):
        return f"{cast.does(state.turn, 'work')} on {lock_name(cast, state.target)}."
    if state.phase in ("anchor", "personal", "building"):
        return f"{cast.does(state.turn, 'build')} a lock."
    return f"{cast.whose(state.turn, opening=True)} turn."


def _anchor(scene: Scene[LockDice]) -> Prompt:
    state, whose = scene.state, scene.cast.whose(scene.state.turn)
    moves = state.legal_moves()
    if scene.forced:
        anchor = Action(phrase(scene, moves[0]), moves, primary=True)
        words = f"The anchor is the first pin of {whose} lock. The rest are rolled."
        return Prompt(words, (anchor,))
    # The log counts pins along the whole Challenge Lock, so a number here would not match it.
    sides = ("left", *["middle"] * (len(moves) - 2), "right")
    actions = (
        Action(f"The {own_pin(state, move)}", (move,), str(n), f"{side} pin")
        for n, (move, side) in enumerate(zip(moves, sides, strict=True), 1)
    )
    words = f"Choose the anchor: the Challenge pin that begins {whose} own lock."
    return Prompt(words, tuple(actions))


def _to_the_end(scene: Scene[LockDice], move: Move) -> Action:
    every = scene.timeline.every
    ended = len(every(events.LockHeld)) + len(every(events.LockOpened))
    return Action("Roll on", (move,), "A", "to the turn's end", held=f"attack-{ended}")


def _turn(scene: Scene[LockDice], sheets: list[Sheet]) -> Prompt:
    state, moves = scene.state, scene.state.legal_moves()
    whose = scene.cast.whose(state.turn, opening=True)
    picks = [move for move in moves if move.verb == "pick"]
    actions = [_opener(sheet) for sheet in sheets]
    if not picks:
        gain = f"for {state.house.xp.wait} XP" if state.earns_xp(state.turn) else ""
        wait = Action("Wait", (WAIT,), "W", gain, primary=scene.forced)
        words = f"{whose} lock is the only one left, so there is none to pick."
        return Prompt(words, (*actions, wait))
    if len(picks) > 1:
        if targets_are_docked(state, sheets):
            on_the_board = map(pick, seat_order(state))
            actions += [_target(scene, move) for move in on_the_board if move in picks]
        return Prompt(f"{whose} turn. Tap a rival's lock to attack it. {_aim(state)}", (*actions,))
    if not scene.real_dice:
        on = _to_the_end(scene, picks[0])
        actions.append(on._replace(detail="") if sheets else on)
    label = "Pick" if sheets else "Pick the lock"
    only = _target(scene, picks[0])._replace(label=label, key="P", primary=scene.forced)
    lock = lock_name(scene.cast, lock_owner(picks[0].words[0]))
    return Prompt(f"{whose} turn: attack {lock}. {_aim(state)}", (*actions, only))


def _aim(state: LockDice) -> str:
    player = state.seats[state.turn]
    if not state.unopened:
        return "Open it to win."
    earns = state.house.xp.attack and state.earns_xp(state.turn)
    return "Even a miss earns XP." if earns and player.tool + player.skill < 4 else ""


def _opener(sheet: Sheet) -> Action:
    return Action(sheet.label, key=sheet.key, opens=sheet.id)


def _target(scene: Scene[LockDice], move: Move) -> Action:
    """Its digit is on the lock itself."""
    state, owner = scene.state, lock_owner(move.words[0])
    name = "Challenge" if owner is None else shortened(scene.names[owner], ON_A_BUTTON)
    action = Action(name, (move,))
    if not covered(state, ODDS):
        return action
    return action._replace(detail=f"{percent(target_odds(state, state.turn, owner).open)} to open")


def _attack(scene: Scene[LockDice], attack: Attack) -> Prompt:
    wanted = f"for {_wanted(attack)}"
    roll = Action(phrase(scene, ROLL), (ROLL,), "R", wanted, primary=True)
    return Prompt(f"{_front(attack)} {_tip(scene.state, attack)}", (_to_the_end(scene, ROLL), roll))


def _wanted(attack: Attack) -> str:
    heights = attack.wanted
    return listed(heights) if len(heights) > 1 else a_face(heights[0])


def _front(attack: Attack) -> str:
    height = attack.pins[attack.unset[0]]
    if attack.failures:
        every = "both" if attack.skill == 2 else f"all {attack.skill}"
        return f"{a_face(height).capitalize()} on the front pin brings {every} tries back."
    return f"Roll {a_face(height)} to set the front pin."


def _tip(state: LockDice, attack: Attack) -> str:
    """The one other thing that is most worth knowing about this attempt."""
    player = state.seats[state.turn]
    if any(overlifting(attack.pins[place], attack.slack) for place in attack.window):
        return "A ▲ number over-lifts, and ends the turn."
    if (attack.tool, attack.skill) != (player.tool, player.skill):
        return "After a failed check, both levels count as 1."
    for place in attack.window:
        if len(group(attack.pins, place)) > 1:
            return f"One {attack.pins[place]} sets its whole group."
    if not state.unopened:
        return "Set every pin to win."
    if not attack.pin_set and state.house.xp.pin_set and state.earns_xp(state.turn):
        return f"Any pin set earns {state.house.xp.pin_set} more XP."
    return ""


def _level(scene: Scene[LockDice]) -> Prompt:
    state, seat = scene.state, scene.state.levelling
    assert seat is not None
    actions = []
    for move in state.legal_moves():
        what = str(move.words[0])
        level = state.seats[seat].level(what) + 1
        label, key = f"{what.title()} {level}", what[0].upper()
        actions.append(Action(label, (move,), key, buys(what, level), primary=scene.forced))
    why = f"{scene.cast.does(seat, 'gain')} a level."
    if seat != state.turn:
        why = f"{lock_name(scene.cast, seat, opening=True)} held, and that XP makes a level."
    how = "Only one can still rise." if scene.forced else "Raise Tool or Skill."
    return Prompt(f"{why} {how}", tuple(actions))


def _attempt(scene: Scene[LockDice], entry: Entry) -> Prompt:
    heights = _wanted(entry.attack)
    words = f"{scene.cast.does(scene.state.turn, 'roll')} for {heights}."
    if len(entry.inputs) > 1:
        risky = any(len(pin.outcomes) > 2 for pin in entry.inputs)
        words += f" Tap each pin that was set{', and twice for an over-lift (▲)' if risky else ''}."
        missed = Action("All missed", entry.all_missed, "M")
        return Prompt(words, (Action("All set", entry.all_set, "H"), missed))
    named = (("Miss", "M"), ("Set", "H"), ("Over-lift", "O"))
    actions = (
        Action(label, entry.showing(die), key)
        for (die, _), (label, key) in zip(entry.inputs[0].outcomes, named, strict=False)
    )
    return Prompt(f"{words} Was the pin set?", tuple(actions))


def _real_roll(scene: Scene[LockDice]) -> str:
    state, cast = scene.state, scene.cast
    count = state.chance().count
    rolls = f"{cast.does(state.turn, 'roll')} {counted(count, 'die', 'dice')}"
    faces = "Tap them in order." if count > 1 else "Tap its face."
    match state.phase:
        case "centre":
            return f"Roll one die into the centre. {faces}"
        case "start" if state.die:
            some = f"{together(map(cast.name, state.contenders))} roll"
            who = "Everyone rolls" if count == state.players else some
            return f"{who} one die, for {a_face(state.die)}. Tap them in seat order."
        case "share":
            return f"{rolls} for the Challenge Lock. {faces}"
        case "check":
            chance = percent(pass_chance(state, state.turn, state.target))
            odds = f" ({chance})" if covered(state, ODDS) else ""
            return f"{rolls} for the check, to reach {state.difficulty(state.target)}{odds}."
        case "key":
            return f"{rolls} for the new pin. {faces}"
        case _:
            return f"{rolls} for the pins after the anchor. {faces}"
