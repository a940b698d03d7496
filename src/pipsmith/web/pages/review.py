"""After a game: its review, and a replay to step through."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Query
from starlette.responses import HTMLResponse

from pipsmith.coach import story
from pipsmith.coach.advice import Advice
from pipsmith.coach.review import Review, Reviewed, Swing, TooEarly, TooLong
from pipsmith.core.dealer import Dealer
from pipsmith.core.errors import PipsmithError
from pipsmith.core.names import YOU
from pipsmith.core.state import CHANCE, Actor, Json
from pipsmith.core.text import listed
from pipsmith.tables.saved_match import status_of
from pipsmith.tables.seating import STAND_IN
from pipsmith.tables.timeline import Timeline
from pipsmith.web.api.matches import ended_table, review_job
from pipsmith.web.boards import board_for
from pipsmith.web.frames import Frame, draw_scene, scene_of
from pipsmith.web.numbers import PASTED
from pipsmith.web.pages.graph import graph, tallies
from pipsmith.web.pages.rules import rules_page
from pipsmith.web.scene import Scene
from pipsmith.web.site import LookingBack, Member
from pipsmith.web.templating import macros, page
from pipsmith.web.thinker import wait_words
from pipsmith.web.workers.pool import Stopping

router = APIRouter(prefix="/rooms/{room}/matches/{match}", include_in_schema=False)

_PATIENCE = 1.0
"""Seconds to wait for a review before showing how far it has got."""
_ERRORS_SHOWN = 6
_TOO_EARLY = "This game ended before play began, so there is nothing to review."


class Moment(NamedTuple):
    """A place in the game that is worth a second look."""

    at: int
    seat: int
    gain: str
    words: str
    grade: str | None
    retry: str
    """At a decision, the label of the button that goes on from there."""


async def _scene(member: Member, match: int) -> Scene[Any]:
    room = member.room
    return await member.live.read(lambda: scene_of(room, ended_table(member, match), member.id))


def _rewound(whole: Scene[Any], places: Iterable[int]) -> Iterator[Scene[Any]]:
    """The game at each of these rising places, in one pass. A scene lasts only until the next."""
    timeline = Timeline(whole.setup.first_state, Dealer(""))
    watched = replace(whole, table=None, mine=frozenset(), coach="off", replay=True)
    for at in places:
        timeline.catch_up(whole.timeline, at)
        status = whole.status if at == len(whole.timeline.steps) else status_of(timeline.state)
        yield replace(watched, timeline=timeline, status=status)


def _retry_label(scene: Scene[Any], actor: Actor) -> str:
    anothers = isinstance(actor, int) and scene.seats[actor].held_by != scene.viewer
    return "Try in their seat" if anothers else "Try again"


def _advice(scene: Scene[Any], each: Reviewed) -> Advice:
    """It says "you" only to the person who chose, and a device may be shared."""
    assert each.advice
    own = scene.room.seats_of(scene.viewer, scene.seats)
    if own == {each.seat} or scene.names[each.seat] == YOU:
        return each.advice
    moves = (move._replace(reason=story.of_another(move.reason)) for move in each.advice.moves)
    return replace(each.advice, moves=tuple(moves))


def _verdict(scene: Scene[Any], each: Reviewed) -> str:
    """What was chosen, and what would have been better. `scene` is the position before."""
    assert each.advice
    phrase, best = board_for(scene.setup.game.id).phrase, _advice(scene, each.opening).moves[0]
    moves = listed(f"“{phrase(scene, it.move)}”" for it in each.whole or [each])
    chosen = f"{scene.cast.name(each.seat)} chose {moves}"
    if each.error:
        better = "A better way began with" if each.whole else "Better was"
        return f"{chosen}. {better} “{phrase(scene, best.move)}”. {best.reason}"
    if each.advice.loss(each.move):
        return f"{chosen}. What that lost is counted with the moves before it."
    return f"{chosen}, and nothing was {'' if each.advice.exact else 'clearly '}better."


def _moments(scene: Scene[Any], review: Review) -> tuple[list[Moment], list[Moment]]:
    """The turning points, and the viewer's worst errors."""
    swings = [each for each in review.turning_points() if story.shows(each.gain, review)]
    own = scene.mine - {CHANCE}
    errors = [e for e in review.errors(len(review.moves)) if not own or e.seat in own]
    errors = [e for e in errors[:_ERRORS_SHOWN] if story.shows(e.error, review)]
    decisions = {e.number - 1: e for e in (*errors, *(s.decision for s in swings if s.decision))}
    places = sorted(decisions)
    befores = zip(places, _rewound(scene, places), strict=True)
    verdicts = {at: _verdict(before, decisions[at]) for at, before in befores}

    def decision(each: Reviewed) -> Moment:
        at, loss = each.opening.number - 1, story.signed(-each.error, review)
        words, retry = verdicts[each.number - 1], _retry_label(scene, each.seat)
        return Moment(at, each.seat, loss, words, each.grade, retry)

    def luck(swing: Swing) -> Moment:
        gain, words = story.gain(swing, review, "≈"), story.told(swing.events, scene.names)
        return Moment(swing.last, swing.seat, gain, words, None, "")

    turning_points = [decision(each.decision) if each.decision else luck(each) for each in swings]
    return turning_points, list(map(decision, errors))


