"""A lesson that was made from a user's sentence is that user's data, and is forgotten with them."""

import hashlib
from collections.abc import Collection, Iterable
from functools import partial
from pathlib import Path

from yingda.answerers.skills.custom.lessons import Lesson, lessons_file
from yingda.answerers.teaching.corrections import CHANGED
from yingda.base.json_lines import read_lines, write_lines
from yingda.errors import Unavailable
from yingda.services.store import corrections, lesson_origins
from yingda.services.store.database import Database
from yingda.services.store.signals import Signals
from yingda.services.traces import Traces
from yingda.zh.text import squeeze

COMMON = 3
"""A sentence that this many users have said is nobody's own."""


async def note_origin(db: Database, traces: Traces, text: str, skill_files: Iterable[Path]) -> None:
    """As a sentence is taught, while the traces still say who said it."""
    if 0 < len(speakers := await traces.speakers(text, COMMON)) < COMMON:
        folders = {"", *(str(path.absolute().parent) for path in skill_files)}
        await lesson_origins.add(db, speakers, _digest(squeeze(text)), folders)


async def forget_lessons(db: Database, signals: Signals, app_id: str, users: Collection[str]) -> int:
    """Undo the lessons that came from these users, and count them. A running server notices the changed files."""
    origins = await db.read(partial(lesson_origins.of_users, app_id=app_id, users=users))
    digests = {digest for digest, _ in origins}
    folders = {Path(folder) for _, folder in origins if folder}
    undone = {each.key for each in await db.read(corrections.load) if _digest(each.key) in digests}
    if undone:
        await db.write(partial(corrections.change, removed=list(undone), added=[]))
        await signals.publish(CHANGED)
    for folder in folders:
        undone |= _forget_in(folder, digests)
    return len(undone)


def _forget_in(folder: Path, digests: Collection[str]) -> set[str]:
    if not folder.is_dir():
        raise Unavailable(
            f"this user's sentences may be in lessons under {folder}, which is not here. Run the command where the "
            "server runs. If the folder is gone for good, make an empty one of that name and run it again"
        )
    undone = set()
    for file in folder.glob(lessons_file(Path("*")).name):
        lessons = read_lines(file, Lesson)
        if theirs := {each.key for each in lessons if _digest(each.key) in digests}:
            write_lines(file, [each for each in lessons if each.key not in theirs])
            undone |= theirs
    return undone


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
