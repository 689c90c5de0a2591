"""Q&A libraries: fixed answers to whole questions, or to keywords. `reworded` finds those asked in other words."""

import random
from collections.abc import Iterator, Sequence

from yingda.answerers.qa.keywords import KeywordIndex
from yingda.answerers.qa.sentences import SentenceIndex
from yingda.answerers.qa.table import Entry
from yingda.base.meaning import Match
from yingda.base.replies import Answer
from yingda.engine.skill import Skill
from yingda.engine.turn import Turn
from yingda.errors import TooLarge
from yingda.nlu.enquiry import analyse
from yingda.nlu.enquiry.following import Topic
from yingda.nlu.matcher import LONGEST_SENTENCE

SERVICE = "openQA"
MOST_QUESTIONS = 200_000

_SURE = 0.9


class _Table(Skill):
    previews = True

    def __init__(self, name: str, entries: Sequence[Entry]) -> None:
        self.name, self._entries = name, entries

    def match(self, number: int, wording: str, topic: Topic, score: float = 1) -> Match:
        # The answer goes with the match, so that a reload in mid-turn cannot swap it.
        notes = {"answer": random.choice(self._entries[number].answers), **topic.notes()}
        return Match(SERVICE, "ANSWER", score=score, weak=score < _SURE, template=wording, notes=notes)

    def respond(self, match: Match, turn: Turn) -> Answer:
        return Answer(match.notes["answer"])


class Library(_Table):
    """As a skill, it takes a stored question word for word."""

    priority = 90  # AIUI's order: custom skills, sentence Q&A, built-in skills, keyword Q&A.

    def __init__(self, name: str, entries: Sequence[Entry]) -> None:
        super().__init__(name, entries)
        self.sentences = SentenceIndex(entries)
        # Users are offered the first few, so each entry comes once before any comes again.
        firsts = [entry.questions[0] for entry in entries if entry.questions]
        self.examples = list(dict.fromkeys([*firsts, *self.questions]))

    @property
    def questions(self) -> list[str]:
        return [question for _, question in self.sentences.rows]

    def understand(self, text: str, turn: Turn) -> Match | None:
        if (row := self.sentences.same_as(turn.saying(text).utterance.plain)) is None:
            return None
        number, question = self.sentences.rows[row]
        return self.match(number, question, _topic(question))

    def serves(self, turn: Turn) -> bool:
        return False  # Users are offered one wording of each entry, by `Reworded.questions`.

    def verbatim(self, text: str, turn: Turn) -> Iterator[tuple[int, int]]:
        if self.sentences.same_as(turn.saying(text).utterance.plain) is not None:
            yield 0, len(text)


class Keywords(_Table):
    priority = -10

    def __init__(self, name: str, entries: Sequence[Entry]) -> None:
        super().__init__(name, entries)
        self._index = KeywordIndex(entries)

    def understand(self, text: str, turn: Turn) -> Match | None:
        found = self._index.search(text) if len(text) <= LONGEST_SENTENCE else None
        return found and self.match(found[0], found[1], _topic(text), found[2])


def _topic(text: str) -> Topic:
    enquiry = analyse(text)
    return Topic(enquiry.plain, enquiry.subject())


def libraries(name: str, entries: Sequence[Entry]) -> list[Skill]:
    """What serves a table's whole questions, and what serves its keywords."""
    if (size := sum(len(entry.questions) + len(entry.keywords) for entry in entries)) > MOST_QUESTIONS:
        raise TooLarge(f"{name} has {size:,} questions; the limit is {MOST_QUESTIONS:,}")
    skills: list[Skill] = []
    if any(entry.questions for entry in entries):
        skills.append(Library(f"qa:{name}", entries))
    if any(entry.keywords for entry in entries):
        skills.append(Keywords(f"keywords:{name}", entries))
    return skills
