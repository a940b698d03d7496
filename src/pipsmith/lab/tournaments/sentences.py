"""A tournament's summary and warnings."""

from collections.abc import Iterator
from dataclasses import replace

from pipsmith.core.house_rules import HEADING, house_rules
from pipsmith.core.text import counted, listed, percent
from pipsmith.lab import wording
from pipsmith.lab.cautions import unfit_habits
from pipsmith.lab.tournaments.standings import Standings

_MOST_MISFITS = 3


def summary(standings: Standings) -> Iterator[str]:
    names, order = standings.plan.names, standings.order
    if changes := house_rules(standings.plan.setup):
        yield f"{HEADING}. {wording.clauses(changes, len(changes))}."
    if out := [names[each.bot] for each in standings.withdrawn]:
        yield f"Withdrawn, and left out of every figure: {listed(out, most=len(out) + 1)}."
    if len(order) < 2:
        yield "Too few bots are left to compare."
        return
    if standings.all_tied:
        yield "Every game was a tie. Either the bots play alike, or these options give no choice."
        return
    first, score = names[order[0]], standings.score(order[0]).value
    if not standings.schedule.is_solo:
        best, second = (standings.elo(bot).value or 0 for bot in order[:2])
        gap = f"{points} above" if (points := round(best - second)) else "level with"
        yield f"The bot {first} is rated highest, {gap} {names[order[1]]}."
    elif score is not None:
        yield (
            f"This game is played alone, so the bots rank by score, and {first} is first with "
            f"{wording.amounts([score])[0]} a game."
        )
    neighbours = standings.neighbours
    if close := [f"{each.bot} and {each.against}" for each in neighbours if not each.verdict]:
        yield f"These games cannot tell apart: {wording.clauses(close)}."
    elif all(each.verdict == "higher" for each in neighbours):
        yield "Every bot does better than the next by more than luck would explain."


def warnings(standings: Standings) -> Iterator[str]:
    """All but the lines that name withdrawn bots."""
    schedule, plan = standings.schedule, standings.plan
    yield from unfit_habits([replace(plan, bots=schedule.bots)])
    if standings.unfinished:
        rule = "has no score, and is behind any that finished" if schedule.is_solo else "is a tie"
        yield (
            f"{standings.unfinished:,} of {wording.games(standings.all_games)} were cut off at "
            f"{counted(plan.cap, 'turn')}. Such a game {rule}."
        )
    if sweep := _sweep(standings):
        yield sweep
    if misfits := standings.misfits:
        told = (
            f"{each.bot} takes {percent(each.share.value or 0)} against {each.against}, where "
            f"they give {percent(each.expected)}"
            for each in misfits
        )
        yield (
            f"The ratings fit the pairs badly: {wording.clauses(told, _MOST_MISFITS)}. "
            "Go by the pairs."
        )


def _sweep(standings: Standings) -> str | None:
    """Where the bots above some line took every game from all those below it."""
    order = sorted(standings.order, key=lambda bot: -(standings.elo(bot).value or 0))
    swept = {pair for pair, each in standings.meetings.items() if each.wins == standings.games}
    names = [standings.plan.names[bot] for bot in order]
    lines = [
        f"{listed(names[:line])} won every game against {listed(names[line:])}"
        for line in range(1, len(order))
        if all((high, low) in swept for high in order[:line] for low in order[line:])
    ]
    if not lines:
        return None
    return (
        f"A gap in the ratings has no upper limit, whatever the intervals show: "
        f"{wording.clauses(lines, _MOST_MISFITS)}."
    )
