"""Finds the varied rules that never came into play.

A few games of each setting are followed move by move with one rule swapped for the other setting's.
If every move stays legal and does the same, that rule had no part in them. The work is counted in
moves and not in seconds, so that the answer repeats.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from pipsmith.core.errors import BadOption
from pipsmith.core.game import Setup, house_with
from pipsmith.core.move import Move
from pipsmith.core.own_bots import BotFailed
from pipsmith.core.state import CHANCE, State
from pipsmith.lab import playing, wording
from pipsmith.lab.bots import is_built_in
from pipsmith.lab.contrasts import Contrast, contrasts
from pipsmith.lab.figures import is_of_entry
from pipsmith.lab.plan import Plan
from pipsmith.lab.readings import Readings

MOVES = 50_000
"""The work allowed for a whole comparison."""
FEWEST_GAMES, MOST_GAMES = 10, 500
MOST_PAIRS = 4


def never_in_play(results: Sequence[Readings]) -> list[str]:
    first, *others = results
    # For each rule, the last setting to vary it, which in a range is the furthest from the first.
    varied = {
        contrast.key: (other, contrast)
        for other in others
        if other._plan.edition == first._plan.edition
        for contrast in contrasts(first._plan, other._plan)
        if contrast.key != "bots"
    }
    pairs: dict[Readings, list[Contrast]] = {}
    for other, contrast in varied.values():
        pairs.setdefault(other, []).append(contrast)
    checked = list(pairs.items())[:MOST_PAIRS]
    return [
        warning
        for other, rules in checked
        for warning in _warning(first, other, rules, MOVES // len(checked))
    ]


def _warning(first: Readings, other: Readings, rules: list[Contrast], moves: int) -> Iterator[str]:
    plans = first._plan, other._plan
    idle: dict[Contrast, tuple[State, State]] = {}
    for rule in rules:
        if _is_seen(rule, first) or _is_seen(rule, other):
            continue
        # A rule that is sound only together with another cannot be checked alone.
        with suppress(BadOption):
            one, two = (plan.setup for plan in plans)
            idle[rule] = _swapped(one, two, rule.key), _swapped(two, one, rule.key)
    replay, games = _Replay(idle, moves), 0
    most = min(MOST_GAMES, 2 * first.games, 2 * other.games)
    # A replay goes on past the cap, where a user's bot may meet something new.
    with suppress(BotFailed):
        while games < most and replay.follow(plans[games % 2], games % 2, games // 2):
            games += 1
    if idle and games >= FEWEST_GAMES:
        told = wording.clauses(rule.words for rule in idle)
        yield (
            f"This never came into play in the {games} games that were replayed to check: {told}. "
            "With either value, every move was legal and had the same outcome. It may be rare, or "
            f"{wording.bots(other._plan)} may make no use of it, so do not conclude that it "
            "does not matter."
        )


def _is_seen(rule: Contrast, results: Readings) -> bool:
    """An entry's own figures, such as `item.chalk.bought`, rest on far more games than a replay."""
    changed = rule.key.removeprefix("house.")
    return any(each.value for key, each in results.figures.items() if is_of_entry(key, changed))


@dataclass
class _Replay:
    idle: dict[Contrast, tuple[State, State]]
    """Each rule that has yet to matter, and each setting's first state with that rule swapped."""
    moves: int

    def follow(self, plan: Plan, side: int, number: int) -> bool:
        """Drop the rules that matter in this game. False if it was not followed to its end."""
        ((seating, _),) = plan.seatings(range(number, number + 1))
        choose = playing.chooser(plan, playing.seated(plan, seating), number)
        thought = _thought(plan)
        # At this rate too few games would fit to say anything.
        give_up = max(0, self.moves - MOVES // FEWEST_GAMES * 2)
        state = plan.setup.first_state
        twins = {rule: starts[side] for rule, starts in self.idle.items()}
        while state.actor is not None and twins and self.moves > give_up:
            legal = state.legal_moves()
            move = legal[0] if len(legal) == 1 else choose(state)
            self.moves -= 1 + len(twins) + thought * (len(legal) > 1)
            before, state = state, state.play(move)
            for rule, twin in list(twins.items()):
                if after := _alike(twin, before, move, state):
                    twins[rule] = after
                else:
                    del twins[rule], self.idle[rule]
        return bool(twins) and state.actor is None


def _thought(plan: Plan) -> int:
    """Roughly how many moves could be played in the time that a bot takes over one choice."""
    if "best" in plan.bots:
        # Where a kernel plays it, it reads from tables, which grow with the players.
        return 2 * len(plan.bots) ** 2 if plan.kernel else 200
    return 0 if all(map(is_built_in, plan.bots)) else 5


def _alike(twin: State, before: State, move: Move, after: State) -> State | None:
    """The twin after the same move, unless it goes another way."""
    if twin.actor != before.actor:
        return None
    if not (
        twin.chance() == before.chance() if twin.actor == CHANCE else move in twin.legal_moves()
    ):
        return None
    twin = twin.play(move)
    same = (twin.events, twin.actor, twin.result()) == (after.events, after.actor, after.result())
    return twin if same else None


def _swapped(setup: Setup, other: Setup, key: str) -> State:
    """The first state, with one option or house rule taken from the other setup."""
    game, (first, *path) = setup.game, key.split(".")
    house, theirs = (house_with(game, each.edition, each.house_changes) for each in (setup, other))
    if path:
        return game.start(setup.chosen, _taken(house, theirs, path))
    return game.start(_taken(setup.chosen, other.chosen, [first]), house)


def _taken(own: Any, other: Any, path: Sequence[str]) -> Any:
    """An entry of a list is taken whole, as its text may stand for its effect."""
    if not path or own is None or other is None:
        return other
    name, *rest = path
    if isinstance(own, tuple):
        entries = {entry.id: entry for entry in own if entry.id != name or _has(other, name)}
        return tuple((entries | {it.id: it for it in other if it.id == name}).values())
    return replace(own, **{name: _taken(getattr(own, name), getattr(other, name), rest)})


def _has(entries: Sequence[Any], name: str) -> bool:
    return any(entry.id == name for entry in entries)
