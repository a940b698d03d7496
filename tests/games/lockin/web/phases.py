"""Lock In's phases, for the test of fit."""

TOTALS = (".totals b", ".down tfoot tr:last-child td", ".across td:last-child")
TURN = (".facts", ".rack li", ".thrown svg", ".tray.shown b", TOTALS)
SEATED = {"turn_order": "leader-first", "head_start": [0, 3], "extra_chips": [12]}


def advised(tab):
    tab.page.wait_for_selector(".coach b")


def tour(fitting):
    for players in (8, 3, 2):
        _dealt(fitting, players)
    _real_dice(fitting)


def house_tour(fitting):
    for players, sides, dice in ((2, 8, 7), (3, 10, 12), (8, 20, 12)):
        house = SEATED | {"sides": sides, "dice": dice}
        fitting.open("lockin", players, seed=7, options={"rounds": 3, "house": house})
        name = f"lockin-d{sides}"
        fitting.play("roll")
        fitting.check(f"{name}-choose", *TURN, many=".thrown")
        fitting.play_until(lambda match: match["view"]["round"] == 2)
        fitting.play_until(lambda match: "spend" in match["moves"], lambda match: match["moves"][0])
        fitting.check(f"{name}-miss", *TURN)
        fitting.open("lockin", players, real_dice=True, options={"house": house})
        fitting.check(f"{name}-real-face", *TURN, many="#actions")


def _dealt(fitting, players):
    def check(phase, **how):
        fitting.check(f"lockin-{players}-{phase}", *TURN, **how)

    fitting.open("lockin", players, seed=7, options={"rounds": 2})
    check("start")
    fitting.play("roll")
    check("choose")
    fitting.play("lock 2")
    fitting.coach("always")
    check("hit", first=advised)
    fitting.play_until(lambda match: "spend" in match["moves"], lambda match: "roll")
    check("advice", first=advised)
    fitting.coach("ask")
    check("miss")
    fitting.play_until(lambda match: match["status"] == "finished")
    check("over")
    fitting.check_replay(f"lockin-{players}-replay", *TURN)


def _real_dice(fitting):
    fitting.open("lockin", 8, real_dice=True, options={"rounds": 20})
    fitting.check("lockin-real-face", *TURN)
    fitting.play("roll", "dice 4" + " ?" * 8, "lock 4")
    fitting.check("lockin-real-roll", *TURN)
    fitting.play("roll", "dice" + " ?" * 8)
    fitting.check("lockin-real-miss", *TURN)
