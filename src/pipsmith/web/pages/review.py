"""After a game: its review, and a replay to step through."""

import json
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Query
from starlette.responses import HTMLResponse

from pipsmith.coach import story
from pipsmith.coach.advice import Advice
from pipsmith.coach.review import Review, Reviewed
from pipsmith.core.dealer import Dealer
from pipsmith.core.errors import PipsmithError
from pipsmith.core.event import Event
from pipsmith.store.matches import Status
from pipsmith.tables.timeline import Step
from pipsmith.web.api.matches import ended, review_job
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
    return await member.live.read(lambda: scene_of(member.room, ended(member, match), member.id))


def _rewound(scene: Scene[Any], at: int, advice: Advice | None = None) -> Scene[Any]:
    timeline = scene.timeline.rewound(at, scene.setup.first_state, Dealer(""))
    status: Status = "live" if timeline.state.actor is not None else "finished"
    watched = replace(scene, table=None, mine=frozenset(), coach="off", replay=True)
    return replace(watched, timeline=timeline, status=status, advice=advice)


def _verdict(scene: Scene[Any], each: Reviewed) -> str:
    """What was chosen, and what would have been better. `scene` is the position before."""
    assert each.advice
    phrase, best = board_for(scene.setup.game.id).phrase, each.advice.moves[0]
    chosen = f"{scene.cast.name(each.seat)} chose “{phrase(scene, each.move)}”"
    if not each.error:
        return f"{chosen}, and nothing was {'' if each.advice.exact else 'clearly '}better."
    return f"{chosen}. Better was “{phrase(scene, best.move)}”. {best.reason}"


def _moments(scene: Scene[Any], review: Review) -> tuple[list[Moment], list[Moment]]:
    def decision(each: Reviewed) -> Moment:
        words = _verdict(_rewound(scene, each.number - 1), each)
        loss = story.signed(-each.error, review)
        return Moment(each.number - 1, each.seat, loss, words, each.grade, True)

    def luck(first: int, last: int, seat: int, gain: float, events: tuple[Event, ...]) -> Moment:
        words = story.told(events, scene.names)
        return Moment(last, seat, story.signed(gain, review), words, None, False)

    swings = [decision(s.decision) if s.decision else luck(*s[:5]) for s in review.turning_points()]
    own = {seat for seat in scene.mine if isinstance(seat, int)}
    errors = [e for e in review.errors(len(review.moves)) if not own or e.seat in own]
    return swings, list(map(decision, errors[:_ERRORS_SHOWN]))


def _same_game(scene: Scene[Any]) -> dict[str, str]:
    """What the set-up screen needs to deal this game again."""
    options = {name: json.dumps(v).strip('"') for name, v in asdict(scene.setup.chosen).items()}
    return {"seed": (scene.table.seed or "") if scene.table else "", **options}


@router.get("/review")
async def review_page(member: LookingBack, match: int) -> HTMLResponse:
    scene, job = await _scene(member, match), await review_job(member, match)
    board = board_for(member.room.game.id)
    shared: dict[str, Any] = {"scene": scene, "game": member.room.game}
    shared |= {"summary": board.summary(scene), "in_room": member.present}
    review = None
    with suppress(Stopping):  # The page goes on asking until the server is back.
        review = await job.result(_PATIENCE)
    if review is None:
        warming = member.site.pool.warming(member.room.game.id)
        words = wait_words("coach", warming=True) if warming else ""
        return page("review/waiting.html", job=job, words=words, **shared)
    swings, errors = await member.live.read(lambda: _moments(scene, review))
    return page(
        "review/review.html",
        review=review,
        board=board,
        same_game=_same_game(scene),
        measure=story.measure(review),
        graph=graph(review, scene.names),
        tallies=tallies(review, scene.names),
        swings=swings,
        errors=errors,
        **shared,
    )


def _stops(steps: list[Step]) -> list[int]:
    """The positions worth showing: those in which no dice are in the air."""
    return [n for n, step in enumerate(steps) if step.by != "dealer" and step.actor != "chance"]


@router.get("/replay")
async def replay(
    member: LookingBack, match: int, at: Annotated[int, Query(ge=0), PASTED] = 0
) -> HTMLResponse:
    whole = await _scene(member, match)
    try:
        review = await (await review_job(member, match)).result(_PATIENCE / 5)
    except PipsmithError:
        review = None
    stops = [*_stops(whole.timeline.steps), len(whole.timeline.steps)]
    place = next((n for n, stop in enumerate(stops) if stop >= at), len(stops) - 1)
    at, moves = stops[place], review.moves if review else ()
    coming = next((each for each in moves if each.number == at + 1 and each.advice), None)
    faults = [each.number - 1 for each in moves if each.grade and each.number - 1 > at]

    def look() -> Frame:
        scene = _rewound(whole, at, coming and coming.advice)
        regions, _ = draw_scene(scene)
        parts, words = macros("review/replay.html"), _verdict(scene, coming) if coming else ""
        retry = at if scene.state.legal_moves()[1:] else None
        regions["coach"] = parts.coach(
            words, coming and coming.grade, place, len(stops), not review
        )
        regions["actions"] = parts.actions(whole.url, stops, place, retry, faults[:1])
        regions["nav"] = parts.nav(whole.url, member.room.game)
        return Frame(match, at, f"Replay · {member.room.game.title}", regions, words)

    game, frame = member.room.game, await member.live.read(look)
    return page("room/table.html", room=None, game=game, board=board_for(game.id), frame=frame)
