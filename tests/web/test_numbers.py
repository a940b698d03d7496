"""Numbers in an address are read as people paste them."""

import pytest


def test_the_odds_take_pasted_numbers(served):
    ada = served.client()
    pasted = ada.get("/api/crib/odds?rank=\uff11&modifier=\u22122&target=\u00a09\u200b")
    assert pasted == ada.get("/api/crib/odds?rank=1&modifier=-2&target=9")


def test_the_log_takes_pasted_numbers(served):
    ada = served.client()
    rolls = f"/api{ada.room('crib', name='Ada')['page']}/rolls"
    ids = [ada.post(rolls)["id"] for _ in range(3)]
    found = ada.get(f"{rolls}?limit=\uff11&before=\u200b{ids[2]}")
    assert [each["id"] for each in found] == [ids[1]]


@pytest.mark.parametrize(
    ("rounds", "shown"), [("\uff17\u200b", 'value="7"'), ("\u22127", "not -7")]
)
def test_a_link_s_options_take_pasted_numbers(served, rounds, shown):
    assert shown in served.client().http.get(f"/new/lockin?rounds={rounds}").text