def _same_game(scene: Scene[Any]) -> dict[str, str]:
    """What the set-up screen needs to deal this game again."""
    setup = scene.setup
    edition = {"edition": setup.edition} if setup.game.edition > 1 else {}
    chosen = [(k, v) for k, v in (edition | setup.options).items() if k != "house"]
    options = {name: v if isinstance(v, str) else json.dumps(v) for name, v in chosen}
    return {"seed": (scene.table.seed or "") if scene.table else "", **options}


def _same_table(scene: Scene[Any], levels: tuple[str, ...]) -> Json:
    """A link cannot hold a house, so this opens the table at once. Bots play others' seats."""
    setup, own = scene.setup, scene.room.seats_of(scene.viewer, scene.seats)
    seats = [
        {"name": scene.names[number]}
        if number in own
        else {"player": seat.bot if seat.bot in levels else STAND_IN}
        for number, seat in enumerate(scene.seats)
    ]
    seed = scene.table.seed if scene.table else None
    table = {"edition": setup.edition, "options": setup.options, "seed": seed}
    return table | ({"seats": seats} if own else {})


@router.get("/rules")
async def rules(member: LookingBack, match: int) -> HTMLResponse:
    scene = await _scene(member, match)
    return rules_page(member.room.game, scene.house_rules, f"{scene.url}/replay")


@router.get("/review")
async def review_page(member: LookingBack, match: int) -> HTMLResponse:
    scene, game = await _scene(member, match), member.room.game
    board = board_for(game.id)
    shared: dict[str, Any] = {"scene": scene, "game": game, "summary": board.summary(scene)}
    if board.setting_up(scene):
        return page("review/none.html", words=_TOO_EARLY, **shared)
    job = await review_job(member, match)
    try:
        review = await job.result(_PATIENCE)
    except Stopping:  # The page goes on asking until the server is back.
        review = None
    except TooEarly:
        return page("review/none.html", words=_TOO_EARLY, **shared)
    except TooLong as error:
        return page("review/none.html", words=str(error), **shared)
    if review is None:
        words = wait_words("coach", warming=True) if member.site.pool.warming(game.id) else ""
        return page("review/waiting.html", job=job, words=words, **shared)
    swings, errors = await member.live.read(lambda: _moments(scene, review))
    at_table = await member.live.read(lambda: member.room.shown_to(member.id))
    return page(
        "review/review.html",
        review=review,
        board=board,
        in_room=member.present,
        gone_on=not game.one_roll and (at_table is None or at_table.id != match),
        end=len(scene.timeline.steps),
        same_game=_same_game(scene),
        same_table=_same_table(scene, member.site.bots.levels(game)),
        measure=story.measure(review),
        caveat=story.BY_ROLLOUTS,
        graph=graph(review, scene.names),
        tallies=tallies(review, scene.names),
        swings=swings,
        errors=errors,
        **shared,
    )


async def _review_so_far(
    member: Member, match: int, whole: Scene[Any]
) -> tuple[Review | None, bool]:
    """The review if it is ready, and whether one is still to come."""
    if board_for(member.room.game.id).setting_up(whole):
        return None, False
    try:
        review = await (await review_job(member, match)).result(_PATIENCE / 5)
    except PipsmithError as error:
        return None, not isinstance(error, TooEarly | TooLong)
    return review, review is None


@router.get("/replay")
async def replay(
    member: LookingBack, match: int, at: Annotated[int, Query(ge=0), PASTED] = 0
) -> HTMLResponse:
    whole = await _scene(member, match)
    review, pending = await _review_so_far(member, match, whole)
    steps = whole.timeline.steps
    # A position that waits for dice or a card is not worth a stop.
    stops = [*(n for n, step in enumerate(steps) if step.actor != CHANCE), len(steps)]
    place = next((n for n, stop in enumerate(stops) if stop >= at), len(stops) - 1)
    at, moves = stops[place], review.moves if review else ()
    coming = next((each for each in moves if each.number == at + 1 and each.advice), None)
    faults = [each.number - 1 for each in moves if each.grade and each.number - 1 > at]

    def look() -> Frame:
        (scene,) = _rewound(whole, [at])
        regions, _ = draw_scene(replace(scene, advice=_advice(scene, coming) if coming else None))
        parts, words = macros("review/replay.html"), _verdict(scene, coming) if coming else ""
        retry = at if at < len(steps) and len(scene.state.legal_moves()) > 1 else None
        label = _retry_label(scene, scene.state.actor)
        grade = coming.grade if coming else None
        regions["coach"] = parts.coach(words, grade, place, len(stops), pending)
        regions["actions"] = parts.actions(whole.url, stops, place, retry, label, faults[:1])
        regions["nav"] = parts.nav(whole.url, member.room.game, whole.house_rules)
        return Frame(match, at, f"Replay · {member.room.game.title}", regions, words)

    game, frame = member.room.game, await member.live.read(look)
    return page("room/table.html", room=None, game=game, board=board_for(game.id), frame=frame)
