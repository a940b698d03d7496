import json

import pytest

import pipsmith
from tests.conformance import check_message

RECORD = {
    "format": 1,
    "game": "lockin",
    "edition": 1,
    "options": {"players": 2, "rounds": 5},
    "names": ["Zoë", "Bot"],
    "moves": ["roll", "dice 4 4 1 6 2 4 3 5 1", "lock 4"],
}
TEXT = json.dumps(RECORD, indent=1, ensure_ascii=False)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def load(path, content, **how):
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return pipsmith.load(path, **how)


def complaint(path, content):
    with pytest.raises(pipsmith.BadRecord) as caught:
        load(path, content)
    check_message(caught.value)
    return str(caught.value)


def test_a_record_replays_without_its_seed_and_saves_as_it_was(path):
    match = load(path, RECORD)
    assert (match.state.view()["target"], match.names) == (4, ("Zoë", "Bot"))
    match.save(str(path))
    assert json.loads(path.read_bytes()) == RECORD


def test_every_option_is_written_with_the_overrides_and_never_the_seed(path):
    pipsmith.Match("crib", seed="swordfish", rank=1, house={"pair": 3}).save(path)
    assert "swordfish" not in path.read_text()
    options = {"rank": 1, "target": None, "modifier": 0, "double_runs": False, "house": {"pair": 3}}
    assert json.loads(path.read_bytes())["options"] == options
    assert pipsmith.load(path).state == pipsmith.new("crib", rank=1, house={"pair": 3})


@pytest.mark.parametrize("game", ["lockin", "lockdice", "lockwork", "crib"])
def test_a_reader_needs_only_format_game_and_moves(path, game):
    assert load(path, {"format": 1, "game": game, "moves": []}).state == pipsmith.new(game)


def test_keys_that_we_do_not_know_are_passed_over(path):
    assert len(load(path, RECORD | {"notes": "a close one"}).moves) == 3


def test_typed_moves_are_saved_in_their_one_spelling(path):
    load(path, {"format": 1, "game": "crib", "moves": [" ROLL", "dice 0,1, 2 3 4"]}).save(path)
    assert json.loads(path.read_bytes())["moves"] == ["roll", "dice 10 1 2 3 4"]


def test_unseen_dice_survive_a_save(path):
    moves = ["roll", "dice 4 ? ? ? ? ? ? ? ?"]
    load(path, RECORD | {"moves": moves}).save(path)
    assert json.loads(path.read_bytes())["moves"] == moves


def test_loading_deals_nothing(path):
    match = load(path, RECORD | {"moves": ["roll"]}, seed=7)
    assert (match.state.actor, len(match.moves)) == ("chance", 1)
    assert match.deal() == pipsmith.Match("lockin", seed=7).play("roll")


@pytest.mark.parametrize("game", ["lockin", "lockdice", "lockwork"])
def test_a_match_loaded_with_its_seed_goes_on_as_if_never_saved(path, game):
    match = pipsmith.Match(game, seed=7)
    for _ in range(4):
        match.play(match.state.legal_moves()[0])
    match.save(path)
    resumed = pipsmith.load(path, seed=7)
    for _ in range(6):
        move = match.state.legal_moves()[0]
        assert resumed.play(move) == match.play(move)
    assert resumed.moves == match.moves


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_record_opens_with_a_bom_crlf_or_utf_16(path, encoding, newline):
    match = load(path, TEXT.replace("\n", newline).encode(encoding))
    assert (match.names[0], len(match.moves)) == ("Zoë", 3)


@pytest.mark.parametrize("bad", ["lock 7", "lock four", "", "dice 1", None, 4, ["lock", 4], {}])
def test_a_damaged_move_is_reported_by_its_number(path, bad):
    moves = [*RECORD["moves"][:2], bad, "stop"]
    assert complaint(path, RECORD | {"moves": moves}).startswith("Move 3 of the record: ")


def test_a_move_after_the_end_is_reported_by_its_number(path):
    record = {"format": 1, "game": "crib", "moves": ["roll", "dice 1 2 3 4 5", "keep"]}
    assert complaint(path, record).startswith("Move 3 of the record: The game is over")


