"""The tables, and bringing a database up to them."""

import pkgutil
from importlib import import_module
from pathlib import Path

from sqlalchemy import Connection, MetaData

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
        import_module(f"yingda.store.{module.name}")
    return metadata


def migrate(connection: Connection) -> None:
    all_tables().create_all(connection)
