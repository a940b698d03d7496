"""Reviews are kept, drills are scheduled, and a match says which moves were a player's own."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "hints",
        _match(),
        sa.Column("after_moves", sa.Integer, primary_key=True),
        sqlite_with_rowid=False,
    )
    # Until now a match said only that it had hints, and -1 stands for anywhere in it.
    op.execute("INSERT INTO hints (match, after_moves) SELECT id, -1 FROM matches WHERE hinted")
    op.create_table(
        "handovers",
        _match(),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("after_moves", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("holder", sa.Integer, sa.ForeignKey("profiles.id"), nullable=False),
    )
    op.create_table(
        "reviews", *_made_of_a_match(), sa.Column("packed", sa.LargeBinary, nullable=False)
    )
    op.create_table("assessments", *_made_of_a_match(), sa.Column("seats", sa.JSON, nullable=False))
    op.create_table(
        "drills",
        sa.Column("profile", sa.Integer, sa.ForeignKey("profiles.id"), primary_key=True),
        sa.Column("player", sa.Text, primary_key=True),
        sa.Column("game", sa.Text, primary_key=True),
        sa.Column("source", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("answers", sa.Integer, nullable=False),
        sa.Column("right_first", sa.Boolean, nullable=False),
        sa.Column("first_day", sa.Date, nullable=False),
        sa.Column("last_day", sa.Date, nullable=False),
        sa.Column("due_day", sa.Date),
        sa.Column("stability", sa.Float, nullable=False),
        sa.Column("difficulty", sa.Float, nullable=False),
        sa.Column("position", sa.JSON, nullable=False),
    )


def _match() -> sa.Column[int]:
    return sa.Column("match", sa.Integer, sa.ForeignKey("matches.id"), primary_key=True)


def _made_of_a_match() -> tuple[sa.Column[int], sa.Column[int], sa.Column[str]]:
    number = sa.Column("number", sa.Integer, nullable=False)
    return _match(), number, sa.Column("coach", sa.Text, nullable=False)
