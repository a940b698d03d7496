"""Lock Dice in the terminal."""

from dataclasses import asdict

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from pipsmith.cli.boards.board import Board
from pipsmith.cli.boards.pieces import DOUBLE, PLAIN, captioned, die, one_line, side_by_side
from pipsmith.cli.boards.question import ENTER, Choice, Question
from pipsmith.cli.boards.real_dice import MISS, ask_dice
from pipsmith.core.chance import UNSEEN, Roll
from pipsmith.core.move import Move
from pipsmith.core.names import Cast
from pipsmith.core.state import CHANCE
from pipsmith.core.text import counted, listed, spaced
from pipsmith.games.lockdice.rules import events
from pipsmith.games.lockdice.rules.events import a_face, lock_name
from pipsmith.games.lockdice.rules.lock import Attack
from pipsmith.games.lockdice.rules.moves import KEEP, ROLL, WAIT, lock_owner
from pipsmith.games.lockdice.rules.state import LockDice
from pipsmith.tables.saved_match import SavedMatch

_NAMES_ROOM = 56
_LOCK_ROOM = 35


def _facts(state: LockDice) -> list[str]:
    if state.setting_up:
        stage = "Setting up"
    elif state.unopened:
        stage = f"{counted(len(state.unopened), 'lock')} standing"
    else:
        stage = "Game over" if state.phase == "over" else "Race for the Challenge Lock"
    variants = [name for name, chosen in asdict(state.options).items() if chosen is True]
    return [stage, ", ".join(variants) if len(variants) < 4 else f"{len(variants)} variants"]


def _draw(state: LockDice, table: SavedMatch) -> RenderableType:
    return Group(*_bench(state, table), _players(state, table))


def _bench(state: LockDice, table: SavedMatch) -> tuple[Text, Text]:
    """The lock being picked or last picked; the Challenge Lock when there is none."""
    cast, sides = Cast(table.names), state.house.sides
    kinds = (events.Attempted, events.Picked, events.LockBuilt, events.Lowered)
    last = next((event for event in table.latest_events() if isinstance(event, kinds)), None)
    if isinstance(last, events.Attempted):
        return _attack(cast, last.seat, last.owner, last.after, last, sides)
    if isinstance(last, events.Picked):
        attack = state.attack or state.fresh_attack(last.seat, last.owner)
        return _attack(cast, last.seat, last.owner, attack, None, sides)
    rollers = [cast.name(seat) for seat in state.view()["challenge_owners"]]
    anchors = {player.anchor for player in state.seats}
    pins = [
        captioned(
            die(pin, sides=sides),
            rollers[place][:6],
            Text("anchor" if place in anchors else "", "quiet"),
        )
        for place, pin in enumerate(state.challenge.pins)
    ]
    if not pins:
        centre = captioned(die(state.die or "", sides=sides), "", "")
        return Text("The centre die", "bold"), side_by_side([centre])
    return Text("The Challenge Lock", "bold"), side_by_side(pins)


def _attack(
    cast: Cast,
    seat: int,
    owner: int | None,
    attack: Attack,
    last: events.Attempted | None,
    sides: int,
) -> tuple[Text, Text]:
    rolled = dict(zip(last.before.window, last.dice, strict=True)) if last else {}
    pins = []
    for place, pin in enumerate(attack.pins):
        if place not in attack.unset:
            piece, label = die(pin, "good", DOUBLE, sides=sides), Text("✓ set", "good")
        elif place == attack.overlifted:
            piece, label = die(pin, "bad", sides=sides), Text("over", "bad")
        elif place in attack.window and not attack.over:
            front = place == attack.unset[0]
            piece, label = (
                die(pin, "brass", sides=sides),
                Text("▲ front" if front else "▲", "brass"),
            )
        else:
            piece, label = die(pin, "quiet", PLAIN, sides=sides), Text()
        face = rolled.get(place)
        shown = "" if face is None else "missed" if face == UNSEEN else f"got {face}"
        pins.append(captioned(piece, label, Text(shown, "good" if face == pin else "quiet")))
    if attack.over:
        outcome = Text("open!", "bold green") if attack.opened else Text("it held")
    else:
        outcome = Text(f"tries {'✗' * attack.failures}{'●' * attack.tries}", "brass")
    title = Text(f"{cast.does(seat, 'pick')} {lock_name(cast, owner)} · ", "bold")
    if attack.over:
        title = Text(f"Last attack: {cast.name(seat)}, on {lock_name(cast, owner)} · ", "quiet")
    return one_line(Text.assemble(title, outcome)), side_by_side(pins)


