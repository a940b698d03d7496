"""What the browser's table is given for Lockwork."""

from pipsmith.games.lockwork.rules.preview import EDITIONS_IN_WORDS
from pipsmith.games.lockwork.rules.state import Lockwork
from pipsmith.games.lockwork.web.briefing import Briefing
from pipsmith.games.lockwork.web.picture import Picture
from pipsmith.games.lockwork.web.prompt import prompt
from pipsmith.games.lockwork.web.routes import router
from pipsmith.games.lockwork.web.words import phrase, worth
from pipsmith.web.boards.board import REAL_DICE, SET_UP, Board, Way
from pipsmith.web.scene import Scene


def _summary(scene: Scene[Lockwork]) -> str:
    state = scene.state
    at_heat = f"at Heat {state.heat_name}, with a score of {state.score}."
    if state.won:
        where = f"on job {state.job}" if state.on_a_job else "at the Fence"
        return f"Won{f', and {where}' if scene.status == 'live' else ''} {at_heat}"
    job = "Lost on job" if scene.status == "finished" else "Job" if state.on_a_job else "Before job"
    return f"{job} {state.job} of {state.house.last_job} {at_heat}"


BOARD = Board(
    name="lockwork",
    caption="Solo",
    picture=Picture,
    prompt=prompt,
    summary=_summary,
    phrase=phrase,
    worth=worth,
    no_advice=lambda scene: scene.state.won and scene.state.phase == "fence",
    set_up=Briefing,
    graphed="The Cut earned so far and expected of the dial in hand, less a price for lost lives.",
    counting=(
        "A point is one Cut. An error counts all that it is expected to cost over the rest of the"
        " run, lives included, so it can be far more than the score."
    ),
    ways=(SET_UP, Way("Daily run", table={"daily": True}), REAL_DICE._replace(label="Real cards")),
    real="Real cards",
    script=True,
    routes=router,
    editions=EDITIONS_IN_WORDS,
)
