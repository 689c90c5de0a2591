"""Whose sentence each lesson was made from."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "lesson_origins",
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("app_id", "user_id", "digest", "folder")),
        sa.PrimaryKeyConstraint("app_id", "user_id", "digest", "folder", name=op.f("pk_lesson_origins")),
    )
