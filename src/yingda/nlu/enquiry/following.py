"""Questions that lean on the one before: 那游泳池呢, 它的续航呢, 要加钱吗."""

import re
from collections.abc import Awaitable, Callable
from typing import Protocol, TypeVar

from msgspec import Struct

from yingda.base.meaning import Exchange
from yingda.nlu.enquiry import FOUND, analyse
from yingda.nlu.phrasebook import TALK
from yingda.nlu.repair import read_follow_up
from yingda.zh.numerals import INTEGER

_SURE = 0.7
_LONGEST = 16
"""A longer question says what it is about."""


class Topic(Struct, frozen=True):
    question: str = ""
    """Normalised, and in full."""
    subject: str = ""
    doing: str = ""
    """What a custom skill was asked to do: 这个要钱吗 may ask about that."""

    @classmethod
    def of(cls, exchange: Exchange | None) -> "Topic":
        """That of an answer from a table or a document, or the thing that a custom skill was asked about."""
        if exchange is None or (match := exchange.match) is None:
            return cls()
        doing = match.notes.get("doing", "")
        named = match.slots[0].value if match.custom and len(match.slots) == 1 else doing
        return cls(match.notes.get("question", ""), match.notes.get("subject", named), doing)

    def notes(self) -> dict[str, str]:
        return {"question": self.question, "subject": self.subject}


class Candidate(Protocol):
    @property
    def score(self) -> float: ...

    @property
    def name(self) -> str:
        """What it is about, normalised: a heading, a row's first cell or a stored question."""

    @property
    def words(self) -> str:
        """All that it says, normalised."""


C = TypeVar("C", bound=Candidate)


async def in_context(text: str, before: Topic, search: Callable[[str], Awaitable[C | None]]) -> tuple[C, Topic] | None:
    """The answer to `text`, alone or completed from the question `before`, and what that makes the topic."""
    enquiry, subject = analyse(text), before.subject
    if subject and (new := read_follow_up(text)) and not analyse(new).kinds:
        new = new.removesuffix("的")
        ways = [(before.question.replace(subject, new, 1), new)] * (subject in before.question)
        if counted := re.fullmatch(f"{INTEGER}(.+)", new):  # 存一年利息多少, then 三年呢
            ways.insert(0, (re.sub(INTEGER + re.escape(counted[1]), lambda _: new, before.question, count=1), subject))
        ways += [(f"{subject}的{new}是什么", subject), (f"{new}{before.question}", subject)]
        found = [(each, Topic(*way)) for way in ways if (each := await search(way[0])) and _has(each, new)]
        if found:
            return next(pair for pair in found if pair[0].score > max(each.score for each, _ in found) - 0.25)
    alone = None if subject and enquiry.refers_back else await search(text) or await _after_preamble(text, search)
    names_its_own = alone is not None and bool(enquiry.stretches(enquiry.credits(alone.name)))
    if subject and enquiry.asks and (enquiry.refers_back or len(text) <= _LONGEST) and not names_its_own:
        # The old subject always finds the old answer, so that must also have the new words.
        whole = [" ".join(analyse(before.question).stretches())] * (not enquiry.stretches())
        for about in dict.fromkeys(filter(None, [*whole, subject, *analyse(before.doing).stretches()])):
            together = await search(question := f"{about}，{enquiry.plain}")
            if together and _has(together, about) and (enquiry.refers_back or _has(together, text)):
                return together, Topic(question, subject)
        if alone and alone.score < _SURE and not enquiry.stretches(enquiry.credits(alone.words)):
            return None  # 几点结束 is about what was just spoken of, and not about whatever has an hour.
    if subject and enquiry.refers_back and set(enquiry.plain).isdisjoint("它他她"):
        alone = await search(text)  # 那个 may only be a hesitation.
    return None if alone is None else (alone, Topic(enquiry.plain, subject_of(text, alone)))


async def _after_preamble(text: str, search: Callable[[str], Awaitable[C | None]]) -> C | None:
    """我表姐要办喜事了，婚假有几天. The clause alone may have lost its subject, so its answer must be sure."""
    clauses = TALK.regex("pause").split(analyse(text).plain)
    asking = [clause for clause in clauses if analyse(clause).asks]
    if len(asking) != 1 or sum(map(bool, clauses)) < 2 or analyse(asking[0]).refers_back:
        return None
    found = await search(asking[0]) if analyse(asking[0]).stretches() else None
    return found if found and found.score >= _SURE else None


def subject_of(text: str, answer: Candidate) -> str:
    enquiry = analyse(text)
    return enquiry.subject(enquiry.credits(answer.name)) or enquiry.subject(enquiry.credits(answer.words))


def _has(answer: Candidate, text: str) -> bool:
    enquiry = analyse(text)
    credits = [
        credit
        for word, credit in zip(enquiry.words, enquiry.credits(answer.words), strict=True)
        if word.text and not word.light
    ]
    return sum(credits) >= FOUND * len(credits)