def _players(state: LockDice, table: SavedMatch) -> Grid:
    # A house's longest locks take room from the gaps, the XP and the names.
    crowded = any(_lock(state, owner).cell_len > _LOCK_ROOM for owner in (*state.unopened, None))
    grid = Grid.grid(padding=(0, 1 if crowded else 2))
    grid.add_column(no_wrap=True, max_width=13 if crowded else 15)
    for _ in range(3):
        grid.add_column(no_wrap=True)
    for seat, (name, player) in enumerate(zip(table.names, state.seats, strict=True)):
        moving = seat == state.turn and state.starter is not None
        level = state.house.xp.level
        xp = "●" * player.xp + "○" * (level - player.xp)
        if crowded or level > 6:
            xp = f"{player.xp}/{level}"
        if player.lock:
            lock = _lock(state, seat)
        elif state.setting_up or (state.phase == "building" and moving):
            lock = Text()
        else:
            lock = Text("opened; loses a turn" if player.lost_turns else "opened", "quiet")
        grid.add_row(
            Text(f"{'›' if moving else ' '} {seat + 1} {name}"),
            f"Tool {player.tool}  Skill {player.skill}",
            Text.assemble("XP ", (xp, "brass")),
            lock,
            style="bold" if moving else "",
        )
    if state.challenge.pins:
        note = Text("comes last" if state.unopened else "", "quiet")
        grid.add_row("    Challenge", note, "", _lock(state, None))
    return grid


def _lock(state: LockDice, owner: int | None) -> Text:
    """Pins in a row, with those of a group joined."""
    lock = state.lock(owner)
    text = Text()
    for place, pin in enumerate(lock.pins):
        text.append(f"{'' if not place else '=' if pin == lock.pins[place - 1] else ' '}{pin}")
    if state.options.difficulty:
        seats = ",".join(str(seat + 1) for seat in sorted(lock.passed))
        passed = " ✓all" if len(lock.passed) == state.players else f" ✓{seats}" if seats else ""
        text.append(f"  d{state.difficulty(owner)}{passed}", "quiet")
    return text


def _ask(state: LockDice, table: SavedMatch) -> Question:
    cast, moves = Cast(table.names), state.legal_moves()
    if state.actor == CHANCE:
        return _ask_roll(state, cast)
    assert isinstance(state.actor, int)
    who = cast.whose(state.actor, opening=True)
    match state.phase:
        case "anchor":
            prompt = f"{who} anchor: which of these Challenge pins starts the personal lock?"
            return Question(prompt, _own_pins(state, moves))
        case "attack" if state.attack:
            pins = state.attack.wanted
            roll = Choice(ENTER, f"Roll {counted(len(pins), 'die', 'dice')}", (ROLL,))
            tries = counted(state.attack.tries, "try", "tries")
            roll_on = Choice("a", "Roll to the turn's end", (ROLL,), held=True)
            prompt = f"{who} attempt: roll {listed(pins)}. {tries} left at the front pin."
            return Question(prompt, (roll, roll_on), mid_turn=True)
        case "level":
            return Question(f"{who} level: raise which?", tuple(_raise(state, m) for m in moves))
        case "swap":
            return _ask_swap(state, cast)
        case _:
            several = sum(move.verb == "pick" for move in moves) > 1
            prompt = f"{who} turn. Pick whose lock?" if several else f"{who} turn."
            if state.seats[state.turn].tool == state.seats[state.turn].skill == 1:
                prompt += " Even a miss earns XP."
            return Question(prompt, _turn_choices(state, cast, table.real_dice))


def _own_pins(state: LockDice, moves: tuple[Move, ...]) -> tuple[Choice, ...]:
    pins = [state.challenge.pins[place] for place in state.share(state.turn)]
    return tuple(
        Choice(str(move.words[0]), f"The {pins[int(move.words[0]) - 1]}", (move,)) for move in moves
    )


