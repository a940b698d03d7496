"""Rooms have versions and names. Things can be deleted, and their ids are never given again."""

import json
import time
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_WHOLE = sa.BigInteger().with_variant(sa.Integer, "sqlite")
_AGAIN = {"again": '%"again": {%'}
_NUMBERED = ("profiles", "rooms", "matches")
# Deleting a profile or a room looks for the rows that name it.
_INDEXED = (
    ("tokens", "profile"),
    ("members", "member"),
    ("devices", "member"),
    ("seats", "holder"),
    ("players", "member"),
    ("handovers", "holder"),
)


def upgrade() -> None:
    if op.get_bind().dialect.name == "sqlite":
        _never_reuse_ids()
    else:
        _widen_integers()
    op.add_column("rooms", sa.Column("name", sa.Text, nullable=False, server_default=""))
    op.add_column("rooms", sa.Column("version", _WHOLE, nullable=False, server_default="0"))
    op.add_column("rooms", sa.Column("amended", _WHOLE, nullable=False, server_default="0"))
    op.add_column("rooms", sa.Column("used_at", sa.Float, nullable=False, server_default="0"))
    op.execute(
        "UPDATE rooms SET used_at ="
        " coalesce((SELECT max(played_at) FROM matches WHERE room = rooms.id), made_at)"
    )
    op.add_column("profiles", sa.Column("used_at", sa.Float, nullable=False, server_default="0"))
    op.execute(sa.text("UPDATE profiles SET used_at = :now").bindparams(now=time.time()))
    for table, column in _INDEXED:
        op.create_index(f"ix_{table}_{column}", table, [column])
    op.create_table(
        "removals",
        sa.Column("match", _WHOLE, sa.ForeignKey("matches.id"), primary_key=True),
        sa.Column("member", _WHOLE, sa.ForeignKey("profiles.id"), primary_key=True, index=True),
    )
    op.create_table(
        "earnings",
        sa.Column("match", _WHOLE, primary_key=True, autoincrement=False),
        sa.Column("profile", _WHOLE, sa.ForeignKey("profiles.id"), nullable=False, index=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("edition", _WHOLE, nullable=False),
        sa.Column("seed", sa.Text, nullable=False),
        sa.Column("achievements", sa.JSON),
    )
    op.create_table(
        "namesakes",
        sa.Column("room", _WHOLE, sa.ForeignKey("rooms.id"), primary_key=True),
        sa.Column("profile", _WHOLE, sa.ForeignKey("profiles.id"), primary_key=True, index=True),
        sa.Column("name", sa.Text, primary_key=True),
    )
    _find_namesakes()


def _find_namesakes() -> None:
    """The earliest first, since a retry can itself be tried again."""
    connection = op.get_bind()
    held = (
        f"SELECT :retry, profile, CAST({name} AS TEXT) FROM {table} JOIN devices ON member = holder"
        f" WHERE room = :room AND \"match\" = :match AND {name} != ''"
        for table, name in (("seats", "name"), ("seats", "holder_name"), ("handovers", "name"))
    )
    earlier = "SELECT :retry, profile, name FROM namesakes WHERE room = :room"
    adding = f"INSERT INTO namesakes {' UNION '.join([*held, earlier])} ON CONFLICT DO NOTHING"
    noted = "SELECT room, CAST(note AS TEXT) FROM matches WHERE CAST(note AS TEXT) LIKE :again"
    for retry, note in connection.execute(sa.text(f"{noted} ORDER BY id"), _AGAIN).all():
        with suppress(ValueError, TypeError, KeyError):  # It is damaged.
            again = json.loads(note)["again"]
            values = {"retry": retry, "room": int(again["room"]), "match": int(again["match"])}
            connection.execute(sa.text(adding), values)


def _never_reuse_ids() -> None:
    """SQLite would give the highest id again once its row is deleted."""
    for table in _NUMBERED:
        settings = {"sqlite_autoincrement": True}
        with op.batch_alter_table(table, recreate="always", table_kwargs=settings):
            pass


def _widen_integers() -> None:
    """PostgreSQL's INTEGER has 32 bits, where SQLite's has 64."""
    known = sa.inspect(op.get_bind())
    tables = (
        "profiles tokens rooms members devices tickets matches seats players entries characters"
        " foes hints handovers reviews assessments drills houses"
    )
    for table in tables.split():
        for column in known.get_columns(table):
            if isinstance(column["type"], sa.Integer):
                op.alter_column(table, column["name"], type_=sa.BigInteger)
    for table in (*_NUMBERED, "houses"):
        op.execute(f"ALTER SEQUENCE {table}_id_seq AS bigint")
    # The owner's profile was given its id by hand.
    op.execute("SELECT setval('profiles_id_seq', (SELECT max(id) FROM profiles))")
