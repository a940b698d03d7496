"""Writes to a room that another process has locked, as one does that freezes while it saves."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from pipsmith.store import versions
from pipsmith.store.errors import StaleRoom, StoreError
from pipsmith.store.rooms import RoomPlan, Rooms, RoomSettings
from pipsmith.store.schema import OWNER
from pipsmith.store.versions import RoomVersion, advance, version_of

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("saved_in", ["postgresql"], indirect=True)]


def new_room(database):
    return RoomVersion(database, Rooms(database).create(RoomPlan(RoomSettings(OWNER, "lockin"))), 0)


def nothing(_):
    pass


@pytest.mark.parametrize("ending", ["commit", "rollback"])
def test_it_waits_for_the_lock_and_no_other_room_waits_with_it(database, monkeypatch, ending):
    locked, other, tried = new_room(database), new_room(database), Event()
    monkeypatch.setattr(versions, "LOCK_WAIT", 60)
    monkeypatch.setattr(versions, "version_of", lambda *given: tried.set() or version_of(*given))
    with ThreadPoolExecutor(1) as thread, database.writing() as frozen:
        advance(frozen, locked.room)
        waiting = thread.submit(locked.save, nothing)
        assert tried.wait(20)
        other.save(nothing)
        assert not waiting.done()
        frozen.exec_driver_sql(ending)
        assert isinstance(waiting.exception(), StaleRoom if ending == "commit" else type(None))
    assert version_of(database, locked.room) == version_of(database, other.room) == 1


def test_it_gives_up_in_the_end(database, monkeypatch):
    room = new_room(database)
    monkeypatch.setattr(versions, "LOCK_WAIT", 0.05)
    with database.writing() as frozen:
        advance(frozen, room.room)
        with pytest.raises(StoreError, match=r"has this table locked\. Nothing was changed"):
            room.save(nothing)
