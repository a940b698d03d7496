"""The odds of a roll, for anyone, and for a room's members under its house rules."""

from typing import Annotated, Any, cast

from fastapi import APIRouter, Query
from pydantic import BaseModel, model_validator
from starlette.responses import HTMLResponse

from pipsmith.core.game import Setup
from pipsmith.core.house_rules import house_rules
from pipsmith.core.state import replace
from pipsmith.core.text import percent
from pipsmith.games.crib import GAME
from pipsmith.games.crib.coach.odds import TRIGGERS, odds, target_table, trigger_odds
from pipsmith.games.crib.rules.state import Crib
from pipsmith.games.crib.web.chart import chart
from pipsmith.games.crib.web.shapes import LARGEST_TARGET, OddsShape, Rank, Target
from pipsmith.tables.roll_room import RollRoom
from pipsmith.web.numbers import PASTED
from pipsmith.web.site import InRoom
from pipsmith.web.templating import page

router = APIRouter(tags=["crib"])


class Asked(BaseModel, extra="forbid"):
    rank: Annotated[Rank, PASTED] = 0
    target: Annotated[Target, PASTED] | None = None
    modifier: Annotated[Target, PASTED] = 0
    double_runs: bool = False


class Typed(Asked):
    """From the page's own form, which sends its empty fields too."""

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, query: dict[str, object]) -> dict[str, object]:
        return {name: value for name, value in query.items() if value != ""}


@router.get("/api/crib/odds")
def read_odds(asked: Annotated[Asked, Query()]) -> OddsShape:
    """Exact, for a player who swaps for the highest result."""
    return _odds(GAME.set_up(asked.model_dump()))


@router.get("/api/rooms/{room}/odds")
def read_room_odds(member: InRoom, asked: Annotated[Asked, Query()]) -> OddsShape:
    """As `/api/crib/odds`, under the room's house rules."""
    return _odds(member.room_as(RollRoom).set_up(asked.model_dump()))


def _odds(setup: Setup) -> OddsShape:
    state = cast(Crib, setup.first_state)
    found, target = odds(state.options, state.house), state.options.target
    success = None if target is None else found.reaching(target)
    words = f"{found.mean:.1f} on average" if success is None else f"{percent(success)} to succeed"
    return OddsShape(
        counts=dict(found.counts), total=found.total, mean=found.mean, success=success, words=words
    )


@router.get("/odds/crib", include_in_schema=False)
def odds_page(asked: Annotated[Typed, Query()]) -> HTMLResponse:
    return _page(GAME.set_up(asked.model_dump()), "/odds/crib")


@router.get("/rooms/{room}/odds", include_in_schema=False)
def room_odds_page(member: InRoom, asked: Annotated[Typed, Query()]) -> HTMLResponse:
    room = member.room_as(RollRoom)
    return _page(room.set_up(asked.model_dump()), f"/rooms/{room.id}/odds", room=room)


def _page(setup: Setup, action: str, **more: Any) -> HTMLResponse:
    state = cast(Crib, setup.first_state)
    options, house = state.options, state.house
    # Without the target and modifier there are few enough of these to be counted once each.
    plain = replace(options, target=None, modifier=0)
    return page(
        "crib/odds.html",
        action=action,
        changes=house_rules(setup),
        largest=LARGEST_TARGET,
        options=options,
        chart=chart(options, house, options.target, None),
        triggers={name: trigger_odds(plain, house, name) for name in TRIGGERS},
        table=target_table(options, house),
        **more,
    )
