"""A table for any game, such as one from another package, drawn from its rules alone."""

from contextlib import suppress
from itertools import islice
from types import SimpleNamespace
from typing import Any, NamedTuple

from pipsmith.core.errors import PipsmithError
from pipsmith.core.game import Game
from pipsmith.core.names import Cast
from pipsmith.core.settings import Between, hints
from pipsmith.core.state import State
from pipsmith.core.text import counted
from pipsmith.tables.plain.figures import Figure, figures, round_in
from pipsmith.tables.plain.pieces import Reader, in_words, phrase
from pipsmith.tables.plain.summary import summary, verdict
from pipsmith.tables.plain.throws import Run, recent
from pipsmith.web.boards.board import FRIENDS, REAL_DICE, SET_UP, Board
from pipsmith.web.boards.plain_moves import Offer, offer
from pipsmith.web.scene import Prompt, Scene

_LINES_TOLD = 16
_BRIEF = 20


class Column(NamedTuple):
    name: str
    tag: str
    """Marks the mover or a winner."""
    followed: bool
    figures: tuple[Figure, ...]


class Place(NamedTuple):
    name: str
    score: str
    won: bool


class Picture(NamedTuple):
    heading: str
    round: str
    mover: int | None
    runs: tuple[Run, ...]
    brief: Cast
    """With long names cut short, so that what is said of them stays in view."""
    figures: tuple[Figure, ...]
    columns: tuple[Column, ...]
    busy: bool
    """The view has pieces of its own or much to say, so the latest throw gets less room."""
    own_dice: bool
    """The view has dice, which come and go, so the latest throw keeps a place for them."""
    told: tuple[str, ...]
    """What has happened, the latest first."""
    places: tuple[Place, ...]
    offer: Offer


def _picture(scene: Scene[State]) -> Picture:
    state, result = scene.state, scene.state.result()
    lately = recent(scene.setup.first_state, scene.timeline)
    shown = figures(scene.setup.game, state, Reader(scene.names, lately.sides))
    mover, (table, seats) = lately.mover, lately.unrepeated(shown)
    own_dice = any(figure.is_the_dice for figure in shown.table)
    if result:
        heading = verdict(result, scene.cast).removesuffix(".")
        tags = dict.fromkeys(result["winners"], "Winner")
    elif mover is None or scene.status != "live":
        heading, tags = "Setting up" if scene.status == "live" else "Abandoned", {}
    else:
        heading = f"{scene.cast.whose(mover, opening=True)} turn"
        tags = {mover: "To play"} if seats[1:] else {}
    own = [seat for seat in scene.mine if isinstance(seat, int)]
    followed = own[0] if len(own) == 1 and not result else next(iter(tags), None)
    columns = (
        Column(name, tags.get(seat, ""), seat == followed, seats[seat])
        for seat, name in enumerate(scene.names)
    )
    events = islice(scene.timeline.latest_events(), _LINES_TOLD)
    return Picture(
        heading=heading,
        round=round_in(state.view()),
        mover=mover,
        runs=lately.beside(shown),
        brief=Cast([_brief(name) for name in scene.names]),
        figures=table,
        columns=tuple(columns),
        busy=own_dice or _busy(state, table + seats[0]),
        own_dice=own_dice,
        told=tuple(event.tell(scene.names) for event in events),
        places=_places(scene),
        offer=offer(scene),
    )


def _brief(name: str) -> str:
    return name if len(name) <= _BRIEF else f"{name[:_BRIEF].strip()}…"


def _busy(state: State, shown: tuple[Figure, ...]) -> bool:
    pieces = [piece for figure in shown for row in figure.rows for piece in row]
    wordy = len(shown) > 5 or len(pieces) > 12 or any(len(each.text) > 40 for each in pieces)
    no_chance = state.verbs.isdisjoint({"dice", "draw"})
    return wordy or no_chance or any(figure.has_pieces for figure in shown)


def _places(scene: Scene[State]) -> tuple[Place, ...]:
    if not (result := scene.state.result()):
        return ()
    scores, winners = result["scores"], result["winners"]
    lowest_wins = any(scores[seat] < max(scores) for seat in winners)
    order = sorted(range(len(scores)), key=scores.__getitem__, reverse=not lowest_wins)
    order.sort(key=lambda seat: seat not in winners)
    return tuple(Place(scene.names[n], in_words(scores[n]), n in winners) for n in order)


def _prompt(scene: Scene[State], picture: Picture) -> Prompt:
    words, actions = picture.offer.words, picture.offer.actions
    # The mat's heading says whose turn it is too, so a long name need not crowd the dock.
    if words and len(picture.heading) > _BRIEF:
        return Prompt(words, actions)
    return Prompt(f"{picture.heading}. {words}".strip(), actions)


def _caption(game: Game) -> str:
    bounds = getattr(hints(game.options).get("players"), "__metadata__", ())
    for each in bounds:
        if isinstance(each, Between) and each.low != each.high:
            return f"{each.low}–{each.high} players"
    return counted(game.set_up({}).first_state.players, "player")


class _CardBoard(Board):
    """The same table, with cards for its emblem."""

    @property
    def macros(self) -> Any:
        shared = super().macros
        return SimpleNamespace(**vars(shared) | {"art": shared.card_art})


def board_of(game: Game) -> Board:
    caption, cards = "", False
    # A game whose house is at fault must not take the home page with it.
    with suppress(PipsmithError):
        caption, verbs = _caption(game), game.set_up({}).first_state.verbs
        cards = "draw" in verbs and "dice" not in verbs
    real = "Real cards" if cards else "Real dice"
    return (_CardBoard if cards else Board)(
        name="plain",
        caption=caption,
        picture=_picture,
        prompt=_prompt,
        summary=lambda scene: summary(scene.state, scene.cast) or "Under way.",
        phrase=lambda scene, move: phrase(move),
        ways=(SET_UP, FRIENDS, REAL_DICE._replace(label=real)),
        real=real,
    )
