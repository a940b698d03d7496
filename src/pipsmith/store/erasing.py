"""Erases a person. Other people's matches keep the moves, under no name.

It works on rows and replays nothing, so that no damaged match can stand in its way.
"""

from collections.abc import Collection

from sqlalchemy import Connection, exists, select

from pipsmith.store.database import Database
from pipsmith.store.deleting import columns_naming, delete_matches, delete_room, delete_unwanted
from pipsmith.store.rooms import new_invite
from pipsmith.store.schema import (
    characters,
    devices,
    drills,
    earnings,
    foes,
    handovers,
    houses,
    matches,
    members,
    namesakes,
    profiles,
    rooms,
    seats,
    tickets,
    tokens,
)
from pipsmith.store.tickets import cancel_tickets
from pipsmith.store.unnaming import forget_secrets, unname_copies, unname_member
from pipsmith.store.versions import advance


def erase(database: Database, profile: int, games_of_rolls: Collection[str]) -> set[int]:
    """It gives the rooms that may have changed.

    Each room has its own transaction, so that other tables are not kept waiting. The tokens go
    last, so an erasure that is cut short can be asked for again.
    """
    changed: set[int] = set()
    while True:
        with database.reading() as connection:
            places = _places(connection, profile)
        changed |= _unname_retries(database, {profile, *places.values()}) | places.keys()
        for room, member in places.items():
            with database.writing() as connection:
                _erase_member(connection, room, member, games_of_rolls)
        with database.writing() as connection:
            if _erase_profile(connection, profile):
                return changed


def _places(connection: Connection, profile: int) -> dict[int, int]:
    """Their rooms, and who they are in each."""
    places: dict[int, int] = {}
    # Release 0.1 forgot the device of a guest who left, but not their seats.
    forgotten = ~exists().where(devices.c.room == matches.c.room, devices.c.member == profile)
    for table in (seats, handovers):
        held = select(matches.c.room).join(table).where(table.c.holder == profile, forgotten)
        places |= dict.fromkeys(connection.execute(held).scalars(), profile)
    known = select(devices.c.room, devices.c.member).where(devices.c.profile == profile)
    return places | dict(connection.execute(known).all())


def _unname_retries(database: Database, person: Collection[int]) -> set[int]:
    """`person` is their profile, and the member that they are in each room."""
    theirs = namesakes.c.profile.in_(person)
    retries = {room for (room,) in database.rows(select(namesakes.c.room).where(theirs))}
    for retry in retries:
        with database.writing() as connection:
            advance(connection, retry)
            here = namesakes.c.room == retry
            names = connection.execute(select(namesakes.c.name).where(here, theirs)).scalars().all()
            unname_copies(connection, retry, names)
            # Their other devices have rows of the same names.
            connection.execute(namesakes.delete().where(here, namesakes.c.name.in_(names)))
    return retries


def _erase_member(connection: Connection, room: int, member: int, rolls: Collection[str]) -> None:
    if advance(connection, room) is None:
        return
    host, game = connection.execute(
        select(rooms.c.host, rooms.c.game).where(rooms.c.id == room)
    ).one()
    here = matches.c.room == room
    if game in rolls:
        # They may have been the game master before.
        own = exists().where(seats.c.match == matches.c.id, seats.c.holder == member)
        delete_matches(connection, here, own, matches.c.secret)
    unname_member(connection, room, member, of_rolls=game in rolls)
    for column in (members.c.member, devices.c.member, characters.c.profile):
        connection.execute(
            column.table.delete().where(column.table.c.room == room, column == member)
        )
    cancel_tickets(connection, room, member)
    others = select(members.c.member).where(members.c.room == room).order_by(members.c.member)
    heir = connection.execute(others.limit(1)).scalar()
    if host == member:
        delete_matches(connection, here, matches.c.secret)
        forget_secrets(connection, room)
        connection.execute(foes.delete().where(foes.c.room == room))
        cancel_tickets(connection, room)
        passed = {"host": heir or host, "name": ""} | ({} if heir else {"invite": new_invite()})
        connection.execute(rooms.update().where(rooms.c.id == room), passed)
    if game not in rolls:
        delete_unwanted(connection, room)
    elif heir is None:
        delete_room(connection, room)


def _erase_profile(connection: Connection, profile: int) -> bool:
    """False if they have come into another room meanwhile, which the lock now prevents."""
    own = profiles.c.id == profile
    connection.execute(select(profiles.c.id).where(own).with_for_update())
    if connection.execute(select(exists().where(devices.c.profile == profile))).scalar():
        return False
    for table in (tokens, drills, houses, earnings):
        connection.execute(table.delete().where(table.c.profile == profile))
    connection.execute(
        tickets.delete().where(tickets.c.profile == profile, tickets.c.room.is_(None))
    )
    # While another's match has a seat under its number, the profile stays, with nothing in it.
    connection.execute(profiles.update().where(own).values(preferences={}))
    unused = (~exists().where(column == profile) for column in columns_naming(profiles))
    connection.execute(profiles.delete().where(own, *unused))
    return True
