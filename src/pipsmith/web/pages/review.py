"""After a game: its review, and a replay to step through."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Query
from starlette.responses import HTMLResponse

from pipsmith.coach import story
from pipsmith.coach.review import Review, Reviewed, Swing
from pipsmith.core.dealer import Dealer
from pipsmith.core.errors import PipsmithError
from pipsmith.core.state import CHANCE
from pipsmith.tables.saved_match import status_of
from pipsmith.tables.timeline import Timeline
from pipsmith.web.api.matches import ended_table, review_job
from pipsmith.web.boards import board_for
from pipsmith.web.frames import Frame, draw_scene, scene_of
from pipsmith.web.numbers import PASTED
from pipsmith.web.pages.graph import graph, tallies
from pipsmith.web.scene import Scene
from pipsmith.web.site import LookingBack, Member
from pipsmith.web.templating import macros, page
from pipsmith.web.thinker import wait_words
from pipsmith.web.workers.pool import Stopping

router = APIRouter(prefix="/rooms/{room}/matches/{match}", include_in_schema=False)

_PATIENCE = 1.0
"""Seconds to wait for a review before showing how far it has got."""
_ERRORS_SHOWN = 6


class Moment(NamedTuple):
    """A place in the game that is worth a second look."""

    at: int
    seat: int
    gain: str
    words: str
    grade: str | None
    decision: bool


async def _scene(member: Member, match: int) -> Scene[Any]:
    room = member.room
    return await member.live.read(lambda: scene_of(room, ended_table(member, match), member.id))


def _rewound(whole: Scene[Any], places: Iterable[int]) -> Iterator[Scene[Any]]:
    """The game at each of these rising places, in one pass. A scene lasts only until the next."""
    timeline = Timeline(whole.setup.first_state, Dealer(""))
    watched = replace(whole, table=None, mine=frozenset(), coach="off", replay=True)
    for at in places:
        timeline.catch_up(whole.timeline, at)
        yield replace(watched, timeline=timeline, status=status_of(timeline.state))


def _verdict(scene: Scene[Any], each: Reviewed) -> str:
    """What was chosen, and what would have been better. `scene` is the position before."""
    assert each.advice
    phrase, best = board_for(scene.setup.game.id).phrase, each.advice.moves[0]
    chosen = f"{scene.cast.name(each.seat)} chose “{phrase(scene, each.move)}”"
    if not each.error:
        return f"{chosen}, and nothing was {'' if each.advice.exact else 'clearly '}better."
    return f"{chosen}. Better was “{phrase(scene, best.move)}”. {best.reason}"


def _moments(scene: Scene[Any], review: Review) -> tuple[list[Moment], list[Moment]]:
    """The turning points, and the viewer's worst errors."""
    swings, own = review.turning_points(), scene.mine - {CHANCE}
    errors = [e for e in review.errors(len(review.moves)) if not own or e.seat in own]
    errors = errors[:_ERRORS_SHOWN]
    decisions = {e.number - 1: e for e in (*errors, *(s.decision for s in swings if s.decision))}
    places = sorted(decisions)
    befores = zip(places, _rewound(scene, places), strict=True)
    verdicts = {at: _verdict(before, decisions[at]) for at, before in befores}

    def decision(each: Reviewed) -> Moment:
        at, loss = each.number - 1, story.signed(-each.error, review)
        return Moment(at, each.seat, loss, verdicts[at], each.grade, decision=True)

    def luck(swing: Swing) -> Moment:
        gain, words = story.gain(swing, review, "≈"), story.told(swing.events, scene.names)
        return Moment(swing.last, swing.seat, gain, words, None, decision=False)

    turning_points = [decision(each.decision) if each.decision else luck(each) for each in swings]
    return turning_points, list(map(decision, errors))


def _same_game(scene: Scene[Any]) -> dict[str, str]:
    """What the set-up screen needs to deal this game again."""
    chosen = asdict(scene.setup.chosen).items()
    options = {name: v if isinstance(v, str) else json.dumps(v) for name, v in chosen}
    return {"seed": (scene.table.seed or "") if scene.table else "", **options}


@router.get("/review")
async def review_page(member: LookingBack, match: int) -> HTMLResponse:
    scene, job = await _scene(member, match), await review_job(member, match)
    game, review = member.room.game, None
    board = board_for(game.id)
    shared: dict[str, Any] = {"scene": scene, "game": game, "summary": board.summary(scene)}
    with suppress(Stopping):  # The page goes on asking until the server is back.
        review = await job.result(_PATIENCE)
    if review is None:
        words = wait_words("coach", warming=True) if member.site.pool.warming(game.id) else ""
        return page("review/waiting.html", job=job, words=words, **shared)
    swings, errors = await member.live.read(lambda: _moments(scene, review))
    return page(
        "review/review.html",
        review=review,
        board=board,
        in_room=member.present,
        same_game=_same_game(scene),
        measure=story.measure(review),
        caveat=story.BY_ROLLOUTS,
        graph=graph(review, scene.names),
        tallies=tallies(review, scene.names),
        swings=swings,
        errors=errors,
        **shared,
    )


@router.get("/replay")
async def replay(
    member: LookingBack, match: int, at: Annotated[int, Query(ge=0), PASTED] = 0
) -> HTMLResponse:
    whole = await _scene(member, match)
    try:
        review = await (await review_job(member, match)).result(_PATIENCE / 5)
    except PipsmithError:
        review = None
    steps = whole.timeline.steps
    # A position that waits for dice or a card is not worth a stop.
    stops = [*(n for n, step in enumerate(steps) if step.actor != CHANCE), len(steps)]
    place = next((n for n, stop in enumerate(stops) if stop >= at), len(stops) - 1)
    at, moves = stops[place], review.moves if review else ()
    coming = next((each for each in moves if each.number == at + 1 and each.advice), None)
    faults = [each.number - 1 for each in moves if each.grade and each.number - 1 > at]

    def look() -> Frame:
        (scene,) = _rewound(whole, [at])
        regions, _ = draw_scene(replace(scene, advice=coming.advice if coming else None))
        parts, words = macros("review/replay.html"), _verdict(scene, coming) if coming else ""
        retry = at if len(scene.state.legal_moves()) > 1 else None
        grade = coming.grade if coming else None
        regions["coach"] = parts.coach(words, grade, place, len(stops), not review)
        regions["actions"] = parts.actions(whole.url, stops, place, retry, faults[:1])
        regions["nav"] = parts.nav(whole.url, member.room.game)
        return Frame(match, at, f"Replay · {member.room.game.title}", regions, words)

    game, frame = member.room.game, await member.live.read(look)
    return page("room/table.html", room=None, game=game, board=board_for(game.id), frame=frame)
