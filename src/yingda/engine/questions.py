"""The reply to a pending question. It must be a value, a yes or a no; anything else leaves the question open."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from msgspec.structs import replace

from yingda.base.meaning import Match, Question
from yingda.base.replies import Decline
from yingda.engine import remarks
from yingda.engine.amending import Amender
from yingda.engine.answerer import Certainty, Reading, Step
from yingda.engine.response import Response
from yingda.engine.skill import Skill
from yingda.engine.skills import Skills, guarded, reading_of, settled
from yingda.engine.turn import Turn
from yingda.nlu import dialogue
from yingda.nlu.phrasebook import TALK
from yingda.nlu.repair import find_repair, read_correction
from yingda.nlu.utterance import Mood

QUESTION_SECONDS = 120
STILL_WAITING = "its question waits"
_MOST_REPEATS = 2
_MOST_CHOICES = 6
_SURE_OF_A_NEW_TOPIC = 0.85

Plan = Callable[[Turn], Awaitable[list[Step]]]


class Interview:
    """One turn of the user's, while `questions` wait. Only the first has been put."""

    def __init__(self, skills: Skills, amender: Amender, questions: Sequence[Question], turn: Turn) -> None:
        self._skills, self._amender, self._turn = skills, amender, turn
        self._question = questions[0]
        self._waiting = [each for each in questions[1:] if each.skill in skills.by_name]
        self._skill: Skill = skills.by_name[self._question.skill]

    async def steps(self, afresh: Plan) -> list[Step]:
        """`afresh` plans a turn as if no question had been asked."""
        question, turn = self._question, self._turn
        rest = dialogue.after_thinking(turn.query) if question.slot else ""
        if rest and (value := self._filled(turn.saying(rest))) and not value.weak:
            return self._answered(value)
        if plain := self._as_plain_reply(turn):
            return plain
        if dialogue.ends_by_cancelling(turn.query):
            return [self._ending("cancelled")]
        if more := await self._added(afresh) or self._listed():
            return more
        filled = self._filled(turn) if question.slot else None
        if filled and not filled.weak:
            return self._owning_up(self._answered(filled))
        if amended := self._amended(turn):
            return [amended, *self._rest()]
        if joined := await self._reply_and_more(afresh):
            return joined

        other = await afresh(turn)
        if not any(map(self._is_another_request, other)):
            if self._only_agrees(other):
                return self._agreed()
            if dialogue.calls_off(turn.query):
                return [self._ending("cancelled")]
            if dialogue.stalls(turn.query) and not (filled and question.choices):
                return self._put_again(remarks.words("take_your_time"), counted=False)
        if question.slot is None and not question.checks_meaning and all(map(self._says_nothing_new, other)):
            return self._put_again()  # 那四张, when four are being confirmed, must not start the request afresh.
        is_aside = turn.utterance.may_ask or turn.utterance.mood is Mood.STORY
        # A loose match is too little to take a reply away, or to drop the question for.
        other = [each for each in other if not (each.is_loose and not is_aside and _is_faint(each, filled))]
        other = [] if filled and all(map(self._is_the_same, other)) else other
        if filled and not any(step.certainty >= (Certainty.LIKELY if is_aside else Certainty.SURE) for step in other):
            return self._answered(filled)
        if (place := self._waiting_for(other)) is not None:  # 去机场 answers the question that was to come next.
            del self._waiting[place]
            return [*other, *self._put_again(query=question.query, counted=False)]
        moved_on = any(step.understood and _changes_topic(step, turn.saying(step.query)) for step in other)
        if moved_on or question.firm or question.checks_meaning or question.repeats >= _MOST_REPEATS:
            return other or await afresh(turn)
        if turn.request.overheard and turn.utterance.mood is Mood.STORY:
            return [Step(turn.query)]
        if any(step.understood for step in other) or (turn.utterance.may_ask and len(turn.utterance.said) > 2):
            return [*map(_without_doubts, other), *self._put_again(query=question.query)]
        return self._put_again(remarks.words("not_a_value") + question.text)

    def _owning_up(self, steps: list[Step]) -> list[Step]:
        """送两瓶水, when the room for a pillow was asked for, replaces the pillow. That must not go unsaid."""
        before, step = self._question.match, steps[0]
        if not (step.reading and step.match) or TALK.regex("second_thought").search(self._turn.utterance.plain):
            return steps
        slots = (each for each in step.match.slots if each.name != self._question.slot and (each.norm or "").isalpha())
        new = next((each.norm for each in slots if before.get(each.name) not in (None, each.norm)), None)
        words = remarks.words("changed").format(value=new)
        return [replace(step, reading=remarks.prefaced(step.reading, words)), *steps[1:]] if new else steps

    def _is_another_request(self, step: Step) -> bool:
        is_learned = step.match is not None and step.match.custom and not step.match.template
        is_a_remark = step.reading is not None and step.reading.name == remarks.ROUTE
        return step.understood and not (is_a_remark or is_learned or self._is_the_same(step))

    def _only_agrees(self, other: Sequence[Step]) -> bool:
        question, utterance = self._question, self._turn.utterance
        if question.slot or question.firm or utterance.may_ask or utterance.mood is not Mood.REQUEST:
            return False
        has_values = utterance.times or utterance.numbers or any(step.match and step.match.slots for step in other)
        return not has_values and dialogue.agrees(self._turn.query, question.text)

    def _agreed(self) -> list[Step]:
        question = self._question
        match = settled(question.match) if question.checks_meaning else replace(question.match, confirmed=True)
        return self._go_on(match, "the user confirmed")

    def _is_the_same(self, step: Step) -> bool:
        asked = self._question.match
        return step.match is not None and (step.match.service, step.match.intent) == (asked.service, asked.intent)

    def _waiting_for(self, steps: Sequence[Step]) -> int | None:
        match = steps[0].match if len(steps) == 1 and steps[0].understood else None
        asked = [(each.match.service, each.match.intent) for each in self._waiting]
        return asked.index(name) if match and (name := (match.service, match.intent)) in asked else None

    def _says_nothing_new(self, step: Step) -> bool:
        held = self._question.match
        slots = step.match.slots if step.match and step.match.custom and self._is_the_same(step) else ()
        return bool(slots) and all(held.get(each.name) == (each.norm or each.value) for each in slots)

    def _as_plain_reply(self, turn: Turn) -> list[Step] | None:
        question, text = self._question, turn.query
        if question.slot is None and dialogue.is_yes(text, question.text, firm=question.firm):
            return self._agreed()
        if question.suggested and (settled_on := self._about_the_suggestion(turn)):
            return settled_on
        if question.checks_meaning and dialogue.is_no(text):
            return [self._ending("misunderstood"), *self._rest()]
        if dialogue.is_cancellation(text):
            return [self._ending("cancelled")]
        if question.slot is None and dialogue.is_no(text):
            return [self._ending("cancelled"), *self._rest()]
        if question.slot is None and dialogue.is_yes(text):
            return self._put_again(remarks.words("be_firm"))
        if dialogue.wants_a_repeat(text):
            return self._put_again()
        if dialogue.is_hesitation(text) and not dialogue.calls_off(text):
            return self._put_again(remarks.words("take_your_time"), counted=False)
        if dialogue.wants_choices(text) or (question.slot and dialogue.leaves_it_to_us(text)):
            return self._help_to_choose(asked_to_pick=dialogue.leaves_it_to_us(text))
        return None

    def _help_to_choose(self, *, asked_to_pick: bool) -> list[Step]:
        question = self._question
        if question.repeats > _MOST_REPEATS:
            return [self._ending("another_time")]
        if not question.choices:
            return self._put_again(remarks.words("yours_to_say") + question.text if asked_to_pick else "")
        if asked_to_pick or question.repeats == _MOST_REPEATS:
            first = question.choices[0]
            return self._put_again(remarks.words("suggestion").format(choice=first), suggesting=first)
        return self._offer_choices()

    def _offer_choices(self) -> list[Step]:
        choices = self._question.choices
        offer = remarks.words("some_choices" if len(choices) > _MOST_CHOICES else "choices")
        return self._put_again(offer.format(choices="、".join(choices[:_MOST_CHOICES])))

    def _about_the_suggestion(self, turn: Turn) -> list[Step] | None:
        if dialogue.is_yes(turn.query) or dialogue.leaves_it_to_us(turn.query):
            filled = self._filled(turn.saying(self._question.suggested))
            return self._go_on(filled, "the user took the suggestion") if filled else None
        return self._offer_choices() if dialogue.is_no(turn.query) else None

    def _filled(self, turn: Turn, question: Question | None = None) -> Match | None:
        question, text = question or self._question, turn.query
        choices = self._question.choices[:_MOST_CHOICES]
        if (place := dialogue.picked(text, len(choices))) is not None:
            text = choices[place]
        elif repair := find_repair(text):  # 七点，不，七点半吧
            meant = self._amender.repaired(turn)
            text = meant.query if meant and meant is not turn else repair.change.new
        elif dialogue.is_yes(text) or dialogue.is_no(text):
            return self._own_choice(question, turn)
        skill = self._skills.by_name[question.skill]
        return guarded(skill.fill, question.match, question.slot, text, turn.saying(text))

    def _own_choice(self, question: Question, turn: Turn) -> Match | None:
        """A yes or a no is no value, unless the skill is sure that it is one: 要发票吗？"""
        filled = guarded(self._skills.by_name[question.skill].fill, question.match, question.slot, turn.query, turn)
        return filled if filled and not filled.weak else None

    def _amended(self, turn: Turn) -> Step | None:
        question = self._question
        change = read_correction(turn.query)
        match = replace(settled(question.match), confirmed=False)
        if change is None:  # Bare values amend what is being confirmed: 中杯吧.
            own = (
                None if question.slot or self._only_asks(turn) else guarded(self._skill.amend, match, turn.query, turn)
            )
            return Step(turn.query, reading_of(self._skill, own, "it amends the earlier request")) if own else None
        return self._amender.amended(self._skill, match, question.query, change, turn)

    @staticmethod
    def _only_asks(turn: Turn) -> bool:
        """Not 七分会不会太甜了还是半糖吧."""
        return turn.utterance.asks and not dialogue.PHRASES.regex("is_settled").search(turn.utterance.plain[-3:])

    async def _added(self, afresh: Plan) -> list[Step] | None:
        """再加一条毛巾 is a second request, and not a change to the first."""
        if not TALK.regex("one_more").match(self._turn.utterance.plain) or self._turn.utterance.asks:
            return None
        further, slot = await afresh(self._turn), self._question.slot
        answers_it = slot and any(step.match and step.match.slot(slot) and self._is_the_same(step) for step in further)
        if answers_it or (all(step.is_loose for step in further) and self._amended(self._turn)):
            return None
        if not all(
            step.understood and step.match and step.match.acts and not _is_faint(step, None) for step in further
        ):
            return None
        return [*self._put_again(query=self._question.query, counted=False), *further]

    def _listed(self) -> list[Step] | None:
        """牛肉面和馄饨, when one dish was asked for: a request for each."""
        turn = self._turn
        parts = (guarded(self._skill.parts, turn.query, turn) or ()) if self._question.slot else ()
        fills = [self._filled(turn.saying(part)) for part in parts]
        if len(parts) < 2 or not all(each and not each.weak for each in fills):
            return None
        steps = (
            Step(part, _certain(self._skill, each, "one of several replies"))
            for part, each in zip(parts, fills, strict=True)
            if each
        )
        return [*steps, *self._rest()]

    async def _reply_and_more(self, afresh: Plan) -> list[Step] | None:
        """对，再叫辆车; 算了，我要退房."""
        turn = self._turn
        joint = TALK.regex("joint").search(turn.utterance.plain, 1)
        if joint is None or joint.end() == len(turn.query):
            return None
        reply, more = turn.saying(turn.query[: joint.start()]), turn.saying(turn.query[joint.end() :])
        stops = dialogue.is_cancellation(reply.query) or (self._question.slot is None and dialogue.is_no(reply.query))
        agrees = self._question.slot is None and dialogue.is_yes(reply.query, firm=self._question.firm)
        filled = self._filled(reply) if self._question.slot and not stops else None
        if not (stops or agrees or (filled and not filled.weak)):
            return None
        if (amended := self._amended(more)) and not filled:
            return [amended, *self._rest()]
        further = await afresh(more)
        is_new = all(
            step.understood and not (step.is_loose and step.match and not step.match.slots) for step in further
        )
        if not is_new or (stops and (dialogue.calls_off(more.query) or dialogue.is_cancellation(more.query))):
            return None
        if stops:
            return further
        first = self._go_on(filled, "the reply to a pending question") if filled else self._as_plain_reply(reply) or []
        return [replace(first[0], query=reply.query), *first[1:], *further]

    def _answered(self, filled: Match) -> list[Step]:
        return self._go_on(filled, f"the reply to a pending question about {self._question.slot}")

    def _go_on(self, match: Match, reason: str) -> list[Step]:
        return [Step(self._turn.query, _certain(self._skill, match, reason)), *self._rest(share=True)]

    def _rest(self, *, share: bool = False) -> list[Step]:
        """The questions that have waited. With `share`, one that asks for the same slot has had its reply too."""
        steps = []
        for each in self._waiting:
            skill = self._skills.by_name[each.skill]
            filled = (
                self._filled(self._turn, each) if share and each.slot and each.slot == self._question.slot else None
            )
            reading = (
                _certain(skill, filled, "it waited for the same reply")
                if filled
                else reading_of(skill, each.match, "waiting")
            )
            steps.append(Step(each.query, reading))
        return steps

    def _ending(self, words: str) -> Step:
        if words == "cancelled" and TALK.regex("undoing").search(self._question.text):
            words = "left_as_it_is"  # 已取消, after 取消这个订单吗, would say the opposite.
        reading = reading_of(self._skill, self._question.match, "the user cancelled the pending question")
        respond = partial(remarks.say, Decline(remarks.words(words)))
        return Step(self._turn.query, replace(reading, certainty=Certainty.SURE, respond=respond))

    def _put_again(self, words: str = "", *, query: str = "", counted: bool = True, suggesting: str = "") -> list[Step]:
        def step(question: Question, query: str, words: str) -> Step:
            async def respond(turn: Turn, response: Response) -> None:
                await response.put_question(replace(question, at=response.at), words)

            return Step(query, Reading("skill", question.skill, Certainty.SURE, STILL_WAITING, respond, question.match))

        first = replace(self._question, repeats=self._question.repeats + counted, suggested=suggesting)
        return [step(first, query or self._turn.query, words), *(step(each, each.query, "") for each in self._waiting)]


def _certain(skill: Skill, match: Match, reason: str) -> Reading:
    return reading_of(skill, settled(match), reason)


def _is_faint(step: Step, filled: Match | None) -> bool:
    return step.match is not None and (
        filled is not None or (step.match.score < _SURE_OF_A_NEW_TOPIC and not step.match.slots)
    )


def _without_doubts(step: Step) -> Step:
    """One question at a time: a guess at what is said on the side gives way to the last resort."""
    if step.certainty is not Certainty.GUESS:
        return step
    return Step(step.query, next((each for each in step.rivals if each.certainty is Certainty.LAST_RESORT), None))


def _changes_topic(step: Step, turn: Turn) -> bool:
    """A new task, as against a question on the side."""
    return step.reading is not None and (step.reading.kind == "agent" or not turn.utterance.may_ask)
