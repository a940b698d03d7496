"""Lock Dice's phases, for the test of fit."""

from pipsmith.games.lockdice.rules.house import Options
from tests.games.lockdice.web.test_board import EVERY_VARIANT, SET_UP, levels

SCORE = (".who p",)
LOCKS = (*SCORE, ".locks .head > *", ".socket", ".hang > svg, .lying")
ODDS = (*LOCKS, ".note b", ".note b + .says")
RACE = (*SCORE, ".locks .head > *", ".socket", ".note b", ".note b + .says")
BENCH = (".bench h2", ".pins > use, .pins > .numbered, .marks svg", ".banner")
ATTACK = (*BENCH, ".tries p")
ADVICE = (".worth", ".worth .of")
SWAPS = (".new-pin svg", ".new-pin p", ".swaps h3", ".swaps .face-up")
WIDEST = EVERY_VARIANT | {"start_at_two": False, "house": levels(6, 2)}
"""A window of six pins, any of which may over-lift."""
STEP = ".steps [aria-current]"
PICKERS = ".pin, .crowd .seat, .swaps, .marks"
"""Up to ten pins, or eight locks, side by side."""


def tour(fitting):
    _two_with_dealt_dice(fitting)
    _two_with_every_variant(fitting)
    _four_with_every_rival_in_the_dock(fitting)
    _three_with_a_check(fitting)
    _five_with_dealt_dice(fitting)
    _five_with_every_variant(fitting)
    _eight_with_dealt_dice(fitting)
    _eight_with_every_variant(fitting)


def house_tour(fitting):
    """The smallest and largest dice, and the shortest and longest locks."""
    for players, sides, lock_dice in ((2, 20, 12), (4, 4, 3), (5, 10, 11), (8, 20, 10)):
        _with_other_dice(fitting, players, sides, lock_dice)


def _with_other_dice(fitting, players, sides, lock_dice):
    name, house = f"{players}d{sides}", {"sides": sides, "lock_dice": lock_dice} | levels(6, 2)
    options = WIDEST | {"house": house | {"overlift_margin": 4 if sides > 12 else 2}}
    fitting.open("lockdice", players, real_dice=True, options=options)
    fitting.play("dice 1")
    if players > 5:
        _check(fitting, f"{name}-start", *SCORE, STEP, ".starters figure")
    share = Options(players=players).share
    faces = [str(sides - place * 3 % sides) for place in range(12)]
    shares = [" ".join(faces[seat : seat + share]) for seat in range(players)]
    _play(fitting, _set_up(fitting, shares, " ".join(faces[: lock_dice - share])))
    _play(fitting, f"rekey skill; dice {sides}")
    # Six or more locks of ten pins are more than a phone holds, so their list scrolls.
    shown, scrolling = (SWAPS[:2], ".swaps") if players > 4 else (SWAPS, "")
    fitting.check(f"lockdice-{name}-swap", *shown, many=PICKERS, scrolling=scrolling)
    _play(fitting, f"keep; pick 2; dice{f' {sides}' * 6}")
    _check(fitting, f"{name}-marks", *ODDS, *ATTACK, ".marks label")
    _play(fitting, "roll")
    _play(fitting, "dice" + f" {sides - 1}" * min(6, 1 + lock_dice - share))
    _check(fitting, f"{name}-thrown", *ODDS, *ATTACK)


def _check(fitting, phase, *shown, first=None):
    fitting.check(f"lockdice-{phase}", *shown, first=first, many=PICKERS)


def _advised(fitting, phase, *shown):
    fitting.coach("always")
    _check(fitting, phase, *shown, first=lambda tab: tab.page.wait_for_selector(".coach b"))
    fitting.coach("ask")


def _play(fitting, moves):
    for move in moves.split(";"):
        fitting.play(move.strip())


def _until(fitting, phase):
    fitting.play_until(lambda match: match["view"]["phase"] == phase)


def _sheet(label):
    return lambda tab: tab.press(label)


def _two_with_dealt_dice(fitting):
    fitting.open("lockdice", seats=[{"name": "Ann"}, {"name": "Ben"}], seed=4)
    _check(fitting, "2-anchor", *SCORE, ".socket", STEP)
    _until(fitting, "turn")
    _check(fitting, "2-ready", *ODDS, STEP)
    _until(fitting, "attack")
    _check(fitting, "2-attack", *ODDS, *ATTACK)
    _until(fitting, "level")
    _check(fitting, "2-level", *LOCKS, ".level h4", ".level p")


def _three_with_a_check(fitting):
    fitting.open("lockdice", 3, seed=1, options=EVERY_VARIANT)
    _until(fitting, "turn")
    fitting.play(next(move for move in fitting.match["moves"] if move.startswith("pick")))
    _check(fitting, "3-checked", *ODDS, *ATTACK, ".thrown .die", ".aside", ".front .label")


