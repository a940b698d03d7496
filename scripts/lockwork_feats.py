"""Finds a run that earns each of Lockwork's feats, and stores it for the tests.

All are with The Old Firm, which is always open. Run it after a change to the house.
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

FOLDER = Path(__file__).resolve().parents[1] / "tests/games/lockwork/rules/feats"
SEEDS = 20
BEST = GAME.bot("best")


def worst_burn(state: Lockwork) -> Move:
    cards = [item for item in state.deck if item in RANK]
    return Move("burn", (min(cards, key=lambda card: RANK[card] * (-1 if is_red(card) else 1)),))


def recruits(state: Lockwork) -> list[Move]:
    wanted = set(state.house.members) - {"electrician"}
    return [move for move in state.legal_moves() if move.verb == "buy" and move.words[0] in wanted]


def featherweight(state: Lockwork, random: Random) -> Move:
    """Burn at an even pace, and buy only crew."""
    if state.phase != "fence" or state.won:
        return BEST(state, random)
    full = len(state.loadout.deck.items)
    size = full - (full - full // 3) * (state.job - 1) // (state.house.last_job - 1)
    if len(state.deck) > size and worst_burn(state) in state.legal_moves():
        return worst_burn(state)
    return next(iter(recruits(state)), fence.LEAVE)


def overtime(state: Lockwork, random: Random) -> Move:
    """Where `best` would retire, stock up for the larger numbers and go on."""
    if state.phase != "fence" or not state.won:
        return BEST(state, random)
    if "overtime" in state.feats:
        return fence.RETIRE
    buys = [move for move in state.legal_moves() if move.verb == "buy"]
    goods = [move for move in buys if move.words[0] not in state.house.members]
    return next(iter(recruits(state) + goods), fence.LEAVE)


HUNTS = (
    (overtime, 1, {"clean-house", "full-house", "long-con", "perfect-pitch", "overtime"}),
    (featherweight, 1, {"featherweight"}),
    (BEST, 5, {"white-hot"}),
)


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for bot, heat, feats in HUNTS:
        wanted = set(feats)
        for seed in range(SEEDS):
            match, random = pipsmith.Match("lockwork", seed=seed, heat=heat), Random(seed)
            while wanted and match.state.actor is not None:
                match.play(bot(match.state, random))
                for feat in sorted(wanted.intersection(match.state.feats)):
                    match.save(FOLDER / f"{feat}.json")
                    wanted.remove(feat)
                    print(f"{feat}: seed {seed}, {len(match.moves)} moves", flush=True)
        if wanted:
            sys.exit(f"No run of {SEEDS} earned {', '.join(sorted(wanted))}.")


if __name__ == "__main__":
    main()
