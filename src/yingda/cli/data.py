"""`yingda data`"""

import argparse
from pathlib import Path

from yingda.answerers.teaching.origins import forget_lessons
from yingda.assembly.runtime import Runtime
from yingda.base.request import LOCAL_APP
from yingda.cli.common import make_runtime
from yingda.errors import BadInput
from yingda.services.store.connecting import connect
from yingda.services.store.copying import copy_store
from yingda.services.store.database import Database
from yingda.services.store.sqlite import SqliteDatabase
from yingda.services.store.upkeep import forget_user, keys_of_user
from yingda.settings.loading import load_settings


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    backup = actions.add_parser("backup", help="write a consistent copy to one SQLite file, even while serving")
    backup.add_argument("file", type=Path, metavar="FILE")
    copy = actions.add_parser("copy", help="copy SQLite data into an empty PostgreSQL database")
    copy.add_argument("url", metavar="URL", help="postgresql://...")
    copy.add_argument("--from", dest="file", type=Path, metavar="FILE", help="a backup (default: the data folder's)")
    forget = actions.add_parser(
        "forget", help="delete a user's history, traces, reminders, entities, uploads and lessons"
    )
    forget.add_argument("app", metavar="APP", help="its name or appid")
    forget.add_argument("user", metavar="USER", help="an sn or auth_id; a Xiaoyi login, push_id or sessionId")


async def run(args: argparse.Namespace) -> None:
    runtime = make_runtime(args)
    if args.action == "backup":
        await _back_up(runtime, args.file)
    elif args.action == "copy":
        await _copy(args.file or runtime.settings.data_dir / "yingda.db", args.url)
    else:
        await _forget(runtime, args.app, args.user)


def existing_data(runtime: Runtime) -> Database:
    """Opening a mistyped data folder would create it."""
    if isinstance(runtime.db, SqliteDatabase) and not runtime.db.path.is_file():
        raise BadInput(f"there is no data in {runtime.db.path.parent}; set YINGDA_DATA_DIR to the server's data folder")
    return runtime.db


async def _forget(runtime: Runtime, app_name: str, user: str) -> None:
    async with existing_data(runtime).opened() as db:
        app = LOCAL_APP if app_name == LOCAL_APP.id else await runtime.apps.named(app_name)
        lessons = await forget_lessons(db, runtime.signals, app.id, await keys_of_user(db, app.id, user))
        if lessons:
            from yingda.nlu.learning import cache

            cache.clear(runtime.cache)
        rows = await forget_user(db, runtime.signals, app.id, user)
    print(f"Deleted {rows} records of {user}." if rows else f"{app.name} has nothing stored for {user}.")
    if lessons:
        print(f"Lessons that were made from their sentences are undone: {lessons}.")


async def _back_up(runtime: Runtime, file: Path) -> None:
    if file.exists():
        raise BadInput(f"{file} already exists; name a new file")
    unfinished = file.with_name(f"{file.name}.partial")  # so that a file of the real name is always whole
    unfinished.unlink(missing_ok=True)
    try:
        async with existing_data(runtime).opened() as source, SqliteDatabase(unfinished).opened() as target:
            rows = await copy_store(source, target)
        if not rows:
            raise BadInput("the database is empty, so no backup was written; check store.url and the data folder")
        unfinished.rename(file)
    finally:
        unfinished.unlink(missing_ok=True)
    print(f"Wrote {rows} records to {file}.")


async def _copy(file: Path, url: str) -> None:
    if not file.is_file():
        raise BadInput(f"there is no SQLite data at {file}")
    if not url.startswith("postgres"):
        raise BadInput("the target must be a postgresql:// URL")
    postgres = connect(load_settings({"store": {"url": url}}))
    async with SqliteDatabase(file).opened() as source, postgres.opened() as target:
        rows = await copy_store(source, target)
    print(f"Copied {rows} records. Set store.url to that URL to use them.")
