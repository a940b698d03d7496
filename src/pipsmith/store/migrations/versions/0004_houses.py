"""People keep houses."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "houses",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("profile", sa.Integer, sa.ForeignKey("profiles.id"), nullable=False, index=True),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("edition", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("changes", sa.JSON, nullable=False),
        sqlite_autoincrement=True,
    )
