import pytest

from tests.games.script import contest


@pytest.mark.parametrize(
    ("game", "options", "games", "needed"),
    [
        ("lockin", {}, 40, 30),
        ("lockdice", {"rekey": True, "overlift": True}, 20, 15),
    ],
)
def test_the_casual_bot_beats_random_from_either_seat(game, options, games, needed):
    wins = 0
    for seed in range(games):
        seat = seed % 2
        levels = ["random", "casual"] if seat else ["casual", "random"]
        wins += contest(game, levels, seed, **options)["winners"] == [seat]
    assert wins >= needed


@pytest.mark.parametrize(
    ("game", "options", "games", "factor"), [("lockwork", {}, 4, 3), ("crib", {"rank": 2}, 30, 1.3)]
)
def test_the_casual_bot_outscores_random_alone(game, options, games, factor):
    casual, random = (
        sum(contest(game, [level], seed, **options)["scores"][0] for seed in range(games))
        for level in ("casual", "random")
    )
    assert casual > factor * random
