import codecs
import html
import json
import re

import pytest

from pipsmith.core.houses import house_changes
from pipsmith.core.registry import find, shelf
from pipsmith.store import houses
from tests.web.markup import words

D8 = {"sides": "8", "dice": "7"}


def post(client, route, game="lockin", **body):
    body = {"edition": find(game).edition, "typed": D8} | body
    return client.http.post(f"/api/workshop/{game}/{route}", json=body)


def keep(client, name, **body):
    """The house's label."""
    return post(client, "keep", name=name, **body).json()["page"].rpartition("=")[2]


def upload(client, content, file="mine.toml", game="lockin", edition=1):
    query = {"edition": edition, "file": file}
    return client.http.post(f"/api/workshop/{game}/upload", params=query, content=content)


def data(client, page, attribute):
    return json.loads(
        html.unescape(re.search(f'{attribute}="(.*?)"', client.http.get(page).text)[1])
    )


def opened(client, page):
    start = data(client, page, "data-start")
    return start["name"], start["typed"]


def kept(client):
    return re.findall(r'data-confirm="(.*?) will be gone', client.http.get("/workshop/lockin").text)


@pytest.mark.parametrize("game", shelf(), ids=lambda game: game.id)
def test_set_up_leads_to_the_workshop(client, game):
    link = re.search('href="(/workshop/.*?)"', client.http.get(f"/new/{game.id}").text)[1]
    assert "Published: " in words(client.http.get(html.unescape(link)).text)


def test_a_field_gives_its_meaning_range_and_published_value(client):
    said = words(client.http.get("/workshop/crib").text)
    assert "Pair Points for each two dice that match. 0 to 100. Published: 2." in said


def test_a_kept_house_outlasts_the_server_and_is_its_owners_alone(served, client):
    page = f"/workshop/lockin?house={keep(client, 'Big dice')}"
    served.restart()
    assert opened(client, page) == ("Big dice", D8)
    stranger = served.client()
    assert stranger.http.get(page).status_code == 404
    stranger.ask("DELETE", f"/api/workshop/lockin/1/{page.rpartition('=')[2]}")
    assert kept(client) == ["Big dice"]


def test_keeping_twice_keeps_one_house(client):
    assert keep(client, "Big dice") == keep(client, "Big dice")


def test_a_house_is_changed_renamed_or_copied_by_what_differs(client):
    first = keep(client, "Big dice")
    assert keep(client, "Big dice", house=first, typed={"sides": "10"}) == first
    assert keep(client, "Tens", house=first, typed={"sides": "10"}) == first
    assert keep(client, "Twelves", house=first, typed={"sides": "12"}) != first
    assert kept(client) == ["Twelves", "Tens"]
    assert opened(client, f"/workshop/lockin?house={first}") == ("Tens", {"sides": "10"})


def test_a_name_that_looks_like_another_does_not_replace_it(client):
    keep(client, "Big dice")
    answer = post(client, "keep", name="BIG  DICE", typed={"sides": "10"})
    assert answer.status_code == 409
    assert "already have a house called" in answer.json()["error"]


def test_a_house_deleted_on_another_device_is_kept_anew(client):
    first = keep(client, "Big dice")
    client.ask("DELETE", f"/api/workshop/lockin/1/{first}")
    assert keep(client, "Big dice", house=first) != first


def test_past_the_limit_a_house_can_be_played_but_not_kept(client, monkeypatch):
    monkeypatch.setattr(houses, "MOST_HOUSES", 1)
    keep(client, "One")
    assert "Delete one first" in post(client, "keep", name="Two", typed={"dice": "5"}).text
    assert post(client, "play", typed={"dice": "5"}).is_success


