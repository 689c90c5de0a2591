"""Listens to one utterance no harder than it takes to be sure of it.

A small model comes first. If a skill understands its words and it is confident, that is all. Otherwise the main
model listens, told which of the user's words sound like the first hearing, and it offers alternatives.
"""

import asyncio
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from yingda.base.events import Emit, Event, Text, Understood
from yingda.base.meaning import Conversation, Outcome, Question
from yingda.base.request import Request
from yingda.engine.pipeline import Pipeline
from yingda.engine.planning import Appraisal
from yingda.engine.skill import Skill
from yingda.engine.voice.phrases import PHRASES
from yingda.engine.voice.wake import WakeNames
from yingda.nlu.numbers import find_numbers
from yingda.nlu.phrasebook import TALK
from yingda.speech import Speech
from yingda.speech.alike import has_the_sound, respellings, share_within, words_like
from yingda.speech.codecs import BYTES_PER_SECOND
from yingda.speech.engines import Effort, Recognition
from yingda.speech.foreground import foreground
from yingda.speech.text import as_many_as_fit
from yingda.zh.text import squeeze
from yingda.zh.words import is_a_word

_LONGEST_COMMAND = 5 * BYTES_PER_SECOND
_LONGEST_REQUEST = 25 * BYTES_PER_SECOND
_SAME_SOUND = 0.88
_MOST_CHARACTERS = 20
_NAME_CHARACTERS, _ALL_NAME_CHARACTERS, _CHOICE_CHARACTERS = 20, 45, 30
_ALIKE_WORDS = 6
# Scores, which are mean chances of a token.
_QUICK_MAY_ANSWER, _QUICK_MAY_ACT, _QUICK_MAY_QUOTE, _SURE = 0.62, 0.68, 0.78, 0.85
_TOO_DOUBTFUL_TO_ACT = 0.62
# As shares of the best score.
_PLAUSIBLE, _AS_LIKELY = 0.7, 0.9


class Hearer(Protocol):
    """What the voice loop needs of the assistant."""

    @property
    def speech(self) -> Speech: ...

    @property
    def pipeline(self) -> Pipeline: ...

    @property
    def skills(self) -> Mapping[str, Skill]: ...

    def hot_words(self, request: Request) -> list[str]: ...

    async def run(self, request: Request, emit: Emit) -> None: ...


class Heard(NamedTuple):
    transcript: str = ""
    text: str = ""
    """Without a wake name."""
    called: bool = False
    appraisal: Appraisal = Appraisal(understood=False, complete=False, unfinished=False)
    score: float = 1.0
    alternatives: Sequence[str] = ()
    unsure: bool = False
    free_text: Sequence[str] = ()
    """Parts that are no number and none of the user's names, and that a skill would take whatever they were."""
    has_only_words: bool = True
    """Its free text is in the dictionary, as 锁门 is and 所门 is not."""
    reply: str = ""
    """How a skill would answer it, as far as a dry run shows."""

    def put_in(self, request: Request, seconds: float) -> Request:
        return replace(
            request, text=self.text, alternatives=self.alternatives, unsure=self.unsure, recognition_seconds=seconds
        )


