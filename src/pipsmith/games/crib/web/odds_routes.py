"""The odds of a roll, for anyone. They know nothing of any room."""

from typing import Annotated, cast

from fastapi import APIRouter, Query
from pydantic import BaseModel, model_validator
from starlette.responses import HTMLResponse

from pipsmith.core.state import replace
from pipsmith.core.text import percent
from pipsmith.games.crib import GAME
from pipsmith.games.crib.coach.odds import TRIGGERS, odds, target_table, trigger_odds
from pipsmith.games.crib.rules.state import Crib
from pipsmith.games.crib.web.chart import chart
from pipsmith.games.crib.web.shapes import LARGEST_TARGET, OddsShape, Rank, Target
from pipsmith.web.numbers import PASTED
from pipsmith.web.templating import page

router = APIRouter(tags=["crib"])


class Asked(BaseModel, extra="forbid"):
    rank: Annotated[Rank, PASTED] = 0
    target: Annotated[Target, PASTED] | None = None
    modifier: Annotated[Target, PASTED] = 0
    double_runs: bool = False

    def state(self) -> Crib:
        return cast(Crib, GAME.set_up(self.model_dump()).first_state)


class Typed(Asked):
    """From the page's own form, which sends its empty fields too."""

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, query: dict[str, object]) -> dict[str, object]:
        return {name: value for name, value in query.items() if value != ""}


@router.get("/api/crib/odds")
def read_odds(asked: Annotated[Asked, Query()]) -> OddsShape:
    """Exact, for a player who swaps for the highest result."""
    state = asked.state()
    found = odds(state.options, state.house)
    success = None if asked.target is None else found.reaching(asked.target)
    words = f"{found.mean:.1f} on average" if success is None else f"{percent(success)} to succeed"
    return OddsShape(
        counts=dict(found.counts), total=found.total, mean=found.mean, success=success, words=words
    )


@router.get("/odds/crib", include_in_schema=False)
def odds_page(asked: Annotated[Typed, Query()]) -> HTMLResponse:
    state = asked.state()
    options, house = state.options, state.house
    # Without the target and modifier there are few enough of these to be counted once each.
    plain = replace(options, target=None, modifier=0)
    return page(
        "crib/odds.html",
        largest=LARGEST_TARGET,
        options=options,
        chart=chart(options, house, options.target, None),
        triggers={name: trigger_odds(plain, house, name) for name in TRIGGERS},
        table=target_table(options, house),
    )
