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
from pipsmith.games.lockwork.rules.preview import (
    FEW_TURNS,
    KEYS,
    chain_pay,
    links_in_force,
    out_of_turns,
    turns_left,
    turns_to_finish,
    warning,
)
from pipsmith.games.lockwork.rules.sources import bonuses, influence_on
from pipsmith.games.lockwork.rules.state import Lockwork
from pipsmith.games.lockwork.terminal import pages
from pipsmith.games.lockwork.terminal.dial import WIDTH, ZONE_STYLES, strip

_WIDEST_CARD = 14
_LINKS_AHEAD = 3
_KEYS = KEYS + "aeghjkmopt"
"""Letters that nothing else uses, for a house with a larger hand or rail."""


def draw(state: Lockwork, crack: Crack, hand: list[str]) -> RenderableType:
    above = (*pages.job_lines(state), strip(crack), _status(crack))
    if state.phase == "fall":
        return Group(*above, _line(crack), pages.rail(state, keys=_KEYS))
    width = min(_WIDEST_CARD, (WIDTH + 1) // max(1, len(crack.hand)) - 1)
    cards = side_by_side(
        _card(state, crack, item, key, width) for item, key in zip(hand, _KEYS, strict=False)
    )
    links = Text.assemble(("Links: ", "bold"), ", ".join(map(str, links_in_force(crack))))
    sums = [links] if state.options.hide_previews else []
    return Group(*above, _pay(state, crack), _line(crack), cards, *sums)


def _status(crack: Crack) -> Text:
    low, high = crack.edges
    left = len(crack.deck) if crack.left_to_deal is None else crack.left_to_deal
    at_par, coming = crack.turns >= crack.par, crack.alarm_after(crack.turns + 1)
    parts = [
        Text(f"Number {crack.number}", "bold"),
        Text(f"Band {low}–{high}", "good"),
        Text(f"Alarm {crack.alarm}{f', next {coming}' if coming < crack.alarm else ''}", "bad"),
        Text(f"Turns {crack.turns}, par {crack.par}", "warning" if at_par else ""),
        Text(f"Deck {min(left, len(crack.deck))}"),
    ]
    return one_line(Text(" · ").join(parts))


def _pay(state: Lockwork, crack: Crack) -> Text:
    """What the chain is worth, and who adds to a call now."""
    now, *later = chain_pay(state, crack, _LINKS_AHEAD)
    payers = [
        f"{pages.short_name(state, who)} {cut:+}" for who, cut in bonuses(state, crack).items()
    ]
    return one_line(
        Text.assemble(
            (f"Chain {crack.chain} pays {now}", "brass" if crack.chain else ""),
            (f", then {', '.join(map(str, later))}", "quiet"),
            (f" · {', '.join(payers)}" if payers else "", "good"),
        )
    )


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
    after, hidden = crack.turn(move_for(item)), state.options.hide_previews
    if item in RANK:
        name, inner = pictured(item), width - 2
        piece = boxed([name.ljust(inner), name.rjust(inner)], width, "bad" if is_red(item) else "")
        captions = [] if hidden else _preview(state, crack, item, width)
        if not hidden and (crack.chain or after.chain):
            piece[0] = _on_the_edge(piece[0], _chain_left(crack, after, inner))
    else:
        tool = state.house.gear[item]
        first, _, rest = tool.name.partition(" ")
        piece = boxed([first, rest], width, "cyan", DOUBLE)
        lasts = "next card" if tool.lasts == "card" else "this crack"
        captions = [Text("tool", "quiet"), Text("no gain" if item in crack.tools else lasts)]
    if after.failed and not after.tripped and not hidden:
        captions[1] = Text("✗ no cards", "bad")
    if after.tripped and turns_to_finish(crack) == 0 and not hidden:
        captions[1] = Text("✗ too late", "bad")
    piece[-1] = _on_the_edge(piece[-1], Text(f"[{key}]", "key"))
    return captioned(piece, *captions)


def _on_the_edge(edge: Text, words: Text) -> Text:
    return Text.assemble(edge[:1], words, edge[1 + len(words) :])


def _chain_left(crack: Crack, after: Crack, width: int) -> Text:
    added = after.chain - crack.chain
    more = f" {added:+}" if added > 1 else ""
    wordings = (f"chain {after.chain}{more}", f"chain {after.chain}", f"c{after.chain}", "")
    words = next(each for each in wordings if len(each) <= width)
    return Text(words, "brass" if after.chain else "quiet")


def _preview(state: Lockwork, crack: Crack, card: str, width: int) -> list[Text]:
    after = crack.turn(move_for(card))
    _, link, moved, _ = after.line[-1]
    lands = Text.assemble((f"{moved:+} → ", "quiet"), (str(after.dial), "bold"))
    sources = dict.fromkeys([*influence_on(crack, card).sources, *bonuses(state, after)])
    names = ", ".join(pages.short_name(state, source) for source in sources)
    reasons = [each for each in (str(link or ""), names) if each] or [""]
    return [
        lands if len(lands) <= width else Text(f"→ {after.dial}", "bold"),
        Text(_outcome(state, after), ZONE_STYLES[after.zone]),
        *(Text(it if len(it) <= width else f"{it[: width - 1]}…", "brass") for it in reasons),
    ]


def _outcome(state: Lockwork, after: Crack) -> str:
    if after.zone != "in":
        return {"under": "under", "danger": "! danger", "alarm": "✗ ALARM"}[after.zone]
    return f"{'✓✓' if after.dial == after.number else '✓'} pays {state.payout(after).total}"


def _turn(state: Lockwork, move: Move, key: str, label: str = "") -> Choice:
    """One that would fail the crack asks first. With no label, it is a card on the board."""
    choice = Choice(key, label, (move,), on_board=not label)
    if not (words := warning(state, move)):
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
        choices.append(_turn(state, move_for(item), key))
        if item in RANK and crack.slips_left:
            slips.append(_turn(state, Move("slip", (item,)), key, pictured(item)))
    prompt = "Play a card by its number, to bring the dial into the band."
    if crack.in_band:
        choices.append(Choice("c", f"Call it, for {state.payout(crack).total} Cut", (CALL,)))
        prompt = "The dial is in the band. Call it, or play on for more Cut."
    if left := turns_to_finish(crack):
        prompt += f" Only {turns_left(left)}!" if left <= FEW_TURNS else f" {turns_left(left)}."
    if slips:
        which = Question("Slip which card? It moves nothing, but the next links to it.", (*slips,))
        choices.append(Choice("s", "Slip", then=which))
    return Question(out_of_turns(crack) or prompt, (*choices, *pages.choices(state)))
