import json

import pytest

import pipsmith
from pipsmith.core.record import Record
from pipsmith.core.registry import find
from pipsmith.store.matches import Seat
from pipsmith.tables.records import ambiguous, go_on_from
from pipsmith.tables.table import Table

pytestmark = pytest.mark.both_databases

LOCKIN = find("lockin").set_up({"rounds": 1})
TURN = ["roll", "dice 1 1 1 2 2 2 3 3 3", "lock 1", "stop"]


def record(moves=(), **keys):
    data = {"format": 1, "game": "lockin", "options": {"rounds": 1}, "names": ["Ada", "Steel"]}
    return Record.read(data | {"moves": list(moves)} | keys)


@pytest.mark.parametrize("real_dice", [True, False])
def test_a_record_reopens_with_its_own_bots_people_and_dice(matches, real_dice):
    seats = [Seat("Steel"), Seat("Ada", "best")]
    saved = Record.decode(
        Table.start(matches, LOCKIN, seats, real_dice=real_dice).record().encode()
    )
    table = go_on_from(matches, saved)
    assert not ambiguous(saved)
    assert ([seat.bot for seat in table.seats], table.real_dice) == ([None, "best"], real_dice)


def test_only_an_unfinished_record_that_does_not_say_is_ambiguous():
    assert ambiguous(record(TURN))
    assert ambiguous(record(TURN, bots=[None, None]))
    assert not ambiguous(record(TURN * 2))


@pytest.mark.parametrize("bots", ["two", [None], [1, 2], [None, "grandmaster"]])
def test_a_record_with_other_things_under_those_keys_still_opens(matches, bots):
    odd = record(bots=bots, real_dice="no")
    assert ambiguous(odd)
    assert [seat.bot for seat in go_on_from(matches, odd).seats] == [None, "casual"]


def test_names_that_look_alike_are_told_apart(matches):
    table = go_on_from(matches, record(names=["Zoë", "Zoë\u200b"]))
    assert table.names == ("Zoë", "Zoë (2)")


def test_a_program_that_loads_and_saves_a_record_keeps_what_it_says(tmp_path):
    path = tmp_path / "game.json"
    record(TURN, bots=[None, "best"], real_dice=True).save(path)
    pipsmith.load(path).save(path)
    saved = json.loads(path.read_bytes())
    assert (saved["bots"], saved["real_dice"]) == ([None, "best"], True)
