"""Lock In's figures for the lab."""

from typing import Literal

from pipsmith.core.coverage import covered
from pipsmith.core.move import Move
from pipsmith.core.statistics import Counts, Figure, Ratio, Section
from pipsmith.games.lockin.coach.coverage import SIMULATOR, SOLVERS
from pipsmith.games.lockin.lab.cost import seconds_for_best
from pipsmith.games.lockin.rules import events
from pipsmith.games.lockin.rules.state import LockIn

PACE = 3.0

MEANINGS = {
    "decisions": "Choices of whether to spend a chip, by all players. A free roll is none.",
    "turn_points": "What a turn scores, not counting the chips kept.",
    "perfect_runs": "The share of turns that set every die aside with no chip spent.",
    "perfect_games": "The share of games in which anybody has one.",
    "broke": "The share of turns that end because the player misses and cannot pay.",
    "chips.*": "A count for one player, over a whole game.",
    "aside.*": "The share of turns that end with this many dice aside.",
}

_TRIAL_GAMES, _TRIAL_SECONDS = 300, 1.5

_TURNS = Section("Turns")
_CHIPS = Section("Chips", "For each player, in a game.")
_ASIDE = Section("Dice aside when a turn ends")


def outcomes(start: LockIn) -> tuple[Literal["wins", "scores"], ...]:
    return ("wins", "scores") if start.players > 1 else ("scores",)


def trial_bot(start: LockIn) -> str:
    """The strongest bot that is quick enough for the workshop."""
    in_the_kernel = covered(start, SIMULATOR, SOLVERS)
    quick = in_the_kernel and seconds_for_best(start, _TRIAL_GAMES) <= _TRIAL_SECONDS
    return "best" if quick else "steady"


def leader(state: LockIn) -> int | None:
    """By total, chips included. In mid-round some have had a turn more, so nobody leads."""
    if state.turn != state.starter and state.phase != "over":
        return None
    totals = state.totals
    return totals.index(max(totals)) if totals.count(max(totals)) == 1 else None


def is_decision(state: LockIn) -> bool:
    """Whether to pay after a miss. A free roll is one only where the next hit would score less."""
    if state.phase != "hit":
        return state.phase == "miss"
    now, then = (state.house.points(state.aside + hits, spent=state.spent) for hits in (0, 1))
    return then < now


def figures(start: LockIn) -> list[Figure]:
    players = start.players
    return [
        _TURNS.mean("turn_points", "Points a turn", Ratio("points", "turns")),
        _TURNS.rate("perfect_runs", "Perfect Runs", Ratio("perfect", "turns"), headline=True),
        _TURNS.rate("perfect_games", "Games with a Perfect Run", Ratio("any_perfect")),
        _TURNS.rate("broke", "Ended by a miss with no chip", Ratio("broke", "turns")),
        _CHIPS.mean("chips.spent", "Chips spent", Ratio("spent", times=players), headline=True),
        _CHIPS.mean("chips.earned", "Chips earned back", Ratio("earned", times=players)),
        _CHIPS.mean("chips.released", "Chips from reserve", Ratio("released", times=players)),
        _CHIPS.mean("chips.left", "Chips in play at the end", Ratio("left", "finished", players)),
        *(
            _ASIDE.rate(f"aside.{aside}", f"{aside} aside", Ratio(f"aside.{aside}", "turns"))
            for aside in range(1, start.house.dice + 1)
        ),
    ]


def count(before: LockIn, move: Move, after: LockIn, counts: Counts) -> None:
    for event in after.events:
        match event:
            case events.ChipSpent():
                counts["spent"] += 1
            case events.ChipEarned():
                counts["earned"] += 1
            case events.ChipReleased():
                counts["released"] += 1
            case events.TurnScored(aside=aside, points=points, perfect=perfect):
                counts["turns"] += 1
                counts[f"aside.{aside}"] += 1
                counts["points"] += points
                counts["perfect"] += perfect
                counts["any_perfect"] |= perfect
                counts["broke"] += move.verb == "dice" and aside < after.house.dice
            case events.GameEnded():
                counts["left"] = sum(chips.in_play for chips in after.chips)
