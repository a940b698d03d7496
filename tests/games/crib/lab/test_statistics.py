import pipsmith
from pipsmith.games.crib.lab.statistics import trial_bot


def test_a_trial_uses_best_but_at_the_top_rank():
    bots = [trial_bot(pipsmith.new("crib", rank=rank, house={"pair": 5})) for rank in range(5)]
    assert bots == ["best"] * 4 + ["casual"]
