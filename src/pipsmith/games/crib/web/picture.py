"""All that the crib's table draws."""

from typing import NamedTuple

from pipsmith.core.coverage import covered
from pipsmith.games.crib.coach.arrangements import unswapped
from pipsmith.games.crib.coach.coverage import ARRANGEMENTS, ODDS
from pipsmith.games.crib.rules.scoring import USES
from pipsmith.games.crib.rules.state import PLACES, Crib
from pipsmith.games.crib.web.chart import Chart, chart
from pipsmith.games.crib.web.choices import Swap, Way, swaps_in, ways_from
from pipsmith.games.crib.web.hand import Die, Highlights, as_rolled, highlights_of
from pipsmith.games.crib.web.ledger import Row, log_of
from pipsmith.games.crib.web.log.entries import Entry, entry_of, succeeds
from pipsmith.games.crib.web.pegboard import Pegboard, pegboard
from pipsmith.games.crib.web.roller import Roller, roller
from pipsmith.tables.roll_room import RollRoom
from pipsmith.web.scene import Scene


class Place(NamedTuple):
    rolled: Die
    taken_by: int | None
    """Which augmented die."""
    without: list[str]
    """The swaps that stay if this one is taken back."""
    offers: list[tuple[Swap, bool | None]]
    """Each swap into it, and whether it would succeed."""


class Picture(NamedTuple):
    entry: Entry
    open: bool
    """Whether the viewer can swap."""
    places: list[Place]
    made: list[str]
    picked: int | None
    """The augmented die that is in hand until another is chosen."""
    highlights: Highlights
    sum: str
    triggers: list[tuple[str, str]]
    pegs: Pegboard
    chart: Chart | None
    ways: list[tuple[Way, bool | None]]
    log: list[Row]
    roller: Roller | None
    chat: str


def entry_in(scene: Scene[Crib]) -> Entry:
    if scene.table:
        return entry_of(scene.room, scene.table, secrets=scene.viewer == scene.room.host)
    state, target = scene.state, scene.state.options.target
    return Entry(0, state, scene.status, target=target, success=succeeds(state, target))


def picture(scene: Scene[Crib]) -> Picture:
    state, entry, room = scene.state, entry_in(scene), scene.room
    rolled, target = unswapped(state), entry.target
    swapping = state.phase == "swapping" and scene.status == "live"
    # A lesson's answer is shown by itself, as a list of other ways would be one more idea.
    studied = scene.replay and (scene.advice is not None or not scene.exercise)
    swaps = swaps_in(state) if swapping and (scene.asked or studied) else []
    shows_ways = (swapping and not scene.exercise) or (studied and bool(state.augmented))
    ways = ways_from(rolled) if shows_ways and covered(state, ARRANGEMENTS) else []
    result = state.total if state.rolled else None
    made = [str(step.move) for step in scene.timeline.steps if step.move.verb == "swap"]
    places = [
        Place(
            die,
            state.swaps[n],
            [move for move in made if not move.endswith(f" {PLACES[n]}")],
            [(swap, succeeds(swap.after, target)) for swap in swaps if swap.place == n],
        )
        for n, die in enumerate(as_rolled(state))
    ]
    advised = [swap.die for swap in swaps if scene.is_best(swap.move)]
    rolls = room if isinstance(room, RollRoom) and not scene.replay else None
    return Picture(
        entry,
        swapping and scene.asked,
        places,
        made,
        next(iter(advised or [swap.die for swap in swaps]), None),
        highlights_of(state),
        _sum(state),
        [(strength, USES[kind]) for kind, strength in state.combinations.strengths().items()],
        pegboard(state, rolled, target),
        chart(state.options, state.house, target, result) if covered(state, ODDS) else None,
        [(way, succeeds(way.state, target)) for way in ways],
        log_of(room, scene.viewer, rolls.log(scene.viewer), scene.zone) if rolls else [],
        roller(scene, rolls) if rolls else None,
        entry_of(room, scene.table, secrets=False).line if scene.table else "",
    )


def _sum(state: Crib) -> str:
    if not state.rolled:
        return ""
    modifier, crib = state.options.modifier, state.combinations.points(state.house)
    rest = f" {'+' if modifier > 0 else '−'} {abs(modifier)}" if modifier else ""
    return f"virtue {state.faces[-1]} + crib {crib}{rest}"
