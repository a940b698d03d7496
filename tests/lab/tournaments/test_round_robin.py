"""Who plays whom, on what luck, and what is made of it."""

import json
from random import Random

import pytest

from pipsmith import BadOption
from pipsmith.games.lockin import GAME
from pipsmith.lab import chunks, running, simulate, tournament

SHORT = {"rounds": 1, "seed": 1, "workers": 1}


def stops(state):
    return state.legal_moves()[-1]


def goes_on(state):
    return state.legal_moves()[0]


def twin(state):
    return goes_on(state)


def coin(state, random):
    return random.choice(state.legal_moves())


def pair_of(found, *names):
    return next(it for it in found.pairs if {it["bot"], it["against"]} == set(names))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_twins_tie_exactly_even_where_one_seat_is_far_better(players):
    house = {"head_start": [6]}
    found = tournament(
        "lockin", bots=[goes_on, twin], games=10, players=players, house=house, **SHORT
    )
    (pair,) = found.pairs
    assert (pair["share"], pair["real"]) == (0.5, False)
    assert pair["wins"] == pair["losses"] > 0
    assert [(it["bot"], it["elo"]) for it in found.ratings] == [("goes_on", 1500), ("twin", 1500)]
    assert "These games cannot tell apart: goes_on and twin." in found.summary


def test_an_odd_number_of_games_is_rounded_up_unless_the_game_is_solo():
    found = tournament("lockin", bots=[stops, goes_on], games=5, **SHORT)
    assert found.games == sum(found.pairs[0][key] for key in ("wins", "ties", "losses")) == 6
    assert tournament("lockin", players=1, bots=[stops, goes_on], games=5, **SHORT).games == 5


def test_every_game_of_a_deal_opens_each_turn_with_the_same_roll():
    seen = {}

    def noting(bot):
        def choose(state):
            if state.phase == "choose":
                seen.setdefault((state.round, state.turn), set()).add(state.events[0].dice)
            return bot(state)

        return choose

    tournament("lockin", bots=[noting(it) for it in (stops, goes_on, twin)], games=2, seed=1)
    assert [len(rolls) for rolls in seen.values()] == [1] * 10
    assert len(set.union(*seen.values())) == 10


def test_what_a_bot_does_with_its_randomness_moves_neither_the_dice_nor_its_rival():
    def meddles(state, random):
        random.seed(0)
        return goes_on(state)

    one, two = (tournament("lockin", bots=[it, coin], games=20, **SHORT) for it in (twin, meddles))
    assert one.pairs[0] | {"against": "meddles"} == two.pairs[0]


def test_a_pair_s_games_do_not_depend_on_who_else_enters_or_on_the_chunks(monkeypatch):
    two = tournament("lockin", bots=[coin, goes_on], games=20, **SHORT)
    three = tournament("lockin", bots=[stops, goes_on, coin], games=20, **SHORT)
    keys = ("wins", "ties", "losses", "low", "high")
    assert [pair_of(three, "coin", "goes_on")[key] for key in keys] == pytest.approx(
        [two.pairs[0][key] for key in keys]
    )
    monkeypatch.setattr(running, "CHUNK_SECONDS", 1e-9)
    monkeypatch.setattr(chunks, "RULES_BATCH", 1)
    again = tournament("lockin", bots=[stops, goes_on, coin], games=20, **SHORT)
    assert again.to_dict() == three.to_dict()


def test_a_sweep_is_valid_json_and_is_told():
    found = tournament("lockin", bots=[stops, "casual"], games=10, seed=1, workers=1)
    assert json.loads(json.dumps(found.to_dict(), allow_nan=False))["pairs"][0]["wins"] == 10
    assert "casual won every game against stops" in found.warnings[0]


def test_an_unfinished_game_is_a_tie_and_is_told():
    found = tournament("lockin", bots=[stops, goes_on], games=4, cap=1, **SHORT)
    assert (found.pairs[0]["ties"], found.to_dict()["unfinished"]) == (4, 4)
    assert found.warnings == ["4 of 4 games were cut off at 1 turn. Such a game is a tie."]


