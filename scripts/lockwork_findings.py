"""Runs the simulations behind `docs/findings-lockwork.md`, draws its plot and prints its tables.

They take about an hour of CPU time, a third of it for `best`. With `--keep FOLDER` each finished
cell is saved there and not run again, so empty the folder after any change to the house or bots.
Usage: python scripts/lockwork_findings.py [--keep FOLDER] [--runs N] [PART ...]
"""

import argparse
import json
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from random import Random
from statistics import median

import numpy as np
from lockwork_builds import BUILDS, FIRST, GREED, ITEMS, trial

from pipsmith.core.text import percent
from pipsmith.games.lockwork import GAME
from pipsmith.games.lockwork.lab import statistics
from pipsmith.games.lockwork.rules.catalogue import HEATS
from pipsmith.lab import intervals, plots
from pipsmith.lab.plan import CAP
from pipsmith.lab.playing import counted
from pipsmith.lab.tally import tallied

PICTURES = Path(__file__).resolve().parents[1] / "docs/pictures"
SEED = "findings"
HOUSE = FIRST.house
BOTS = GAME.bots() | {build.name: build for build in BUILDS} | GREED
BUILD_HEAT, GREED_HEAT, BEST_HEATS = 3, 1, (1,)
PICKING_DECKS, TRIAL_DECKS = 600, 1500


def one_run(bot, heat, loadout, number):
    """As `pipsmith sim --seed findings` plays it. A median needs the runs one by one."""
    luck, random = (Random(f"{SEED} {number} {use}") for use in ("chance", "bots"))

    def choose(state):
        return state.chance().sample(luck) if state.actor == "chance" else BOTS[bot](state, random)

    first = GAME.set_up({"heat": heat, "loadout": loadout}, edition=2).first_state
    start = time.process_time()
    counts = counted(first, choose, statistics, CAP)
    return dict(counts) | {"milliseconds": round(1000 * (time.process_time() - start))}


class Cell:
    """The runs of one bot at one Heat, with one loadout."""

    def __init__(self, runs):
        self.runs = list(map(Counter, runs))
        self.won = [run for run in self.runs if run["won.0"]]

    def _sums(self, count, per):
        columns = {key: np.array([run[key] for run in self.runs]) for key in (count, per, "games")}
        return tallied(columns, [(count, per)], {}).of(count, per)

    def rate(self, count, per="games"):
        return intervals.rate(self._sums(count, per))

    def mean(self, count, per="games"):
        return intervals.mean(self._sums(count, per))


@cache
def cell(bot, heat, loadout="old-firm"):
    asked = arguments()
    kept = asked.keep and asked.keep / f"{bot}-{heat}-{loadout}-{asked.runs}.json"
    if kept and kept.exists():
        return Cell(json.loads(kept.read_bytes()))
    with ProcessPoolExecutor(asked.workers) as pool:
        runs = list(pool.map(partial(one_run, bot, heat, loadout), range(asked.runs), chunksize=10))
    if kept:
        asked.keep.mkdir(parents=True, exist_ok=True)
        kept.write_text(json.dumps(runs), "utf-8")
    return Cell(runs)


def rate(reading):
    return f"{percent(reading.value, 0)} ({100 * reading.low:.0f}–{100 * reading.high:.0f})"


def share(reading):
    return percent(reading.value or 0, 0)


def mean(reading, digits=1):
    return f"{reading.value:.{digits}f} ±{reading.high - reading.value:.{digits}f}"


COLUMNS = {
    "Wins": lambda it: rate(it.rate("won.0")),
    "Falls": lambda it: mean(it.mean("falls")),
    "Turns to win": lambda it: f"{median([run['turns'] for run in it.won] or [0]):.0f}",
    "In reach": lambda it: share(it.rate("in_reach", "turns")),
    "Score": lambda it: mean(it.mean("score.0"), 0),
    "Chain": lambda it: f"{it.mean('chain', 'calls').value:.1f}",
    "First Fence": lambda it: share(it.rate("can_buy", "cleared.1")),
    "Spent": lambda it: share(it.rate("spent_to_win", "earned_to_win")),
    "CPU seconds": lambda it: f"{it.mean('milliseconds').value / 1000:.2f}",
    **{
        key.title(): lambda it, key=key: f"{it.mean(key).value:.1f}"
        for key in ("recruits", "tools", "cards", "burns")
    },
}


