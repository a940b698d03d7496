"""What the browser's table is given for Cribbage Dice."""

from fastapi import APIRouter

from pipsmith.games.crib.coach.arrangements import COUNTING
from pipsmith.games.crib.web import odds_routes, pages, roll_routes, roster_routes
from pipsmith.games.crib.web.picture import picture
from pipsmith.games.crib.web.prompt import phrase, prompt, summary, worth
from pipsmith.web.boards.board import Board, Way

_routes = APIRouter()
for _part in (roll_routes, roster_routes, odds_routes, pages):
    _routes.include_router(_part.router)

BOARD = Board(
    name="crib",
    caption="Role-play roll",
    picture=picture,
    prompt=prompt,
    summary=summary,
    phrase=phrase,
    worth=worth,
    graphed="The result to expect with the best swaps, plus any points traded for triggers.",
    counting=COUNTING,
    ways=(Way("Group room", "/new/crib"), Way("Real dice", "/crib/real-dice")),
    first_roll={"rank": 2},
    script=True,
    routes=_routes,
)