def test_a_solo_game_ranks_by_score_on_the_same_deals():
    found = tournament("lockin", players=1, bots=[stops, goes_on, twin], games=30, **SHORT)
    assert [it["bot"] for it in found.ratings] == ["stops", "goes_on", "twin"]
    # One die aside, and eight chips at two points each.
    assert found.ratings[0]["score"] == 17
    assert (pair_of(found, "goes_on", "twin")["ties"], found.pairs[2]["lead"]) == (30, 0)
    assert pair_of(found, "twin", "stops")["lead"] == pytest.approx(17 - found.ratings[1]["score"])
    assert found.to_dict()["ranked_by"] == "score"


def test_solo_games_with_no_score_are_valid_json():
    found = tournament("lockin", players=1, bots=[stops, goes_on], games=3, cap=1, seed=1)
    data = json.loads(json.dumps(found.to_dict(), allow_nan=False))
    assert ([it["score"] for it in data["ratings"]], data["unfinished"]) == ([None, None], 6)


def test_ctrl_c_gives_a_shorter_tournament():
    def stop(done, total):
        assert total == 3 * 10**6
        if done > 10:
            raise KeyboardInterrupt

    how = SHORT | {"bots": [stops, goes_on, coin]}
    found = tournament("lockin", games=10**6, progress=stop, **how)
    assert found.interrupted
    assert found.ratings == tournament("lockin", games=found.games, **how).ratings


def for_the_crib(state, random):
    return "keep"


for_the_crib.game = "crib"


@pytest.mark.parametrize(
    ("how", "reason"),
    [
        ({"bots": "best"}, "takes 2 to 32 bots, .* not 1"),
        ({"bots": "best,,casual"}, "takes 2 to 32 bots"),
        ({"bots": [f"nowhere:bot{n}" for n in range(33)]}, "not 33"),
        ({"bots": "best,casual,BEST"}, "'best' is entered twice"),
        ({"bots": [stops, stops]}, "'stops' is entered twice"),
        ({"bots": "casual,bset"}, "Did you mean best"),
        ({"bots": ["casual", for_the_crib]}, "'for_the_crib' plays crib, not lockin"),
        ({"games": 0}, "games must be"),
        ({"move_seconds": float("nan")}, "limit for a move must be"),
        ({"workers": 0}, "workers must be"),
    ],
)
def test_what_cannot_be_played_is_refused(how, reason):
    with pytest.raises(BadOption, match=reason):
        tournament("lockin", **how)


@pytest.mark.slow
def test_built_in_pairs_play_the_kernel_s_own_games():
    found = tournament("lockin", bots=["casual", "steady", stops], games=200, **SHORT)
    there, back = (
        simulate("lockin", bots=bots, games=100, **SHORT)["bot.steady.wins"].value
        for bots in ("steady,casual", "casual,steady")
    )
    pair = pair_of(found, "steady", "casual")
    share = pair["share"] if pair["bot"] == "steady" else 1 - pair["share"]
    assert share == pytest.approx((there + back) / 2)
    assert found.to_dict()["engines"] == ["kernel", "rules"]


@pytest.mark.slow
def test_a_solo_game_stays_on_one_engine_so_that_its_luck_is_shared():
    def copy(state):
        return GAME.bot("casual")(state, Random())

    how = SHORT | {"players": 1, "games": 50}
    assert tournament("lockin", **how).to_dict()["engines"] == ["kernel"]
    assert tournament("lockin", bots=["casual", copy], **how).pairs[0]["ties"] == 50


def test_nobody_is_first_when_every_game_is_a_tie():
    told = " ".join(tournament("crib", bots="random,casual", games=20, seed=1).summary)
    assert "Every game was a tie" in told
    assert "is first" not in told
