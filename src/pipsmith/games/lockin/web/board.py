"""What the browser's table is given for Lock In."""

from pipsmith.games.lockin.rules import events
from pipsmith.games.lockin.rules.state import LockIn
from pipsmith.games.lockin.web.card_routes import CARD_PAGE, router
from pipsmith.games.lockin.web.picture import picture
from pipsmith.games.lockin.web.prompt import prompt
from pipsmith.games.lockin.web.words import phrase
from pipsmith.web.boards.board import Board, Way
from pipsmith.web.scene import Scene


def _summary(scene: Scene[LockIn]) -> str:
    state = scene.state
    if endings := scene.timeline.every(events.GameEnded):
        return endings[0].tell(scene.names)
    leader = max(range(state.players), key=state.totals.__getitem__)
    level = state.totals.count(state.totals[leader]) > 1 or state.players == 1
    lead = "" if level else f" {scene.cast.does(leader, 'lead')} with {state.totals[leader]}."
    return f"Round {state.round} of {state.rounds}.{lead}"


BOARD = Board(
    name="lockin",
    caption="1–8 players",
    picture=picture,
    prompt=prompt,
    summary=_summary,
    phrase=phrase,
    no_advice=lambda scene: scene.state.phase == "choose",
    printouts=(Way("Strategy card", CARD_PAGE),),
    routes=router,
)