class Transcriber:
    """`request` says whose names and dialogue to listen for."""

    def __init__(self, hearer: Hearer, request: Request, wake: WakeNames) -> None:
        self._hearer, self._request, self._wake = hearer, request, wake
        self._speech = hearer.speech
        self._answers_a_question = False
        self._names: list[str] = []

    async def hear(self, pcm: bytes) -> Heard:
        """Raises `Busy` or `Unavailable`."""
        if not pcm:
            return Heard()
        await self._speech.recogniser.get()
        names = self._hearer.hot_words(self._request)
        question = await self._hearer.pipeline.expected(self._request)
        self._answers_a_question = question is not None
        expected = [*self._wake.names, *_expected(question)]
        self._names = [*expected, *names]
        if not self._speech.can_relisten or len(pcm) > _LONGEST_REQUEST:
            return await self._weigh(await self._speech.recognise(pcm, [*expected, *names]))
        # Voices further off are left out, unless they turn out to have been the same speaker's.
        if len(near := foreground(pcm)) < len(pcm) and len(near) <= _LONGEST_COMMAND:
            heard = await self._relisten(near, expected, names)
            if heard.appraisal.complete or len(pcm) - len(near) < BYTES_PER_SECOND // 2:
                return heard
        return await self._relisten(pcm, expected, names)

    async def _relisten(self, pcm: bytes, expected: list[str], names: list[str]) -> Heard:
        is_short = len(pcm) <= _LONGEST_COMMAND
        usual = [*as_many_as_fit(names, _NAME_CHARACTERS), str(PHRASES.data["primer"])]
        quick = await self._listen(pcm, [*expected, *usual], Effort.QUICK) if is_short else []
        told = await self._alike(quick, names)
        if quick and (clear := await self._beyond_doubt(quick[0], told)):
            return clear

        # Names that nothing sounded like are worth their time only if the first hearing went astray.
        others = [] if quick and quick[0].appraisal.understood else as_many_as_fit(names, _ALL_NAME_CHARACTERS)
        main = await self._listen(
            pcm, [*expected, *(each for each in others if each not in told), *told], Effort.CAREFUL
        )
        best = _chosen(main, quick)
        if best.appraisal.complete or best.appraisal.unfinished or not best.transcript:
            return best

        alike = list(dict.fromkeys([*await self._alike(main[:1], names), *told]))
        for each in (*main[:2], *quick):
            repaired = await self._repaired(each, alike) if each.score >= _PLAUSIBLE * best.score else None
            if repaired and (not best.appraisal.understood or _sounds_the_same(repaired, best)):
                return repaired
        if best.appraisal.understood:
            return best
        untold = [word for word in alike if len(word) > 2 and word not in told and word not in best.text]
        if not untold or best.score >= _SURE or len(best.text) > _MOST_CHARACTERS:
            return best
        again = _chosen(await self._listen(pcm, [*expected, *alike], Effort.CAREFUL), quick)
        return again if again.appraisal.understood else best

    async def _beyond_doubt(self, quick: Heard, alike: Sequence[str]) -> Heard | None:
        """The small model's hearing, respelt with words of the very same sound, if that settles it."""
        if quick.score < _QUICK_MAY_ANSWER:
            return None
        homophones = [word for word in alike if word not in quick.text and has_the_sound(quick.text, word)]
        if any(len(word) > 2 for word in homophones) or not quick.appraisal.complete:
            if not (respelt := await self._repaired(quick, homophones)):
                return None
            quick = respelt
        # That a skill understands it vouches only for the words that the skill knows.
        if quick.free_text and not (quick.score >= _QUICK_MAY_QUOTE and quick.has_only_words):
            return None
        return quick if quick.score >= _QUICK_MAY_ACT or not quick.appraisal.acts else None

    async def _repaired(self, heard: Heard, alike: Sequence[str]) -> Heard | None:
        """The hearing with near misses put right, if it is then understood."""
        if heard.appraisal.unfinished:
            return None
        plain = heard.transcript.replace("、", "")
        texts = [plain, *respellings(plain, alike, str(TALK.data["decisive"]))]
        found = [await self._weigh(Recognition(text, heard.score)) for text in texts if text != heard.transcript]
        understood = [each for each in found if each.appraisal.complete]
        return _with_rivals(understood[0], understood) if understood else None

    async def _listen(self, pcm: bytes, hot_words: Sequence[str], effort: Effort) -> list[Heard]:
        return [await self._weigh(each) for each in await self._speech.hypotheses(pcm, hot_words, effort)]

    async def _weigh(self, recognition: Recognition) -> Heard:
        called, text = self._wake.split(recognition.text)
        heard = Heard(recognition.text, text, called, score=1.0 if recognition.score is None else recognition.score)
        if not text:
            return heard
        request = replace(self._request, text=text, overheard=False, recognition_seconds=0.0)
        appraisal = await self._hearer.pipeline.appraise(request)
        events = await self._rehearsed(request) if appraisal.complete and not self._answers_a_question else []
        if any(isinstance(each, Understood) and each.outcome is Outcome.DECLINED for each in events):
            appraisal = replace(appraisal, complete=False)
        reply = "".join(each.text if each.speech is None else each.speech for each in events if isinstance(each, Text))
        unknown = [each for each in appraisal.unchecked if len(each) > 1 and each not in self._names]
        free_text = [each for each in unknown if not find_numbers(each)]
        heard = heard._replace(appraisal=appraisal, free_text=free_text, reply=reply)
        if free_text and self._speech.can_relisten:  # On a thread, since the first look-up loads the dictionary.
            return heard._replace(has_only_words=await asyncio.to_thread(all, map(is_a_word, free_text)))
        return heard

    async def _rehearsed(self, request: Request) -> list[Event]:
        events: list[Event] = []

        async def note(event: Event) -> None:
            events.append(event)

        await self._hearer.pipeline.rehearse(replace(request, dry_run=True, voice=None), Conversation(), note)
        return events

    async def _alike(self, heard: Sequence[Heard], names: Sequence[str]) -> list[str]:
        if not (texts := [each.text for each in heard if each.text]):
            return []
        spellings = [word for skill in self._hearer.skills.values() for word in skill.spellings() if len(word) > 2]
        words = [*names, *_words("everyday"), *sorted(spellings)]
        return await asyncio.to_thread(words_like, texts, words, _ALIKE_WORDS)


