"""The people of a room. A member is a person, who may come on several devices."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from sqlalchemy import Column, Connection, literal, select

from pipsmith.store.dialects import insert
from pipsmith.store.schema import Whole, devices, matches, members, players

_Rows = dict[int, dict[str, object]]
"""A room's rows in one table, by member or by device."""


@dataclass(frozen=True)
class People:
    """A device is a profile. A member goes by the number of the first that they came on."""

    names: Mapping[int, str] = field(default_factory=dict)
    """Of each member who is in the room."""
    devices: Mapping[int, int] = field(default_factory=dict)
    """The member on each. It outlasts their leaving, so that they are known if they return."""
    playing: Mapping[int, int] = field(default_factory=dict)
    """The device from which each member in the room moves."""

    def named(self, member: int, name: str) -> Self:
        return replace(self, names={**self.names, member: name})

    def playing_on(self, member: int, device: int) -> Self:
        return replace(
            self, devices={**self.devices, device: member}, playing={**self.playing, member: device}
        )

    def only_on(self, member: int, device: int) -> Self:
        others = {each: whose for each, whose in self.devices.items() if whose != member}
        return replace(self, devices=others).playing_on(member, device)

    def without(self, member: int) -> Self:
        return replace(
            self,
            names={each: name for each, name in self.names.items() if each != member},
            playing={each: device for each, device in self.playing.items() if each != member},
        )


def read_people(connection: Connection, room: int) -> People:
    names = select(members.c.member, members.c.name).where(members.c.room == room)
    known = connection.execute(select(devices).where(devices.c.room == room)).all()
    return People(
        dict(connection.execute(names.order_by(members.c.member)).all()),
        {row.profile: row.member for row in known},
        {row.member: row.profile for row in known if row.playing},
    )


def write_people(connection: Connection, room: int, old: People, new: People) -> None:
    _write_changes(connection, members.c.member, room, _member_rows(old), _member_rows(new))
    _write_changes(connection, devices.c.profile, room, _device_rows(old), _device_rows(new))
    for device, member in new.devices.items():
        if (before := old.devices.get(device, member)) != member:
            _carry_history(connection, room, before, member)


def _member_rows(people: People) -> _Rows:
    return {member: {"name": name} for member, name in people.names.items()}


def _device_rows(people: People) -> _Rows:
    return {
        device: {"member": member, "playing": people.playing.get(member) == device}
        for device, member in people.devices.items()
    }


def _write_changes(
    connection: Connection, key: Column[int], room: int, old: _Rows, new: _Rows
) -> None:
    table = key.table
    if stale := [each for each, row in old.items() if new.get(each) != row]:
        connection.execute(table.delete().where(table.c.room == room, key.in_(stale)))
    for each, row in new.items():
        if old.get(each) != row:
            connection.execute(table.insert(), {"room": room, key.name: each, **row})


def _carry_history(connection: Connection, room: int, before: int, member: int) -> None:
    """A device that turns out to be another member's keeps the games that were played on it."""
    played = select(players.c.match, literal(member, Whole)).join_from(players, matches)
    played = played.where(matches.c.room == room, players.c.member == before)
    added = insert(connection, players).from_select(["match", "member"], played)
    connection.execute(added.on_conflict_do_nothing())
