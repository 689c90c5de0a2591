"""Q&A entries that are asked for in other words."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from msgspec import Struct, structs

from yingda.answerers.qa import SERVICE, Library
from yingda.engine.answerer import Answerer, Certainty, Reading
from yingda.engine.remarks import previous
from yingda.engine.skills import answer_with, reading_of
from yingda.nlu.enquiry import LONGEST, Enquiry, analyse
from yingda.nlu.enquiry.following import Topic, in_context
from yingda.nlu.enquiry.odds import Evidence, judged, log_odds, probability
from yingda.nlu.utterance import Mood, Utterance
from yingda.services.llm.messages import Offer, Tool
from yingda.zh.text import normalise

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from yingda.engine.response import Response
    from yingda.engine.skill import Skill
    from yingda.engine.turn import Turn
    from yingda.services.background import Spawn
    from yingda.services.encoder import Encoder

_ANSWERS, _LIKELY = {"entry by words": 0.4, "entry by meaning": 0.25}, 0.6
_ANSWERS_A_REQUEST = 0.45
_NEAREST, _JUDGED = 4, 4
_HOPELESS = 0.3
_OFFERED = 8
_BATCH = 50
_WAITED_FOR = 500
"""A question waits until a table of so many questions is embedded. A larger one is found by words meanwhile."""


class Near(Struct, frozen=True):
    library: Library
    number: int
    question: str
    """The entry's wording that is the most like the sentence."""
    evidence: Evidence
    lacking: list[str]
    """The words of the sentence that the entry does not have."""
    score: float = 0
    """From 0 to 1: how likely it is that the sentence asks this."""

    @property
    def answer(self) -> str:
        return self.library.sentences.entries[self.number].answers[0]

    @property
    def name(self) -> str:
        return normalise(self.question)

    @property
    def shown(self) -> str:
        """As the models read it."""
        return f"{self.name} {self.answer}"

    @property
    def words(self) -> str:
        return normalise("\n".join([*self.library.sentences.entries[self.number].questions, self.answer]))


