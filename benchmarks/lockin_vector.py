"""`pipsmith/LockIn-v1` beside Gymnasium's own native vector CartPole, on one core.

Each has 1,024 environments, made by `make_vec`, and takes random actions that were drawn
beforehand. After an episode ends, both spend that environment's next step on its reset. The first
rate counts those steps, and the second leaves them out. Contenders take turns in short slices of
CPU time, and a ratio is the median over the slices.
"""

import time
from statistics import median

import gymnasium
import numpy as np

import pipsmith.envs  # noqa: F401

ENVS = 1024
SLICES = 15
CALLS = 1000

SETTINGS = {
    "alone": {},
    "against casual": {"players": 2, "opponent": "casual"},
    "against best": {"players": 2, "opponent": "best"},
    "against 3 casual": {"players": 4, "opponent": "casual"},
}


def rates(envs, actions):
    """Steps a second: with the resets, and without."""
    envs.reset()
    endings = []
    began = time.process_time()
    for batch in actions:
        endings.append(envs.step(batch)[2:4])  # noqa: PERF401
    seconds = time.process_time() - began
    resets = np.any(endings[:-1], axis=1).sum()
    return np.array([actions.size, actions.size - resets]) / seconds


def made(name, **options):
    envs = gymnasium.make_vec(name, ENVS, vectorization_mode="vector_entry_point", **options)
    envs.reset(seed=1)
    return envs


def show(name, own, peers):
    figures = []
    for counted in range(2):
        figures.append(f"{median(own[:, counted]):,.0f}")
        figures.append(f"{median(own[:, counted] / peers[:, counted]):.1f}")
    print(f"{name:18}", *(f"{figure:>14}" for figure in figures))


def main():
    titles = "steps/s", "x CartPole", "less resets", "x CartPole"
    print(f"{'':18}", *(f"{title:>14}" for title in titles))
    actions = np.random.default_rng(1).integers(2, size=(CALLS, ENVS))
    cartpole, cartpoles = made("CartPole-v1"), []
    for name, options in SETTINGS.items():
        envs = made("pipsmith/LockIn-v1", **options)
        slices = np.array([(rates(envs, actions), rates(cartpole, actions)) for _ in range(SLICES)])
        show(name, slices[:, 0], slices[:, 1])
        cartpoles += list(slices[:, 1])
    show("CartPole", np.array(cartpoles), np.array(cartpoles))


if __name__ == "__main__":
    main()
