"""Makes rooms, and opens saved ones."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import NamedTuple

from pipsmith.core.dealer import read_seed
from pipsmith.core.errors import BadOption
from pipsmith.core.game import Game, Setup
from pipsmith.core.names import YOU, read_name
from pipsmith.core.record import Record
from pipsmith.core.registry import find
from pipsmith.core.state import Json
from pipsmith.core.text import quoted
from pipsmith.store.database import Database
from pipsmith.store.matches import Matches, Seat
from pipsmith.store.rooms import RoomPlan, Rooms
from pipsmith.tables import seating
from pipsmith.tables.game_room import GameRoom
from pipsmith.tables.holders import names_for
from pipsmith.tables.lobby import Lobby, settings_for_rolls
from pipsmith.tables.roll_room import RollRoom
from pipsmith.tables.room import Room
from pipsmith.tables.table import Table
from pipsmith.tables.timeline import Past

_LOOKED_AT = 200


def open_room(database: Database, room: int) -> Room:
    saved, version = Rooms(database).read_with_version(room)
    kind = RollRoom if find(saved.settings.game).one_roll else GameRoom
    return kind(database, room, saved, version)


def is_final(table: Table) -> bool:
    """For a table that is played from outside its room, as the terminal's are."""
    room = open_room(table.database, table.room)
    return isinstance(room, GameRoom) and room.is_final(table)


def make_lobby(
    database: Database,
    plan: RoomPlan,
    setup: Setup,
    seats: Sequence[Seat],
    seed: int | str | None,
    real_dice: bool,
) -> int:
    """A room whose game waits for its host to start it."""
    seed = None if seed is None else read_seed(seed)
    lobby = Lobby(
        setup.options, seating.named(setup, seats), seed, real_dice, edition=setup.edition
    )
    seating.require_bots(setup, seats)
    settings = replace(plan.settings, lobby=asdict(lobby))
    return Rooms(database).create(plan._replace(settings=settings))


def make_roll_room(
    database: Database, host: int, name: str, game: Game, house: object = None
) -> int:
    settings = settings_for_rolls(host, game, game.set_up({"house": house}).house_changes)
    return Rooms(database).create(RoomPlan(settings, read_name(name)))


def own_roll_room(database: Database, profile: int, game: str) -> int | None:
    """Where someone rolls alone: the first such room that is not for practice and has no house."""
    rooms = Rooms(database)
    alone = sorted(each.id for each in rooms.of(profile, _LOOKED_AT, game=game) if each.solitary)
    usual = (room for room in alone if not (rooms.again(room) or rooms.read(room).settings.lobby))
    return next(usual, None)


class Retry(NamedTuple):
    """A match that is to begin, in a new room, at the end of this record."""

    record: Record
    seats: Sequence[Seat]
    note: Json

    def start(self, matches: Matches, past: Past) -> Table:
        return Table.start(matches, self.record.setup, self.seats, past=past, note=self.note)


def try_again(room: Room, table: Table, member: int, at: int) -> Retry:
    """From a decision of an old match. Bots play the seats that were other people's.

    At another's decision the member borrows that seat, and leaves their own to bots.
    """
    decider = table.steps[at].actor if at < len(table.steps) else None
    if not isinstance(decider, int):
        raise BadOption(f"No seat had a move to make after move {quoted(at)} of that game.")
    held = room.seats_of(member, table.seats)
    borrowed = decider not in held
    own = {decider} if borrowed else held
    names = names_for(member, table.seats)
    seats = [
        Seat(names[number])
        if number in own
        else Seat("" if seat.name == YOU else seat.name, seat.bot or seating.STAND_IN)
        for number, seat in enumerate(table.seats)
    ]
    record = table.record()
    again = {"room": room.id, "match": table.id, "at": at, "move": str(table.steps[at].move)}
    note = {"again": again | {"borrowed": borrowed}}
    return Retry(replace(record, moves=record.moves[:at]), seating.told_apart(seats), note)