class Reworded(Answerer):
    previews = True

    def __init__(self, skills: Mapping[str, Skill], encoder: Encoder, spawn: Spawn, documents: Answerer) -> None:
        self._skills, self._encoder, self._spawn, self._documents = skills, encoder, spawn, documents
        self._embedding: WeakKeyDictionary[Library, asyncio.Task[None]] = WeakKeyDictionary()
        self._vectors: WeakKeyDictionary[Library, NDArray[np.float32]] = WeakKeyDictionary()

    def over(self, skills: Mapping[str, Skill]) -> Reworded:
        """For other skills, without embedding again the libraries that both have."""
        other = Reworded(skills, self._encoder, self._spawn, self._documents)
        other._embedding, other._vectors = self._embedding, self._vectors
        return other

    @property
    def libraries(self) -> list[Library]:
        return [skill for skill in self._skills.values() if isinstance(skill, Library)]

    async def warm_up(self) -> None:
        if self.libraries and await self._encoder.ready(download=True):
            for library in self.libraries:
                await self._embedded(library)

    async def propose(self, turn: Turn, best: Certainty) -> Sequence[Reading]:
        if best >= Certainty.LIKELY or not self._serves(turn) or _is_only_told(turn.utterance):
            return ()

        # A request is often about the subject of an entry, and still wants something done.
        least = _ANSWERS[await self._judge()] if _asks(turn.utterance) else _ANSWERS_A_REQUEST

        async def search(text: str) -> Near | None:
            return next((each for each in await self.ranked(text) if each.score >= least), None)

        if (found := await in_context(turn.utterance.asked, Topic.of(previous(turn)), search)) is None:
            return ()
        near, topic = found
        match = near.library.match(near.number, near.question, topic, min(near.score, 0.99))
        reading = reading_of(near.library, match, f"like the question {near.question}, by {near.score:.2f}")
        likely = near.score >= _LIKELY and not await self._is_outdone(near, turn)
        return [structs.replace(reading, certainty=Certainty.LIKELY if likely else Certainty.GUESS)]

    async def _is_outdone(self, near: Near, turn: Turn) -> bool:
        """能晚点退房吗 is like 几点退房, but a document on 延迟退房 also has the word that the entry lacks."""
        if not near.lacking or (turn.dry_run and not self._documents.previews):
            return False
        rivals = await self._documents.propose(turn, Certainty.GUESS)
        enquiry = analyse(turn.utterance.said)
        quoted = [each.match.template for each in rivals if each.certainty >= Certainty.LIKELY and each.match]
        return any(text and not enquiry.lacking(enquiry.credits(normalise(text))) for text in quoted)

    async def nearest(self, turn: Turn, count: int = 3, least: float = 0.03) -> list[Near]:
        """The entries that are most like the sentence, to offer the user or to show a model."""
        ranked = await self.ranked(turn.utterance.asked) if self._serves(turn) else []
        return [each for each in ranked[:count] if each.score >= least]

    def questions(self, turn: Turn) -> list[list[str]]:
        """The first few questions of each table, one for an entry, if the app has Q&A."""
        entries = (library.sentences.entries[:_OFFERED] for library in self.libraries if self._serves(turn))
        return [[entry.questions[0] for entry in each if entry.questions] for each in entries]

    async def offers(self, turn: Turn, response: Response) -> dict[str, Offer]:
        """The nearest entries as tools. The model only picks one: its answer is given as it was written."""

        async def answer(near: Near, arguments: str) -> None:
            match = near.library.match(near.number, near.question, Topic(turn.utterance.said, ""))
            await answer_with(reading_of(near.library, match, "the model called it"), turn, response)

        schema = {"type": "object", "properties": {}}
        return {
            f"answer_{number}": Offer(
                Tool(f"answer_{number}", f"用户问的是：{near.question}", schema), partial(answer, near)
            )
            for number, near in enumerate(await self.nearest(turn))
        }

    async def _judge(self) -> str:
        return "entry by meaning" if await self._encoder.ready() else "entry by words"

    def _serves(self, turn: Turn) -> bool:
        granted = turn.app.skills
        return 0 < len(turn.query) <= LONGEST and (granted is None or SERVICE in granted) and bool(self.libraries)

    async def ranked(self, text: str) -> list[Near]:
        enquiry = analyse(text)
        by_meaning = await self._encoder.ready()
        found = [each for library in self.libraries for each in await self._candidates(library, enquiry, by_meaning)]
        if by_meaning and found:
            await self._add_meaning(enquiry, found)
        judge = await self._judge()
        scored = (structs.replace(each, score=round(probability(log_odds(judge, each.evidence)), 4)) for each in found)
        return sorted(scored, key=lambda each: -each.score)

    async def _candidates(self, library: Library, enquiry: Enquiry, by_meaning: bool) -> list[Near]:
        index = library.sentences
        rows = index.shortlist(enquiry)
        if by_meaning and (vectors := await self._embedded(library)) is not None:
            cosines = vectors @ (await self._encoder.embed([enquiry.formal()]))[0]
            rows = [*(-cosines).argsort()[:_NEAREST].tolist(), *rows]
        found = []
        for number, first in dict(index.rows[row] for row in reversed(rows)).items():
            if weighed := index.evidence(enquiry, number, first):
                evidence, question, lacking = weighed
                found.append(Near(library, number, question, evidence, lacking))
        return found

    async def _add_meaning(self, enquiry: Enquiry, found: list[Near]) -> None:
        """Keeps only the few that are worth the slower model's time."""
        question = enquiry.formal()
        (vector,) = await self._encoder.embed([question])
        for each in found:
            wordings = [each.question, *each.library.sentences.entries[each.number].questions[:_NEAREST]]
            *asked, whole = await self._encoder.embed([*map(normalise, wordings), each.shown]) @ vector
            each.evidence.update(cosine=float(max(asked)), cosine_with_answer=float(whole))
        found.sort(key=lambda each: -each.evidence["cosine"] - each.evidence["cover_with_answer"] / 3)
        found[:] = [each for each in found[:_JUDGED] if each.evidence["cosine"] + each.evidence["cover"] > _HOPELESS]
        verdicts = await self._encoder.judge([(enquiry.in_the_words_of(each.name), each.shown) for each in found])
        for each, verdict in zip(found, verdicts, strict=True):
            shorter, whole = await self._encoder.embed([enquiry.formal(each.lacking), each.shown])
            # If it is nearer without the words that the entry lacks, they mean something that the entry does not.
            helps = each.evidence["cosine_with_answer"] - float(shorter @ whole)
            each.evidence.update(judged(verdict, verdicts), lacking_helps=helps)

    async def _embedded(self, library: Library) -> NDArray[np.float32] | None:
        if library not in self._embedding:
            self._embedding[library] = self._spawn(self._embed(library))
        if len(library.sentences.rows) <= _WAITED_FOR:
            await asyncio.wait([self._embedding[library]])
        return self._vectors.get(library)

    async def _embed(self, library: Library) -> None:
        import numpy as np

        questions = [normalise(question) for question in library.questions]
        embed = partial(self._encoder.embed, remember=len(questions) <= _WAITED_FOR)
        batches = [await embed(questions[start : start + _BATCH]) for start in range(0, len(questions), _BATCH)]
        self._vectors[library] = np.concatenate(batches)


def _is_only_told(utterance: Utterance) -> bool:
    return utterance.mood in (Mood.STORY, Mood.NEGATION) and not _asks(utterance)


def _asks(utterance: Utterance) -> bool:
    return utterance.may_ask or bool(analyse(utterance.said).kinds)
