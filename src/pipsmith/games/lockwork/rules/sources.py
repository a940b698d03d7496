"""Who is behind a card's move or a call's pay: which of the crew, tools and complication."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import dropwhile, takewhile
from typing import NamedTuple

from pipsmith.core.event import Event
from pipsmith.core.move import Move
from pipsmith.core.state import replace
from pipsmith.games.lockwork.rules import events
from pipsmith.games.lockwork.rules.crack import Crack
from pipsmith.games.lockwork.rules.effects import CALL_KEYS, CARD_KEYS
from pipsmith.games.lockwork.rules.house import Payout
from pipsmith.games.lockwork.rules.run import Run


class Influence(NamedTuple):
    """What there is to say of a card, beyond its rank, its colour and its link."""

    sources: tuple[str, ...] = ()
    extra_links: int = 0
    """Added to the chain, on top of the one that any link adds."""


def influence_on(crack: Crack, card: str) -> Influence:
    """The sources that account for this card's move. Of two that do the same, one is named."""
    link = crack.link_to(card)

    def does(crack: Crack) -> tuple[int, int]:
        return crack.travel(card, link), crack.effect_on(card, link).chain_add if link else 0

    whole = does(crack)
    needed: list[str] = []
    for source in _having(crack, CARD_KEYS):
        if does(rest := _without(crack, source)) == whole:
            crack = rest
        else:
            needed.append(source)
    return Influence(tuple(needed), extra_links=whole[1])


def bonuses(run: Run, crack: Crack) -> dict[str, int]:
    """The Cut that each source adds to a call now. Outside the band there is no call."""
    if crack.tripped or not crack.in_band:
        return {}
    added = {}
    for source in _having(crack, CALL_KEYS):
        rest = _without(crack, source)
        added[source], crack = run.payout(crack).total - run.payout(rest).total, rest
    return {source: cut for source, cut in added.items() if cut}


def receipt(run: Run, latest: Iterable[Event]) -> list[str]:
    """The last call's pay in words, with what was added to it set apart from the three parts."""
    since = dropwhile(lambda it: not isinstance(it, events.Called), latest)
    call, *earlier = takewhile(
        lambda it: not isinstance(it, events.DialReached | events.Fell), since
    )
    assert isinstance(call, events.Called)
    cut, job = run.house.cut, run.job if run.cracked else run.job - 1
    plain = Payout(
        standing=replace(run, job=job).standing_cut,
        precision=cut.for_precision(abs(call.dial - call.number)),
        chain=cut.for_chain(call.chain),
    )
    others = [event.tool.effect for event in earlier if isinstance(event, events.ToolUsed)]
    others += [each.effect for each in run.house.complications]
    others_pay = any(effect.uses_any(CALL_KEYS) for effect in others)
    added = call.payout.total - plain.total
    return plain.in_words + ([f"{'bonus' if others_pay else 'crew'} {added}"] if added else [])


def influences_on_the_line(run: Run, latest: Iterable[Event]) -> list[Influence]:
    """For each card of the line. A crack forgets its spent tools, so it is played again."""
    assert run.crack
    since = takewhile(lambda it: not isinstance(it, events.DialReached | events.Fell), latest)
    crack, line = replace(run.crack_at(run.crack.number), deck=()), []
    for event in reversed(list(since)):
        match event:
            case events.Played():
                crack, influence = _replayed(crack, Move("play", (event.card,)))
                line.append(influence)
            case events.Slipped():
                crack, influence = _replayed(crack, Move("slip", (event.card,)))
                line.append(influence)
            case events.ToolUsed():
                crack, _ = _replayed(crack, Move("use", (event.tool.id,)))
    return line


@lru_cache(maxsize=4096)
def _replayed(crack: Crack, move: Move) -> tuple[Crack, Influence]:
    item = str(move.words[0])
    influence = influence_on(crack, item) if move.verb == "play" else Influence()
    return replace(crack, hand=(item,)).turn(move), influence


def _having(crack: Crack, keys: tuple[str, ...]) -> list[str]:
    sources = (*crack.in_force, *crack.tools)
    return [each for each in sources if crack.house.entries[each].effect.uses_any(keys)]


@lru_cache(maxsize=1024)
def _without(crack: Crack, source: str) -> Crack:
    in_force = tuple(other for other in crack.in_force if other != source)
    tools = tuple(other for other in crack.tools if other != source)
    return replace(crack, in_force=in_force).with_tools(tools)
