import pytest

from pipsmith.web.limits import MINUTE, Rate, Rates
from pipsmith.web.workshop import trials
from tests.web.markup import words
from tests.web.served import eventually, serving

pytestmark = pytest.mark.slow


def start(client, game="crib", **typed):
    body = {"edition": 1, "typed": typed or {"fifteen": "9"}}
    return client.http.post(f"/api/workshop/{game}/trials", json=body)


def finish(client, trial):
    while not (answer := client.post(f"/api/trials/{trial}"))["done"]:
        assert "Cancel" in answer["html"]
    return words(answer["html"])


def test_a_trial_ends_in_a_verdict_and_a_report_for_its_owner_alone(served, client):
    trial = start(client).json()["trial"]
    said = finish(client, trial)
    assert "Fifteen: 9 (published: 2)" in said
    assert "▲" in said.partition("A simulation")[0]
    report = client.http.get(f"/trials/{trial}")
    assert "data:image/svg+xml" in report.text
    (policy,) = report.headers.get_list("content-security-policy")
    assert "img-src data:" in policy
    assert "script-src" not in policy
    stranger = served.client().http
    assert stranger.get(f"/trials/{trial}").status_code == 404
    assert stranger.post(f"/api/trials/{trial}").status_code == 404


def test_a_second_tap_is_the_same_trial_and_a_third_house_stops_the_first(client):
    first = start(client).json()["trial"]
    assert start(client).json()["trial"] == first
    second, third = (start(client, pair=pair).json()["trial"] for pair in "56")
    assert "later ones took its place" in client.http.post(f"/api/trials/{first}").text
    assert "Pair: 5" in finish(client, second)
    assert "Pair: 6" in finish(client, third)
    listed = words(client.http.get("/workshop/crib").text).partition("Your trials")[2]
    assert listed.startswith(" Pair: 6 The report, with rank 0 and modifier 0 Pair: 5 ")


def test_to_cancel_more_games_leaves_the_verdict_that_there_was(client):
    trial = start(client).json()["trial"]
    said = finish(client, trial)
    assert not client.post(f"/api/trials/{trial}/more")["done"]
    client.ask("DELETE", f"/api/trials/{trial}")
    assert words(start(client).json()["html"]) == said


def test_cancel_stops_the_work(served, client):
    trial = start(client).json()["trial"]
    client.ask("DELETE", f"/api/trials/{trial}")
    assert client.http.post(f"/api/trials/{trial}").status_code == 404
    eventually(lambda: not served.site.trials._runs)
    assert served.site.trials.of(client.get("/api/me")["id"]) == []
    assert start(client).json()["trial"] != trial


def test_a_trial_that_nobody_watches_is_given_up(client, monkeypatch):
    monkeypatch.setattr(trials, "UNWATCHED_SECONDS", 0)
    trial = start(client).json()["trial"]
    while (answer := client.http.post(f"/api/trials/{trial}")).is_success:
        assert not answer.json()["done"]
    assert answer.status_code == 404


def test_a_hint_does_not_wait_for_someone_elses_trial(served, client):
    body = {"edition": 2, "typed": {"limits.hand": "6"}}
    trial = client.post("/api/workshop/lockwork/trials", **body)["trial"]
    player = served.client()
    room = player.room("lockin", seed=1)
    player.post(f"/api/rooms/{room['id']}/matches/{player.at_rest(room)['id']}/hint")
    assert not client.post(f"/api/trials/{trial}")["done"]


@pytest.mark.parametrize(
    ("typed", "error"),
    [({"pair": "2"}, "Change a rule first"), ({"pair": "3", "options:rank": "9"}, "1 problem")],
)
def test_what_cannot_be_tried_says_why(client, typed, error):
    assert error in start(client, **typed).json()["error"]


def test_trials_are_limited(home):
    with serving(Rates(trials=Rate(1, MINUTE))) as served:
        client = served.client()
        assert [start(client, pair=pair).status_code for pair in "34"] == [200, 429]
