"""The Fence: what it stocks, what it charges and what it will sell."""

from itertools import accumulate, takewhile

from pipsmith.core.chance import Draw
from pipsmith.core.move import Move
from pipsmith.core.state import Json
from pipsmith.games.lockwork.rules.cards import RANK, card_of, count_cards
from pipsmith.games.lockwork.rules.run import Phase, Run

LEAVE, RETIRE = Move("leave"), Move("retire")

SUPPLIES: tuple[Phase, ...] = ("crew", "tools", "cards")

DECK_SIZE = 500
"""Far beyond any real run. It bounds the work of a move under a designer's house."""


def supply(run: Run, kind: Phase) -> Draw:
    """One of the three draws that stock a visit."""
    stock = run.house.fence
    if kind == "crew":
        known = {*run.crew, *run.dismissed, *(member for member, _, _ in run.falls)}
        count, pool = stock.crew_offers, [each for each in run.house.members if each not in known]
    elif kind == "tools":
        count, pool = stock.tool_offers, list(run.house.gear)
    else:
        cards = [card_of(rank, suit) for suit in stock.card_suits for rank in stock.card_ranks]
        count, pool = stock.card_offers, list(dict.fromkeys(cards))
    return Draw(min(count, len(pool)), tuple(pool), stream=f"fence {run.job} {kind}")


def _at_heat(run: Run, listed: int) -> int:
    return listed * run.house.heat.price_percent[run.heat - 1] // 100


def price(run: Run, item: str) -> int:
    entry = run.house.members.get(item) or run.house.gear.get(item)
    return _at_heat(run, entry.price if entry else run.house.fence.card_price)


def burn_price(run: Run, after_more: int = 0) -> int:
    """Of the next burn, or of the one after this many more."""
    stock = run.house.fence
    return _at_heat(run, stock.burn_price + stock.burn_step * (run.burns + after_more))


def burn_totals(run: Run, budget: int, most: int) -> list[int]:
    """What one burn, two burns and so on would cost in all, as far as the budget goes."""
    totals = accumulate(burn_price(run, made) for made in range(most))
    return list(takewhile(lambda total: total <= budget, totals))


def too_dear(run: Run, cost: int) -> str | None:
    return f"it costs {cost} and you have {run.cut}" if cost > run.cut else None


def against_buying(run: Run, item: str) -> str | None:
    limits = run.house.limits
    if item not in run.offers:
        return "it is not on offer"
    if item in run.house.members:
        if len(run.rail) >= limits.rail:
            return "the rail is full"
    elif item in run.house.gear and run.tools_held >= limits.tools_in_deck:
        return f"the deck already holds {limits.tools_in_deck} tools"
    elif len(run.deck) >= DECK_SIZE:
        return f"a deck holds at most {DECK_SIZE} cards"
    return too_dear(run, price(run, item))


def against_burning(run: Run, item: str) -> str | None:
    fewest = run.house.limits.min_playing_cards
    if item not in run.deck:
        return "it is not in the deck"
    if why_not := too_dear(run, burn_price(run)):
        return why_not
    if item in RANK and count_cards(run.deck) <= fewest:
        return f"the deck keeps at least {fewest} playing cards"
    return None


def against_dismissing(run: Run, member: str) -> str | None:
    """A dismissal costs a life and pays nothing, so it is only ever a way to make room."""
    prices = [price(run, item) for item in run.offers if item in run.house.members]
    if not run.house.fence.dismissals:
        return "crew stay on the rail until they take the fall"
    if member not in run.crew:
        return "they are not on the rail"
    if len(run.rail) < run.house.limits.rail:
        return "there is room on the rail already"
    if len(run.rail) == 1:
        return "somebody must stay on the rail"
    if not prices or min(prices) > run.cut:
        return "there is nobody here whom you could recruit in their place"
    return None


def moves(run: Run) -> tuple[Move, ...]:
    buys = [Move("buy", (item,)) for item in run.offers if not against_buying(run, item)]
    items = dict.fromkeys(run.deck)
    # All cards are alike in this, as are all tools, so one of each is asked about.
    one_of = {item in RANK: item for item in items}
    may_burn = {is_card: not against_burning(run, item) for is_card, item in one_of.items()}
    burns = [Move("burn", (item,)) for item in items if may_burn[item in RANK]]
    dismissals = [Move("dismiss", (it,)) for it in run.crew if not against_dismissing(run, it)]
    trades = (*buys, *burns, *dismissals)
    return (*trades, LEAVE, RETIRE) if run.won else (*trades, LEAVE)


def view(run: Run) -> Json:
    return {
        "offers": [{"id": item, "price": price(run, item)} for item in run.offers],
        "burn_price": burn_price(run),
    }
