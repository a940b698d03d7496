"""Cribbage Dice in the terminal."""

from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.text import Text

from pipsmith.cli.boards.board import Board
from pipsmith.cli.boards.pieces import DIE_WIDTH, DOUBLE, PLAIN, boxed, captioned, side_by_side
from pipsmith.cli.boards.question import ENTER, Choice, Question
from pipsmith.cli.boards.real_dice import ask_dice
from pipsmith.core.chance import Roll
from pipsmith.core.coverage import covered
from pipsmith.games.crib.coach.arrangements import COUNTING, highest
from pipsmith.games.crib.coach.coverage import ARRANGEMENTS
from pipsmith.games.crib.rules.house import CRIB_DICE
from pipsmith.games.crib.rules.scoring import USES
from pipsmith.games.crib.rules.state import KEEP, PLACES, ROLL, Crib

if TYPE_CHECKING:
    from pipsmith.tables.saved_match import SavedMatch


def facts(state: Crib) -> list[str]:
    options = state.options
    return [
        f"Rank {options.rank}",
        *([] if options.target is None else [f"Target {options.target}"]),
        *([f"Modifier {options.modifier:+}"] if options.modifier else []),
    ]


def picture(state: Crib) -> RenderableType:
    faces = state.faces or ("",) * len(PLACES)
    dice = []
    for place, (face, die) in enumerate(zip(faces, state.swaps, strict=True)):
        name = "virtue" if place == CRIB_DICE else f"crib {place + 1}"
        if die is None:
            piece = boxed([str(face)], DIE_WIDTH, "brass" if place == CRIB_DICE else "", PLAIN)
        else:
            piece = boxed([str(face)], DIE_WIDTH, "blue", DOUBLE)
        was = "" if die is None else f"was {state.rolled[place]}"
        dice.append(captioned(piece, name, Text(was, "quiet")))
    dice.insert(CRIB_DICE, [Text()])
    dice.append([Text()])
    for die, face in enumerate(state.augmented or ("",) * state.options.rank):
        used = die in state.swaps
        piece = boxed(["" if used else str(face)], DIE_WIDTH, "quiet" if used else "blue", DOUBLE)
        dice.append(captioned(piece, f"aug. {die + 1}", Text("used" if used else "", "quiet")))
    return Group(side_by_side(dice), *(_verdict(state) if state.rolled else ()))


def _verdict(state: Crib) -> list[Text]:
    combinations = state.combinations
    target, modifier = state.options.target, state.options.modifier
    result = Text(f"Result {state.total}", "title")
    if target is not None:
        verdict = ("  ✓ Succeeds", "bold green") if state.success else ("  ✗ Fails", "bold red")
        result = Text.assemble(result, verdict, f" against {target}")
    parts = {"virtue": state.faces[-1]} | combinations.parts(state.house) | {"modifier": modifier}
    lines = [result, Text(" + ".join(f"{name} {n}" for name, n in parts.items() if n).capitalize())]
    for kind, strength in combinations.strengths().items():
        lines.append(Text.assemble((f"Triggers {strength}: ", "bold"), (USES[kind], "quiet")))
    return lines


def _ask(state: Crib, table: "SavedMatch") -> Question:
    if state.phase == "ready":
        return Question(
            "Roll the crib, the virtue die and any augmented dice.",
            (Choice(ENTER, "Roll", (ROLL,)),),
        )
    if state.phase == "rolling":
        roll = state.chance()
        assert isinstance(roll, Roll)
        return ask_dice(roll, "Crib, virtue, augmented" if state.options.rank else "Crib, virtue")
    choices = [Choice(ENTER, f"Keep {state.total}", (KEEP,))]
    if covered(state, ARRANGEMENTS) and (best := highest(state)).swaps:
        label = f"Swap for the highest, {best.state.total}"
        choices.append(Choice("b", label, best.swaps, solves=True))
    for die, face in enumerate(state.augmented, 1):
        places = tuple(
            Choice(
                str(move.words[1])[0],
                f"{state.rolled[PLACES.index(move.words[1])]} → {state.play(move).total}",
                (move,),
            )
            for move in state.legal_moves()
            if move.words[:1] == (die,)
        )
        if places:
            where = Question(f"The {face} replaces which die, for what result?", places)
            choices.append(Choice(str(die), f"Use the {face}", then=where))
    return Question("Swap in augmented dice, or keep the roll.", tuple(choices))


_PRIMER = """\
## Cribbage Dice at a glance

The result is the virtue die plus what the four crib dice score: pairs, two dice that make fifteen,
a run, and the knob for any ten. Each augmented die may replace a crib die or the virtue die.
"""

BOARD = Board(facts, lambda state, table: picture(state), _ask, _PRIMER, counting=COUNTING)
