"""A crack: the dial, the line, and what each card in the hand would do."""

from dataclasses import replace

from rich.console import Group, RenderableType
from rich.text import Text

from pipsmith.cli.boards.pieces import DOUBLE, Piece, boxed, captioned, one_line, side_by_side
from pipsmith.cli.boards.question import Choice, Question
from pipsmith.core.move import Move
from pipsmith.core.text import listed
from pipsmith.games.lockwork.rules.cards import RANK, is_red, pictured
from pipsmith.games.lockwork.rules.crack import CALL, Crack, move_for
from pipsmith.games.lockwork.rules.links import Link
from pipsmith.games.lockwork.rules.preview import KEYS, influences, warning
from pipsmith.games.lockwork.rules.state import Lockwork
from pipsmith.games.lockwork.terminal import pages
from pipsmith.games.lockwork.terminal.dial import WIDTH, ZONE_STYLES, strip

_WIDEST_CARD = 14
_KEYS = KEYS + "aeghjkmopt"
"""Letters that nothing else uses, for a house with a larger hand or rail."""


def draw(state: Lockwork, crack: Crack, hand: list[str]) -> RenderableType:
    if state.phase == "fall":
        below: RenderableType = pages.rail(state, keys=_KEYS)
    else:
        width = min(_WIDEST_CARD, (WIDTH + 1) // max(1, len(crack.hand)) - 1)
        below = side_by_side(
            _card(state, crack, item, key, width) for item, key in zip(hand, _KEYS, strict=False)
        )
    return Group(*pages.job_lines(state), strip(crack), _status(state, crack), _line(crack), below)


def _status(state: Lockwork, crack: Crack) -> Text:
    low, high = crack.edges
    left = len(crack.deck) if crack.left_to_deal is None else crack.left_to_deal
    at_par = crack.turns >= crack.par
    parts = [
        Text(f"Number {crack.number}", "bold"),
        Text(f"Band {low}–{high}", "good"),
        Text(f"Alarm {crack.alarm}", "bad"),
        Text(f"Turns {crack.turns}, par {crack.par}", "warning" if at_par else ""),
        Text(f"Chain {crack.chain}", "brass" if crack.chain else ""),
        Text(f"Deck {min(left, len(crack.deck))}"),
    ]
    return one_line(Text(" · ").join(parts))


def _line(crack: Crack) -> Text:
    """As many of the latest cards as fit, then the tools at work."""
    tools = [crack.house.name(tool) for tool in crack.tools]
    tail = Text(f"  + {listed(tools)}" if tools else "", "key")
    cards = [
        Text.assemble(
            (f"×{laid.link.multiplier} " if laid.link else "", "brass"),
            (pictured(laid.card), "bad" if is_red(laid.card) else ""),
            (" slipped" if laid.slipped else f" {laid.moved:+}", "quiet"),
        )
        for laid in crack.line
    ] or [Text("empty", "quiet")]
    while len(cards) > 1 and sum(len(card) + 3 for card in cards) + len(tail) > WIDTH - 3:
        cards.pop(0)
    return one_line(Text.assemble("Line: ", Text(" › ").join(cards), tail))


def _card(state: Lockwork, crack: Crack, item: str, key: str, width: int) -> Piece:
    after = crack.turn(move_for(item))
    if item in RANK:
        name, inner = pictured(item), width - 2
        piece = boxed([name.ljust(inner), name.rjust(inner)], width, "bad" if is_red(item) else "")
        _, link, moved, _ = after.line[-1]
        captions = [
            Text.assemble((f"{moved:+} → ", "quiet"), (str(after.dial), "bold")),
            Text(_outcome(state, after), ZONE_STYLES[after.zone]),
            Text(_why(link, influences(crack, item), width), "brass"),
        ]
        if len(captions[0]) > width:
            captions[0] = Text(f"→ {after.dial}", "bold")
    else:
        tool = state.house.gear[item]
        first, _, rest = tool.name.partition(" ")
        piece = boxed([first, rest], width, "cyan", DOUBLE)
        lasts = "next card" if tool.lasts == "card" else "this crack"
        captions = [
            Text("tool", "quiet"),
            Text("no gain" if item in crack.tools else lasts),
            Text(),
        ]
    if after.failed and not after.tripped:
        captions[1] = Text("✗ no cards", "bad")
    piece[-1] = Text.assemble(piece[-1][:1], (f"[{key}]", "key"), piece[-1][4:])
    return captioned(piece, *captions)


def _why(link: Link | None, sources: list[str], width: int) -> str:
    words = ", ".join([str(link), *sources] if link else sources)
    return words if len(words) <= width else f"{str(link or sources[0])[: width - 1]}…"


def _outcome(state: Lockwork, after: Crack) -> str:
    if after.zone != "in":
        return {"under": "under", "danger": "! danger", "alarm": "✗ ALARM"}[after.zone]
    return f"{'✓✓' if after.dial == after.number else '✓'} pays {state.payout(after).total}"


def _turn(crack: Crack, move: Move, key: str, label: str = "") -> Choice:
    """One that would fail the crack asks first. With no label, it is a card on the board."""
    choice = Choice(key, label, (move,), on_board=not label)
    if not (words := warning(crack, move)):
        return choice
    do_it = f"{move.verb.capitalize()} it"
    sure = Question(f"{words} {do_it} anyway?", (Choice("y", do_it, (move,)),))
    return replace(choice, moves=(), then=sure)


def ask(state: Lockwork, crack: Crack, hand: list[str]) -> Question:
    if state.phase == "fall":
        falls = zip(_KEYS, state.legal_moves(), strict=False)
        choices = [Choice(key, "", (move,), on_board=True) for key, move in falls]
        then = "Then you retry this dial." if len(choices) > 1 else "That ends the run."
        return Question(f"The crack has failed. Who takes the fall? {then}", tuple(choices))
    choices, slips = [], []
    for key, item in zip(_KEYS, hand, strict=False):
        choices.append(_turn(crack, move_for(item), key))
        if item in RANK and crack.slips_left:
            slips.append(_turn(crack, Move("slip", (item,)), key, pictured(item)))
    prompt = "Play a card by its number, to bring the dial into the band."
    if crack.in_band:
        choices.append(Choice("c", f"Call it, for {state.payout(crack).total} Cut", (CALL,)))
        prompt = "The dial is in the band. Call it, or play on for more Cut."
    if slips:
        which = Question("Slip which card? It moves nothing, but the next links to it.", (*slips,))
        choices.append(Choice("s", "Slip", then=which))
    return Question(prompt, (*choices, *pages.choices(state)))
