"""What the user hears when nothing understood them and there is no reply model. It never claims an action."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from pathlib import Path

from yingda.answerers.qa.reworded import Near
from yingda.answerers.repertoire import Repertoire
from yingda.base.replies import Chips, Reply
from yingda.engine.skill import Skill, listed
from yingda.engine.skills import LONGEST_COMMAND
from yingda.engine.turn import Turn
from yingda.nlu import dialogue
from yingda.nlu.phrasebook import TALK, Phrasebook
from yingda.nlu.utterance import Mood

PHRASES = Phrasebook(Path(__file__).with_name("fallback.yaml"))
_MOST_CHIPS, _MOST_SPOKEN = 3, 2


@dataclass(frozen=True)
class Fallback:
    words: str
    """The assistant's own wording, unless the app has one. Empty for ours."""
    emergency: Skill
    repertoire: Repertoire
    near_questions: Callable[[Turn], Awaitable[Sequence[Near]]]
    near_intents: Callable[[Turn], Awaitable[Sequence[str]]]

    async def replies(self, turn: Turn, *, looked_up: bool) -> list[Reply]:
        """`looked_up` says that the documents were searched in vain."""
        turn = turn.saying(turn.query[:LONGEST_COMMAND])
        if words := _urgent(self.emergency, turn) or _acknowledgement(turn):
            return [words]
        says = PHRASES.data["replies"]
        intents = await self.near_intents(turn)
        if not (intents or turn.utterance.asks) and _has("refusing", turn):
            return [says["negation"]]  # What is near to 预约别取消 is its opposite.
        # A station's robot may well have tickets.
        cannot = next((words for rule, words in PHRASES.data["cannot"].items() if not intents and _has(rule, turn)), "")
        questions = [each.question for each in await self.near_questions(turn)]
        requests = [] if cannot else [*intents, *self.repertoire.near(turn)]
        found = zip_longest(questions, requests) if turn.utterance.may_ask else zip_longest(requests, questions)
        near = list(dict.fromkeys(filter(None, chain(*found))))
        chips = (near or [each.examples[0] for each in self.repertoire.of(turn) if each.examples])[:_MOST_CHIPS]
        if not (words := turn.app.fallback or self.words):
            words = cannot or says["not_found" if looked_up else "unanswered" if turn.utterance.asks else "unknown"]
            if spoken := near[:_MOST_SPOKEN] or ([] if cannot else chips[:1]):
                words += says["near" if near else "try"].format(says["or"].join(f"“{each}”" for each in spoken))
        return [words, Chips(chips, generated=True)] if chips else [words]


def _urgent(emergency: Skill, turn: Turn) -> str:
    """An assistant without the emergency skill still does not meet a cry for help with "not understood"."""
    if cries := listed(emergency.understand(turn.query, turn)):
        return cries[0].notes["answer"]
    return str(PHRASES.data["replies"]["numbers"]) if _has("asks_whom_to_call", turn) and turn.utterance.asks else ""


def _acknowledgement(turn: Turn) -> str:
    """For what asks nothing of the assistant."""
    says, utterance = PHRASES.data["replies"], turn.utterance
    if PHRASES.regex("thanking").fullmatch(utterance.plain):
        return str(says["thanked"])
    if dialogue.is_cancellation(turn.query) or PHRASES.regex("nod").fullmatch(utterance.said):
        return str(says["nod"])
    if utterance.mood is Mood.NEGATION:
        return str(says["negation"])
    if utterance.mood is Mood.STORY and not utterance.asks:
        return str(says["not_for_us" if TALK.regex("not_to_us").search(utterance.said) else "story"])
    return ""


def _has(rule: str, turn: Turn) -> bool:
    return PHRASES.regex(rule).search(turn.utterance.said) is not None
