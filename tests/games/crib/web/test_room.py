"""The crib room over the JSON API: rolls, characters, foes, secrets and exports."""

import csv
import io
import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from pipsmith.tables.roll_room import LOG_SHOWN
from pipsmith.tables.roster import CHARACTERS, FOES
from pipsmith.web.limits import HOUR, Rate, Rates
from tests.rival import locked
from tests.web.served import serving, serving_twice

pytestmark = pytest.mark.both_databases

EXAMPLE = [10, 5, 3, 6, 4, 6, 9]
"""The rulebook's: 7 as rolled, and 14 at best."""
SEVEN = EXAMPLE[:5]
BEST = ["swap 1 3", "swap 2 virtue"]


class Group:
    def __init__(self, served):
        self.master, self.ada, self.bo = served.client(), served.client(), served.client()
        self.room = self.master.room("crib", name="Gus")
        self.page, self.api = self.room["page"], f"/api{self.room['page']}"
        self.ada.join(self.master, self.room, "Ada")
        self.bo.join(self.master, self.room, "Bo")

    def roll(self, who, **body):
        return who.post(f"{self.api}/rolls", **body)

    def log(self, who, query=""):
        return who.get(f"{self.api}/rolls{query}")

    def character(self, who, name="Vex", **body):
        return who.post(f"{self.api}/characters", name=name, **body)["id"]

    def foe(self, name="Ogre", defence=12, **body):
        return self.master.post(f"{self.api}/foes", name=name, defence=defence, **body)["id"]

    def swap(self, who, roll, *moves):
        body = {"moves": moves, "after": roll["number"]}
        return who.ask("PUT", f"{self.api}/rolls/{roll['id']}/swaps", body)

    def refusal(self, who, method, path, **body):
        answer = who.http.request(method, f"{self.api}{path}", json=body)
        return answer.status_code, answer.json().get("error")


@pytest.fixture
def group(served):
    return Group(served)


def test_a_roll_is_in_everyones_log_before_it_is_kept(group):
    made = group.roll(group.ada, rank=2, label="Wild attack", target=11, modifier=1, dice=EXAMPLE)
    assert group.log(group.bo) == group.log(group.master) == [made]
    assert (made["status"], made["view"]["result"], made["success"]) == ("live", 8, False)
    kept = group.swap(group.ada, made, *BEST, "keep")
    assert kept["triggers"] == {"pair": "1 minor", "fifteen": "1 medium"}
    assert kept["line"] == (
        "Ada, Wild attack: 15, succeeds against 11. Crib 10 5 6 6 with the knob, 1 pair and"
        " 1 fifteen, virtue 9, modifier +1. Triggers 1 minor and 1 medium. Real dice."
    )


def test_a_typed_zero_is_ten(group):
    view = group.roll(group.ada, dice=[0, 5, 2, 7, 0])["view"]
    assert (view["crib"], view["virtue"], view["result"]) == ([10, 5, 2, 7], 10, 13)


def test_a_new_roll_keeps_the_last_as_it_lies(group):
    first = group.swap(group.ada, group.roll(group.ada, rank=2, dice=EXAMPLE), "swap 2 virtue")
    group.roll(group.ada)
    earlier = group.log(group.bo)[1]
    assert (earlier["id"], earlier["status"]) == (first["id"], "finished")
    assert earlier["view"]["result"] == 12


def test_of_two_requests_that_follow_one_roll_only_one_rolls(group):
    def ask(_):
        return group.refusal(group.ada, "POST", "/rolls", follows=0)[0]

    with ThreadPoolExecutor(2) as threads:
        assert sorted(threads.map(ask, range(2))) == [201, 409]
    assert len(group.log(group.bo)) == 1


def test_swaps_are_set_together_or_not_at_all(served, group):
    made = group.swap(group.ada, group.roll(group.ada, rank=2, dice=EXAMPLE), *BEST)
    path, after = f"/rolls/{made['id']}/swaps", made["number"]
    twice = ["swap 1 1", "swap 1 2"]
    assert group.refusal(group.ada, "PUT", path, moves=twice, after=after)[0] == 400
    assert group.refusal(group.ada, "PUT", path, moves=[], after=after - 1)[0] == 409
    assert group.refusal(group.master, "PUT", path, moves=[], after=after)[0] == 403
    served.restart()
    assert group.log(group.ada) == [made]
    made = group.swap(group.ada, made, "swap 2 virtue", "keep")
    assert (made["view"]["result"], made["retyped"]) == (12, False)
    assert group.refusal(group.ada, "PUT", path, moves=[], after=made["number"])[0] == 400


