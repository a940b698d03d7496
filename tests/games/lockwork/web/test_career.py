"""Lockwork's briefing, records and draws, through a real server."""

import json
import re
from datetime import date
from html import unescape

import httpx
import pytest

from pipsmith.core.dealer import Dealer
from pipsmith.core.move import Move
from pipsmith.games.lockwork import GAME
from pipsmith.games.lockwork.rules.cards import RANK
from pipsmith.games.lockwork.rules.career import Progress
from pipsmith.games.lockwork.web.feats import highs_of, nearness
from pipsmith.store.matches import Matches, MatchProgress
from pipsmith.tables.timeline import Timeline
from tests.games.lockwork.heist import easy
from tests.games.lockwork.web.houses import short
from tests.web.served import match_path

HOUSE = GAME.set_up({}).first_state.house


def abandon(client, room):
    client.post(f"{match_path(room)}/abandon", after=client.match(room)["number"])


def earn(served, client, **achieved):
    """Save a run that achieved this. How long a win takes depends on the house's numbers."""
    match = client.room("lockwork")["match"]
    achievements = {"heat": 1, "score": 500, "won": True, "feats": []} | achieved
    Matches(served.site.database).append(
        match["id"], match["number"], [], MatchProgress("live", achievements)
    )


def radios(client, query=""):
    page = client.http.get(f"/new/lockwork{query}").text
    found = re.findall(r'name="options\.\w+" value="([\w-]+)"([^>]*)>', page)
    return {value: state.strip() for value, state in found}, unescape(page)


@pytest.mark.parametrize(("query", "edition"), [("", 2), ("?edition=1", 1)])
def test_the_briefing_says_what_is_locked_and_how_to_open_it(client, query, edition):
    (states, page), house = radios(client, query), GAME.set_up({}, edition).first_state.house
    assert [states[heat] for heat in "12345"] == ["checked", *["disabled"] * 4]
    feats = {feat.id: feat for feat in house.feats}
    for loadout in house.loadouts:
        assert (states[loadout.id] == "disabled") == bool(loadout.opened_by)
        assert not loadout.opened_by or feats[loadout.opened_by].text in page


def test_a_shared_link_brings_its_heat_and_loadout_once_they_are_open(served, client):
    loadout = HOUSE.loadouts[-1]
    query = f"?seed=tuesday&heat=2&loadout={loadout.id}"
    states, page = radios(client, query)
    assert states["1"] == states[HOUSE.loadouts[0].id] == "checked"
    assert "Heat II opens with a win at Heat I" in page
    earn(served, client, feats=[loadout.opened_by])
    states, page = radios(client, query)
    assert (states["2"], states["3"], states[loadout.id]) == ("checked", "disabled", "checked")
    assert 'value="tuesday"' in page
    assert "opens with a win" not in page


@pytest.mark.parametrize("query", ["heat=9", "heat=hot", "loadout=<b>", "loadout=3"])
def test_a_link_with_a_bad_option_is_refused(client, query):
    answer = client.http.get(f"/new/lockwork?{query}")
    assert answer.status_code == 400
    assert "<b>" not in answer.text


def test_a_seed_is_shared_only_once_the_run_ends(client):
    room = client.room("lockwork")
    assert "seed=" not in client.http.get(room["page"]).text
    abandon(client, room)
    link = f"/new/lockwork?seed={client.match(room)['seed']}&heat=1&loadout=old-firm&edition=1"
    assert f'data-copy="{link}"' in unescape(client.http.get(room["page"]).text)


def test_the_records_tag_seeds_hints_and_real_cards(served, client):
    for plan in ({}, {"seed": 7}, {"daily": True}, {"real_dice": True}, {}):
        room = client.room("lockwork", **plan)
        abandon(client, room)
    Matches(served.site.database).note_hint(room["match"]["id"])
    client.room("lockwork", options={"house": short()})
    career = client.get("/api/lockwork/career")
    tags = [["With hints"], ["Real cards"], ["Daily run"], ["Chosen seed"], []]
    assert [run["marks"] for run in career["latest"]] == tags
    assert [run["seed_chosen"] for run in career["latest"]] == [False, False, True, True, False]
    assert (career["runs"], career["latest"][0]["day"]) == (5, str(date.today()))
    page = client.http.get("/lockwork/records").text
    assert all(f">{tag[0]}<" in page for tag in tags[:4])


def test_records_are_the_visitors_own(served, client):
    earn(served, client, feats=[HOUSE.feats[0].id])
    career = client.get("/api/lockwork/career")
    assert (career["best"], career["best_runs"]["1"]["score"]) == ({"1": 500}, 500)
    assert [feat["id"] for feat in career["progress"] if feat["earned"]] == [HOUSE.feats[0].id]
    watcher = served.client()
    watcher.join(client, client.get("/api/rooms")[0], "Wat", sit=False)
    career = watcher.get("/api/lockwork/career")
    assert (career["runs"], career["latest"], career["best_runs"]) == (0, [], {})
    served.owner().room("lockwork")
    assert "No runs yet" in httpx.get(f"{served.url}/lockwork/records", trust_env=False).text


def test_the_route_begins_with_the_commands_report(served, client):
    achieved = {"heat": 1, "score": 500, "won": True, "feats": [HOUSE.loadouts[1].opened_by]}
    earn(served, client, **achieved)
    report = json.loads(json.dumps(Progress.of([achieved]).report(HOUSE)))
    assert list(report) == ["runs", "wins", "top_heat", "feats", "best", "loadouts"]
    assert report["loadouts"] == [each.id for each in HOUSE.loadouts[:2]]
    assert list(client.get("/api/lockwork/career").items())[:6] == list(report.items())


