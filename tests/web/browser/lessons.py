"""Each step of a lesson, for the test of fit: as it asks, and once it is answered."""

from urllib.parse import urlencode

from pipsmith.core.registry import find
from pipsmith.learning.lessons import lesson
from pipsmith.learning.positions import state_of
from tests.games.crib.web import phases as crib
from tests.games.lockdice.web import phases as lockdice
from tests.games.lockin.web import phases as lockin
from tests.games.lockwork.web import phases as lockwork

_PINS = (*lockdice.SCORE, ".locks .head > *", ".socket")
_ATTACK = (*lockdice.LOCKS, *lockdice.ATTACK)
_ROLLED = (*_ATTACK, ".thrown .die")
_LEVEL = (*lockdice.SCORE, ".level h4", ".level p")
_LINE = (*lockwork.CRACK, ".line > p")
_FALL = (*lockwork.DIAL, ".fall h2", ".fall .ware > *")
_SCORE = (".place", ".result > *", ".hand .pill", ".pegboard .flag b")
_SWAPS = (*_SCORE, ".augmented label", ".makes")

SPOKEN_OF = {
    "lockin": [(lockin.TURN, lockin.TURN)] * 8,
    "lockdice": [
        (_PINS, lockdice.LOCKS),
        (lockdice.LOCKS, _ATTACK),
        (_ATTACK, _ROLLED),
        (_ATTACK, _ROLLED),
        (_LEVEL, lockdice.LOCKS),
        (_ATTACK, _ROLLED),
        (lockdice.LOCKS, lockdice.LOCKS),
        ((*_PINS, *lockdice.ATTACK), (".victory h3",)),
    ],
    "lockwork": [
        (lockwork.CRACK, _LINE),
        (_LINE, _LINE),
        (_LINE, _LINE),
        (_LINE, (*lockwork.CRACK, ".receipt")),
        (_LINE, _LINE),
        (_FALL, lockwork.CRACK),
        (lockwork.FENCE, lockwork.FENCE),
        ((".plan", ".trouble"), lockwork.CRACK),
    ],
    "crib": [
        (_SCORE, _SCORE),
        (_SCORE, crib.SCORE),
        *[(_SWAPS, _SCORE)] * 5,
        (_SWAPS, crib.SCORE),
    ],
}
"""For each step, what must be in view while it asks, and once it is answered."""


def tour(fitting, name):
    steps = enumerate(zip(lesson(find(name)), SPOKEN_OF[name], strict=True), 1)
    wrong = []
    for number, (step, (asked, answered)) in steps:
        _check(fitting, name, number, "ask", "", asked)
        _check(fitting, name, number, "right", step.answers[0], answered)
        others = set(state_of(step.position).legal_moves()) - set(step.answers)
        wrong += [(len(step.why_not(move)), number, str(move), asked) for move in others]
    # A wrong answer changes only the words, so the longest will do.
    _, number, move, asked = max(wrong)
    _check(fitting, name, number, "wrong", move, asked)


def _check(fitting, name, number, phase, move, pieces):
    place = f"/learn/{name}?{urlencode({'step': number, 'move': str(move)})}"
    shown, many = (".coach", ".progress", ".skip", *pieces), f"{lockdice.PICKERS}, .pack"
    fitting.check_page(f"learn-{name}-{number}-{phase}", place, *shown, many=many)
