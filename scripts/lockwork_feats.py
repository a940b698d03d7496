"""Finds a run that earns each feat of Lockwork's edition 2, and stores it for the tests.

All are with The Old Firm, which is always open.
"""

import sys
from pathlib import Path
from random import Random

import pipsmith
from pipsmith.core.move import Move
from pipsmith.games.lockwork import GAME
from pipsmith.games.lockwork.rules import fence
from pipsmith.games.lockwork.rules.cards import RANK, is_red
from pipsmith.games.lockwork.rules.state import Lockwork

FOLDER = Path(__file__).resolve().parents[1] / "tests/games/lockwork/rules/feats/edition-2"
SEEDS = 20
BEST = GAME.bot("best")


def worst_burn(state: Lockwork) -> Move:
    cards = [item for item in state.deck if item in RANK]
    return Move("burn", (min(cards, key=lambda card: RANK[card] * (-1 if is_red(card) else 1)),))


def buys(state: Lockwork, wanted: set[str]) -> list[Move]:
    return [move for move in state.legal_moves() if move.verb == "buy" and move.words[0] in wanted]


def recruits(state: Lockwork) -> list[Move]:
    return buys(state, set(state.house.members) - {"electrician"})


def featherweight(state: Lockwork, random: Random) -> Move:
    """Burn at an even pace, and buy only crew."""
    if state.phase != "fence" or state.won:
        return BEST(state, random)
    full = len(state.loadout.deck.items)
    size = full - (full - full // 3) * (state.job - 1) // (state.house.last_job - 1)
    if len(state.deck) > size:
        return worst_burn(state) if worst_burn(state) in state.legal_moves() else fence.LEAVE
    return next(iter(recruits(state)), fence.LEAVE)


def overtime(state: Lockwork, random: Random) -> Move:
    """Where `best` would retire, stock up for the larger numbers and go on."""
    if state.phase != "fence" or not state.won:
        return BEST(state, random)
    if "overtime" in state.feats:
        return fence.RETIRE
    return next(iter(recruits(state) + buys(state, set(RANK))), fence.LEAVE)


def tooled_up(state: Lockwork, random: Random) -> Move:
    """Fill the deck with tools at the last three visits, and burn none."""
    if state.phase == "fence" and not state.won and state.job > state.house.last_job - 3:
        return next(iter(buys(state, set(state.house.gear)) + recruits(state)), fence.LEAVE)
    return BEST(state, random)


HUNTS = (
    (overtime, 1, {"clean-house", "full-house", "long-con", "perfect-pitch", "overtime"}),
    (featherweight, 1, {"featherweight"}),
    (tooled_up, 3, {"tooled-up", "family-business"}),
    (BEST, 5, {"white-hot"}),
)


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for bot, heat, feats in HUNTS:
        wanted = set(feats)
        for seed in range(SEEDS):
            match = pipsmith.Match("lockwork", edition=2, seed=seed, heat=heat)
            while wanted and match.state.actor is not None:
                match.play(bot(match.state, Random(seed)))
                for feat in sorted(wanted.intersection(match.state.feats)):
                    match.save(FOLDER / f"{feat}.json")
                    wanted.remove(feat)
                    print(f"{feat}: seed {seed}, {len(match.moves)} moves", flush=True)
        if wanted:
            sys.exit(f"No run of {SEEDS} earned {', '.join(sorted(wanted))}.")


if __name__ == "__main__":
    main()
