"""Runs the experiments behind `docs/findings-lockwork.md`, draws its plots and prints its tables.

They take about 20 CPU minutes. With `--keep FOLDER` each finished experiment is saved there and
not run again, so empty the folder after any change to the house or the bots.
Usage: python scripts/lockwork_findings.py [--keep FOLDER] [--workers N] [--times N]
"""

import argparse
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from math import hypot
from pathlib import Path
from random import Random
from typing import Any

import pipsmith
from pipsmith.core.evaluation import ranked
from pipsmith.core.move import Move
from pipsmith.core.state import replace
from pipsmith.core.text import percent
from pipsmith.games.lockwork import GAME
from pipsmith.games.lockwork.coach import evaluator
from pipsmith.games.lockwork.rules.cards import RANK
from pipsmith.games.lockwork.rules.house import HEATS, House
from pipsmith.games.lockwork.rules.state import Lockwork
from pipsmith.lab import Reading, plots, simulate

PICTURES = Path(__file__).resolve().parents[1] / "docs/pictures"
SEED = "findings"
WINS = "seat.1.wins"
BEST_RUNS = {1: 15, 2: 15, 3: 25, 4: 40, 5: 100}
LOADOUT_RUNS, TRIAL_RUNS, BUILD_RUNS, BUILD_HEAT = 60, 40, 15, 2
CASUAL_RUNS = {1: 400, 2: 100, 3: 100, 4: 100, 5: 100}

HOUSE: House = pipsmith.new("lockwork").house
Figures = Mapping[str, Reading]


def built_of(state: Lockwork, random: Random, allowed: Callable[[Move], bool]) -> Move:
    """The choice of `best`, if at the Fence it may only recruit, leave or make an allowed move."""
    if state.phase != "fence" or state.won:
        return GAME.bot("best")(state, random)
    offers = (it for it in state.offers if it in HOUSE.members or allowed(Move("buy", (it,))))
    moves = (each.move for each in ranked(evaluator.appraise(replace(state, offers=tuple(offers)))))
    return next(move for move in moves if move.verb != "burn" or allowed(move))


def burns(state: Lockwork, random: Random) -> Move:
    return built_of(state, random, lambda move: move.verb == "burn")


def cards(state: Lockwork, random: Random) -> Move:
    return built_of(state, random, lambda move: move.verb == "buy" and move.words[0] in RANK)


def tools(state: Lockwork, random: Random) -> Move:
    return built_of(state, random, lambda move: move.verb == "buy" and move.words[0] not in RANK)


def nothing(state: Lockwork, random: Random) -> Move:
    return built_of(state, random, lambda move: False)


BUILDS = {"Only burns": burns, "Only cards": cards, "Only tools": tools, "Nothing": nothing}


@cache
def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--times", type=int, default=1, help="multiplies the number of runs")
    return parser.parse_args()


@cache
def measured(bot: Any, runs: int, heat: int, loadout: str = "old-firm", crew: str = "") -> Figures:
    """`crew` replaces the loadout's own, as in "bookie,muscle"."""
    asked = arguments()
    runs *= asked.times
    name = f"{getattr(bot, '__name__', bot)}-{heat}-{loadout}{crew}-{runs}.json"
    if asked.keep and (asked.keep / name).exists():
        kept = json.loads((asked.keep / name).read_bytes())
        return {key: Reading(*reading) for key, reading in kept.items()}
    house = {"loadouts": {loadout: {"crew": crew.split(",")}}} if crew else None
    options = {"heat": heat, "loadout": loadout, "house": house}
    found = simulate("lockwork", games=runs, bots=bot, seed=SEED, workers=asked.workers, **options)
    if found.interrupted:
        raise KeyboardInterrupt
    if asked.keep:
        asked.keep.mkdir(parents=True, exist_ok=True)
        (asked.keep / name).write_text(json.dumps(found.figures), "utf-8")
    return found.figures


def by_heat(bot: str) -> dict[str, Figures]:
    runs = BEST_RUNS if bot == "best" else CASUAL_RUNS
    return {f"Heat {HEATS[heat - 1]}": measured(bot, runs[heat], heat) for heat in runs}


def by_loadout() -> dict[str, Figures]:
    return {
        each.name: measured("best", BEST_RUNS[5], 5)
        if each.id == "old-firm"
        else measured("best", LOADOUT_RUNS, 5, each.id)
        for each in HOUSE.loadouts
    }


