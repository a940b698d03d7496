"""Tabular Q-learning with replay at Lock In alone, plotted against the known optimum.

python examples/learn_lockin.py [EPISODES] [PICTURE]
"""

import sys
from collections import Counter

import gymnasium
import numpy as np
from matplotlib.figure import Figure

from pipsmith.envs import optimum, regret

ENVS, EPISODES = 1024, 200_000
CURIOSITY = 10.0
"""While learning, an action seldom tried is credited with more points, on this scale."""
SWEEPS = 40


def learn(episodes, seed=1):
    """Yield the episodes so far and the greedy policy's exact regret, at ever longer intervals."""
    envs = gymnasium.make_vec("pipsmith/LockIn-v1", num_envs=ENVS)
    # The score changes nothing that is still to come.
    heeded = [column for name, column in envs.layout.items() if name != "score"]
    sizes = envs.single_observation_space["observation"].high[heeded] + 1
    values, tries = np.zeros((2, sizes.prod(), 2))

    def cell(rows):
        return np.ravel_multi_index(rows[:, heeded].T, sizes)

    def greedy(rows):
        return values[cell(rows)].argmax(axis=1)

    here = cell(envs.reset(seed=seed)[0]["observation"])
    steps, played, over = Counter(), 0, np.zeros(ENVS, bool)
    while played < episodes:
        goal = min(played * 1.15 + 1, episodes)
        while played < goal:
            actions = (values[here] + CURIOSITY / np.sqrt(tries[here] + 1e-3)).argmax(axis=1)
            np.add.at(tries, (here, actions), 1.0)
            observation, rewards, ended, _, _ = envs.step(actions)
            there = cell(observation["observation"])
            # An environment whose episode was over has only been reset, which teaches nothing.
            step = np.array([2 * here + actions, rewards, there, ~ended], int)[:, ~over]
            steps.update(zip(*step.tolist(), strict=True))
            here, over, played = there, ended, played + ended.sum()
        fit(values, steps)
        yield played, regret(greedy)


def fit(values, steps):
    """Move each action's value to the mean of what has followed it, over every step so far."""
    tried, reward, there, goes_on = np.array(list(steps)).T
    times = np.array(list(steps.values()))
    share = times / np.bincount(tried, times)[tried]
    for _ in range(SWEEPS):
        targets = reward + goes_on * values.max(axis=1)[there]
        values.flat = np.bincount(tried, share * targets, values.size)


def plot(episodes, regrets, path):
    figure, best = Figure(figsize=(9, 3.6), layout="constrained"), optimum()
    figure.suptitle("Q-learning at Lock In: five rounds alone, valued exactly")
    points, gap = figure.subplots(1, 2)
    points.semilogx(episodes, best - np.array(regrets), color="#b5832a")
    points.axhline(best, color="#2b2b2b", linestyle=":", label=f"The optimum, {best:.2f}")
    points.set(xlabel="Episodes", ylabel="Expected points")
    points.legend(frameon=False, loc="lower right")
    gap.loglog(episodes, regrets, color="#b5832a")
    gap.set(xlabel="Episodes", ylabel="Regret in points")
    gap.yaxis.set_major_formatter("{x:g}")
    for axes in (points, gap):
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.3)
    figure.savefig(path, dpi=110)


if __name__ == "__main__":
    total = int(sys.argv[1]) if len(sys.argv) > 1 else EPISODES
    curve = []
    for episode, gap in learn(total):
        print(f"{episode:>9,} episodes: regret {gap:6.3f}", flush=True)
        curve.append((episode, gap))
    plot(*zip(*curve, strict=True), sys.argv[2] if len(sys.argv) > 2 else "learning.png")