def test_dealt_dice_stand_but_typed_ones_can_be_retyped_in_the_open(group):
    def undo(who, roll):
        return group.refusal(who, "POST", f"/matches/{roll['id']}/undo", after=roll["number"])[0]

    assert undo(group.ada, group.roll(group.ada, rank=1)) == 403
    older, typed = group.roll(group.ada, dice=SEVEN), group.roll(group.ada, dice=SEVEN)
    assert [undo(group.ada, older), undo(group.master, typed)] == [403, 403]
    assert undo(group.ada, typed) == 200
    group.ada.play(group.room, "roll", "dice 1 2 3 7 7")
    seen = group.log(group.bo)[0]
    assert (seen["view"]["result"], seen["retyped"]) == (15, True)


def test_no_undo_wipes_typed_dice_from_the_log(served, group):
    made = group.roll(group.ada, dice=SEVEN)
    group.ada.post(f"{group.api}/matches/{made['id']}/undo", after=made["number"])
    group.roll(group.ada, dice=[1, 2, 3, 7, 7])
    for _ in range(2):
        for path in (group.page, f"{group.api}/rolls.txt", f"{group.api}/rolls.csv"):
            assert "Taken back: 10 5 3 6 4" in group.bo.http.get(path).text
        served.restart()
    assert group.log(group.bo)[1]["line"].startswith("Ada: The dice were not typed again.")


def test_keep_is_final_in_a_group_but_not_alone(client, group):
    kept = group.swap(group.ada, group.roll(group.ada, rank=2, dice=EXAMPLE), "keep")
    undo = f"/matches/{kept['id']}/undo"
    assert group.refusal(group.ada, "POST", undo, after=kept["number"])[0] == 403
    api = f"/api{client.room('crib')['page']}"
    made = client.post(f"{api}/rolls", rank=2, dice=EXAMPLE)
    client.post(f"{api}/matches/{made['id']}/moves", moves=["keep"], after=made["number"])
    client.post(f"{api}/matches/{made['id']}/undo", after=made["number"] + 1)
    assert client.get(f"{api}/rolls")[0]["status"] == "live"


def test_a_removed_players_open_roll_is_kept_as_it_lies(group):
    made = group.swap(group.ada, group.roll(group.ada, rank=2, dice=EXAMPLE), "swap 2 virtue")
    group.master.ask("DELETE", f"{group.api}/members/{made['member']}")
    (seen,) = group.log(group.bo)
    assert (seen["status"], seen["view"]["result"]) == ("finished", 12)
    assert "Not kept yet" not in group.bo.http.get(group.page).text


def test_a_roll_left_open_by_someone_gone_is_not_awaited(group, monkeypatch):
    monkeypatch.setattr("pipsmith.tables.roll_room.RollRoom._close", lambda *_: None)
    made = group.roll(group.ada, rank=2)
    group.master.ask("DELETE", f"{group.api}/members/{made['member']}")
    assert group.log(group.bo)[0]["line"].endswith("Never kept.")


def test_the_whole_log_has_every_roll_and_pages_both_ways(group, monkeypatch):
    monkeypatch.setattr("pipsmith.games.crib.web.pages.LISTED", 2)
    rolls = [group.roll(group.ada, label=f"Try {n}") for n in range(5)]

    def follow(path, link):
        html = group.ada.http.get(path, follow_redirects=True).text
        onward = re.search(rf'href="([^"]*)" data-sheet>{link} rolls', html)
        return "".join(re.findall(r"<span>Try (\d)", html)), onward and onward[1]

    path, pages = f"{group.page}/matches/{rolls[-1]['id']}/log", []
    for link in ("Earlier", "Earlier", "Later", "Later", "Later"):
        listed, path = follow(path, link)
        pages.append(listed)
    assert (pages, path) == (["43", "21", "0", "21", "43"], None)


