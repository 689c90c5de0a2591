"""Sentences that were taught a fixed answer, or to be left alone. They are asked before every other answerer."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import TYPE_CHECKING

from yingda.base.meaning import Match
from yingda.engine.answerer import Answerer, Certainty, Reading, Respond
from yingda.zh.text import squeeze

if TYPE_CHECKING:
    from yingda.engine.response import Response
    from yingda.engine.skill import Skill
    from yingda.engine.turn import Turn
    from yingda.services.background import Spawn
    from yingda.services.store.corrections import Correction
    from yingda.services.store.database import Database
    from yingda.services.store.signals import Signals

LIBRARY = "console"
"""Taught answers are also served as a Q&A table of this name, which matches their rewordings."""
QA_SERVICE = "openQA"
_LEFT_ALONE = "it was taught to leave this alone"
CHANGED = "corrections"
"""The signal on which every node loads them again."""


class Corrections(Answerer):
    previews = True

    def __init__(self, leave_alone: Respond) -> None:
        self._leave_alone = leave_alone
        self._library: list[Skill] = []
        self.by_key: dict[str, Correction] = {}

    def claim(self, turn: Turn) -> Reading | None:
        """Before the sentence can be cut wrongly. The reply to a question is for whoever asked it."""
        return None if turn.pending or turn.request.files or turn.request.overheard else self._read(turn)

    async def propose(self, turn: Turn, best: Certainty) -> Sequence[Reading]:
        return [reading] if (reading := self._read(turn)) else ()

    def _read(self, turn: Turn) -> Reading | None:
        if not self.by_key or (found := self.by_key.get(squeeze(turn.query))) is None:
            return None
        if found.answer is None:
            return Reading("chat", "chat", Certainty.SURE, _LEFT_ALONE, self._leave_alone, takes_any=True)
        if turn.app.skills is not None and QA_SERVICE not in turn.app.skills:
            return None
        match, respond = Match(QA_SERVICE, "ANSWER", template=found.text), partial(_say, found.answer)
        return Reading("skill", f"qa:{LIBRARY}", Certainty.SURE, "it was taught this answer", respond, match)

    async def serve(self, corrections: Sequence[Correction], skills: dict[str, Skill]) -> None:
        """Put these in force in place of the last, with their library among `skills`."""
        answered = [each for each in corrections if each.answer]
        library = await asyncio.to_thread(_library, answered) if answered else []
        for skill in self._library:
            skills.pop(skill.name, None)
        skills.update((skill.name, skill) for skill in library)
        self._library, self.by_key = library, {each.key: each for each in corrections}

    async def copy(self, corrections: Sequence[Correction], skills: dict[str, Skill]) -> Corrections:
        """Another, with other corrections. `skills` must be a copy too."""
        other = Corrections(self._leave_alone)
        other._library = self._library
        await other.serve(corrections, skills)
        return other


class CorrectionBook:
    """Keeps the corrections that are served the same as those in the store, on every node."""

    def __init__(self, db: Database, signals: Signals, served: Corrections, skills: dict[str, Skill]) -> None:
        self._db, self._signals, self._skills = db, signals, skills
        self._loading = asyncio.Lock()
        self.served = served

    @asynccontextmanager
    async def following(self, spawn: Spawn) -> AsyncIterator[None]:
        with self._signals.subscribe(CHANGED, lambda _: spawn(self._load())):
            await self._load()
            yield

    async def all(self) -> list[Correction]:
        from yingda.services.store.corrections import load

        return await self._db.read(load)

    async def change(self, removed: Collection[str], added: Sequence[Correction]) -> None:
        """It is in force on this node on return."""
        from yingda.services.store.corrections import change

        await self._db.write(partial(change, removed=removed, added=added))
        await self._load()
        await self._signals.publish(CHANGED)

    async def _load(self) -> None:
        async with self._loading:
            if (stored := await self.all()) != list(self.served.by_key.values()):
                await self.served.serve(stored, self._skills)


def by_answer(corrections: Sequence[Correction]) -> dict[str, list[str]]:
    """Sentences with the same answer make one Q&A entry."""
    questions: dict[str, list[str]] = {}
    for each in corrections:
        if each.answer:
            questions.setdefault(each.answer, []).append(each.text)
    return questions


def _library(corrections: Sequence[Correction]) -> list[Skill]:
    from yingda.answerers.qa import libraries
    from yingda.answerers.qa.table import Entry

    entries = [Entry(LIBRARY, questions, [], [answer]) for answer, questions in by_answer(corrections).items()]
    return libraries(LIBRARY, entries)


async def _say(answer: str, turn: Turn, response: Response) -> None:
    await response.send(answer)
