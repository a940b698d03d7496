import codecs

import pytest

import pipsmith
from pipsmith import BadOption
from pipsmith.core.houses import HOUSE_BYTES, house_changes
from pipsmith.core.registry import find, game_ids

FILE = "# Café rules\nlost_turns = 0\n\n[xp]\nlevel = 4\nwait = 1\n"
CHANGES = {"lost_turns": 0, "xp": {"level": 4}}


@pytest.fixture
def changes(tmp_path):
    def changes(content, *settings, game="lockdice"):
        file = tmp_path / "house.toml"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return house_changes(find(game), file, settings)

    return changes


@pytest.mark.parametrize("game", game_ids())
def test_the_built_in_house_changes_nothing(game, changes):
    assert changes(find(game).house_file(), game=game) == {}


@pytest.mark.parametrize(
    "content",
    [
        FILE,
        FILE.replace("\n", "\r\n"),
        FILE.replace("\n", "\r"),
        FILE.encode("utf-8-sig"),
        FILE.encode("utf-16"),
        codecs.BOM_UTF16_BE + FILE.encode("utf-16-be"),
        FILE.replace("4", "4.0"),
        '{"lost_turns": 0, "xp": {"level": 4}}',
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(content, changes):
    assert changes(content) == CHANGES


def test_settings_come_after_the_file_and_the_last_one_stands(changes):
    found = changes(FILE, "xp.level=3", " house.xp.level = 5 ", "lost_turns=1")
    assert found == {"xp": {"level": 5}}


def test_an_edited_copy_of_a_long_list_becomes_changes_by_id(changes):
    game = find("lockwork")
    edited = game.house_file().replace('name = "The Cat"', 'name = "Tom"')
    found = changes(edited, "tools.chalk.price=1", "jobs.band.2=19", game="lockwork")
    band = game.tables()["jobs"]["band"]
    assert found == {
        "crew": {"cat": {"name": "Tom"}},
        "tools": {"chalk": {"price": 1}},
        "jobs": {"band": [band[0], 19, *band[2:]]},
    }


def test_a_key_deleted_from_an_entry_stays_deleted(changes):
    game = find("lockwork")
    lines = [line for line in game.house_file().splitlines() if not line.startswith("opened_by")]
    house = game.set_up({"house": changes("\n".join(lines), game="lockwork")}).first_state.house
    assert {loadout.opened_by for loadout in house.loadouts} == {None}


def test_lists_and_words_need_no_quotes(changes):
    found = changes("#", "fence.card_suits=hearts,clubs", "crew.cat.name=Tom #1", game="lockwork")
    assert found["fence"] == {"card_suits": ["hearts", "clubs"]}
    assert found["crew"] == {"cat": {"name": "Tom #1"}}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[xp]\nlevle = 4", "house.xp has no key 'levle'. Did you mean level"),
        ("[xp]\nlevel = 0", "house.xp.level must be a whole number from 1 to 100, not 0"),
        ("lost_turns = true", "house.lost_turns must be a whole number"),
        ("lost_turns = 2026-01-01", "house.lost_turns must be a whole number"),
        ('lost_turns = "0"', "with no quotes"),
        ("\n", "is empty"),
        ("xp = 3", "house.xp must be a table"),
        ("\nlost_turns: 0", r"line 2.*The line is 'lost_turns: 0'"),
        ("lost_turns = 0\nlost_turns = 2\n", "line 2"),
        ('{"lost_turns": 0, "lost_turns": 2}', "'lost_turns' twice"),
        ("name = \u201cTom\u201d", "straight quotes"),
        ("lost_turns\u00a0= 0", r"U\+00A0"),
        ('name = "Zoë\u2019s" cat', "The line is"),
        (FILE.encode("cp1252"), "Line 1 of .* is not UTF-8"),
        ("lost_turns = 0".encode("utf-16-le"), "not UTF-8"),
        pytest.param("a = " + "[" * 5000, "nested too deeply", id="deep"),
        pytest.param("a." * 5000 + "a = 1", "nested too deeply", id="dotted"),
        ('{\n"lost_turns": 0,\n}', "no comma after a last item"),
        pytest.param("a = " + "9" * 5000, "too long a number", id="long"),
        pytest.param("#" * (HOUSE_BYTES + 1), "at most 1 MB", id="large"),
    ],
)
def test_a_mistake_in_a_file_is_named(content, message, changes):
    with pytest.raises(BadOption, match=message):
        changes(content)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("limits", "KEY=VALUE"),
        ("limits.hand=", "KEY=VALUE"),
        ("limits.hand=many", "house.limits.hand must be a whole number from 1 to 10, not 'many'"),
        ("limits.hand=\u22122", "from 1 to 10, not -2"),
        ("crew.cat.name=7", "name must be text, not 7"),
        ("crew.cat.name=Tom\nCat", "has a line break"),
        ("crew.cat.name=Tom\u202eCat", r"has the character U\+202E"),
        pytest.param("crew.cat.name=" + "x" * 201, "at most 200 characters, not 201", id="long"),
        ("limits.hand.size=3", "house.limits.hand must be"),
        ("crew.kat.price=3", "house.crew has no entry 'kat'. Did you mean cat"),
        ("crew.cat=3", "house.crew.* must be a table"),
        ("jobs.band.0=3", "house.jobs.band has no entry '0'"),
        ("jobs.band=1,2", "one entry a job"),
    ],
)
def test_a_mistake_in_a_setting_is_named(setting, message):
    with pytest.raises(BadOption, match=message):
        house_changes(find("lockwork"), settings=[setting])