def test_a_players_roll_stays_theirs_however_many_follow(served, group):
    own = group.roll(group.ada, rank=1)
    others = [group.roll(group.bo)["id"] for _ in range(LOG_SHOWN + 1)]
    served.restart()
    assert group.ada.match(group.room)["id"] == own["id"]
    assert [each["id"] for each in group.log(group.ada)] == others[:0:-1]
    earlier = group.log(group.ada, f"?before={others[1]}")
    assert [each["id"] for each in earlier] == [others[0], own["id"]]


# Characters


def test_a_character_gives_its_rank_and_its_modifier_once(served, group):
    vex = group.character(group.ada, virtues={"Might": 2}, modifier=3)
    refused = group.refusal(group.ada, "POST", "/rolls", character=vex, dice=[1])
    assert refused[0] == 400
    first = group.roll(group.ada, character=vex, virtue="might", modifier=-1, dice=EXAMPLE)
    assert (first["character"], first["player"], first["virtue"]) == ("Vex", "Ada", "Might")
    assert (first["view"]["rank"], first["view"]["result"]) == (2, 9)
    assert group.ada.get(f"{group.api}/characters")[0]["modifier"] == 0
    served.restart()
    assert group.roll(group.ada, character=vex)["view"]["modifier"] == 0


def test_a_step_adds_to_the_modifier_as_it_is_by_then(group):
    vex = group.character(group.ada, modifier=500)
    path = f"/characters/{vex}"
    assert group.refusal(group.ada, "PATCH", path, step=1) == (
        400,
        "A modifier is from -500 to 500.",
    )
    group.roll(group.ada, character=vex)
    assert group.ada.ask("PATCH", group.api + path, {"step": -1})["modifier"] == -1


def test_a_roll_that_cannot_be_saved_leaves_the_modifier(served, group):
    vex = group.character(group.ada, modifier=3)
    with locked(served.site.database):
        assert group.refusal(group.ada, "POST", "/rolls", character=vex)[0] == 503
    assert group.roll(group.ada, character=vex)["view"]["modifier"] == 3
    assert len(group.log(group.ada)) == 1


def test_a_character_is_for_its_player_and_the_game_master(served, group):
    vex, stranger = group.character(group.ada), served.client()
    group.character(group.master, "Bandit")
    path = f"/characters/{vex}"
    for who in (group.bo, stranger):
        assert group.refusal(who, "PATCH", path, modifier=1)[0] == 404
        assert group.refusal(who, "DELETE", path)[0] == 404
        assert group.refusal(who, "POST", "/rolls", character=vex)[0] == 404
        assert who.http.get(f"{group.page}/characters?edit={vex}").status_code == 404
        assert "Vex" not in who.http.get(f"{group.page}/characters").text
    for each in ("characters", "foes", "rolls", "rolls.txt", "rolls.csv"):
        assert stranger.http.get(f"{group.api}/{each}").status_code == 404
    own_room = stranger.room("crib")["page"]
    assert stranger.http.post(f"/api{own_room}/rolls", json={"character": vex}).status_code == 404
    assert group.refusal(group.master, "POST", "/rolls", character=vex)[0] == 403
    group.master.ask("PATCH", group.api + path, {"modifier": -2})
    (seen,) = group.ada.get(f"{group.api}/characters")
    assert (seen["name"], seen["modifier"]) == ("Vex", -2)
    assert "Bring Vex" in group.ada.http.get(f"{group.ada.room('crib')['page']}/characters").text


def test_the_log_outlives_characters_foes_and_guests(group):
    vex, ogre = group.character(group.ada), group.foe(shown="defence")
    made = group.roll(group.ada, character=vex, foe=ogre)
    group.ada.ask("DELETE", f"{group.api}/characters/{vex}")
    group.master.ask("DELETE", f"{group.api}/foes/{ogre}")
    group.master.ask("DELETE", f"{group.api}/members/{made['member']}")
    assert group.log(group.bo) == [made]
    assert made["line"].startswith("Vex (Ada), against Ogre: ")
    assert group.master.get(f"{group.api}/foes") == []


# Secrets


