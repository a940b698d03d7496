"""The plain table's phases, for the test of fit."""

FOLLOWED = ".seat[data-follow]"
"""A row of many seats scrolls, and keeps this one in view."""


def tour(fitting):
    fitting.open("pig", 6, seed=7, options={"players": 6, "house": {"goal": 10}})
    fitting.check("pig-start", ".seat")
    fitting.play("roll")
    fitting.check("pig-rolled", ".seat", ".thrown .a-die", ".figures")
    fitting.play_until(lambda match: match["status"] == "finished", _pig_move)
    fitting.check("pig-over", ".seat", ".head h2")

    fitting.open("pig", 6, real_dice=True, options={"players": 6})
    fitting.play("roll", "dice 4")
    fitting.check("pig-real", ".seat", ".figures")

    fitting.open("bazaar", 8, seed=7, options={"players": 8})
    fitting.check("bazaar-moves", FOLLOWED, ".move:first-child", scrolling=".choices")
    fitting.open("bazaar", 8, real_dice=True, options={"players": 8})
    fitting.check("bazaar-real")


def _pig_move(match):
    return match["moves"][match["number"] // 2 % len(match["moves"])]