def _two_with_every_variant(fitting):
    fitting.open("lockdice", 2, real_dice=True, options=EVERY_VARIANT)
    _check(fitting, "2v-centre", *SCORE, STEP, ".starters figure")
    _play(fitting, SET_UP.partition("; anchor")[0])
    _advised(fitting, "2v-anchor", *SCORE, ".socket", STEP, *ADVICE)
    _play(fitting, "anchor 2; dice 1 3 6; anchor 1; dice 5 5 2; rekey skill; dice 1")
    _check(fitting, "2v-swap", *SCORE, *SWAPS, ".swaps small")
    _play(fitting, "keep; pick 2")
    _check(fitting, "2v-check", *ODDS, *ATTACK, ".hard")
    _play(fitting, "dice 6 6")
    _check(fitting, "2v-marks", *ODDS, *ATTACK, ".marks label", "text.risk")
    _play(fitting, "roll; dice 6 5; roll; dice 2")
    _advised(fitting, "2v-level", *SCORE, ".level h4", ".level p", *ADVICE)
    _play(fitting, "raise skill")
    _check(fitting, "2v-wait", *LOCKS, *ATTACK)
    _play(fitting, "wait")
    _advised(fitting, "2v-turn", *LOCKS, *BENCH, *ADVICE)
    _check(fitting, "2v-build", "h2", "dialog p", first=_sheet("Build"))
    _check(fitting, "2v-rekey", "h2", "dialog p", first=_sheet("Rekey"))
    _play(fitting, "build 2")
    _check(fitting, "2v-building", *LOCKS, *BENCH)


def _set_up(fitting, shares, rest):
    """From a 1 in the centre to the first seat's anchor. Returns the rest of the set-up."""
    _play(fitting, f"dice 1{' 2' * (len(shares) - 1)}; dice {'; dice '.join(shares)}")
    return "; ".join([f"anchor 1; dice {rest}"] * len(shares))


def _open_locks_until(fitting, done):
    """Every check passes and every die sets its pin."""

    def choose(match):
        view = match["view"]
        if view["phase"] == "check":
            return "dice" + " 6" * view["seats"][view["turn"]]["tool"]
        if view["phase"] == "attempt":
            target = view["target"]
            pins = view["challenge"] if target is None else view["seats"][target]["lock"]
            return "dice " + " ".join(str(pins[place]) for place in view["attack"]["window"])
        return next(move for move in match["moves"] if not move.startswith(("rekey", "build")))

    fitting.play_until(lambda match: done(match["view"]), choose)


def _racing(view):
    """An attack on the Challenge Lock, which is longest with five players."""
    return view["phase"] == "attack" and view["target"] is None


def _four_with_every_rival_in_the_dock(fitting):
    fitting.open("lockdice", 4, real_dice=True, options={"difficulty": True})
    fitting.play("dice 1")
    _play(fitting, _set_up(fitting, ["6 5", "5 2", "1 3", "4 6"], "1 6 6 2"))
    _advised(fitting, "4-turn", *LOCKS, ".hard", *ADVICE)


def _five_with_every_variant(fitting):
    fitting.open("lockdice", 5, real_dice=True, options=WIDEST)
    fitting.play("dice 1")
    rest = _set_up(fitting, ["6 5", "6 5", "5 2", "1 3", "4 6"], "1 6 6 2")
    _advised(fitting, "5v-anchor", *SCORE, ".socket", STEP, *ADVICE)
    _play(fitting, rest)
    _check(fitting, "5v-turn", *ODDS, ".hard")
    _play(fitting, "rekey skill; dice 5")
    _check(fitting, "5v-swap", *SWAPS, ".swaps small", ".swaps .levels, .who p")
    _play(fitting, "keep")
    _open_locks_until(fitting, _racing)
    _check(fitting, "5v-marks", *RACE, *ATTACK, ".marks label")


def _eight_with_dealt_dice(fitting):
    fitting.open("lockdice", 8, seed=1, options={"house": levels(6, 3)})
    _check(fitting, "8-anchor", *SCORE, ".socket", STEP)
    _until(fitting, "attack")
    _check(fitting, "8-attack", *ODDS, *ATTACK)
    _until(fitting, "turn")
    _check(fitting, "8-turn", *ODDS, *ATTACK, ".thrown .die")


def _five_with_dealt_dice(fitting):
    """With the most tries that a house allows, which also brings the race on quickly."""
    house = {"levels": {"tool": 6, "skill": 12, "top": 12}, "lost_turns": 0}
    fitting.open("lockdice", 5, seed=1, options={"house": house})
    fitting.play_until(lambda match: _racing(match["view"]))
    fitting.play("roll")
    _check(fitting, "5-race", *RACE, *ATTACK, ".thrown .die")


def _eight_with_every_variant(fitting):
    fitting.open("lockdice", 8, real_dice=True, options=WIDEST)
    fitting.play("dice 1")
    _check(fitting, "8v-start", *SCORE, STEP, ".starters figure")
    _play(fitting, _set_up(fitting, "65431256", "1 6 6 2 5"))
    _advised(fitting, "8v-turn", *LOCKS, ".hard", *ADVICE)
    _play(fitting, "rekey skill")
    _check(fitting, "8v-key", *SWAPS)
    _play(fitting, "dice 6")
    _advised(fitting, "8v-swap", *SWAPS, ".worth", ".swaps .levels, .who p")
    _play(fitting, "keep; pick 2")
    _check(fitting, "8v-check", *ODDS, *ATTACK, ".hard")
    _play(fitting, "dice 6 6 6 6 6 6")
    _check(fitting, "8v-marks", *ODDS, *ATTACK, ".marks label", "text.risk")
    _open_locks_until(fitting, lambda view: view["phase"] == "level")
    _check(fitting, "8v-level", *LOCKS, ".level h4", ".level p")
    _open_locks_until(fitting, _racing)
    _check(fitting, "8v-race", *RACE, *ATTACK, ".marks label")
    _open_locks_until(fitting, lambda view: view["phase"] == "over")
    _check(fitting, "8v-win", *SCORE, ".victory h3", ".victory p")
    fitting.check_replay("lockdice-replay", *SCORE, ".victory h3")
