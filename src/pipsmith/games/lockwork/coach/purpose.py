"""What the coach's choice in a crack is for, since figures often cannot tell it from the rest."""

from pipsmith.core.move import Move
from pipsmith.core.text import listed
from pipsmith.games.lockwork.coach.searcher import Searcher
from pipsmith.games.lockwork.rules.cards import RANK, pictured
from pipsmith.games.lockwork.rules.crack import CALL, Crack
from pipsmith.games.lockwork.rules.run import Run

_LONGEST_PLAN = 3


def purpose(run: Run, crack: Crack, move: Move) -> str:
    if move == CALL:
        return "Playing on is not expected to pay more." if crack.hand else ""
    after = crack.turn(move)
    if after.failed:
        return "No move is safe."
    return _way_to_a_call(run, after) or _step_forward(crack, move, after)


def _way_to_a_call(run: Run, crack: Crack) -> str:
    """Where the searcher would go with the cards that are left, if that ends in a call."""
    plan: list[str] = []
    while crack.hand and len(plan) < _LONGEST_PLAN and not crack.tripped:
        move = Searcher(run, crack).move()
        if move == CALL:
            break
        name = run.house.name(str(move.words[0]))
        plan.append(f"a slip of {name}" if move.verb == "slip" else name)
        crack = crack.turn(move)
    if crack.tripped or not crack.in_band:
        return ""
    pay = run.payout(crack).total
    if not plan:
        return f"It lands in the band, where a call pays {pay}."
    return f"It leaves you sure of at least {pay}, by way of {listed(plan)}."


def _step_forward(crack: Crack, move: Move, after: Crack) -> str:
    item = str(move.words[0])
    if move.verb == "use":
        return (
            "It draws a new card, and keeps the chain." if crack.chain else "It draws a new card."
        )
    if after.chain:
        return f"It {'takes the chain to' if crack.chain else 'starts a chain of'} {after.chain}."
    links = {card: link for card in after.hand if card in RANK and (link := after.link_to(card))}
    if links:
        card = max(links, key=lambda card: after.travel(card, links[card]))
        return f"It sets up {links[card]} with {pictured(card)}."
    if move.verb == "slip":
        return f"It gets {pictured(item)} out of your hand at no cost to the dial."
    if after.dial < crack.dial <= crack.number:
        return "It sheds a card that goes down while no link multiplies it."
    nearer = abs(after.number - after.dial) < abs(crack.number - crack.dial)
    return "It brings the dial nearer." if nearer else "It makes room for a new card."
