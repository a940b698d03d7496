"""Where a game stands, in a few words."""

from pipsmith.core.names import Cast
from pipsmith.core.state import Result, State
from pipsmith.core.text import listed
from pipsmith.tables.plain.figures import round_in, scores_in
from pipsmith.tables.plain.pieces import in_words, label

_NAMED = 3


def facts(state: State) -> list[str]:
    """Without names. The first tells one saved game from another."""
    view, scores = state.view(), scores_in(state)
    found = ["Game over" if state.actor is None else round_in(view)]
    if scores:
        found.append(f"Score{'s' if scores[1:] else ''} {', '.join(map(in_words, scores))}")
    numbers = (key for key, value in view.items() if type(value) is int and key != "turn")
    return list(filter(None, found)) or [f"{label(k)} {in_words(view[k])}" for k in numbers][:1]


def verdict(result: Result, cast: Cast) -> str:
    """
    >>> verdict({"scores": [61, 104], "winners": [1]}, Cast(["You", "Ada"]))
    'Ada wins with 104.'
    """
    scores, winners = result["scores"], result["winners"]
    if len(scores) == 1:
        return f"{cast.does(0, 'score')} {in_words(scores[0])}."
    if len(winners) == 1:
        return f"{cast.does(winners[0], 'win')} with {in_words(scores[winners[0]])}."
    return f"{listed(map(cast.name, winners))} share the win." if winners else "Nobody wins."


def summary(state: State, cast: Cast) -> str:
    """It names no leader, since in some games the lowest score is the best."""
    if result := state.result():
        return verdict(result, cast)
    said, scores = facts(state), scores_in(state)
    if 1 < len(scores) <= _NAMED:
        said[-1] = ", ".join(f"{cast.name(n)} {in_words(each)}" for n, each in enumerate(scores))
    return " ".join(f"{fact}." for fact in said)