def everything_seen(group, who, rolls):
    """By every route that there is."""
    paths = ["/", "/games", "/api/rooms", group.page, group.api]
    paths += [f"{group.page}/{each}" for each in ("characters", "foes", "rolls")]
    paths += [f"{group.api}/{each}" for each in ("characters", "foes", "rolls")]
    paths += [f"{group.api}/rolls.{ending}?secrets=true" for ending in ("txt", "csv")]
    answers = []
    for roll in rolls:
        match = f"{group.page}/matches/{roll['id']}"
        paths += [f"{group.api}/rolls/{roll['id']}", f"/api{match}", f"/api{match}/record"]
        paths += [f"/api{match}/review", f"{match}/review", f"{match}/log", f"{match}/replay?at=2"]
        answers.append(who.http.post(f"/api{match}/hint"))
        answers.append(retry := who.http.post(f"/api{match}/retry", json={"at": 2}))
        paths += [retry.json()["page"]] if retry.is_success else []
    return "\n".join(each.text for each in [*answers, *map(who.http.get, paths)])


def test_nothing_hidden_reaches_a_player_by_any_route(group):
    with group.ada.follow(group.room) as socket:
        foes = [group.foe("Ogre", 911), group.foe("Troll", 912, shown="verdict")]
        lurker = group.foe("Lurker", 913, shown="nothing")
        spy = group.character(group.master, "Spy", virtues={"Guile": 1})
        rolls = [
            group.roll(group.master, rank=1, foe=lurker),
            group.roll(group.master, rank=1, target=914, hide_target=True),
            group.roll(group.master, character=spy, label="Ambush", target=915, secret=True),
            *(group.roll(group.ada, rank=2, foe=foe, dice=EXAMPLE) for foe in foes),
        ]
        seen = everything_seen(group, group.ada, rolls[-1:])
        group.swap(group.ada, rolls[-1], "keep")
        seen += everything_seen(group, group.ada, rolls)
        group.roll(group.bo, label="The last word")
        while "The last word" not in seen:
            seen += socket.recv(30)
    masters = everything_seen(group, group.master, rolls[2:3])
    for word in ("911", "912", "913", "914", "915", "Lurker", "Spy", "Guile", "Ambush"):
        # Not as part of an id, a seed, a decimal or a colour.
        whole = re.compile(rf"(?<![\w.#-]){word}(?!\w)")
        assert whole.search(masters), word
        assert not whole.search(seen), word
    assert not re.search("91[1-4]|Lurker", " ".join(r["line"] for r in group.log(group.master)))
    for ending in ("txt", "csv"):
        copy = group.master.http.get(f"{group.api}/rolls.{ending}?secrets=false")
        assert copy.text == group.ada.http.get(f"{group.api}/rolls.{ending}").text


@pytest.mark.parametrize("shown", ["name", "verdict"])
def test_a_players_table_is_the_same_whatever_the_hidden_defence(group, shown):
    ogre, boards = group.foe(shown=shown), set()
    for defence in (2, 13):
        group.master.ask("PATCH", f"{group.api}/foes/{ogre}", {"defence": defence})
        made = group.roll(group.ada, rank=2, foe=ogre, dice=EXAMPLE)
        page = group.ada.http.get(group.page).text
        table = page[page.index("<header") : page.index('class="paper ledger"')]
        boards.add(re.sub(r'data-(key|first)="[^"]*"|/rolls/\d+', "", table))
        assert (made["target"], made["hidden"], made["success"]) == (None, True, None)
        assert group.log(group.master)[0]["success"] == (defence == 2)
    assert len(boards) == 1
    kept = group.swap(group.ada, made, *BEST, "keep")
    assert kept["success"] == {"name": None, "verdict": True}[shown]


def test_a_verdict_cannot_be_taken_back_to_try_again(group):
    made = group.roll(group.ada, foe=group.foe(shown="verdict"), dice=SEVEN)
    assert made["success"] is False
    undo = f"/matches/{made['id']}/undo"
    assert group.refusal(group.ada, "POST", undo, after=made["number"])[0] == 403


def test_a_secret_roll_and_an_unseen_foe_send_players_nothing(group):
    with group.ada.follow(group.room) as socket:
        socket.recv(30)
        lurker = group.foe("Lurker", shown="nothing")
        group.roll(group.master, secret=True)
        group.roll(group.bo, label="In the open")
        assert "In the open" in json.loads(socket.recv(30))["regions"]["board"]
    missing = group.refusal(group.ada, "POST", "/rolls", foe=1)
    assert group.refusal(group.ada, "POST", "/rolls", foe=lurker) == missing