@pytest.mark.parametrize(
    "name",
    ["Tom\u00a0Cat", "Tom\u2013\uff12", "猫\u3001犬", "🐈\u200d⬛", "\U0001fabf", "Zoë,Li"],
)
def test_a_house_takes_the_text_that_a_name_does(name, changes):
    written = [
        changes(f'[crew.cat]\nname = "{name}"', game="lockwork"),
        changes("#", f"crew.cat.name={name}", game="lockwork"),
        changes("#", f'crew.cat={{name = "{name}"}}', game="lockwork"),
    ]
    for house in written:
        assert pipsmith.new("lockwork", house=house).house.name("cat") == name


@pytest.mark.parametrize(
    ("pasted", "typed"),
    [
        ("\u200blimits.hand\u00a0\uff1d\u00a0\uff14\u200b", "limits.hand=4"),
        ("jobs.band.\uff12=\uff19", "jobs.band.2=9"),
        ("crew.cat={price\u00a0=\u00a0\uff15}", "crew.cat.price=5"),
        ("fence.card_suits=hearts\uff0c\u00a0clubs", "fence.card_suits=hearts,clubs"),
    ],
)
def test_a_setting_is_read_as_pasted(pasted, typed, changes):
    assert changes("#", pasted, game="lockwork") == changes("#", typed, game="lockwork") != {}


def test_a_ready_made_house_is_named_in_place_of_a_file():
    assert house_changes(find("lockin"), "fair-seats") == {"turn_order": "leader-first"}


def test_a_file_of_the_same_name_comes_before_a_ready_made_house(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "fair-seats").write_text("sides = 8")
    assert house_changes(find("lockin"), "fair-seats") == {"sides": 8}


@pytest.mark.parametrize(
    ("game", "name", "words"),
    [
        (
            "lockin",
            "fair-seat",
            "no file or ready-made house 'fair-seat'. Did you mean fair-seats?",
        ),
        ("lockwork", "forger", "forger is a house for edition 2, not 1."),
    ],
)
def test_a_ready_made_house_that_does_not_fit_is_refused(game, name, words):
    with pytest.raises(BadOption) as refusal:
        house_changes(find(game), name)
    assert words in str(refusal.value)
