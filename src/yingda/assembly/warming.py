"""Phrases are loaded as they are needed. A server that listens does so at its start, or first replies come late."""

import asyncio
from collections.abc import Iterable
from datetime import datetime

from yingda.base.request import Request
from yingda.engine.skill import Skill
from yingda.engine.turn import Host, Turn
from yingda.nlu.phrasebook import Phrasebook
from yingda.nlu.splitter import split
from yingda.nlu.utterance import Utterance

_AFTER_SECONDS = 0.5


async def load_phrases(builtin: Iterable[Skill], host: Host, now: datetime) -> None:
    """In small steps, between which turns are answered."""
    await asyncio.sleep(_AFTER_SECONDS)
    split("打开空调关闭窗户")
    for skill in builtin:
        for text in skill.examples:
            await asyncio.sleep(0)
            skill.understand(text, Turn(Request(text, dry_run=True), Utterance(text, now), (), host))
    for book in list(Phrasebook.loaded):
        for rule in book.pages.rules:
            await asyncio.sleep(0)
            book.pattern(rule)
