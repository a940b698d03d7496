"""How large a crack the planner takes. This loads no kernel, so it is quick to ask."""

from heapq import nlargest

from pipsmith.core.errors import PipsmithError
from pipsmith.games.lockwork.rules.run import Run

MOST_TOOL_KINDS = 8
"""In one deck. The tables double with each."""
LARGEST_HAND = 12
"""The search grows with its cube."""


class TooLarge(PipsmithError):
    """A house whose cracks are too large for the planner."""


def check_tool_kinds(count: int) -> None:
    if count > MOST_TOOL_KINDS:
        raise TooLarge(
            f"The planner takes a deck with up to {MOST_TOOL_KINDS} kinds of tool, not {count}."
        )


def check_hand(size: int) -> None:
    if size > LARGEST_HAND:
        raise TooLarge(f"The planner takes hands of up to {LARGEST_HAND} cards, not {size}.")


def check_run(start: Run) -> None:
    """Refuse a run that could come to such a crack, as the planner tries all that is on offer."""
    house, limits, owned = start.house, start.house.limits, start.loadout.deck.tools
    crew = house.members if house.fence.crew_offers else start.crew
    tools = house.gear if house.fence.tool_offers and limits.tools_in_deck else set(owned)
    kinds = min(len(tools), max(len(set(owned)), limits.tools_in_deck))
    check_tool_kinds(kinds)
    complications = [each.id for each in house.complications]
    added = 0
    for sources, at_once in ((crew, limits.rail), (tools, kinds), (complications, 1)):
        added += sum(nlargest(at_once, (max(0, house.entries[s].effect.hand_add) for s in sources)))
    check_hand(limits.hand + added)
