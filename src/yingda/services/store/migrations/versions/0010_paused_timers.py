"""Timers can be paused."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("reminders", sa.Column("seconds_left", sa.Integer(), nullable=False, server_default="0"))
