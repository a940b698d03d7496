"""Runs the simulations behind docs/findings.md, prints its tables and redraws its pictures.

Name `seats`, `length` or `skill` to do only that part. `skill` takes five minutes of one core,
since `sharp` plays on the rules; the others take a minute.
"""

import sys
from dataclasses import fields
from pathlib import Path

from matplotlib.colors import LinearSegmentedColormap, TwoSlopeNorm

from pipsmith.games.lockdice.coach.bots import casual
from pipsmith.games.lockdice.coach.odds_kernel import FAILED_OPEN, OPEN, PASS
from pipsmith.games.lockdice.coach.packing import table_of
from pipsmith.games.lockdice.rules.house import Options
from pipsmith.lab import compare, plots

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
PLAYERS = range(2, 9)
VARIANTS = [each.name for each in fields(Options) if each.default is False]
LABELS = ["no variant", *VARIANTS]


def sharp(state, random):
    """`casual`, but it raises whichever level opens the Challenge Lock more often."""
    if state.phase != "level":
        return casual(state, random)
    player, table = state.seats[state.levelling], table_of(state, None)
    checked = state.needs_check(state.levelling, None)

    def opens(move):
        raised = player.stepped(move.words[0], 1)
        row = table[raised.tool, raised.skill]
        passes = row[PASS] if checked else 1
        return passes * row[OPEN] + (1 - passes) * row[FAILED_OPEN]

    return max(state.legal_moves(), key=opens)


def by_variant(*figures, **how):
    vary = dict.fromkeys(VARIANTS, (False, True))
    return compare("lockdice", vary, each=True, figures=list(figures), seed=1, **how)


def column(comparison, key, factor=1):
    """Each setting's figure, with an arrow where it really differs from the first."""
    real = {
        each.setting: each.value
        for each in comparison.differences
        if each.real and each.figure == key
    }
    cells = []
    for number, results in enumerate(comparison.results):
        value, low, high, *_ = results[key].scaled(factor)
        arrow = "" if number not in real else " ▲" if real[number] > 0 else " ▼"
        cells.append(f"{value:.1f} ±{(high - low) / 2:.2f}{arrow}")
    return cells


def show(columns):
    for row in zip(["Variant", *LABELS], *([name, *cells] for name, cells in columns), strict=True):
        print("|", " | ".join(row), "|")


def seats():
    games = {"lockin": ("Lock In", "seat.{}.wins"), "lockdice": ("Lock Dice", "order.{}")}
    colours = LinearSegmentedColormap.from_list("", [plots.BLUED, "#22313f", plots.BRASS])
    with plots.canvas(11, 4.4) as figure:
        for axes, (game, (title, key)) in zip(figure.subplots(1, 2), games.items(), strict=True):
            found = compare(game, {"players": PLAYERS}, games=1_000_000, seed=1)
            grid = [[float("nan")] * max(PLAYERS) for _ in PLAYERS]
            for row, (players, results) in enumerate(zip(PLAYERS, found.results, strict=True)):
                shares = [results[key.format(place + 1)].value for place in range(players)]
                print(game, players, *(f"{share:.2%}" for share in shares))
                for place, share in enumerate(shares):
                    grid[row][place] = edge = 100 * (share * players - 1)
                    ink = plots.IVORY if abs(edge) < 17 else "black"
                    axes.text(place, row, f"{share:.1%}", ha="center", va="center", color=ink)
            norm = TwoSlopeNorm(0, -30, 30)
            picture = axes.imshow(grid, colours, norm, aspect="auto")
            axes.set(title=title, xlabel="Place in the turn order", ylabel="Players")
            axes.set_xticks(range(max(PLAYERS)), range(1, max(PLAYERS) + 1))
            axes.set_yticks(range(len(PLAYERS)), PLAYERS)
        label = "Wins against a fair share"
        figure.colorbar(picture, ax=figure.axes, label=label, format="%+d%%", extend="both")
        figure.suptitle("Share of the wins, with casual bots in every seat", x=0.01, ha="left")
        figure.savefig(PICTURES / "dice-seats.png", dpi=120)


def length():
    columns = []
    with plots.canvas(11, 3.2) as figure:
        for axes, players in zip(figure.subplots(1, 3, sharey=True), (2, 4, 8), strict=True):
            found = by_variant("turns", "minutes", players=players, games=200_000)
            plots.dots(axes, LABELS, {"": [r["turns"] for r in found.results]}, percent=False)
            lengths = [results.to_dict()["length"]["turns"] for results in found.results]
            longer = [each["p90"]["value"] for each in lengths]
            axes.plot(longer, range(len(LABELS)), "|", color=plots.BLUED, markersize=11, mew=2)
            axes.set(title=f"{players} players", xlabel="Turns", xlim=(0, max(longer) * 1.08))
            columns += [(f"{key}, {players}", column(found, key)) for key in ("turns", "minutes")]
        title = "Lock Dice with casual bots: the mean game (dot) and the 90th percentile (bar)"
        figure.suptitle(title, x=0.01, ha="left")
        figure.savefig(PICTURES / "lockdice-length.png", dpi=120)
    careless = by_variant("turns", "unfinished", bots="random", games=20_000)
    columns.append(("turns, 2 random", column(careless, "turns")))
    columns.append(("% unfinished", column(careless, "unfinished", 100)))
    show(columns)


def skill():
    matches = [("casual", "random", 200_000), (sharp, "casual", 4000)]
    columns = []
    with plots.canvas(11, 3.2) as figure:
        panels = figure.subplots(1, 2, sharey=True)
        for axes, (better, worse, games) in zip(panels, matches, strict=True):
            name = getattr(better, "__name__", better)
            key, title = f"bot.{name}.wins", f"{name} against {worse}"
            found = by_variant(key, bots=[better, worse], games=games)
            plots.dots(axes, LABELS, {"": [each[key] for each in found.results]}, percent=True)
            axes.set(title=title, xlabel=f"Wins, in {games:,} games", xlim=(0.48, None))
            columns.append((title, column(found, key, 100)))
        title = "Two-player Lock Dice: the better bot's wins, with 95% intervals"
        figure.suptitle(title, x=0.01, ha="left")
        figure.savefig(PICTURES / "lockdice-skill.png", dpi=120)
    show(columns)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (seats, length, skill)}
    for name in sys.argv[1:] or parts:
        parts[name]()
