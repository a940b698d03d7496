"""A loadout and a feat in plain sentences, for one that has no true text of its own."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from pipsmith.core.text import counted, listed
from pipsmith.games.lockwork.rules.cards import SUITS, card_of
from pipsmith.games.lockwork.rules.catalogue import HEATS, Condition, Deck, Entry, Loadout

_MOMENTS = {"call": "Call a dial", "vault": "Open a vault", "win": "Win"}


def loadout_text(loadout: Loadout, entries: Mapping[str, Entry]) -> str:
    return f"A crew of {len(loadout.crew)}, and {deck_in_words(loadout.deck, entries)}."


def deck_in_words(deck: Deck, entries: Mapping[str, Entry]) -> str:
    suits_with: dict[str, list[str]] = {}
    for suit in SUITS:
        if ranks := getattr(deck, suit):
            suits_with.setdefault(ranks_in_words(ranks), []).append(suit)
    parts = [
        f"{ranks} in {'every suit' if len(suits) == len(SUITS) else listed(suits)}"
        for ranks, suits in suits_with.items()
    ]
    for tool in dict.fromkeys(deck.tools):
        copies = deck.tools.count(tool)
        parts.append(entries[tool].name + (f" ×{copies}" if copies > 1 else ""))
    return f"{counted(len(deck.items), 'card')}: {', '.join(parts)}"


def ranks_in_words(ranks: Sequence[int]) -> str:
    """
    >>> ranks_in_words([1, 2, 3, 12, 12, 13, 13])
    'A–3 and 2 each of Q–K'
    """
    spans = []
    for copies, alike in groupby(range(1, 14), key=ranks.count):
        names = [card_of(rank, "spades")[:-1] for rank in alike]
        span = f"{names[0]}–{names[-1]}" if len(names) > 1 else names[0]
        if copies:
            spans.append(span if copies == 1 else f"{copies} each of {span}")
    return listed(spans, most=len(spans))


def feat_text(condition: Condition, last_job: int) -> str:
    """
    >>> feat_text(Condition("win", heat_at_least=2, falls_at_most=1), 8)
    'Win at Heat II or above with at most 1 fall in the run.'
    """
    heat, job, said = condition.heat_at_least, condition.job_at_least, _MOMENTS[condition.when]
    if heat > len(HEATS):
        return f"It cannot be earned: there is no Heat above {HEATS[-1]}."
    if condition.when == "win" and job > last_job:
        return f"It cannot be earned: the run is won on job {last_job}, before job {job}."
    if heat > 1:
        said += f" at Heat {HEATS[heat - 1]}{' or above' if heat < len(HEATS) else ''}"
    if job > 1 and condition.when != "win":
        said += f" on job {job} or later"
    having = list(_having(condition))
    return f"{said} with {listed(having, most=len(having))}." if having else f"{said}."


def _having(condition: Condition) -> Iterator[str]:
    its = {"call": "the vault's", "vault": "its", "win": "the last vault's"}[condition.when]
    if chain := condition.chain_at_least:
        yield f"a chain of {chain} or more{'' if condition.when == 'call' else ' at the last call'}"
    if crew := condition.crew_at_least:
        yield f"{crew} or more crew on the rail"
    if tools := condition.tools_at_least:
        yield f"{tools} or more tools in the deck"
    if divisor := condition.deck_divisor:
        cards = "more cards than" if divisor == 1 else f"more than one card for every {divisor}"
        yield f"no {cards} you set out with"
    if dials := condition.dials_at_least:
        yield f"{dials} or more of {its} dials cracked"
    if condition.all_exact:
        so_far = " so far" if condition.when == "call" else ""
        yield f"each of {its} dials{so_far} called exactly"
    for most, where in (
        (
            condition.falls_in_job_at_most,
            "on the last job" if condition.when == "win" else "on that job",
        ),
        (condition.falls_at_most, "in the run"),
    ):
        if most is not None:
            yield f"at most {counted(most, 'fall')} {where}" if most else f"no fall {where}"
