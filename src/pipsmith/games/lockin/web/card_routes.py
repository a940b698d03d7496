"""The strategy card as a page to print, for anyone. It knows nothing of any room."""

from functools import partial
from typing import Annotated, cast

from fastapi import APIRouter, Query
from starlette.responses import HTMLResponse

from pipsmith.games.lockin import GAME
from pipsmith.games.lockin.coach.card_words import CardWords, card_words
from pipsmith.games.lockin.coach.solution import solution
from pipsmith.games.lockin.rules.house import Options
from pipsmith.games.lockin.rules.state import LockIn
from pipsmith.web.numbers import PASTED
from pipsmith.web.site import Anyone, TheSite
from pipsmith.web.templating import page
from pipsmith.web.workers.shares import STRANGERS, Share

CARD_PAGE = "/lockin/card"

_MOST_ROUNDS = 20

_cards: dict[int, CardWords] = {}
"""By the number of rounds, which is all that a card depends on here."""

router = APIRouter()


@router.get(CARD_PAGE, include_in_schema=False)
async def card_page(
    site: TheSite,
    visitor: Anyone,
    rounds: Annotated[int, Query(ge=1, le=_MOST_ROUNDS), PASTED] = Options.rounds,
) -> HTMLResponse:
    if rounds not in _cards:
        # The card is the same for any number of players, but only two have an exact cost in wins.
        start = cast(LockIn, GAME.set_up({"players": 2, "rounds": rounds}).first_state)
        share = Share(visitor.id if visitor else STRANGERS)
        solved = await site.pool.run(share, partial(solution, start), coach=GAME.id)
        _cards[rounds] = card_words(solved)
    return page("lockin/card.html", card=_cards[rounds], rounds=rounds, most_rounds=_MOST_ROUNDS)
