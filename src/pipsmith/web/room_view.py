"""A room as one device sees it, in plain values that can be the key of a cache."""

from typing import NamedTuple

from pipsmith.core.game import Game
from pipsmith.core.house_rules import Change
from pipsmith.store.matches import Seat, Status
from pipsmith.tables.holders import default_member_name
from pipsmith.tables.own_bots.loaded import OwnBots
from pipsmith.tables.room import Room
from pipsmith.tables.seating import seat_counts
from pipsmith.web.visitors import Coaching, Speed, Visitor


class RoomView(NamedTuple):
    """The regions around the board are given only this, so none can read what its key lacks."""

    id: int
    game: Game
    title: str
    """The name that its host has given it, if any."""
    house_rules: tuple[Change, ...]
    host: int
    host_away: bool
    members: tuple[int, ...]
    own_names: tuple[str, ...]
    online: frozenset[int]
    seats: tuple[Seat, ...]
    levels: tuple[str, ...]
    """The bots that a seat can be given, in a lobby."""
    missing_bots: tuple[str, ...]
    """Own bots that have seats, and that this server has not been given."""
    match: int | None
    status: Status | None
    coach_allowed: bool
    timer: int | None
    reachable: bool
    viewer: int
    may_lead: bool
    plays_here: bool
    owner: bool
    coach: Coaching
    speed: Speed
    opened_network: bool

    @property
    def noun(self) -> str:
        return "room" if self.game.one_roll else "table"

    @property
    def shared(self) -> bool:
        return len(self.members) > 1

    @property
    def hosting(self) -> bool:
        return self.viewer == self.host

    @property
    def minded(self) -> bool:
        """Whether a bot is playing for the viewer."""
        return any(seat.absence for seat in self.seats_of(self.viewer))

    @property
    def awaits_guests(self) -> bool:
        """Whether seats are open, so that inviting is the next step."""
        return any(seat.absence == "vacant" for seat in self.seats)

    @property
    def full(self) -> bool:
        return len(self.seats) >= seat_counts(self.game)[-1]

    def own_name(self, member: int) -> str:
        return dict(zip(self.members, self.own_names, strict=True)).get(member, "")

    def name(self, member: int) -> str:
        return self.own_name(member) or default_member_name(member, self.host)

    def seats_of(self, member: int) -> list[Seat]:
        return [seat for seat in self.seats if seat.held_by == member]


def view_of(
    room: Room,
    viewer: int,
    visitor: Visitor,
    online: frozenset[int],
    reachable: bool,
    bots: OwnBots,
) -> RoomView:
    table, seats = room.shown_to(viewer), room.seats
    return RoomView(
        id=room.id,
        game=room.game,
        title=room.settings.name,
        house_rules=room.house_rules,
        host=room.host,
        host_away=room.host_away,
        members=tuple(room.members),
        own_names=tuple(map(room.own_name, room.members)),
        online=online,
        seats=seats,
        levels=() if table else bots.levels(room.game),
        missing_bots=tuple(s.bot for s in seats if s.bot and bots.lacks(room.game, s.bot)),
        match=table.id if table else None,
        status=table.status if table else None,
        coach_allowed=room.settings.coach,
        timer=room.settings.timer,
        reachable=reachable,
        viewer=viewer,
        may_lead=room.may_lead(viewer),
        plays_here=room.plays_on(visitor.id),
        owner=visitor.owner,
        coach=visitor.preferences.coach if room.settings.coach else "off",
        speed=visitor.preferences.speed,
        opened_network=visitor.preferences.opened_network,
    )