def test_of_equal_best_scores_the_latest_run_is_shown(served, client):
    for score in (500, 500, 20):
        earn(served, client, score=score)
    career = client.get("/api/lockwork/career")
    assert career["best_runs"]["1"] == career["latest"][1]


def test_progress_counts_a_run_that_is_still_in_play(client):
    def crew():
        progress = client.get("/api/lockwork/career")["progress"]
        return next(feat["reached"] for feat in progress if feat["measure"] == "Largest crew")

    client.room("lockwork")
    assert crew() == len(HOUSE.loadouts[0].crew)


def test_how_near_a_run_came_to_each_kind_of_feat():
    house = short(jobs=3, fence={"crew_offers": 0, "tool_offers": 0, "card_offers": 0})
    house["fence"] |= {"burn_price": 1, "burn_step": 0}
    first = GAME.set_up({"house": house}).first_state
    timeline, hand = Timeline(first, Dealer("")), "draw 6; draw AS 2S KS 3H AD"
    script = (
        f"{hand}; play AS; draw 9C; play 2S; draw 8C; call; draw sticky-dial; burn 5D; burn 6D;"
        f" leave; {hand}; play KS; fall cat; draw AS 2S KS 3H AD; call"
    )
    for move in script.split("; "):
        timeline.take(move, "person")
    highs, blank = highs_of(timeline, first), type(HOUSE.feats[0].condition)

    def near(**condition):
        return nearness(blank("win", **condition), timeline.state, highs)[1:3]

    assert near(chain_at_least=10) == (1, 10)
    assert near(all_exact=True, dials_at_least=4) == (0, 4)
    assert near(deck_divisor=3) == (2, 35)
    assert near(crew_at_least=5) == (2, 5)
    assert near(heat_at_least=5) == (0, 5)
    assert near(job_at_least=12) == (2, 12)
    assert near(falls_at_most=0) == (1, 3)


class Tracked:
    """An easy run, whose progress is checked against its feats after every script."""

    def __init__(self):
        self.first = easy(rich=True)
        self.timeline = Timeline(self.first, Dealer(""))

    def play(self, script):
        for move in script.split("; "):
            while (state := self.timeline.state).actor == "chance":
                draw = state.chance()
                likely = sorted(
                    draw.pool, key=lambda it: it not in ("AS", "10S", "runner", "driver")
                )
                self.timeline.take(Move("draw", tuple(likely[: draw.count])), "person")
            self.timeline.take(move, "person")
        for feat, (_, reached, needed) in self.progress.items():
            assert (reached >= needed) == (feat in self.timeline.state.feats), feat
        return self

    def open_vaults(self, count):
        """From the Fence, to the next one."""
        for _ in range(count):
            self.play("leave" + "; call" * self.timeline.state.vault.dials)
        return self

    @property
    def progress(self):
        run, highs = self.timeline.state, highs_of(self.timeline, self.first)
        return {feat.id: nearness(feat.condition, run, highs)[:3] for feat in HOUSE.feats}


def test_perfect_pitch_counts_every_dial_of_a_large_enough_vault():
    run = Tracked().play("call").open_vaults(3).play("leave" + "; play AS; call" * 3)
    assert run.progress["perfect-pitch"][1:] == (0, 4)
    run.open_vaults(2).play("leave" + "; play AS; call" * 4)
    assert run.progress["perfect-pitch"][1:] == (4, 5)
    assert run.play("call").progress["perfect-pitch"][1:] == (4, 5)


BURNS = "; ".join(f"burn {card}" for card in list(RANK)[-35:])


@pytest.mark.parametrize(
    ("feat", "shopping"),
    [("full-house", "buy runner; buy driver"), ("featherweight", BURNS)],
    ids=["crew", "deck"],
)
def test_a_crew_or_a_deck_counts_only_as_far_as_it_is_taken_to_the_win(feat, shopping):
    run = Tracked().play("call").play(shopping).open_vaults(5)
    assert run.progress[feat][1:] == (6, 8)
    assert feat in run.open_vaults(2).timeline.state.feats
    late = Tracked().play("call").open_vaults(7)
    before = late.progress[feat]
    assert late.play(shopping).progress[feat] == before


def draw_for(client, room, after=None):
    after = client.match(room)["number"] if after is None else after
    path = match_path(room).replace("/api", "/api/lockwork")
    return client.http.post(f"{path}/draw", json={"after": after})


def test_the_server_draws_for_real_cards_and_that_can_be_undone(client):
    room = client.room("lockwork", real_dice=True, options={"house": short()})
    assert draw_for(client, room).json()["view"]["crack"]["number"] == 6
    hands = set()
    for _ in range(3):
        match = draw_for(client, room).json()
        hands.add(tuple(match["view"]["crack"]["hand"]))
        assert draw_for(client, room).json() == {"error": "There is nothing to draw just now."}
        match = client.post(f"{match_path(room)}/undo", after=match["number"])
        assert match["view"]["crack"]["hand"] == []
    assert len(hands) > 1


def test_a_draw_is_refused_when_stale_or_not_the_visitors_to_make(served, client):
    room = client.room("lockwork", real_dice=True)
    watcher = served.client()
    watcher.join(client, room, "Wat", sit=False)
    assert draw_for(watcher, room).json() == {"error": "It is not your move."}
    assert draw_for(served.client(), room, 0).status_code == 404
    assert draw_for(client, room, 0).is_success
    assert draw_for(client, room, 0).status_code == 409
    assert client.match(room)["number"] == 1
    assert draw_for(client, client.room("lockin", real_dice=True)).status_code == 409
