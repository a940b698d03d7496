"""Reasons not to take a simulation's figures at their word."""

from collections.abc import Iterator, Mapping, Sequence

from pipsmith.core.errors import PipsmithError
from pipsmith.core.house_rules import Change, house_rules
from pipsmith.core.parts import part
from pipsmith.core.text import counted, listed, percent
from pipsmith.lab import wording
from pipsmith.lab.plan import Plan
from pipsmith.lab.readings import Readings

MANY_UNFINISHED = 0.05


def cautions(results: Sequence[Readings], names: Sequence[str] = ()) -> list[str]:
    """`names` are those of a comparison's settings."""
    return [*unfit_habits([each._plan for each in results]), *_unfinished(results, names)]


def unfit_habits(plans: Sequence[Plan]) -> Iterator[str]:
    game = plans[0].setup.game
    for bot in game.bots():
        own = [plan for plan in plans if bot in plan.bots and _unforeseen(plan, bot)]
        if not own:
            continue
        changes = {each.key: each for plan in own for each in _unforeseen(plan, bot)}.values()
        others = [each for each in game.bots() if all(_adapts(plan, each) for plan in own)]
        advice = f" Try {listed(others, 'or')}, which can adapt." if others else ""
        if own[0].hurried:
            advice = " One that adapts is too slow to wait for, so trust only large differences."
        yield (
            f"The bot {bot} does not adapt to these house rules, so the figures may mislead. Its "
            f"habits were made for other numbers: {wording.clauses(map(_as_published, changes))}."
            f"{advice}"
        )


def _as_published(change: Change) -> str:
    return f"{change.title} ({f'published: {change.published}' if change.published else 'new'})"


def _unforeseen(plan: Plan, bot: str) -> list[Change]:
    """The house rules that this bot's habits were not made for."""
    bots = part(plan.setup.game.package, "bots")
    habits: Mapping[str, Sequence[str]] = getattr(bots, "HABITS", {})
    return [
        change
        for change in house_rules(plan.setup)
        if any(_overlap(change.key, key) for key in habits.get(bot, ()))
    ]


def _overlap(key: str, other: str) -> bool:
    """
    >>> _overlap("xp.level", "xp"), _overlap("xp", "xp.level"), _overlap("dice_sides", "dice")
    (True, True, False)
    """
    return all(a == b for a, b in zip(key.split("."), other.split("."), strict=False))


def _adapts(plan: Plan, bot: str) -> bool:
    if bot == "random" or _unforeseen(plan, bot):
        return False
    try:
        plan.setup.require_bot(bot)
    except PipsmithError:
        return False
    return True


def _unfinished(results: Sequence[Readings], names: Sequence[str]) -> Iterator[str]:
    unfinished = sum(each._tally.of("unfinished").total for each in results)
    if not unfinished:
        return
    shares = [each["unfinished"].value or 0 for each in results]
    where = f" with {names[shares.index(max(shares))]}" if names else ""
    many = (
        f" That is {percent(max(shares))} of games{where}, enough to skew every figure. "
        "These rules or bots may stall."
    )
    yield (
        f"{wording.games(unfinished)} unfinished, cut off at "
        f"{counted(results[0]._plan.cap, 'turn')}: such a game has no winner or score, and its "
        f"length is too short.{many if max(shares) >= MANY_UNFINISHED else ''}"
    )
