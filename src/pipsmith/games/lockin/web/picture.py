"""What Lock In's templates draw."""

from typing import NamedTuple

from pipsmith.core.chance import UNSEEN
from pipsmith.core.coverage import covered
from pipsmith.core.text import counted, percent
from pipsmith.games.lockin.coach.coverage import ODDS
from pipsmith.games.lockin.rules import events
from pipsmith.games.lockin.rules.recap import LastTurn, last_turn
from pipsmith.games.lockin.rules.state import LockIn
from pipsmith.games.lockin.web.sheet import Sheet, sheet
from pipsmith.games.lockin.web.throw import Thrown, scatter
from pipsmith.games.lockin.web.words import phrase, plural
from pipsmith.web.scene import Scene

_LONGEST_CALL = 24


class Call(NamedTuple):
    """The large word beside the dice."""

    word: str
    line: str = ""
    aside: str = ""
    tone: str = ""
    sound: str = ""
    key: str = ""


class Meter(NamedTuple):
    label: str
    figure: str = "–"
    share: float = 0
    best: bool = False


class Picture(NamedTuple):
    turn: LastTurn
    heading: str
    throw: tuple[Thrown, ...]
    stamp: int
    """Counts the throws, so that each one tumbles once."""
    call: Call
    slots: tuple[int, ...]
    """What each slot of the rack would score."""
    hit_chance: str
    """Empty where the odds do not cover the game."""
    meters_title: str
    meters: tuple[Meter, ...]
    sheet: Sheet
    perfect_runs: list[events.TurnScored]
    ending: events.GameEnded | None


def picture(scene: Scene[LockIn]) -> Picture:
    state, timeline = scene.state, scene.timeline
    turn = last_turn(state, timeline.latest_events())
    house = state.house
    stamp = len(timeline.every(events.Opened)) + len(timeline.every(events.Rolled))
    ending = next(iter(timeline.every(events.GameEnded)), None)
    hit = percent(1 - house.odds(state.aside)[0]) if covered(state, ODDS) else ""
    call = _ending(scene, ending) if ending else _call(scene, turn, hit)
    title, meters = _meters(scene)
    return Picture(
        turn,
        _heading(scene, turn),
        scatter(turn.dice or (UNSEEN,) * house.dice, house.sides, turn.target, stamp),
        stamp,
        call._replace(key=f"{stamp} {call.word}"),
        tuple(house.points(aside, spent=turn.spent) for aside in range(1, house.dice + 1)),
        hit,
        title,
        tuple(meters),
        sheet(scene),
        [each for each in timeline.every(events.TurnScored) if each.perfect],
        ending,
    )


def _heading(scene: Scene[LockIn], turn: LastTurn) -> str:
    if turn.scored:
        return f"{scene.cast.whose(turn.seat, opening=True)} previous turn"
    if turn.target is None:
        return f"{scene.cast.whose(turn.seat, opening=True)} turn"
    return f"{scene.cast.does(turn.seat, 'lock')} in {plural(turn.target)}"


def _call(scene: Scene[LockIn], turn: LastTurn, hit: str) -> Call:
    if scored := turn.scored:
        line = f"{scene.cast.does(turn.seat, 'score')} {scored.points}."
        if scored.aside == scene.state.house.dice:
            aside = "A chip comes out of the reserve." if turn.released else ""
            word = "Perfect Run" if scored.perfect else "Full rack"
            return Call(word, line, aside, "brass", "" if scored.perfect else "good")
        broke = turn.matches == 0 and not scene.state.chips[turn.seat].in_play
        aside = "A miss with no chip left ends the turn." if broke else ""
        return Call(counted(scored.points, "point"), line, aside, "brass", "click")
    if not turn.dice:
        line = "Each hit sets one die aside."
        return Call("Ready", line, "The further you get, the more it pays.")
    if turn.target is None:
        line = "Which face will be the target?"
        return Call("Choose", line, "One die goes aside, however many match.")
    targets, again = plural(turn.target), f"Another roll hits {hit} of the time." if hit else ""
    if turn.matches is None:
        return Call("Locked", f"Now roll for {targets}.", again)
    if not turn.matches:
        return Call("Miss", f"No {targets} this time.", again, "danger", "bad")
    line = "Two or more: a chip comes back." if turn.earned else "One more die goes aside."
    return Call("Hit", line, again, "good")


def _ending(scene: Scene[LockIn], ending: events.GameEnded) -> Call:
    best, (first, *others) = counted(max(ending.scores), "point"), ending.winners
    if scene.state.players == 1:
        return Call(best, "Chips in play are counted.", "", "brass", "win")
    word = "A shared win" if others else scene.cast.does(first, "win")
    if len(word) > _LONGEST_CALL:
        word = "Game over"  # The prompt and the tray still name the winner.
    return Call(word, f"{best}, with chips in play counted.", "", "brass", "win")


def _meters(scene: Scene[LockIn]) -> tuple[str, list[Meter]]:
    """The coach's two values at a decision, and otherwise the odds, which favour neither move."""
    state, advice = scene.state, scene.advice
    if advice:
        wins, top = advice.unit == "win", advice.moves[0].value
        meters = [
            Meter(
                phrase(scene, each.move),
                percent(each.value, 1) if wins else f"{each.value:.1f}",
                each.value if wins else each.value / (top or 1),
                each.value == top > advice.moves[-1].value,
            )
            for each in map(advice.of, state.legal_moves())
        ]
        return f"{'Chance to win' if wins else 'Points to expect'}, with best play", meters
    if scene.status != "live" or not covered(state, ODDS):
        return "", []
    hit, chip = Meter("A hit"), Meter("Two or more: a chip back")
    if state.target is None:
        # The panel keeps its place, so that the score sheet does not jump at every turn.
        return "The odds, once a face is locked", [hit, chip]
    none, _, double = state.house.odds(state.aside)
    # After a miss, the chip that pays for the roll is there to be earned back.
    if state.chips[state.turn].discard or state.phase == "miss":
        chip = Meter(chip.label, percent(double), double)
    else:
        chip = Meter("No spent chip to earn back")
    dice = counted(state.house.dice - state.aside, "die", "dice")
    return f"The odds with {dice}", [Meter(hit.label, percent(1 - none), 1 - none), chip]
