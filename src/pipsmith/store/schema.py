"""The database's tables. Every change here needs a migration, and a test compares the two."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    Float,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

REVISION = "0005"
OWNER = 1
"""The profile of whoever owns the data folder."""

LARGEST_ID = 2**63 - 1

Whole = BigInteger().with_variant(Integer, "sqlite")
"""64 bits in both databases."""

# A page or a link may still name what was deleted, so an id is never given again. PostgreSQL's
# sequences see to that, and in SQLite `sqlite_autoincrement` does.
metadata = MetaData()

profiles = Table(
    "profiles",
    metadata,
    Column("id", Whole, primary_key=True),
    Column("preferences", JSON, nullable=False),
    # When they first came, or last lost a room.
    Column("used_at", Float, nullable=False, server_default="0"),
    sqlite_autoincrement=True,
)

tokens = Table(
    "tokens",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("profile", ForeignKey("profiles.id"), nullable=False, index=True),
)

rooms = Table(
    "rooms",
    metadata,
    Column("id", Whole, primary_key=True),
    Column("host", ForeignKey("profiles.id"), nullable=False, index=True),
    Column("game", Text, nullable=False),
    Column("coach", Boolean, nullable=False),
    Column("timer", Whole),
    Column("invite", Whole, nullable=False),
    Column("lobby", JSON(none_as_null=True)),
    Column("made_at", Float, nullable=False),
    Column("next_seats", JSON(none_as_null=True)),
    Column("name", Text, nullable=False, server_default=""),
    # Counts every write to the room, its people, its roster and its matches.
    Column("version", Whole, nullable=False, server_default="0"),
    # The latest version that did more than add entries to a match.
    Column("amended", Whole, nullable=False, server_default="0"),
    # No index: with one, PostgreSQL would have to update every index of the row at each move.
    Column("used_at", Float, nullable=False, server_default="0"),
    sqlite_autoincrement=True,
)

members = Table(
    "members",
    metadata,
    Column("room", ForeignKey("rooms.id"), primary_key=True),
    Column("member", ForeignKey("profiles.id"), primary_key=True, index=True),
    Column("name", Text, nullable=False),
)

devices = Table(
    "devices",
    metadata,
    Column("room", ForeignKey("rooms.id"), primary_key=True),
    Column("profile", ForeignKey("profiles.id"), primary_key=True, index=True),
    Column("member", ForeignKey("profiles.id"), nullable=False, index=True),
    Column("playing", Boolean, nullable=False),
)

tickets = Table(
    "tickets",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("profile", ForeignKey("profiles.id"), nullable=False),
    Column("room", ForeignKey("rooms.id")),
    Column("seat", Text),
    Column("expires_at", Float, nullable=False),
    Column("spent_by", Text),
)

matches = Table(
    "matches",
    metadata,
    Column("id", Whole, primary_key=True),
    Column("room", ForeignKey("rooms.id"), nullable=False, index=True),
    Column("game", Text, nullable=False),
    Column("edition", Whole, nullable=False),
    Column("options", JSON, nullable=False),
    Column("seed", Text, nullable=False),
    Column("seed_chosen", Boolean, nullable=False),
    Column("real_dice", Boolean, nullable=False),
    Column("secret", Boolean, nullable=False),
    Column("note", JSON(none_as_null=True)),
    Column("career", ForeignKey("profiles.id"), index=True),
    Column("hinted", Boolean, nullable=False),
    # Counts the changes to its seats, so that another process cannot play on the old ones.
    Column("seating", Whole, nullable=False, server_default="0"),
    # These follow from the entries, and are written with them so that a list needs no replay.
    Column("status", Text, nullable=False),
    Column("mark", JSON(none_as_null=True), key="achievements"),
    Column("summary", JSON(none_as_null=True)),
    Column("played_at", Float, nullable=False),
    sqlite_autoincrement=True,
)

seats = Table(
    "seats",
    metadata,
    Column("match", ForeignKey("matches.id"), primary_key=True),
    Column("seat", Whole, primary_key=True),
    Column("name", Text, nullable=False),
    Column("bot", Text),
    Column("holder", ForeignKey("profiles.id"), index=True),
    Column("absence", Text),
    Column("holder_name", Text, nullable=False, server_default=""),
)

# Everyone who has held a seat in a match, even if another holds it now.
players = Table(
    "players",
    metadata,
    Column("match", ForeignKey("matches.id"), primary_key=True),
    Column("member", ForeignKey("profiles.id"), primary_key=True, index=True),
    sqlite_with_rowid=False,
)

# Those who have taken a match out of their history, while others still have it.
removals = Table(
    "removals",
    metadata,
    Column("match", ForeignKey("matches.id"), primary_key=True),
    Column("member", ForeignKey("profiles.id"), primary_key=True, index=True),
)

# A room that tries a decision again has other people's names on its seats. These say whose.
namesakes = Table(
    "namesakes",
    metadata,
    Column("room", ForeignKey("rooms.id"), primary_key=True),
    Column("profile", ForeignKey("profiles.id"), primary_key=True, index=True),
    Column("name", Text, primary_key=True),
)

# What a career keeps of a match that has been deleted: no unlock is lost, and no try forgotten.
earnings = Table(
    "earnings",
    metadata,
    Column("match", Whole, primary_key=True, autoincrement=False),
    Column("profile", ForeignKey("profiles.id"), nullable=False, index=True),
    Column("game", Text, nullable=False),
    Column("edition", Whole, nullable=False),
    Column("seed", Text, nullable=False),
    Column("achievements", JSON(none_as_null=True)),
)

entries = Table(
    "entries",
    metadata,
    Column("match", ForeignKey("matches.id"), primary_key=True),
    Column("number", Whole, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("move", Text),
    Column("keeps", Whole),
    sqlite_with_rowid=False,
)

characters = Table(
    "characters",
    metadata,
    Column("id", Whole, primary_key=True),
    Column("room", ForeignKey("rooms.id"), nullable=False, index=True),
    Column("profile", ForeignKey("profiles.id"), nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("virtues", JSON, nullable=False),
    Column("modifier", Whole, nullable=False),
)

foes = Table(
    "foes",
    metadata,
    Column("id", Whole, primary_key=True),
    Column("room", ForeignKey("rooms.id"), nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("defence", Whole, nullable=False),
    Column("shown", Text, nullable=False),
)

hints = Table(
    "hints",
    metadata,
    Column("match", ForeignKey("matches.id"), primary_key=True),
    Column("after_moves", Whole, primary_key=True),
    sqlite_with_rowid=False,
)

# A seat as it was until its holder lost it, in the middle of a match.
handovers = Table(
    "handovers",
    metadata,
    Column("match", ForeignKey("matches.id"), primary_key=True),
    Column("seat", Whole, primary_key=True),
    Column("after_moves", Whole, primary_key=True),
    Column("name", Text, nullable=False),
    Column("holder", ForeignKey("profiles.id"), nullable=False, index=True),
)

# This and the next follow from a match as it stood at entry `number`, and can be made again.
reviews = Table(
    "reviews",
    metadata,
    Column("match", ForeignKey("matches.id"), primary_key=True),
    Column("number", Whole, nullable=False),
    Column("coach", Text, nullable=False),
    Column("packed", LargeBinary, nullable=False),
)

assessments = Table(
    "assessments",
    metadata,
    Column("match", ForeignKey("matches.id"), primary_key=True),
    Column("number", Whole, nullable=False),
    Column("coach", Text, nullable=False),
    Column("seats", JSON, nullable=False),
)

drills = Table(
    "drills",
    metadata,
    Column("profile", ForeignKey("profiles.id"), primary_key=True),
    Column("player", Text, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("source", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("answers", Whole, nullable=False),
    Column("right_first", Boolean, nullable=False),
    Column("first_day", Date, nullable=False),
    Column("last_day", Date, nullable=False),
    Column("due_day", Date),
    Column("stability", Float, nullable=False),
    Column("difficulty", Float, nullable=False),
    Column("position", JSON, nullable=False),
)

houses = Table(
    "houses",
    metadata,
    Column("id", Whole, primary_key=True),
    Column("profile", ForeignKey("profiles.id"), nullable=False, index=True),
    Column("game", Text, nullable=False),
    Column("edition", Whole, nullable=False),
    Column("name", Text, nullable=False),
    Column("changes", JSON, nullable=False),
    sqlite_autoincrement=True,
)
