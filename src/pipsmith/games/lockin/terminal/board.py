"""Lock In in the terminal."""

from collections import defaultdict

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from pipsmith.cli.boards.board import Board
from pipsmith.cli.boards.pieces import DOUBLE, captioned, die, one_line, side_by_side
from pipsmith.cli.boards.question import ENTER, Choice, Question
from pipsmith.core.chance import UNSEEN, Roll
from pipsmith.core.coverage import covered
from pipsmith.core.move import Move, Word
from pipsmith.core.names import Cast
from pipsmith.core.text import counted, percent
from pipsmith.core.typed_dice import read_dice
from pipsmith.games.lockin.coach.coverage import ODDS
from pipsmith.games.lockin.rules import events
from pipsmith.games.lockin.rules.recap import LastTurn, last_turn
from pipsmith.games.lockin.rules.state import ROLL, SPEND, STOP, LockIn
from pipsmith.tables.saved_match import SavedMatch

_ROUNDS_SHOWN = 6


def _facts(state: LockIn) -> list[str]:
    return ["Game over" if state.phase == "over" else f"Round {state.round} of {state.rounds}"]


def _draw(state: LockIn, table: SavedMatch) -> RenderableType:
    return Group(*_dice(state, table), _sheet(state, table))


def _dice(state: LockIn, table: SavedMatch) -> tuple[Text, Text]:
    turn = last_turn(state, table.latest_events())
    loose: list[Word] = list(turn.dice or ("",) * state.house.dice)
    if turn.target and turn.matches != 0:
        loose.remove(turn.target)
    aside = turn.aside
    dice = [die(turn.target, "brass", DOUBLE)] * aside
    dice += [die("" if face == UNSEEN else face) for face in loose]
    points = [state.house.points(count, spent=turn.spent) for count in range(1, len(dice) + 1)]
    captions = [
        Text(counted(worth, "pt"), "reverse")
        if count == aside
        else Text(f"→ {worth}" if count > aside > 0 else "", "quiet")
        for count, worth in enumerate(points, 1)
    ]
    return side_by_side(map(captioned, dice, captions)), one_line(_news(turn, table))


def _news(turn: LastTurn, table: SavedMatch) -> Text:
    if turn.scored:
        return Text(turn.scored.tell(table.names), "title" if turn.scored.perfect else "bold")
    if turn.matches is None:
        return Text()
    return Text("✓ Hit", "bold green") if turn.matches else Text("✗ Miss", "bold red")


def _sheet(state: LockIn, table: SavedMatch) -> Grid:
    scored: defaultdict[tuple[int, int], str] = defaultdict(lambda: "·")
    for event in table.latest_events():
        if isinstance(event, events.TurnScored):
            scored[event.seat, event.round] = str(event.points)
    last = min(state.rounds, max(state.round, _ROUNDS_SHOWN))
    rounds = range(max(1, last - _ROUNDS_SHOWN + 1), last + 1)
    grid = Grid(box=None, padding=(0, 1, 0, 0), header_style="quiet")
    grid.add_column(no_wrap=True, max_width=15)
    for title in (*(f"R{number}" for number in rounds), " Score"):
        grid.add_column(title, justify="right", min_width=2, no_wrap=True)
    grid.add_column("  Chips", no_wrap=True)
    grid.add_column("Reserve", justify="right", no_wrap=True)
    grid.add_column("With chips", justify="right", no_wrap=True)
    result = state.result()
    for seat, name in enumerate(table.names):
        highlighted = seat in result["winners"] if result else seat == state.turn
        chips = state.chips[seat]
        grid.add_row(
            Text(f"{'›' if highlighted else ' '} {name}"),
            *(scored[seat, number] for number in rounds),
            str(state.scores[seat]),
            Text.assemble(
                f"{chips.in_play:>3} ",
                ("●" * chips.in_play, "brass"),
                ("○" * chips.discard, "quiet"),
            ),
            str(chips.reserve),
            str(state.totals[seat]),
            style="bold" if highlighted else "",
        )
    return grid


def _ask(state: LockIn, table: SavedMatch) -> Question:
    who = Cast(table.names).whose(state.turn, opening=True)
    left = counted(state.house.dice - state.aside, "die", "dice")
    stop = Choice("s", f"Stop with {state.house.points(state.aside, spent=state.spent)}", (STOP,))
    roll = Choice(ENTER, f"Roll {left}", (ROLL,))
    roll_on = Choice("a", "Roll until a miss", (ROLL,), held=True)
    match state.phase:
        case "open":
            return Question(f"{who} turn.", (roll, roll_on))
        case "choose":
            moves = state.legal_moves()
            faces = [Choice(str(move.words[0]), f"{move.words[0]}s", (move,)) for move in moves]
            either = (
                Choice(ENTER, "Any", moves[-1:]),
                Choice("a", "Any, and roll on", moves[-1:], held=True),
            )
            prompt = f"{who} target: which face? They are all equally good."
            return Question(prompt, (*faces, *either), mid_turn=True)
        case "hit" if table.real_dice:
            question = _ask(state.play(ROLL), table).behind(ROLL)
            return Question(question.prompt, (*question.choices, stop), question.read)
        case "hit":
            return Question(f"{who} next roll is free.", (roll, roll_on, stop), mid_turn=True)
        case "miss":
            chance = percent(1 - state.house.odds(state.aside)[0])
            odds = f"would hit {chance} of the time" if covered(state, ODDS) else "to roll"
            prompt = f"{who} call: {left} {odds}. Stopping loses nothing."
            spend = f"Spend a chip (worth {state.house.chip_points}) and roll"
            return Question(prompt, (Choice("c", spend, (SPEND,)), stop))
        case _:
            return _ask_roll(state, who, left)


def _ask_roll(state: LockIn, who: str, left: str) -> Question:
    roll = state.chance()
    assert isinstance(roll, Roll)

    def showing(*faces: int) -> Move:
        return Move("dice", faces + (UNSEEN,) * (roll.count - len(faces)))

    if state.target is None:
        prompt = f"{who} turn: roll {left}. Which face goes aside?"
        faces = range(1, min(roll.sides, 9) + 1)
        choices = [Choice(str(n), f"{n}s", (showing(n), Move("lock", (n,)))) for n in faces]
    else:
        prompt = f"{who} roll: {left}, for {state.target}s."
        choices = [Choice("m", "Miss", (showing(),)), Choice("h", "Hit", (showing(state.target),))]
        if roll.count > 1:
            choices.append(Choice("t", "Two or more", (showing(state.target, state.target),)))
    return Question(prompt, tuple(choices), read=lambda text: (read_dice(roll, text),))


_PRIMER = """\
## Lock In at a glance

Choose a face, then keep rolling for it. Each hit sets **one** more die aside, and the turn scores
by how many are aside: the number under the last of them. After a miss, stop and keep that score,
or spend a chip to roll again. Chips that you still hold count at the end.

Dice with a double border are aside. On the sheet, ● is a chip in play and ○ one in the discard.
"""

BOARD = Board(_facts, _draw, _ask, _PRIMER)
