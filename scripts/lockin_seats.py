"""Runs the search for fair seats in Lock In, and prints the tables in docs/findings.md.

Name `rules`, `fair`, `rounds` or `bots` to do only that part. All of it takes about a quarter of an
hour of one core, nearly all in `rules` and `fair`.
"""

import sys

import pipsmith
from pipsmith.core.ready_made import ready_made
from pipsmith.games.lockin import GAME
from pipsmith.games.lockin.coach.duel import duel_value
from pipsmith.lab import simulate

FAIR = ready_made(GAME)["fair-seats"].changes
RULES = {
    "as published": {},
    "head_start = [1]": {"head_start": [1]},
    "head_start = [2, 1]": {"head_start": [2, 1]},
    "extra_chips = [1]": {"extra_chips": [1]},
    "rotate": {"turn_order": "rotate"},
}


def shares(house, players, games, bot="best", rounds=5):
    """Each seat's share of the wins in %, and the widest of their 95% margins."""
    options = {"players": players, "rounds": rounds, "house": house}
    if (players, bot) == (2, "best"):
        first = 100 * duel_value(pipsmith.new("lockin", **options).house, rounds)
        return [first, 100 - first], 0
    results = simulate("lockin", bots=bot, games=games, seed=1, workers=1, **options)
    seats = [results[f"seat.{seat + 1}.wins"].scaled(100) for seat in range(players)]
    return [each.value for each in seats], max((each.high - each.low) / 2 for each in seats)


def furthest(house, players, games, **how):
    """The seat that is furthest from a fair share, and by how many points."""
    found, margin = shares(house, players, games, **how)
    gap, seat = max(
        ((share - 100 / players, seat) for seat, share in enumerate(found, 1)),
        key=lambda each: round(abs(each[0]), 6),
    )
    return f"{gap:+.2f} ±{margin:.2f} (seat {seat})"


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def rules():
    row("Rule", *(tables := (2, 3, 4, 8)))
    for name, house in RULES.items():
        row(name, *(furthest(house, players, 20_000) for players in tables))


def fair():
    row("Players", "Fair", "Seats in order", "Margin")
    for players in range(2, 9):
        found, margin = shares(FAIR, players, 60_000)
        row(players, f"{100 / players:.2f}", ", ".join(f"{x:.2f}" for x in found), f"{margin:.2f}")


def rounds():
    row("Rounds", *(tables := (2, 3, 8)))
    for count in (1, 2, 3, 4):
        row(count, *(furthest(FAIR, players, 30_000, rounds=count) for players in tables))
    for count in (10, 20):
        row(count, furthest(FAIR, 2, 0, rounds=count))


def bots():
    row("Bot", *(tables := range(2, 9)))
    for bot in ("casual", "steady"):
        row(bot, *(furthest(FAIR, players, 500_000, bot=bot) for players in tables))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (rules, fair, rounds, bots)}
    for name in sys.argv[1:] or parts:
        parts[name]()
