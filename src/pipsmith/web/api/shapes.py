"""What the API's answers hold, and the pieces that its requests share."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from pipsmith.core.chance import Roll
from pipsmith.core.names import NAME_LENGTH
from pipsmith.core.state import CHANCE, Actor, Json, State
from pipsmith.store.matches import Seat, Status
from pipsmith.tables.game_room import GameRoom
from pipsmith.tables.holders import names_for
from pipsmith.tables.table import Table
from pipsmith.web.site import Member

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
    edition: int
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
    name: str = Field(description="Empty until its host gives it one.")
    edition: int = Field(description="Of its lobby or its latest match.")
    house: Json = Field(description="Its `options.house`. Empty for the published game.")
    page: str
    you: int = Field(
        description="Your id as a member, which stays when you move to another device."
    )
    host: int
    members: list[MemberShape]
    coach: bool
    timer: int | None
    seats: list[SeatShape] = Field(description="As they are now. A finished match keeps its own.")
    lobby: list[SeatShape] | None = Field(description="The seats, until the game starts.")
    match: MatchShape | None = Field(description="The latest; in a room of rolls, your own latest.")


def _seats(viewer: int, seats: tuple[Seat, ...]) -> list[SeatShape]:
    return [
        SeatShape(name=name, bot=seat.bot, member=seat.held_by, absence=seat.absence)
        for name, seat in zip(names_for(viewer, seats), seats, strict=True)
    ]


def _chance(state: State) -> Json | None:
    if state.actor != CHANCE:
        return None
    request = state.chance()
    rest = {"sides": request.sides} if isinstance(request, Roll) else {"pool": sorted(request.pool)}
    return {"count": request.count, **rest}


def match_shape(member: Member, table: Table) -> MatchShape:
    room, state, seats = member.room, table.state, _seats(member.id, table.seats)
    actors = room.actors_of(member.id, table) if room.plays_on(member.visitor.id) else ()
    live, names = table.status == "live", [seat.name for seat in seats]
    result = state.result()
    return MatchShape(
        id=table.id,
        game=room.game.id,
        edition=table.setup.edition,
        options=table.setup.options,
        status=table.status,
        number=table.number,
        seats=seats,
        actor=state.actor,
        yours=live and state.actor in actors,
        moves=[str(move) for move in state.legal_moves() if live],
        chance=_chance(state),
        events=[event.tell(names) for event in state.events],
        view=state.view(),
        result=dict(result) if result else None,
        seed=table.seed,
    )


def room_shape(member: Member) -> RoomShape:
    room, viewer, online = member.room, member.id, member.live.attendance.online
    table, seats = room.shown_to(viewer), _seats(viewer, room.seats)
    return RoomShape(
        id=room.id,
        game=room.game.id,
        name=room.settings.name,
        edition=room.edition if isinstance(room, GameRoom) else 1,
        house=room.house,
        page=f"/rooms/{room.id}",
        you=viewer,
        host=room.host,
        members=[MemberShape(id=m, name=room.name(m), connected=m in online) for m in room.members],
        coach=room.settings.coach,
        timer=room.settings.timer,
        seats=seats,
        lobby=seats if isinstance(room, GameRoom) and room.lobby else None,
        match=match_shape(member, table) if table else None,
    )
