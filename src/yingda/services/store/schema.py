"""The tables, and bringing a database up to them."""

import pkgutil
from importlib import import_module
from pathlib import Path

from sqlalchemy import Connection, MetaData, inspect

from yingda.errors import Unavailable

REVISION = "0010"
"""The newest in `migrations/versions`."""

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)


def all_tables() -> MetaData:
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        import_module(f"yingda.services.store.{module.name}")
    return metadata


def is_current(connection: Connection) -> bool:
    """Spares every start the import of Alembic."""
    has_revision = inspect(connection).has_table("alembic_version")
    return has_revision and connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() == REVISION


def migrate(connection: Connection) -> None:
    """Call it in a transaction that keeps other nodes out."""
    from alembic import command
    from alembic.config import Config
    from alembic.migration import MigrationContext
    from alembic.script import ScriptDirectory

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "yingda.services.store:migrations")
    found = MigrationContext.configure(connection).get_current_revision()
    if found and found not in {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}:
        raise Unavailable(
            f"the data was written by a newer Yingda (schema {found}; this one knows {REVISION}). "
            "It has not been touched: upgrade Yingda to open it"
        )
    command.upgrade(config, REVISION)
