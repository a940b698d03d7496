"""Members have devices, seats name their holders, and a match says whose career it is in."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_HOST_OF_SEAT = """(
    SELECT rooms.host FROM matches JOIN rooms ON rooms.id = matches.room
    WHERE matches.id = seats.match
)"""


def upgrade() -> None:
    _add_tables()
    _add_columns()
    op.execute(
        "INSERT INTO devices (room, profile, member, playing)"
        " SELECT room, profile, profile, true FROM members"
    )
    # A person's seat with no holder was the host's, and only the host had a career.
    op.execute(
        f"UPDATE seats SET holder = {_HOST_OF_SEAT}"
        " WHERE holder IS NULL AND bot IS NULL AND coalesce(absence, '') != 'vacant'"
    )
    op.execute(
        "UPDATE matches SET career = (SELECT host FROM rooms WHERE rooms.id = matches.room)"
        " WHERE mark IS NOT NULL"
    )
    op.execute(
        f"""UPDATE seats SET holder_name = coalesce((
            SELECT members.name FROM matches JOIN members ON members.room = matches.room
            WHERE matches.id = seats.match
            AND members.profile = coalesce(seats.holder, {_HOST_OF_SEAT})
        ), '') WHERE bot IS NULL"""
    )
    op.execute(
        "INSERT INTO players (match, member)"
        " SELECT DISTINCT match, holder FROM seats WHERE holder IS NOT NULL"
    )
    # Those who have left can still be known by their earlier games.
    op.execute(
        """INSERT INTO devices (room, profile, member, playing)
        SELECT DISTINCT matches.room, players.member, players.member, false
        FROM players JOIN matches ON matches.id = players.match
        WHERE NOT EXISTS (
            SELECT 1 FROM members WHERE room = matches.room AND profile = players.member
        )"""
    )
    _name_holders_in_lobbies()
    # This also stops a release 0.1 that is still running from saving rooms with no devices.
    op.drop_index("ix_members_profile", "members")
    op.alter_column("members", "profile", new_column_name="member")


def _profile(name: str, *, primary_key: bool = False) -> sa.Column[int]:
    key = sa.ForeignKey("profiles.id")
    return sa.Column(name, sa.Integer, key, nullable=False, primary_key=primary_key)


def _add_tables() -> None:
    op.create_table(
        "devices",
        sa.Column("room", sa.Integer, sa.ForeignKey("rooms.id"), primary_key=True),
        _profile("profile", primary_key=True),
        _profile("member"),
        sa.Column("playing", sa.Boolean, nullable=False),
    )
    op.create_index("ix_devices_profile", "devices", ["profile"])
    op.create_table(
        "players",
        sa.Column("match", sa.Integer, sa.ForeignKey("matches.id"), primary_key=True),
        _profile("member", primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "tickets",
        sa.Column("digest", sa.Text, primary_key=True),
        _profile("profile"),
        sa.Column("room", sa.Integer, sa.ForeignKey("rooms.id")),
        sa.Column("seat", sa.Text),
        sa.Column("expires_at", sa.Float, nullable=False),
        sa.Column("spent_by", sa.Text),
    )


def _add_columns() -> None:
    op.add_column("rooms", sa.Column("next_seats", sa.JSON))
    op.add_column("matches", sa.Column("summary", sa.JSON))
    op.add_column("seats", sa.Column("holder_name", sa.Text, nullable=False, server_default=""))
    op.add_column("matches", sa.Column("seating", sa.Integer, nullable=False, server_default="0"))
    # Alembic would add the key in a second statement, which SQLite does not have.
    op.execute("ALTER TABLE matches ADD COLUMN career INTEGER REFERENCES profiles (id)")
    op.create_index("ix_matches_career", "matches", ["career"])


def _name_holders_in_lobbies() -> None:
    rooms = sa.table("rooms", sa.column("id"), sa.column("host"), sa.column("lobby", sa.JSON))
    members = sa.table("members", sa.column("room"), sa.column("profile"), sa.column("name"))
    connection = op.get_bind()
    gathering = sa.select(rooms.c.id, rooms.c.host, rooms.c.lobby, members.c.name).join(
        members, (members.c.room == rooms.c.id) & (members.c.profile == rooms.c.host)
    )
    for room, host, lobby, host_name in connection.execute(
        gathering.where(rooms.c.lobby.is_not(None))
    ).all():
        seats = [
            [name, bot, holder, absence, ""]
            if bot or holder or absence == "vacant"
            else [name, bot, host, absence, host_name]
            for name, bot, holder, absence in lobby["seats"]
        ]
        change = rooms.update().where(rooms.c.id == room)
        connection.execute(change.values(lobby=lobby | {"seats": seats}))
