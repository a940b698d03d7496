"""Train sb3-contrib's MaskablePPO at Lock Dice for two against a bot, and make it a bot itself.

    pip install sb3-contrib
    python ppo_lockdice.py [STEPS]
    pipsmith sim lockdice --bots ppo_lockdice:bot,random --rotate --games 4000

Lock Dice is mostly luck: `casual` wins 53% against `random`, so it takes thousands of games to
see who is better.
"""

import sys
from functools import cache
from pathlib import Path

import gymnasium
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from pipsmith.envs import policy_bot

STEPS = 100_000
MODEL = Path(__file__).with_suffix(".zip")

# The network is too small to gain from more threads.
torch.set_num_threads(1)


def train(steps=STEPS, seed=1):
    envs = make_vec_env(lambda: gymnasium.make("pipsmith/LockDice-v0", opponent="random"), 16)
    model = MaskablePPO(
        "MultiInputPolicy",
        envs,
        gamma=1.0,  # A late win is as good as an early one.
        gae_lambda=0.9,
        n_steps=256,
        batch_size=512,  # One game says little, so each update rests on many.
        n_epochs=4,
        learning_rate=1e-3,
        seed=seed,
    )
    return model.learn(steps)


def best_actions(model, rows, masks):
    observations = {"observation": rows, "action_mask": masks}
    return model.predict(observations, action_masks=masks, deterministic=True)[0]


@cache
def saved_model():
    if not MODEL.exists():
        raise FileNotFoundError(f"There is no model yet. Run: python {Path(__file__).name}")
    return MaskablePPO.load(MODEL, device="cpu")


def ppo(rows, masks):
    return best_actions(saved_model(), rows, masks)


bot = policy_bot(ppo, "lockdice")

if __name__ == "__main__":
    total = int(sys.argv[1]) if len(sys.argv) > 1 else STEPS
    print(f"Training for {total:,} steps.", flush=True)
    train(total).save(MODEL)
    print(f"Saved {MODEL}. In that folder, the bot is {MODEL.stem}:bot.")
