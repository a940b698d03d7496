"""What is saved of one visitor apart from their matches, as plain values."""

from sqlalchemy import Table, Text, select

from pipsmith.core.state import Json
from pipsmith.store.database import Database, Query
from pipsmith.store.dialects import ByCodePoint
from pipsmith.store.rooms import IN_ROOM
from pipsmith.store.schema import (
    characters,
    devices,
    drills,
    earnings,
    foes,
    houses,
    members,
    rooms,
)


def belongings(database: Database, profile: int) -> dict[str, list[Json]]:
    own = devices.c.profile == profile
    hosting = rooms.c.host == devices.c.member
    queries: dict[str, Query] = {
        "rooms": select(rooms.c.id, rooms.c.game, rooms.c.name, hosting.label("hosting"))
        .add_columns(devices.c.member.label("you"), members.c.name.label("your_name"))
        .select_from(devices.join(rooms).outerjoin(members, IN_ROOM))
        .where(own)
        .order_by(rooms.c.id),
        "characters": _without_profile(characters)
        .join(devices, devices.c.room == characters.c.room)
        .where(own, devices.c.member == characters.c.profile),
        "foes": _without_profile(foes)
        .select_from(foes.join(rooms).join(devices))
        .where(own, hosting),
        "houses": _without_profile(houses).where(houses.c.profile == profile),
        "drills": _without_profile(drills).where(drills.c.profile == profile),
        "earned_in_deleted_games": select(
            earnings.c.game, earnings.c.edition, earnings.c.achievements
        )
        .where(earnings.c.profile == profile)
        .order_by(earnings.c.match),
    }
    with database.reading() as connection:
        return {
            name: [row._asdict() for row in connection.execute(q)] for name, q in queries.items()
        }


def _without_profile(table: Table) -> Query:
    columns = (column for column in table.c if column.name != "profile")
    key = (ByCodePoint(each) if isinstance(each.type, Text) else each for each in table.primary_key)
    return select(*columns).order_by(*key)
