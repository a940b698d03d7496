"""Names that look alike are one name, and a name that shows nothing is none."""

import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipsmith.core.characters import initial
from pipsmith.core.names import NAME_LENGTH, name_key, read_name
from pipsmith.core.record import Record
from tests.core.test_any_input import repeatable


def regional_flag(code):
    return "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in code) + "\U000e007f"


UNSEEN = (
    "\u00ad\u034f\u061c\u115f\u1160\u17b4\u180b\u180e\u200b\u200c\u200d\u200e\u200f\u202a\u202e"
    "\u2060\u2063\u2066\u2800\u3164\ufe0f\ufeff\uffa0\ufffc\U0001d159\U000e0041\U000e0100"
    " \t\u00a0\u2003\u3000"
)
WHOLE = [
    "👩\u200d💻",
    "👩💻",
    "👩🏽\u200d💻",
    "👨\u200d👩\u200d👧",
    "🏳\ufe0f\u200d🌈",
    "🏳\ufe0f🌈",
    "🏴\u200d☠\ufe0f",
    "🏴",
    regional_flag("gbeng"),
    regional_flag("gbsct"),
    "🇳🇴",
    "🇸🇪",
    "👍",
    "👍🏿",
    "1",
    "1\ufe0f\u20e3",
    "\U0001fa77",  # A pink heart and a goose, which Python 3.11 does not know.
    "\U0001fabf",
    "علی\u200cرضا",  # noqa: RUF001
    "ශ්\u200dරී",
    "അവന്\u200d",
    "葛\U000e0100城",
    "\ufa19田\u3000一",
    "Mary\u00a0Ann",
]
ORDINARY = (
    "Zoe Zoë Zoé Ian Lan Sila Sıla MaryAnn Vera Вера Нина Nina Инна Анна Anna Андрей Андреи "  # noqa: RUF001
    "Νίκος Nikos Ελένη はな ハナ ばな 민수 민서 李明 李朋 राम रमा שרה سارة มานี มานะ"
)


@pytest.mark.parametrize("unseen", [*UNSEEN, UNSEEN, "\x00", "\u0308"], ids=ascii)
def test_a_name_that_shows_nothing_is_none(unseen):
    assert read_name(unseen) == name_key(unseen) == ""


@pytest.mark.parametrize("unseen", UNSEEN, ids=ascii)
def test_what_cannot_be_seen_makes_no_new_name(unseen):
    spellings = [f"{unseen}Zoë Li", f"Zoë{unseen} Li", f"Zoë {unseen}Li", f"Zoë Li{unseen}"]
    assert set(map(name_key, spellings)) == {name_key("Zoë Li")}


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("Zoë", "Zoe\u0308"),
        ("Zoë", "Zoe\u200d\u0308"),
        ("Zoë", "Zoë\u0308"),
        ("Zoë", "ZOË"),
        ("Zoë", "\uff3a\uff4fë"),
        ("Zoë", "\u0396\u03bf\u0451"),
        ("Ada", "\U0001d400da"),
        ("Ben", "\u0412\u0435n"),
        ("Nick", "\u039di\u03f2k"),
        ("Sofia", "So\ufb01a"),
        ("ipek", "İpek"),
        ("Mary Ann", "Mary\u202f  Ann"),
        ("Mary Ann", "Mary\u2800Ann"),
        ("O'Neil-Li", "O\u2019Neil\u2011Li"),
        ("Νίκος", "ΝΊΚΟΣ"),
        ("Нина", "нина"),
        ("민수", unicodedata.normalize("NFD", "민수")),
        ("ガ", "ｶﾞ"),
        ("عل\u06cc", "عل\u064a"),
        ("❤", "❤\ufe0f"),
        ("🏳\ufe0f\u200d🌈", "🏳\u200d🌈\u200d"),
        ("🏴", "🏴\U000e0067"),
    ],
)
def test_names_that_look_alike_have_one_key(name, twin):
    assert name_key(name) == name_key(twin)


def test_names_that_look_different_have_different_keys():
    names = [*WHOLE, *ORDINARY.split()]
    assert len(set(map(name_key, names))) == len(names)


@pytest.mark.parametrize("name", WHOLE)
def test_emoji_and_joined_scripts_stay_whole(name):
    assert read_name(f"\u200b {name} ") == name


@pytest.mark.parametrize("turn", "\u202a\u202b\u202d\u202e\u2066\u2067\u2068\u200f", ids=ascii)
def test_a_name_cannot_turn_the_text_around_it(turn):
    assert read_name(f"{turn}Ada{turn}{turn}") == "Ada"
    assert read_name(f"A{turn}da") == ("A?da" if turn in "\u202d\u202e" else "Ada")


@repeatable
@given(st.text(st.characters() | st.sampled_from(UNSEEN + "\n\u0308🏴"), max_size=NAME_LENGTH))
def test_a_name_that_was_read_reads_the_same_again(typed):
    name = read_name(typed)
    assert read_name(name) == name
    assert name_key(name) == name_key(typed)


def test_a_record_keeps_names_that_look_alike_or_that_normalising_would_lengthen():
    names = ["Zoë", "Zoe\u0308", "\u0958" * NAME_LENGTH, "\ufdfa" * NAME_LENGTH, "\u3164"]
    saved = {"format": 1, "game": "lockin", "options": {"players": 5}, "names": names, "moves": []}
    record = Record.decode(json.dumps(saved).encode())
    assert Record.decode(record.encode()).names == (*names[:4], "Player 5")


@pytest.mark.parametrize(
    "letter",
    ["E\u0301", "\U0001f1e9\U0001f1f0", "\U0001f469\U0001f3fd\u200d\U0001f4bb", "1\ufe0f\u20e3"],
)
def test_an_initial_is_a_whole_letter_or_emoji(letter):
    assert initial(f"{letter}mile") == letter
