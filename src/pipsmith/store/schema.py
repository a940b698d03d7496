"""The database's tables. Every change here needs a migration, and a test compares the two."""

from sqlalchemy import JSON, Boolean, Column, Float, ForeignKey, Integer, MetaData, Table, Text

REVISION = "0001"
OWNER = 1
"""The profile of whoever owns the data folder."""

metadata = MetaData()

profiles = Table(
    "profiles",
    metadata,
    Column("id", Integer, primary_key=True),
)

rooms = Table(
    "rooms",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("host", ForeignKey("profiles.id"), nullable=False, index=True),
)

matches = Table(
    "matches",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("room", ForeignKey("rooms.id"), nullable=False, index=True),
    Column("game", Text, nullable=False),
    Column("edition", Integer, nullable=False),
    Column("options", JSON, nullable=False),
    Column("seed", Text, nullable=False),
    Column("seed_chosen", Boolean, nullable=False),
    Column("real_dice", Boolean, nullable=False),
    # These follow from the entries, and are written with them so that a list needs no replay.
    Column("status", Text, nullable=False),
    Column("mark", JSON(none_as_null=True)),
    Column("played_at", Float, nullable=False),
)

seats = Table(
    "seats",
    metadata,
    Column("match", ForeignKey("matches.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("bot", Text),
)

entries = Table(
    "entries",
    metadata,
    Column("match", ForeignKey("matches.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("move", Text),
    Column("keeps", Integer),
    sqlite_with_rowid=False,
)