@pytest.mark.parametrize(
    ("body", "error"),
    [
        ({"name": " "}, "Give your house a name first."),
        ({"name": "Mine", "typed": {}}, "Change a rule first: so far this is the published game."),
        ({"name": "Mine", "typed": {"dice": "x"}}, "First put right 1 problem."),
        ({"name": "Mine", "edition": 2}, "Lock In has only edition 1, not 2."),
    ],
)
def test_what_cannot_be_kept_says_why(client, body, error):
    assert post(client, "keep", **body).json() == {"error": error}


def test_play_it_sets_up_the_house_with_the_trials_options(client):
    page = post(client, "play", typed=D8 | {"options:players": "4"}).json()["page"]
    assert data(client, page, "data-body")["options"] == {"house": {"sides": 8, "dice": 7}}
    assert re.search('name="count" value="4" checked', client.http.get(page).text)


def test_playing_a_changed_house_leaves_the_kept_one_as_it_was(client):
    label = keep(client, "Big dice")
    for sides in ("10", "12"):
        post(client, "play", house=label, name="Big dice", typed={"sides": sides})
    assert kept(client) == ["Your unnamed house", "Big dice"]
    assert opened(client, f"/workshop/lockin?house={label}") == ("Big dice", D8)


def test_a_download_is_a_file_for_the_commands_and_uploads_again(served, client, tmp_path):
    typed = {"crew.forger.name": 'The "Forger"', "crew.forger.price": "9"}
    typed |= {"crew.forger.effect.slips": "1", "jobs.gap": "9, 9, 9, 9, 9, 9, 9, 9"}
    file = post(client, "file", "lockwork", name="Zoë's / crew", typed=typed).json()
    assert file["file_name"] == "lockwork-zoë-s-crew.toml"
    (path := tmp_path / "house.toml").write_text(file["text"], encoding="utf-8")
    assert house_changes(find("lockwork"), path, edition=2)["crew"]["forger"]["price"] == 9
    friend = served.client()
    page = upload(friend, path.read_bytes(), game="lockwork", edition=1).json()["page"]
    assert "edition=2" in page
    assert opened(friend, page) == ("Zoë's / crew", typed)


@pytest.mark.parametrize(
    "content",
    [
        codecs.BOM_UTF8 + b"sides = 8\r\ndice = 7",
        "sides = 8\ndice = 7\n".encode("utf-16"),
        b'{"sides": 8, "dice": 7}',
        find("lockin")
        .house_file()
        .replace("= 9", "= 7")
        .replace("sides = 6", "sides = 8")
        .encode(),
    ],
    ids=["Notepad", "UTF-16", "JSON", "whole"],
)
def test_a_file_as_people_save_it_uploads(client, content):
    assert opened(client, upload(client, content).json()["page"]) == ("mine", D8)


def test_an_upload_never_replaces_a_house(client):
    for sides in (8, 8, 10):
        upload(client, f"sides = {sides}")
    assert kept(client) == ["mine 2", "mine"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("sides = 99", "In mine.toml: house.sides must be a whole number from 2 to 20"),
        ("sdies = 8", "Did you mean sides?"),
        ("sides = 6", "changes nothing"),
        ("sides: 8", "mine.toml cannot be read"),
        ("# Mine\n# For: pipsmith play crib --house x.toml\npair = 3", "for crib, not Lock In"),
        ("#" * 70_000, "the limit is 64 kB"),
    ],
    ids=lambda text: text[:12],
)
def test_a_bad_file_is_refused_with_its_cause(client, content, cause):
    assert cause in upload(client, content).json()["error"]
    assert kept(client) == []


def test_a_designers_text_stays_text(client):
    typed = {"crew.x1.name": "<i>x</i>", "crew.x1.price": "<i>", "crew.<i>.name": "y"}
    answer = post(client, "check", "lockwork", typed=typed).json()
    assert "&lt;i&gt;x" in answer["regions"]["rules"]
    assert "<i>" not in "".join(answer["regions"].values())
    label = keep(client, "<i>Mine")
    for page in ("workshop", "new"):
        assert "<i>Mine" not in client.http.get(f"/{page}/lockin?house={label}").text