def pooled_share(key: str, samples: Iterable[Figures]) -> Reading:
    """A share of the falls, if each of these were played equally often."""
    parts = [(each["falls"].value, each[key]) for each in samples]
    falls = sum(weight for weight, _ in parts)
    share = sum(weight * part.value for weight, part in parts) / falls
    reach = 1.96 * hypot(*(weight * part.stderr for weight, part in parts)) / falls
    return Reading(share, max(0.0, share - reach), share + reach)


def rate(reading: Reading) -> str:
    if reading.value is None:
        return "–"
    return f"{percent(reading.value, 0)} ({100 * reading.low:.0f}–{100 * reading.high:.0f})"


def mean(reading: Reading) -> str:
    return f"{reading.value:.1f} ±{reading.high - reading.value:.1f}"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"| {' | '.join(header)} |\n|---|{'--:|' * (len(header) - 1)}")
    print("".join(f"| {' | '.join(row)} |\n" for row in rows), flush=True)


def summary(title: str, samples: Mapping[str, Figures], means: Sequence[str]) -> None:
    table(
        [title, "Runs", "Wins", *map(str.capitalize, means)],
        (
            [name, f"{it['falls'].games:.0f}", rate(it[WINS]), *(mean(it[key]) for key in means)]
            for name, it in samples.items()
        ),
    )


def column(samples: Mapping[str, Figures], key: str) -> list[Reading]:
    return [each[key] for each in samples.values()]


def difficulty() -> None:
    loadouts = by_loadout()
    summary("Loadout", loadouts, ["falls", "recruits", "turns"])
    best, casual = by_heat("best"), by_heat("casual")
    summary("`best`", best, ["falls", "recruits", "tools", "cards", "burns"])
    summary("`casual`", casual, ["vaults"])
    with plots.canvas(9, 3) as figure:
        left, right = figure.subplots(1, 2)
        wins = {"best": column(best, WINS), "casual": column(casual, WINS)}
        plots.dots(left, list(best), wins, percent=True)
        left.set_title("Runs won with The Old Firm")
        figure.legend(*left.get_legend_handles_labels(), loc="outside lower left", ncols=2)
        plots.dots(right, list(loadouts), {"best": column(loadouts, WINS)}, percent=True)
        right.set(title="Runs won by best at Heat V", xlim=(0, 1))
        figure.savefig(PICTURES / "lockwork-wins.png", dpi=120)


def falls() -> None:
    names = [each.name for each in HOUSE.complications]
    keys = [f"complication.{each.id}.share" for each in HOUSE.complications]
    loadouts, casual = by_loadout(), by_heat("casual")["Heat I"]
    shares = {
        "best, Heat V, all loadouts": [pooled_share(key, loadouts.values()) for key in keys],
        "casual, Heat I": [casual[key] for key in keys],
    }
    each = {name: [sample[key] for key in keys] for name, sample in loadouts.items()} | shares
    rows = zip(names, *(map(rate, readings) for readings in each.values()), strict=True)
    table(["Complication", *each], rows)
    with plots.canvas(7, 3.6) as figure:
        axes = figure.subplots()
        plots.dots(axes, names, shares, percent=True)
        axes.set_title("Share of the falls")
        figure.legend(loc="outside lower center", ncols=2)
        figure.savefig(PICTURES / "lockwork-falls.png", dpi=120)


def shopping() -> None:
    best = by_heat("best")
    buyers = best | {f"{name}, Heat V": each for name, each in list(by_loadout().items())[1:]}
    print("First Fence affordable:", ", ".join(map(rate, column(best, "first_fence"))), "\n")
    table(
        ["Bought when offered", *buyers],
        (
            [item.name, *map(rate, column(buyers, f"item.{item.id}.bought"))]
            for item in (*HOUSE.crew, *HOUSE.tools)
        ),
    )
    builds = {name: measured(bot, BUILD_RUNS, BUILD_HEAT) for name, bot in BUILDS.items()}
    summary("Done to the deck", builds, ["falls"])


def without_the_driver() -> None:
    lighter = measured("best", TRIAL_RUNS, 5, "workshop", "bookie,muscle")
    summary("Loadout", {"The Workshop without the Driver": lighter}, ["falls"])


if __name__ == "__main__":
    difficulty()
    falls()
    shopping()
    without_the_driver()
