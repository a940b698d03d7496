"""What the crib room's routes take and give."""

from datetime import datetime
from typing import Annotated, Self

from pydantic import BaseModel, Field

from pipsmith.core.move import MOVE_LENGTH
from pipsmith.core.state import Json
from pipsmith.games.crib.rules.house import CRIB_DICE, TOP_RANK
from pipsmith.games.crib.rules.state import PLACES
from pipsmith.games.crib.web.log.entries import entry_of
from pipsmith.store.matches import Status
from pipsmith.store.rosters import Character, Foe, Shown
from pipsmith.tables.room import Room
from pipsmith.tables.table import Table
from pipsmith.web.api.matches import After
from pipsmith.web.api.shapes import Body, Name

LABEL_LENGTH = 80
VIRTUES = 12
LARGEST_MODIFIER = 500
"""A roll's and a character's add up to no more than the rules take."""
LARGEST_TARGET = 1000

Rank = Annotated[int, Field(ge=0, le=TOP_RANK)]
Modifier = Annotated[int, Field(ge=-LARGEST_MODIFIER, le=LARGEST_MODIFIER)]
Target = Annotated[int, Field(ge=-LARGEST_TARGET, le=LARGEST_TARGET)]
Virtues = Annotated[dict[Name, Rank], Field(max_length=VIRTUES, description="Each one's rank.")]


class NewRoll(Body):
    character: int | None = Field(None, description="One of yours. Its modifier is used up.")
    virtue: Name | None = Field(None, description="One of the character's. It gives the rank.")
    rank: Rank | None = None
    label: str = Field("", max_length=LABEL_LENGTH)
    modifier: Modifier = Field(0, description="Added to the character's.")
    target: Target | None = None
    foe: int | None = Field(None, description="Its defence is the target.")
    double_runs: bool = False
    dice: list[int] | None = Field(
        None,
        max_length=len(PLACES) + TOP_RANK,
        description=f"Real dice: {CRIB_DICE} crib, the virtue die, then the augmented. 0 is ten.",
    )
    typed_dice: str | None = Field(
        None, max_length=MOVE_LENGTH, description="In place of `dice`, as a person typed them."
    )
    hide_target: bool = Field(False, description="For the game master. It hides the verdict too.")
    secret: bool = Field(False, description="For the game master.")
    follows: int | None = Field(
        None, description="Your latest roll's id, or 0. With it, a repeated request rolls once."
    )


class Swaps(After):
    moves: list[Annotated[str, Field(max_length=MOVE_LENGTH)]] = Field(
        max_length=TOP_RANK + 1, description="In place of all that were made since the dice."
    )


class NewCharacter(Body):
    name: Name
    virtues: Virtues = Field(default_factory=dict)
    modifier: Modifier = Field(0, description="For the next roll only.")


class CharacterChange(Body):
    name: Name | None = None
    virtues: Virtues | None = None
    modifier: Modifier | None = None
    step: Modifier = Field(0, description="Added to the modifier, whatever that is by then.")


class NewFoe(Body):
    name: Name
    defence: Target = Field(description="The lowest result that succeeds against it.")
    shown: Shown = Field("name", description="The most that players are told.")


class FoeChange(Body):
    name: Name | None = None
    defence: Target | None = None
    shown: Shown | None = None


class RollShape(BaseModel):
    id: int = Field(description="Of its match, whose routes take moves and give its review.")
    number: int = Field(description="Send this as `after` with the next move.")
    status: Status
    at: datetime | None
    member: int | None
    player: str
    character: str
    virtue: str
    label: str
    foe: str
    target: int | None = Field(description="Null if there is none, or it is hidden from you.")
    hidden: bool = Field(description="Whether the target is hidden from players.")
    success: bool | None
    secret: bool
    real_dice: bool
    retyped: bool = Field(description="Whether real dice were taken back.")
    view: Json
    triggers: dict[str, str]
    line: str = Field(description="For a chat, so it never holds a hidden target.")

    @classmethod
    def of(cls, room: Room, viewer: int, table: Table) -> Self:
        entry = entry_of(room, table, secrets=viewer == room.host)
        return cls(
            **{key: value for key, value in entry._asdict().items() if key in cls.model_fields},
            number=table.number,
            view=entry.state.view(),
            triggers=entry.state.combinations.strengths(),
            line=entry_of(room, table, secrets=False).line,
        )


class CharacterShape(BaseModel):
    id: int
    member: int
    name: str
    virtues: dict[str, int]
    modifier: int

    @classmethod
    def of(cls, one: Character) -> Self:
        return cls(
            id=one.id, member=one.profile, name=one.name, virtues=one.virtues, modifier=one.modifier
        )


class FoeShape(BaseModel):
    id: int
    name: str
    defence: int | None = Field(description="Null if it is hidden from you.")
    shown: Shown

    @classmethod
    def of(cls, foe: Foe, *, secrets: bool) -> Self:
        defence = foe.defence if secrets or foe.shown == "defence" else None
        return cls(id=foe.id, name=foe.name, defence=defence, shown=foe.shown)


class OddsShape(BaseModel):
    counts: dict[int, int] = Field(description="Rolls by their highest result.")
    total: int
    mean: float
    success: float | None
    words: str