def _raise(state: LockDice, move: Move) -> Choice:
    assert state.levelling is not None
    what = str(move.words[0])
    level = state.seats[state.levelling].level(what) + 1
    gain = "pins at once" if what == "tool" else "tries a pin"
    return Choice(what[0], f"{what.title()}, to {level} {gain}", (move,))


def _turn_choices(state: LockDice, cast: Cast, real_dice: bool) -> tuple[Choice, ...]:
    moves = state.legal_moves()
    picks = [move for move in moves if move.verb == "pick"]
    choices = []
    for move in picks:
        owner = lock_owner(move.words[0])
        if len(picks) > 1:
            # The seats are numbered on the board, so a crowd needs only short names.
            name = cast.name(owner or 0)[: _NAMES_ROOM // len(picks)]
            choices.append(Choice(str(move.words[0]), name, (move,)))
            continue
        choices.append(Choice(ENTER, f"Pick {lock_name(cast, owner)}", (move,)))
        if not real_dice:
            choices.append(Choice("a", "Pick it and roll to the turn's end", (move,), held=True))
    if WAIT in moves:
        gain = f", for {state.house.xp.wait} XP" if state.earns_xp(state.turn) else ""
        choices.append(Choice(ENTER, f"Wait{gain}", (WAIT,)))
    if builds := tuple(move for move in moves if move.verb == "build"):
        where = Question("Build a new lock on which Challenge pin?", _own_pins(state, builds))
        choices.append(Choice("b", "Build", then=where))
    if rekeys := [move for move in moves if move.verb == "rekey"]:
        levels = [Choice(str(m.words[0])[0], str(m.words[0]).title(), (m,)) for m in rekeys]
        which = Question("Give up which level, to roll a new pin?", tuple(levels))
        choices.append(Choice("r", "Rekey", then=which))
    return tuple(choices)


def _ask_swap(state: LockDice, cast: Cast) -> Question:
    choices = []
    for owner in (*state.unopened, None):
        swaps = [m for m in state.legal_moves() if m.words and lock_owner(m.words[0]) == owner]
        pins = [
            Choice(str(move.words[1])[-1], f"The {pin}", (move,))
            for move, pin in zip(swaps, state.lock(owner).pins, strict=True)
        ]
        which = Question(
            f"Which pin of {lock_name(cast, owner)} becomes {a_face(state.die or 0)}?", (*pins,)
        )
        if owner is None:
            choices.append(Choice("c", "Challenge", then=which))
        else:
            choices.append(Choice(str(owner + 1), cast.name(owner)[:8], then=which))
    keep = Choice("k", "Change nothing", (KEEP,))
    return Question(
        f"The new pin is {a_face(state.die or 0)}. Whose lock takes it?", (*choices, keep)
    )


def _ask_roll(state: LockDice, cast: Cast) -> Question:
    roll, who = state.chance(), cast.whose(state.turn, opening=True)
    assert isinstance(roll, Roll)
    if state.attack:
        pins = state.attack.wanted
        missed = Move("dice", (UNSEEN,) * roll.count)
        note = ", none over-lifted" if state.options.overlift else ""
        return ask_dice(
            roll,
            f"{who} attempt at {spaced(pins)} ({MISS} is a miss)",
            Choice("m", f"All missed{note}", (missed,)),
            Choice("h", "All hit", (Move("dice", pins),)),
        )
    contenders = listed(map(cast.name, state.contenders))
    what = {
        "centre": "The centre die",
        "start": f"To start, {contenders} need {a_face(state.die or 0)}",
        "share": f"{who} share of the Challenge Lock",
        "check": f"{who} difficulty check",
        "key": f"{who} new pin",
    }
    return ask_dice(roll, what.get(state.phase, f"{who} lock, after its anchor"))


_PRIMER = """\
## Lock Dice at a glance

Open every personal lock, then be first to open the Challenge Lock. A pin is set by rolling its
number. **Tool** is how many pins you roll for at once, and **Skill** how many tries you get at the
**front** pin, the first that is not yet set. Every attack earns XP, which raises one or the other,
so early turns are for levels and few locks open.

On the table, ▲ marks the pins that you are rolling for. `4=4` is a group: setting one sets both.
With the difficulty variant, `d9 ✓1,3` is a difficulty of 9 that seats 1 and 3 have passed.
"""

BOARD = Board(_facts, _draw, _ask, _PRIMER)
