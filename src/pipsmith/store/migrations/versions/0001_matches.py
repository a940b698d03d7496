"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    profiles = op.create_table(
        "profiles",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("preferences", sa.JSON, nullable=False),
    )
    op.bulk_insert(profiles, [{"id": 1, "preferences": {}}])
    op.create_table(
        "tokens",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("profile", sa.Integer, sa.ForeignKey("profiles.id"), nullable=False),
    )
    op.create_table(
        "rooms",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("host", sa.Integer, sa.ForeignKey("profiles.id"), nullable=False, index=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("coach", sa.Boolean, nullable=False),
        sa.Column("timer", sa.Integer),
        sa.Column("invite", sa.Integer, nullable=False),
        sa.Column("lobby", sa.JSON),
        sa.Column("made_at", sa.Float, nullable=False),
    )
    op.create_table(
        "members",
        sa.Column("room", sa.Integer, sa.ForeignKey("rooms.id"), primary_key=True),
        sa.Column(
            "profile", sa.Integer, sa.ForeignKey("profiles.id"), primary_key=True, index=True
        ),
        sa.Column("name", sa.Text, nullable=False),
    )
    op.create_table(
        "matches",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("room", sa.Integer, sa.ForeignKey("rooms.id"), nullable=False, index=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("edition", sa.Integer, nullable=False),
        sa.Column("options", sa.JSON, nullable=False),
        sa.Column("seed", sa.Text, nullable=False),
        sa.Column("seed_chosen", sa.Boolean, nullable=False),
        sa.Column("real_dice", sa.Boolean, nullable=False),
        sa.Column("secret", sa.Boolean, nullable=False),
        sa.Column("note", sa.JSON),
        sa.Column("hinted", sa.Boolean, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("mark", sa.JSON),
        sa.Column("played_at", sa.Float, nullable=False),
    )
    op.create_table(
        "seats",
        sa.Column("match", sa.Integer, sa.ForeignKey("matches.id"), primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("bot", sa.Text),
        sa.Column("holder", sa.Integer, sa.ForeignKey("profiles.id")),
        sa.Column("absence", sa.Text),
    )
    op.create_table(
        "entries",
        sa.Column("match", sa.Integer, sa.ForeignKey("matches.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("move", sa.Text),
        sa.Column("keeps", sa.Integer),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "characters",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("room", sa.Integer, sa.ForeignKey("rooms.id"), nullable=False, index=True),
        sa.Column("profile", sa.Integer, sa.ForeignKey("profiles.id"), nullable=False, index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("virtues", sa.JSON, nullable=False),
        sa.Column("modifier", sa.Integer, nullable=False),
    )
    op.create_table(
        "foes",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("room", sa.Integer, sa.ForeignKey("rooms.id"), nullable=False, index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("defence", sa.Integer, nullable=False),
        sa.Column("shown", sa.Text, nullable=False),
    )