def table(header, rows):
    print(f"| {' | '.join(header)} |\n|---|{'--:|' * (len(header) - 1)}")
    print("".join(f"| {' | '.join(row)} |\n" for row in rows), flush=True)


def summary(title, cells, *columns):
    table([title, *columns], ([name, *(COLUMNS[c](it) for c in columns)] for name, it in cells))


def by_heat(bot, heats=range(1, 6)):
    return [(f"`{bot}`, {HEATS[heat - 1]}", cell(bot, heat)) for heat in heats]


def wins(cells):
    return [each.rate("won.0") for _, each in cells]


def ladder():
    casual, steady = by_heat("casual"), by_heat("steady")
    columns = "Wins", "Falls", "Turns to win", "In reach", "CPU seconds"
    summary("Bot and Heat", casual + steady, *columns)
    loadouts = [(each.name, cell("steady", 5, each.id)) for each in HOUSE.loadouts]
    summary("`steady`, V", loadouts, "Wins", "Falls", "Score")
    with plots.canvas(9, 3) as figure:
        left, right = figure.subplots(1, 2)
        heats = [f"Heat {name}" for name in HEATS]
        plots.dots(left, heats, {"steady": wins(steady), "casual": wins(casual)}, percent=True)
        left.set_title("Runs won with The Old Firm")
        figure.legend(*left.get_legend_handles_labels(), loc="outside lower left", ncols=2)
        plots.dots(right, [name for name, _ in loadouts], {"steady": wins(loadouts)}, percent=True)
        right.set(title="Runs won by steady at Heat V", xlim=(0, 1))
        figure.savefig(PICTURES / "lockwork-wins.png", dpi=120)


def falls():
    cells = by_heat("casual", (1, 3, 5)) + by_heat("steady", (1, 3, 5))
    causes = {
        "the alarm": "cause.alarm",
        "a line that fell through the band": "cause.nowhere_safe",
        "an empty hand": "cause.empty_hand",
    } | {each.name: f"falls.with.{each.id}" for each in HOUSE.complications}
    table(
        ["Falls by", *(name for name, _ in cells)],
        (
            [name, *(share(it.rate(key, "falls")) for _, it in cells)]
            for name, key in causes.items()
        ),
    )


def shopping():
    columns = "First Fence", "Recruits", "Tools", "Cards", "Burns", "Spent"
    summary("Bot and Heat", by_heat("casual", (1, 5)) + by_heat("steady", (1, 3, 5)), *columns)


def greed():
    cells = [(name, cell(name, GREED_HEAT)) for name in ("steady", *GREED)]
    summary("Play", cells, "Wins", "Falls", "Chain", "Score", "Turns to win")


def builds():
    def row(build):
        runs = cell(build.name, BUILD_HEAT)
        own = [member for member in build.crew.split() if member not in FIRST.crew]
        built = Cell(run for run in runs.won if sum(run[f"bought.{it}"] for it in own) >= 2)
        figures = [COLUMNS[column](built) for column in columns]
        return [build.name, COLUMNS["Wins"](runs), str(len(built.runs)), *figures]

    columns = "Score", "Chain", "Turns to win", "Tools", "Burns"
    table(["Build", "Wins", "Won with two of its crew", *columns], map(row, BUILDS))


def best_use(item):
    """The build is picked on some decks and measured on others, so luck cannot flatter it."""
    build = max(BUILDS, key=lambda build: trial(build, item, PICKING_DECKS, seed=0).value)
    value, stderr = trial(build, item, TRIAL_DECKS, seed=1)
    entry = HOUSE.entries[item]
    return [entry.name, str(entry.price), build.name, f"{value:.1f} ±{1.96 * stderr:.1f}"]


def items():
    with ProcessPoolExecutor(arguments().workers) as pool:
        table(["Item", "Price", "Best in", "Adds to a dial"], pool.map(best_use, ITEMS))


def skill():
    cells = [
        each for heat in BEST_HEATS for bot in ("steady", "best") for each in by_heat(bot, [heat])
    ]
    summary("Bot and Heat", cells, "Wins", "Score", "Chain", "Turns to win", "Spent", "CPU seconds")


PARTS = {part.__name__: part for part in (ladder, falls, shopping, greed, builds, items, skill)}


@cache
def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; by default all")
    parser.add_argument("--keep", type=Path)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--runs", type=int, default=400, help="in each cell")
    return parser.parse_args()


if __name__ == "__main__":
    for name in arguments().parts or PARTS:
        PARTS[name]()
