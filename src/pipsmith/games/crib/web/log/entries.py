"""A roll as the log tells it. Whatever shows a roll reads it here, where secrets are left out."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import NamedTuple, cast

from pipsmith.core.house_rules import HEADING, house_rules
from pipsmith.core.names import YOU
from pipsmith.core.state import Json, replace
from pipsmith.core.text import spaced
from pipsmith.games.crib.rules.house import CRIB_DICE
from pipsmith.games.crib.rules.state import Crib
from pipsmith.store.matches import Status
from pipsmith.store.rosters import Shown
from pipsmith.tables.holders import default_member_name
from pipsmith.tables.room import Room
from pipsmith.tables.saved_match import SavedMatch

_BEFORE_THE_DICE = {0, 1}
_TAKEN_BACK_TOLD = 5


class Note(NamedTuple):
    """What is saved beside a roll. A hidden target is only here, as options reach every record."""

    at: float | None = None
    player: str = ""
    """Their name then, which the roll keeps."""
    character: int | None = None
    virtue: str = ""
    label: str = ""
    foe: int | None = None
    foe_name: str = ""
    hidden_target: int | None = None
    shown: Shown = "defence"
    hide_target: bool = False
    """As it was asked for, so that the next roll is offered the same."""
    again: Json | None = None
    """In practice, the roll that it tries again."""


class Entry(NamedTuple):
    id: int
    state: Crib
    status: Status
    at: datetime | None = None
    member: int | None = None
    player: str = ""
    character: str = ""
    virtue: str = ""
    label: str = ""
    foe: str = ""
    target: int | None = None
    hidden: bool = False
    """Whether there is a target that players are not told."""
    success: bool | None = None
    secret: bool = False
    real_dice: bool = False
    retyped: bool = False
    house_rules: bool = False
    taken_back: tuple[str, ...] = ()
    """Real dice that were typed and then undone, the first first."""
    roller_left: bool = False

    @property
    def who(self) -> str:
        if self.character and self.player:
            return f"{self.character} ({self.player})"
        return self.character or self.player

    @property
    def what(self) -> str:
        virtue = f"{self.virtue} {self.state.options.rank}" if self.virtue else ""
        against = f"against {self.foe}" if self.foe else ""
        return ", ".join(filter(None, [self.label, virtue, against]))

    @property
    def verdict(self) -> str:
        if self.success is None:
            return "against a hidden target" if self.hidden else ""
        target = "a hidden target" if self.target is None else self.target
        return f"{'succeeds' if self.success else 'fails'} against {target}"

    @property
    def tags(self) -> list[str]:
        """Whatever sets it apart from an ordinary roll."""
        tags = {
            "Secret": self.secret,
            "Hidden target": self.hidden and self.target is not None,
            "Never kept" if self.roller_left else "Not kept yet": self.status == "live",
            "Abandoned": self.status == "abandoned",
            "Real dice, retyped" if self.retyped else "Real dice": self.real_dice,
            "Double runs": self.state.options.double_runs,
            HEADING: self.house_rules,
        }
        return [tag for tag, holds in tags.items() if holds]

    @property
    def no_dice(self) -> str:
        awaited = self.status == "live" and not self.roller_left
        return "The dice are to be typed again" if awaited else "The dice were not typed again"

    @property
    def corrections(self) -> str:
        """So that no undo wipes a roll from the log."""
        told, rest = self.taken_back[:_TAKEN_BACK_TOLD], self.taken_back[_TAKEN_BACK_TOLD:]
        more = f", and {len(rest)} more" if rest else ""
        return f"Taken back: {', then '.join(told)}{more}" if told else ""

    @property
    def line(self) -> str:
        """For a chat, a text file or a screen reader."""
        state, lead = self.state, ", ".join(filter(None, [self.who, self.what]))
        sentences = [self.no_dice]
        if state.rolled:
            found, modifier = state.combinations, state.options.modifier
            sentences = [
                ", ".join(filter(None, [str(state.total), self.verdict])),
                f"Crib {spaced(state.faces[:CRIB_DICE])} with {found}, virtue {state.faces[-1]}"
                + (f", modifier {modifier:+}" if modifier else ""),
                f"Triggers {found.effects()}" if found.triggers else "",
            ]
        told = " ".join(f"{each}." for each in [*sentences, *self.tags, self.corrections] if each)
        return f"{lead or 'Cribbage Dice'}: {told}"


class Players(NamedTuple):
    """All that the log needs of a room."""

    host: int
    names: Mapping[int, str]
    shared: bool

    @classmethod
    def of(cls, room: Room) -> "Players":
        return cls(room.host, room.members, room.shared)


def entry_of(room: Room, table: SavedMatch, *, secrets: bool) -> Entry:
    """`secrets` are for the game master alone."""
    return entry_among(Players.of(room), table, secrets=secrets)


def entry_among(players: Players, table: SavedMatch, *, secrets: bool) -> Entry:
    note, state, seat = Note(**table.note), cast(Crib, table.state), table.seats[0]
    member = seat.holder or players.host
    nameless = default_member_name(member, players.host) if players.shared else ""
    player = note.player or players.names.get(member) or nameless
    # A roll from the terminal, a record or a review has no note of its own, and goes by its seat.
    named_by_seat = table.note.keys() <= {"again"} and seat.name not in (YOU, player)
    hidden = note.hidden_target is not None
    sees_target = secrets or not hidden
    target = note.hidden_target if hidden else state.options.target
    # Before the roll is kept, a verdict after each swap would reveal the target.
    verdict_is_public = note.shown == "verdict" and table.status == "finished"
    return Entry(
        table.id,
        state,
        table.status,
        None if note.at is None else datetime.fromtimestamp(note.at, UTC),
        member,
        player,
        seat.name if note.character is not None or named_by_seat else "",
        note.virtue,
        note.label,
        note.foe_name if secrets or note.shown != "nothing" else "",
        target if sees_target else None,
        hidden,
        succeeds(state, target) if sees_target or verdict_is_public else None,
        table.secret,
        table.real_dice,
        bool(table.undone & _BEFORE_THE_DICE),
        bool(house_rules(table.setup)),
        tuple(move.removeprefix("dice ") for move in table.taken_back if move.startswith("dice ")),
        member not in players.names,
    )


def succeeds(state: Crib, target: int | None) -> bool | None:
    """By the game's own rule, against a target that need not be among the roll's options."""
    if target is None or not state.rolled:
        return None
    if target == state.options.target:
        return state.success
    return replace(state, options=replace(state.options, target=target)).success
