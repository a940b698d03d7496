"""Lock In's phases, for the test of fit."""


def tour(fitting):
    fitting.open("lockin", 8, seed=7)
    fitting.check("lockin-start", ".rack")
