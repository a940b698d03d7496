"""How well the example's MaskablePPO plays Lock Dice, against `random` and `casual`.

The lab plays the games, and the bots change seats after each.
"""

import argparse
import runpy
import time
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from pipsmith.envs import policy_bot
from pipsmith.lab import simulate

EXAMPLE = Path(__file__).parents[1] / "examples/ppo_lockdice.py"
RIVALS = ("random", "casual")


def share(policy, rival, games, seed):
    bot = policy_bot(policy, "lockdice")
    results = simulate(
        "lockdice", bots=[bot, rival], rotate=True, games=games, seed=seed, workers=1
    )
    won = results[f"bot.{bot.__name__}.wins"]
    return f"{won.value:.1%} ({100 * won.low:.1f} to {100 * won.high:.1f})"


def row(label, policy, games, seed):
    shares = (share(policy, rival, games, seed) for rival in RIVALS)
    return f"{label:14}" + "".join(f"{each:>24}" for each in shares)


def untrained(rows, masks):
    """Every legal action has the same weight."""
    return masks


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=1, help="Train this many times.")
    parser.add_argument("--games", type=int, default=4000, help="Against each rival.")
    chosen = parser.parse_args()
    if not find_spec("sb3_contrib"):
        print("Skipped: this needs PyTorch and sb3-contrib. Run: pip install sb3-contrib")
        return
    example = runpy.run_path(str(EXAMPLE))
    print(f"Share of {chosen.games:,} games won, with 95% intervals.")
    print(f"{'':14}" + "".join(f"{'against ' + rival:>24}" for rival in RIVALS) + "  training")
    print(row("a random agent", untrained, chosen.games, 0), flush=True)
    for seed in range(1, chosen.seeds + 1):
        start = time.process_time()
        model = example["train"](seed=seed)
        training = f"{model.num_timesteps:,} steps in {time.process_time() - start:.0f} CPU seconds"
        policy = partial(example["best_actions"], model)
        print(row(f"PPO, seed {seed}", policy, chosen.games, seed), "", training, flush=True)


if __name__ == "__main__":
    main()
