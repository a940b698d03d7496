"""What one simulation found, in a few sentences."""

from collections.abc import Iterator

from pipsmith.core.house_rules import house_rules
from pipsmith.core.text import listed, percent
from pipsmith.lab import wording
from pipsmith.lab.fairness import fairness
from pipsmith.lab.figures import BOTS, SEATS, is_share
from pipsmith.lab.readings import Readings
from pipsmith.lab.wording import amounts, clauses, durations, sentence

_TOLD_APART = ("turns", "minutes", "unfinished")


def summary(results: Readings) -> list[str]:
    if not results.games:
        return ["No game was played."]
    seats = fairness(results)
    parts = [
        _played(results),
        _wins(results),
        seats.words if seats else "",
        _scores(results),
        _length(results),
        f"On average: {clauses(others)}" if (others := list(_headlines(results))) else "",
    ]
    return [sentence(part) for part in parts if part]


def _played(results: Readings) -> str:
    plan, changes = results._plan, house_rules(results._plan.setup)
    who = f"The bot{'s' * (len(set(plan.names)) > 1)} {wording.bots(plan)}"
    players = f" for {len(plan.names)} players" if len(plan.names) > 1 else ""
    rules = f"with house rules. {clauses(changes)}" if changes else "by the published rules"
    return (
        f"{who} played {wording.games(results.games)} of {plan.setup.game.title}{players}, {rules}"
    )


def _wins(results: Readings) -> str:
    plan, names = results._plan, dict.fromkeys(results._plan.names)
    if "wins" not in plan.outcomes:
        return ""
    if len(plan.names) == 1:
        value, low, high = (percent(each or 0, 1) for each in results["seat.1.wins"][:3])
        return f"It wins {value} of them, and its true rate is likely to be {low} to {high}"
    if len(names) == 1:
        return ""
    shares = {name: results[f"bot.{name}.wins"].value or 0 for name in names}
    ranked = sorted(shares, key=shares.__getitem__, reverse=True)
    told = listed(f"{name} wins {percent(shares[name], 1)}" for name in ranked)
    doubt = "" if plan.rotate else ". The bots kept their seats, so a seat's edge is mixed in"
    ends = [results[f"bot.{name}.wins"] for name in names]
    luck = max((each.high or 0) - (each.low or 0) for each in ends) / 2
    each = "For each seat that it holds, " if len(names) < len(plan.names) else "Of these games, "
    return f"{each}{told}, give or take {100 * luck:.1f} points{doubt}"


def _scores(results: Readings) -> str:
    if "scores" not in results._spreads or not results._tally.spread("scores"):
        return ""
    low, middle, high = amounts(
        [results._quantile("scores", share).value or 0 for share in (0.1, 0.5, 0.9)]
    )
    spread = "" if low == high else f", and eight in ten are from {low} to {high}"
    return f"A typical score is {middle}{spread}"


def _length(results: Readings) -> str:
    minutes = results._lengths["minutes"]
    (mean,), (longer,) = (durations([minutes[each].value or 0]) for each in ("mean", "p90"))
    (turns,) = amounts([results["turns"].value or 0])
    over = "" if turns == "1" else f", over {turns} turns"
    most = f", and nine in ten end within {longer}" if results["minutes"].stderr else ""
    return f"A game would take people about {mean}{over}{most}"


def _headlines(results: Readings) -> Iterator[str]:
    for figure in results._shown:
        told = figure.key in _TOLD_APART or is_share(figure)
        value = results[figure.key].value
        if figure.headline and value and not told and figure.section not in (SEATS, BOTS):
            (amount,) = amounts([value], figure.kind)
            yield f"{wording.subject(figure, results._plan)} {amount}{wording.unit(figure)}"
