import numpy as np
import pytest

from pipsmith.envs import TableEnv


@pytest.mark.parametrize(("sides", "lock_dice"), [(2, 11), (20, 3)])
def test_rows_follow_the_houses_dice_and_locks(sides, lock_dice):
    house = {"sides": sides, "lock_dice": lock_dice, "levels": {"tool": 4, "skill": 4}}
    table, published = (
        TableEnv("lockdice", players=3, rekey=True, house=each) for each in (house, {})
    )
    table.reset(seed=1)
    space, random = table.observation_space(table.agent_selection), np.random.default_rng(1)
    shorter = published.observation_space(table.agent_selection)["observation"]
    assert space["observation"].shape[0] - shorter.shape[0] == 3 * (lock_dice - 6)
    for _ in table.agent_iter(60):
        seen, _, over, *_ = table.last()
        assert space.contains(seen)
        table.step(None if over else random.choice(np.flatnonzero(seen["action_mask"])))
