"""From an utterance to the steps that answer it. Nothing here acts."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from yingda.base.meaning import Question
from yingda.engine import remarks
from yingda.engine.amending import Amender
from yingda.engine.answerer import Answerer, Certainty, Step
from yingda.engine.choosing import Chooser
from yingda.engine.cutting import Cutter
from yingda.engine.hearing import Hearing
from yingda.engine.questions import STILL_WAITING, Interview
from yingda.engine.skills import LONGEST_COMMAND, Skills, reading_of
from yingda.engine.turn import Turn
from yingda.engine.urgency import Urgency
from yingda.nlu import dialogue
from yingda.nlu.phrasebook import TALK
from yingda.nlu.utterance import Mood


class Appraisal(Struct, frozen=True):
    """What the skills make of some words that may be all that the user will say."""

    understood: bool
    complete: bool
    """It is understood, and does not trail off."""
    unfinished: bool
    unchecked: tuple[str, ...] = ()
    """The values of slots that have no normal form, and so may be any words: a title, a reminder's content."""
    acts: bool = False


class Planner:
    def __init__(self, skills: Skills, answerers: Sequence[Answerer]) -> None:
        self._skills = skills
        self._chooser = Chooser(answerers)
        self._amender = Amender(skills)
        self._cutter = Cutter(skills, self._read)
        self._hearing = Hearing(skills)
        self._urgency = Urgency(skills)

    async def plan(self, turn: Turn, questions: Sequence[Question]) -> list[Step]:
        if claimed := self._chooser.claimed(turn):
            is_for_us = not turn.request.overheard or turn.pending or turn.utterance.mood is not Mood.STORY
            return [claimed if is_for_us else Step(turn.query)]
        turn = turn.saying(turn.query.strip())
        if not 0 < len(turn.query) <= LONGEST_COMMAND:
            return [await self._chooser.choose(turn)]
        if urgent := await self._urgency.steps(turn):
            return urgent
        if questions and questions[0].skill in self._skills.by_name:
            return await Interview(self._skills, self._amender, questions, turn).steps(self._as_heard)
        steps = await self._as_suggested(turn) or await self._as_heard(turn)
        if turn.request.overheard and not any(step.understood for step in steps) and not turn.utterance.addresses_us:
            return [Step(turn.query)]
        return steps

    async def appraise(self, turn: Turn, questions: Sequence[Question]) -> Appraisal:
        steps = await self.plan(turn, questions)
        unanswered = steps[0].reading is not None and steps[0].reading.reason == STILL_WAITING
        understood = all(step.understood for step in steps) and not unanswered
        if understood:
            unfinished = turn.utterance.trails_off and not questions
        else:
            unfinished = turn.utterance.trails_off or turn.utterance.may_trail_off
        slots = [slot for step in steps if step.match for slot in step.match.slots]
        free = (slot.value for slot in slots if not slot.norm)
        unchecked = tuple(value for value in free if all(piece in turn.query for piece in value.split("，")))
        acts = any(step.match.acts for step in steps if step.match)
        return Appraisal(understood, understood and not unfinished, unfinished, unchecked, acts)

    async def _as_suggested(self, turn: Turn) -> list[Step] | None:
        """A yes, or 第二个, to the sentences that were offered when the last one was not understood."""
        last = remarks.previous(turn)
        if last is None or last.match or not (offered := dialogue.suggested(last.answer)):
            return None
        if (place := dialogue.picked(turn.query, len(offered))) is not None:
            return await self._afresh(turn.saying(offered[place]))
        if not dialogue.is_yes(turn.query):
            return None
        if len(offered) > 1:
            return [remarks.remark(turn, "WHICH", "several sentences were offered", remarks.words("which_one"))]
        return await self._afresh(turn.saying(offered[0]))

    async def _as_heard(self, turn: Turn) -> list[Step]:
        steps = await self._afresh(turn)
        if turn.request.recognition_seconds is None and not turn.request.alternatives:
            return steps
        if all(step.understood for step in steps):
            return [self._hearing.checked(steps[0], turn)] if len(steps) == 1 else steps
        for text in self._hearing.other_texts(turn):
            if any(each.certainty is Certainty.SURE for each in self._skills.read(turn.saying(text))):
                return await self._afresh(turn.saying(text))
        return steps

    async def _afresh(self, turn: Turn) -> list[Step]:
        turn = self._amender.on_that_day(turn) if turn.history else turn
        if not TALK.regex("second_thought").search(turn.utterance.plain):
            return await self._cutter.cover(turn)
        if turn.history and (corrected := self._corrected(turn)):
            return corrected
        if meant := self._amender.repaired(turn):
            steps = await self._cutter.cover(meant)
            if meant is turn or not all(step.reading and step.reading.takes_any for step in steps):
                return steps
        # Something was taken back, so no part of the sentence may act unasked.
        step = await self._chooser.choose(turn)
        if step.reading and step.reading.kind == "skill" and step.match and step.match.acts:
            return [replace(step, reading=reading_of(self._skills.by_name[step.reading.name], step.match.weakened()))]
        return [step]

    def _corrected(self, turn: Turn) -> list[Step] | None:
        """A skill's own way to go on from its answer comes first."""
        return self._amender.correct(turn) if self._amender.completed(turn) is turn else None

    async def _read(self, turn: Turn) -> list[Step]:
        step = await self._chooser.choose(self._amender.completed(turn) if turn.history else turn)
        is_sure = step.certainty is Certainty.SURE
        if is_sure and not (step.match and step.match.custom):
            return [step]
        is_whole = is_sure and not step.is_loose and not turn.utterance.plain.rstrip("?").endswith(tuple("呢嘞咧"))
        followed = None if is_whole and step.match and step.match.template else self._amender.follow(turn)
        if followed and (followed.understood or not is_whole):  # 那洗两双吧 needs nothing of the last request.
            return [followed]
        return [step if step.certainty >= Certainty.LIKELY else _small_talk(turn) or step]


def _small_talk(turn: Turn) -> Step | None:
    """Words about the dialogue itself, when no question waits."""
    if turn.history and dialogue.wants_a_repeat(turn.query):
        again = "".join(each.answer for each in turn.history[-1 - turn.history[-1].index :])
        return remarks.remark(turn, "REPEAT", "the user asked to hear it again", again or remarks.words("nothing_said"))
    if turn.history and not turn.request.overheard and dialogue.is_cancellation(turn.query):
        # A bare 好的 to 取消 would let the user think that something has been.
        words = "nothing_undone" if TALK.regex("undoing").search(turn.utterance.plain) else "all_right"
        return remarks.remark(turn, "NEVER_MIND", "there is nothing to cancel", remarks.words(words))
    return None
