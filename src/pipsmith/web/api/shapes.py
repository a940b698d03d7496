"""What the API's answers hold, and the pieces that its requests share."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from pipsmith.core.chance import Roll
from pipsmith.core.names import NAME_LENGTH
from pipsmith.core.state import CHANCE, Actor, Json, State
from pipsmith.store.matches import Seat, Status
from pipsmith.tables.game_room import GameRoom
from pipsmith.tables.room import Room
from pipsmith.tables.table import Table
from pipsmith.web.live_room import LiveRoom
from pipsmith.web.scene import names_for

Name = Annotated[str, Field(max_length=NAME_LENGTH)]
Timer = Annotated[int, Field(ge=1, le=3600, description="Seconds for each move.")]


class Body(BaseModel, extra="forbid", strict=True):
    """A misspelt key is refused, not ignored."""


class SeatShape(BaseModel):
    name: str
    bot: str | None
    member: int | None = Field(description="Who holds it.")
    absence: Literal["away", "vacant"] | None = Field(description="Why a bot stands in.")


class MatchShape(BaseModel):
    id: int
    game: str
    options: Json
    status: Status
    number: int = Field(description="Send this as `after` with the next move.")
    seats: list[SeatShape]
    actor: Actor
    yours: bool = Field(description="Whether you are to move.")
    moves: list[str] = Field(description="The acting seat's legal moves.")
    chance: Json | None = Field(description="With real dice, what is to be rolled or drawn.")
    events: list[str] = Field(description="What the last move did.")
    view: Json
    result: Json | None
    seed: str | None = Field(description="Null until the game is over.")


class MemberShape(BaseModel):
    id: int
    name: str
    connected: bool


class RoomShape(BaseModel):
    id: int
    game: str
    page: str
    you: int
    host: int
    members: list[MemberShape]
    coach: bool
    timer: int | None
    lobby: list[SeatShape] | None = Field(description="The seats, until the game starts.")
    match: MatchShape | None = Field(description="The latest; in a room of rolls, your own latest.")


def _seats(room: Room, viewer: int, seats: tuple[Seat, ...]) -> list[SeatShape]:
    return [
        SeatShape(name=name, bot=seat.bot, member=room.holder(seat), absence=seat.absence)
        for name, seat in zip(names_for(room, viewer, seats), seats, strict=True)
    ]


def _chance(state: State) -> Json | None:
    if state.actor != CHANCE:
        return None
    request = state.chance()
    rest = {"sides": request.sides} if isinstance(request, Roll) else {"pool": sorted(request.pool)}
    return {"count": request.count, **rest}


def match_shape(room: Room, viewer: int, table: Table) -> MatchShape:
    state, seats = table.state, _seats(room, viewer, table.seats)
    live, names = table.status == "live", [seat.name for seat in seats]
    return MatchShape(
        id=table.id,
        game=room.game.id,
        options=table.setup.options,
        status=table.status,
        number=table.number,
        seats=seats,
        actor=state.actor,
        yours=live and state.actor in room.actors_of(viewer, table),
        moves=[str(move) for move in state.legal_moves() if live],
        chance=_chance(state),
        events=[event.tell(names) for event in state.events],
        view=state.view(),
        result=(result := state.result()) and dict(result),
        seed=table.seed,
    )


def room_shape(live: LiveRoom, viewer: int) -> RoomShape:
    room, online = live.room, live.online
    table, lobby = room.shown_to(viewer), room.lobby if isinstance(room, GameRoom) else None
    return RoomShape(
        id=room.id,
        game=room.game.id,
        page=f"/rooms/{room.id}",
        you=viewer,
        host=room.host,
        members=[MemberShape(id=m, name=room.name(m), connected=m in online) for m in room.members],
        coach=room.charter.coach,
        timer=room.charter.timer,
        lobby=_seats(room, viewer, lobby.seats) if lobby else None,
        match=match_shape(room, viewer, table) if table else None,
    )