async def hear_file(hearer: Hearer, request: Request, path: Path) -> Heard:
    """A recording of any length, as one request."""
    pcm = b""
    async for utterance in hearer.speech.utterances(path):
        pcm += utterance
        if len(pcm) > _LONGEST_REQUEST:
            text = (await hearer.speech.transcribe(path, hearer.hot_words(request))).text
            return Heard(text, text)
    return await Transcriber(hearer, request, WakeNames()).hear(pcm)


def _chosen(main: Sequence[Heard], quick: Sequence[Heard]) -> Heard:
    """The likeliest hearing that is understood; else the likeliest."""
    best = main[0]
    agreed = any(squeeze(each.text) == squeeze(best.text) for each in quick)
    if best.appraisal.unfinished or (agreed and best.appraisal.complete):
        return best
    plausible = [each for each in (*main, *quick) if each.score >= _PLAUSIBLE * best.score]
    if not (understood := [each for each in plausible if each.appraisal.understood]):
        return best
    # A request that leaves something to ask may be just that, so only another spelling of it can be better.
    complete = [each for each in understood if each.appraisal.complete]
    spellings = [each for each in complete if _sounds_the_same(each, understood[0])]
    best = max(spellings, key=lambda each: each.has_only_words, default=understood[0])
    return _with_rivals(best, complete)


def _sounds_the_same(one: Heard, other: Heard) -> bool:
    return min(share_within(one.text, other.text), share_within(other.text, one.text)) >= _SAME_SOUND


def _with_rivals(best: Heard, understood: Sequence[Heard]) -> Heard:
    """With the hearings that are as likely. If one of them means something else, the planner asks."""
    if best.score < _TOO_DOUBTFUL_TO_ACT:
        return best._replace(unsure=True)
    rivals = [
        each.text for each in understood if _frame(each) != _frame(best) and each.score >= _AS_LIKELY * best.score
    ]
    return best._replace(alternatives=list(dict.fromkeys(rivals)), unsure=bool(rivals))


def _frame(heard: Heard) -> str:
    """Without its free text, which is not worth a question: the reply says it back."""
    text = heard.text
    for each in heard.free_text:
        text = text.replace(each, "")
    return text


def _expected(question: Question | None) -> list[str]:
    if question is None:
        return []
    return as_many_as_fit(question.choices, _CHOICE_CHARACTERS) if question.slot else _words("yes_or_no")


def _words(name: str) -> list[str]:
    return str(PHRASES.data[name]).split()