@pytest.mark.parametrize("key", ["format", "edition"])
def test_a_newer_record_asks_for_an_upgrade(path, key):
    message = complaint(path, RECORD | {key: 2})
    assert f"{key} 2" in message
    assert "Upgrade pipsmith" in message


def test_a_newer_format_is_named_before_anything_else_is_judged(path):
    assert "Upgrade" in complaint(path, {"format": 2, "plies": []})


@pytest.mark.parametrize("key", ["format", "game", "moves"])
def test_a_missing_key_is_named(path, key):
    assert f"has no {key}" in complaint(path, {k: v for k, v in RECORD.items() if k != key})


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("format", "1"),
        ("format", True),
        ("format", 0),
        ("edition", 0),
        ("edition", 1.5),
        ("game", "chess"),
        ("game", ["lockin"]),
        ("game", "os:getcwd"),
        ("options", [2, 5]),
        ("names", "Ada"),
        ("names", ["Ada"]),
        ("moves", "roll"),
        ("moves", None),
    ],
)
def test_a_value_of_the_wrong_kind_is_named(path, key, value):
    assert key in complaint(path, RECORD | {key: value})


@pytest.mark.parametrize("options", [{"players": 9}, {"seed": 7}, {"house": "house.toml"}])
def test_a_record_s_options_are_checked_like_any_others(path, options):
    assert next(iter(options)) in complaint(path, RECORD | {"options": options})


@pytest.mark.parametrize(
    ("content", "words"),
    [
        pytest.param(b"", "empty", id="empty"),
        pytest.param(b"[]", "JSON object", id="a list"),
        pytest.param(TEXT[:30].encode(), "not valid JSON at line 3", id="cut short"),
        pytest.param(TEXT.encode("latin-1"), "Save it as UTF-8", id="latin-1"),
        pytest.param(TEXT.encode("utf-16")[:-1], "UTF-16", id="half a character"),
        pytest.param(b"\x89PNG\r\n\x1a\n", "not UTF-8", id="a picture"),
        pytest.param(b'{"moves": [], "moves": []}', "'moves' twice", id="a repeated key"),
        pytest.param(b"[" * 200_000, "nested too deeply", id="deep lists"),
        pytest.param(b'{"a":' * 200_000, "nested too deeply", id="deep objects"),
        pytest.param(b'{"format": ' + b"9" * 10_000 + b"}", "too long a number", id="digits"),
    ],
)
def test_a_file_that_is_no_record_gets_one_clear_line(path, content, words):
    assert words in complaint(path, content)


def test_a_deeply_nested_house_is_refused(path):
    house = '{"xp":' * 300 + "1" + "}" * 300
    text = f'{{"format": 1, "game": "lockdice", "moves": [], "options": {{"house": {house}}}}}'
    assert "house.xp has no key 'xp'" in complaint(path, text.encode())


def test_a_record_is_at_most_ten_megabytes(path):
    content = TEXT.encode().ljust(10_000_000)
    assert len(load(path, content).moves) == 3
    assert "at most 10 MB" in complaint(path, content + b" ")


def test_a_long_record_replays(path):
    moves = ["dice 1", *["dice 2 3"] * 20_000, "dice 2 1"]
    match = load(path, {"format": 1, "game": "lockdice", "moves": moves})
    assert match.state.view()["starter"] == 1


@pytest.mark.parametrize("name", ["missing/game.json", "", "a\0b", "new\nline/game.json"])
def test_a_path_that_cannot_be_used_gets_one_clear_line(tmp_path, name):
    for verb, use in [("read", pipsmith.load), ("write", pipsmith.Match("crib").save)]:
        with pytest.raises(pipsmith.BadRecord, match=f"Cannot {verb}") as caught:
            use(tmp_path / name)
        check_message(caught.value)
    assert list(tmp_path.iterdir()) == []


def test_a_failed_save_spares_the_earlier_record(path, monkeypatch):
    match = load(path, RECORD)
    match.play("stop")

    def disk_full(file, content):
        file.write_text("{")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(type(path), "write_bytes", disk_full)
    with pytest.raises(pipsmith.BadRecord, match="No space left"):
        match.save(path)
    assert json.loads(path.read_bytes()) == RECORD
    assert list(path.parent.iterdir()) == [path]