def test_a_game_master_can_hide_things_before_anyone_joins(served, client):
    def offered(who, room):
        return re.findall(r'name="(hide_target|secret)"', who.http.get(room["page"]).text)

    assert offered(client, client.room("crib")) == []
    room, ada = client.room("crib", name="Gus"), served.client()
    api = f"/api{room['page']}"
    assert offered(client, room) == ["hide_target", "secret"]
    client.post(f"{api}/foes", name="Lurker", defence=913, shown="nothing")
    client.post(f"{api}/characters", name="Spy")
    client.post(f"{api}/rolls", label="In sight", target=914, hide_target=True)
    client.post(f"{api}/rolls", label="Ambush", secret=True)
    ada.join(client, room, "Ada")
    seen = "".join(ada.http.get(path).text for path in (room["page"], api, f"{api}/rolls.csv"))
    assert re.findall(r"Lurker|Spy|Ambush|target 914|,914,", seen) == offered(ada, room) == []
    assert "In sight" in seen


def test_only_the_game_master_hides_anything(group):
    ogre = group.foe()
    for method, path, body in (
        ("POST", "/rolls", {"secret": True}),
        ("POST", "/rolls", {"target": 9, "hide_target": True}),
        ("POST", "/foes", {"name": "Rat", "defence": 1}),
        ("PATCH", f"/foes/{ogre}", {"shown": "defence"}),
        ("DELETE", f"/foes/{ogre}", {}),
    ):
        assert group.refusal(group.ada, method, path, **body)[0] == 403
    assert group.log(group.master) == []


# Exports


def test_the_export_with_secrets_has_a_name_of_its_own(group):
    def name(who, query=""):
        answer = who.http.get(f"{group.api}/rolls.csv{query}")
        return answer.headers["content-disposition"].split('"')[1]

    plain = f"crib-room-{group.room['id']}"
    assert name(group.master) == f"{plain}-with-secrets.csv"
    assert name(group.master, "?secrets=false") == name(group.ada) == f"{plain}.csv"


def test_users_text_stays_text_in_exports_and_pages(group):
    group.bo.ask("PATCH", f"{group.api}/members/me", {"name": "@Bö"})
    who = group.character(group.bo, "=1+1", virtues={"+x": 0})
    foe = group.foe("-<b>x</b>", -3, shown="defence")
    label = ' =cmd|"a",b;=2\n3'
    group.roll(group.bo, character=who, virtue="+x", foe=foe, label=label, modifier=-2, dice=SEVEN)
    group.roll(group.ada, dice=[1, 2, 3, 7, 7])
    data = group.ada.http.get(f"{group.api}/rolls.csv").content
    assert data.startswith(b"\xef\xbb\xbf")
    first, second = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert [first[key] for key in ("player", "character", "virtue", "foe", "label")] == [
        *("'@Bö", "'=1+1", "'+x", "'-<b>x</b>", '\'=cmd|"a",b;=2?3')
    ]
    numbers = [first[key] for key in ("modifier", "target", "crib", "result", "success")]
    assert numbers == ["-2", "-3", "10 5 3 6", "5", "yes"]
    assert (second["player"], second["result"], second["triggers"]) == ("Ada", "15", "1 major")
    lines = group.ada.http.get(f"{group.api}/rolls.txt").text.splitlines()
    assert [line.split("UTC  ")[1][:4] for line in lines] == ["=1+1", "Ada:"]
    for page in ("", "/rolls", "/foes"):
        assert "&lt;b&gt;x" in (html := group.master.http.get(group.page + page).text)
        assert "<b>x" not in html


# Refusals


