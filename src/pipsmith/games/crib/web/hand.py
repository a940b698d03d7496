"""The five dice as they lie, and highlights on what scores. Across is in dice from 0."""

from itertools import combinations
from typing import NamedTuple

from pipsmith.games.crib.rules.house import CRIB_DICE
from pipsmith.games.crib.rules.scoring import combinations_in, run_in
from pipsmith.games.crib.rules.state import PLACES, Crib


class Die(NamedTuple):
    face: int | None
    kind: str
    """Which colour it is: crib, virtue or augmented."""


class Arc(NamedTuple):
    left: int
    right: int
    kind: str
    label: str
    height: float
    """As a share of the room above the dice."""


class Run(NamedTuple):
    places: list[int]
    label: str
    label_at: float


class Highlights(NamedTuple):
    arcs: list[Arc]
    run: Run | None
    knob: int | None
    """The place of a die that earns it."""


def as_rolled(state: Crib) -> list[Die]:
    faces = state.rolled or (None,) * len(PLACES)
    return [Die(face, "crib" if n < CRIB_DICE else "virtue") for n, face in enumerate(faces)]


def dice_in(state: Crib) -> list[Die]:
    return [
        die if swap is None else Die(state.augmented[swap], "augmented")
        for die, swap in zip(as_rolled(state), state.swaps, strict=True)
    ]


def spares_of(state: Crib) -> list[Die]:
    """The dice that do not count: those replaced, and augmented ones left unused."""
    places = zip(as_rolled(state), state.swaps, strict=True)
    replaced = [die for die, swap in places if swap is not None]
    unused = [face for die, face in enumerate(state.augmented) if die not in state.swaps]
    return replaced + [Die(face, "augmented") for face in unused]


def highlights_of(state: Crib) -> Highlights:
    crib = state.faces[:CRIB_DICE]
    knob = next((n for n, face in enumerate(crib) if combinations_in((face,)).knob), None)
    return Highlights(_arcs(state), _run(state, knob), knob)


def _arcs(state: Crib) -> list[Arc]:
    links = []
    for (left, one), (right, other) in combinations(enumerate(state.faces[:CRIB_DICE]), 2):
        found = combinations_in((one, other))
        if found.pairs or found.fifteens:
            links.append((left, right, bool(found.pairs)))
    # Longer arcs are higher, so that labels keep clear of each other.
    spans = sorted({right - left for left, right, _ in links})
    arcs = []
    for left, right, pair in links:
        crowded = any(link[:2] == (left + way, right + way) for link in links for way in (-1, 1))
        name = "Pair" if pair else "15" if crowded else "Fifteen"
        points = state.house.pair if pair else state.house.fifteen
        height = (spans.index(right - left) + 1) / len(spans)
        arcs.append(Arc(left, right, "pair" if pair else "fifteen", f"{name} +{points}", height))
    return arcs


def _run(state: Crib, knob: int | None) -> Run | None:
    crib, found = state.faces[:CRIB_DICE], state.combinations
    if not found.run:
        return None
    values = run_in(crib)
    once = sorted(map(crib.index, values))
    places = [n for n, face in enumerate(crib) if face in values] if found.runs > 1 else once
    at = (places[0] + places[-1]) / 2
    if knob is not None and abs(at - knob) < 1.5:
        at = max(places, key=lambda place: abs(place - knob))
    name = "Run" if found.runs == 1 else f"{found.runs} runs"
    return Run(places, f"{name} +{found.parts(state.house)['run']}", at)
