"""Steps a second in each ordinary environment, beside Gymnasium's plain CartPole-v1.

The agents take random legal actions, and resets count towards the time. A step is one choice, and
the environment plays every move up to the next: dice, forced moves and bots' turns. So each is also
set against the bare rules replaying those same moves, which is the least that it could cost.
Contenders take turns in short slices of CPU time, and each keeps its median slice.
"""

import time
from random import Random
from statistics import median

import gymnasium

import pipsmith
from pipsmith.envs import TableEnv

SLICES = 7
SLICE_SECONDS = 0.3
PEER = "CartPole-v1"


def any_legal(observation, random):
    return random.choice(observation["action_mask"].nonzero()[0])


def alone(env, random):
    """Play an episode, and count its steps."""
    observation, steps, over = env.reset()[0], 0, False
    while not over:
        masked = isinstance(observation, dict)
        action = any_legal(observation, random) if masked else random.randrange(2)
        observation, _, terminated, truncated, _ = env.step(action)
        steps, over = steps + 1, terminated or truncated
    return steps


def at_a_table(env, random):
    env.reset()
    steps = 0
    for _ in env.agent_iter():
        observation, _, terminated, truncated, _ = env.last()
        over = terminated or truncated
        env.step(None if over else any_legal(observation, random))
        steps += not over
    return steps


def timed(env, first, random):
    """Steps a second, moves a step, and the share of the time that the bare rules need."""
    play = at_a_table if isinstance(env, TableEnv) else alone
    steps, games, start = 0, [], time.process_time()
    while (spent := time.process_time() - start) < SLICE_SECONDS:
        steps += play(env, random)
        if first:
            games.append(env.unwrapped.match.moves)
    start = time.process_time()
    for moves in games:
        state = first
        for move in moves:
            state = state.play(move)
    return steps / spent, sum(map(len, games)) / steps, (time.process_time() - start) / spent


def main():
    make, new = gymnasium.make, pipsmith.new
    contenders = {
        PEER: (make(PEER), None),
        "LockIn-v0": (make("pipsmith/LockIn-v0"), new("lockin", players=1)),
        "Crib-v0": (make("pipsmith/Crib-v0"), new("crib", rank=2)),
        "Lockwork-v0": (make("pipsmith/Lockwork-v0"), new("lockwork")),
        "Lockwork-v1": (make("pipsmith/Lockwork-v1"), new("lockwork", edition=2)),
        "LockDice-v0": (make("pipsmith/LockDice-v0"), new("lockdice")),
        "TableEnv, Lock In": (TableEnv("lockin"), new("lockin")),
        "TableEnv, Lock Dice": (TableEnv("lockdice"), new("lockdice")),
    }
    for env, _ in contenders.values():
        env.reset(seed=1)
    random = Random(1)
    slices = [
        {name: timed(env, first, random) for name, (env, first) in contenders.items()}
        for _ in range(SLICES)
    ]
    peer = median(each[PEER][0] for each in slices)
    print(f"{'':22}{'steps/s':>9}{'ratio':>8}{'moves a step':>14}{'time in the rules':>19}")
    for name in contenders:
        rate, moves, rules = map(median, zip(*(each[name] for each in slices), strict=True))
        more = f"{moves:>14.1f}{rules:>19.0%}" if moves else ""
        print(f"{name:22}{rate:>9,.0f}{rate / peer:>8.3f}{more}")


if __name__ == "__main__":
    main()