def test_a_bad_request_says_what_is_wrong_and_changes_nothing(group):
    vex, ogre = group.character(group.master, virtues={"Might": 2}), group.foe()
    for path, body, words in (
        ("/rolls", {"rnak": 1}, "rnak"),
        ("/rolls", {"rank": "1"}, "rank"),
        ("/rolls", {"rank": 5}, "less than or equal to 4"),
        ("/rolls", {"label": "x" * 81}, "at most 80"),
        ("/rolls", {"rank": 1, "dice": SEVEN}, "6 dice"),
        ("/rolls", {"dice": []}, "5 dice"),
        ("/rolls", {"dice": [1, 2, 3, 4, 11]}, "1 to 10"),
        ("/rolls", {"virtue": "Might"}, "Give the character"),
        ("/rolls", {"character": vex, "virtue": "Mihgt"}, "Did you mean Might"),
        ("/rolls", {"character": vex, "virtue": "Might", "rank": 4}, "either a virtue or a rank"),
        ("/rolls", {"foe": ogre, "target": 3}, "either a foe or a target"),
        ("/characters", {"name": " "}, "Give the character a name"),
        ("/characters", {"name": "you"}, "others will know"),
        ("/characters", {"name": "VEX"}, "already a character"),
        ("/characters", {"name": "A", "virtues": {"a": 1, "A ": 2}}, "already a virtue"),
        ("/characters", {"name": "A", "virtues": dict.fromkeys("abcdefghijklm", 1)}, "at most 12"),
        ("/foes", {"name": "Rat"}, "defence"),
        ("/foes", {"name": "Rat", "defence": 1, "shown": "all"}, "'verdict'"),
    ):
        status, error = group.refusal(group.master, "POST", path, **body)
        assert status in (400, 409), body
        assert words in error
    kept = [
        len(group.master.get(f"{group.api}/{each}")) for each in ("rolls", "characters", "foes")
    ]
    assert kept == [0, 1, 1]
    other = group.master.room("lockin")["page"]
    assert group.master.http.post(f"/api{other}/rolls", json={}).status_code == 409


@pytest.mark.slow
def test_limits_are_stated(home):
    with serving(Rates(rolls=Rate(1, HOUR), exports=Rate(1, HOUR))) as served:
        group = Group(served)
        for number in range(FOES):
            group.foe(f"Rat {number}")
        for number in range(CHARACTERS):
            group.character(group.ada, f"Vex {number}")
        group.roll(group.ada)
        assert group.ada.http.get(f"{group.api}/rolls.txt").is_success
        assert [
            group.refusal(group.master, "POST", "/foes", name="Rat", defence=1),
            group.refusal(group.ada, "POST", "/characters", name="Vex"),
            group.refusal(group.ada, "POST", "/rolls"),
            group.refusal(group.ada, "GET", "/rolls.csv"),
        ] == [
            (409, "A room keeps at most 50 foes."),
            (409, "A room keeps at most 12 characters for each person."),
            (429, "Too many rolls: the limit is 1 per hour. Try again soon."),
            (429, "Too many exports: the limit is 1 per hour. Try again soon."),
        ]


def test_the_odds_are_the_exact_ones(client):
    odds = client.get("/api/crib/odds?rank=2&target=12&modifier=1")
    assert (odds["total"], odds["words"]) == (10**7, "86% to succeed")
    assert client.http.get("/api/crib/odds?rank=5").status_code == 400


def test_the_odds_page_takes_its_own_form_with_empty_fields(client):
    html = client.http.get("/odds/crib?modifier=&target=&double_runs=on&rank=1").text
    assert "on average" in html
    assert "with double runs" in html


def test_a_label_and_a_virtue_are_read_as_names_are(group):
    vex = group.character(group.ada, virtues={"Élan vital": 2})
    label = "\u202ePick\u00a0it 👩\u200d💻\u200b"
    made = group.roll(group.ada, character=vex, virtue="e\u0301lan\u00a0vital\u200b", label=label)
    assert (made["virtue"], made["label"]) == ("Élan vital", "Pick\u00a0it 👩\u200d💻")
    assert group.roll(group.ada, label="\u3164")["label"] == ""


@pytest.mark.slow
def test_two_servers_give_one_allowance_of_exports(postgresql):
    with serving_twice(Rates(exports=Rate(1, HOUR))) as (first, second):
        master = first.client()
        log = f"/api/rooms/{master.room('crib', name='Mo')['id']}/rolls.txt"
        assert master.http.get(log).is_success
        assert second.client(master.token).http.get(log).status_code == 429
