"""Whether an utterance is one request or several. A cut stands only if its parts explain it better than the whole."""

from collections.abc import Awaitable, Callable, Sequence
from itertools import pairwise

from yingda.base.meaning import Match
from yingda.engine.answerer import Certainty, Step
from yingda.engine.choosing import after
from yingda.engine.skills import Skills
from yingda.engine.turn import Turn
from yingda.nlu.phrasebook import TALK
from yingda.nlu.splitter import split
from yingda.nlu.utterance import Mood, Span, Utterance, content_words, with_pauses
from yingda.zh.text import normalise

MOST_SUB_INTENTS = 16
_MOST_CLAUSES = 6
_MOST_PLACES = 8
_SURE_OF_A_CLAUSE = 0.85

Read = Callable[[Turn], Awaitable[list[Step]]]
"""The steps for what is taken to be one request."""


class Cutter:
    def __init__(self, skills: Skills, read: Read) -> None:
        self._skills, self._read = skills, read

    async def cover(self, turn: Turn) -> list[Step]:
        verbatim = self._skills.verbatim(turn)
        parts = split(turn.query, verbatim)
        if not 1 < len(parts) <= MOST_SUB_INTENTS or _tears_a_question(turn.utterance, parts):
            return await self._by_clauses(turn.saying(parts[0]) if len(parts) == 1 else turn, verbatim)
        steps = await self._in_order(parts, turn, lambda part: self._by_clauses(part, self._skills.verbatim(part)))
        if all(step.understood for step in steps):
            return steps
        whole = await self._by_clauses(turn, verbatim)
        return whole if _is_better_whole(whole, steps, turn.utterance) else steps

    async def _by_clauses(self, turn: Turn, verbatim: Sequence[Span]) -> list[Step]:
        """The splitter knows the shapes of commands. Questions, and developers' own domains, part at pauses."""
        whole = await self._listed(turn)
        clauses = _clauses(turn.utterance, verbatim, "joint")
        if softly := not clauses and not all(step.certainty is Certainty.SURE and not step.is_loose for step in whole):
            clauses = _clauses(turn.utterance, (), "soft_joint") or _after_questions(turn.utterance)
            clauses = clauses or _clauses(turn.utterance.reworded(with_pauses(turn.utterance.plain)), (), "pause")
            clauses = clauses or await self._between_questions(turn)
        if not 1 < len(clauses) <= _MOST_CLAUSES or turn.utterance.mood in (Mood.STORY, Mood.CONDITION):
            return whole
        if len(whole) > 1 and all(step.certainty is Certainty.SURE for step in whole) and len(clauses) <= len(whole):
            return whole
        plain = turn.utterance.plain
        if TALK.regex("supposing").search(plain, *clauses[0]) or TALK.regex("what_now").fullmatch(plain, *clauses[-1]):
            return whole
        alone = [(await self._read(turn.saying(turn.query[slice(*span)])))[-1] for span in clauses]
        if not (whole[0].understood or alone[0].understood) and (instead := await self._instead(turn, clauses)):
            return instead
        # A clause that is neither understood nor a question belongs to its neighbour: a reason, or a further value.
        dropped = _passed_over(turn.utterance, clauses, alone, whole[0])
        heads = [n for n, step in enumerate(alone) if _stands_alone(step) or turn.saying(step.query).utterance.asks]
        heads = sorted({*heads, *dropped} - {0} if _only_leads_in(alone[0], whole[0]) else {*heads, *dropped})
        heads = [n for before, n in pairwise([None, *heads]) if n is not None and not _same(alone, before, n)]
        if (
            len(heads) < 2
            or (softly and not all(alone[n].understood for n in heads))
            or not (dropped or _explain_more([alone[n] for n in heads], whole[0]))
        ):
            return whole
        starts = [0, *(clauses[n][0] for n in heads[1:])]
        ends = [*(clauses[n - 1][1] for n in heads[1:]), len(turn.query)]
        parts = [turn.query[begin:end] for begin, end in zip(starts, ends, strict=True)]
        return await self._in_order(parts, turn, self._listed)

    async def _instead(self, turn: Turn, clauses: Sequence[Span]) -> list[Step]:
        """先别充，我看看余额: what is plainly wanted after a refusal."""
        if turn.saying(turn.query[slice(*clauses[0])]).utterance.mood is not Mood.NEGATION:
            return []
        steps = await self._listed(turn.saying(turn.query[clauses[1][0] :]))
        return steps if all(step.certainty is Certainty.SURE and not step.is_loose for step in steps) else []

    async def _between_questions(self, turn: Turn) -> list[Span]:
        """食堂几点开班车几点走 has no mark of where it parts, so each place between its question words is tried."""
        utterance = turn.utterance
        begin, end = utterance.core
        if len(asked := utterance.question_words) != 2 or asked[1][0] - asked[0][1] > _MOST_PLACES:
            return []
        best: tuple[float, list[Span]] = (0, [])
        for cut in range(asked[0][1], asked[1][0] + 1):
            halves = [(begin, cut), (cut, end)]
            one, other = [(await self._read(turn.saying(turn.query[slice(*span)])))[-1] for span in halves]
            if not (one.understood and other.understood and one.match and other.match):
                continue
            if (_name(one.match), one.match.template) != (_name(other.match), other.match.template):
                best = max(best, (one.match.score + other.match.score, halves))
        return best[1]

    async def _listed(self, turn: Turn) -> list[Step]:
        """送两条毛巾和一双拖鞋: a step for each thing."""
        if 1 < len(parts := self._skills.parts(turn)) <= MOST_SUB_INTENTS:
            return await self._in_order(parts, turn, self._read)
        return await self._read(turn)

    @staticmethod
    async def _in_order(parts: Sequence[str], turn: Turn, read: Read) -> list[Step]:
        steps: list[Step] = []
        for part in parts:
            for step in await read(turn.saying(part)):
                steps.append(step)
                turn = after(step, turn)
        return steps


def _tears_a_question(utterance: Utterance, parts: Sequence[str]) -> bool:
    """图书馆周日几点 and 关门 are no question and order."""
    leans, asks = TALK.regex("leans_on_next"), TALK.regex("asking")
    return any(
        one + other[:1] in utterance.text and leans.search(normalise(one)) and not asks.search(normalise(other))
        for one, other in pairwise(parts)
    )


def _is_better_whole(whole: Sequence[Step], parts: Sequence[Step], utterance: Utterance) -> bool:
    """Some of the parts are not understood."""
    # A built-in skill that takes one part has swallowed the rest as a title or a name: 播放晴天打开座椅按摩.
    services = {step.match.service for step in parts if step.understood and step.match and not utterance.asks}
    if len(whole) == 1 and (match := whole[0].match) and not match.custom and match.service in services:
        return False
    if all(step.certainty is Certainty.SURE for step in whole) or (len(whole) > 1 and all(s.understood for s in whole)):
        return True
    if all(step.reading and step.reading.takes_any for step in parts):
        return True
    if not any(step.understood for step in parts):
        return whole[0].understood
    # What is told or asked holds no order, unless a pause sets the order apart.
    unbroken = not TALK.regex("joint").search(utterance.said)
    acts = any(step.reading and step.reading.acts for step in parts)
    return acts and (utterance.mood is Mood.STORY or (unbroken and utterance.asks and whole[0].understood))


def _clauses(utterance: Utterance, verbatim: Sequence[Span], rule: str) -> list[Span]:
    begin, end = utterance.core
    clauses: list[Span] = []
    for joint in TALK.regex(rule).finditer(utterance.plain, begin, end):
        in_a_figure = utterance.plain[joint.start() - 1 : joint.end() + 1].replace(".", "").replace(":", "").isdigit()
        if not in_a_figure and not any(first < joint.start() < last for first, last in verbatim):
            clauses.append((begin, joint.start()))
            begin = joint.end()
    if not clauses:
        return clauses
    return [span for span in (*clauses, (begin, end)) if content_words(utterance.plain[slice(*span)])]


def _explain_more(clauses: Sequence[Step], whole: Step) -> bool:
    understood = list(filter(_stands_alone, clauses))
    match = whole.match
    if (
        whole.understood
        and match
        and (last := clauses[-1].match)
        and last.template == match.template
        and match.service == last.service == "openQA"
    ):
        # 现在寄，今天能发出去吗: a bare verb only leads up to the question that the whole asks.
        understood = [step for step in understood if not (step.match and step.match.custom and not step.match.slots)]
        return len(understood) > 1
    if whole.certainty is Certainty.SURE and match:
        if whole.is_loose:
            return len(understood) > 1
        return any(step.match and _name(step.match) != _name(match) for step in understood) and len(understood) > 1
    if len(understood) == 1 and understood[0].is_loose:
        return False  # 我想养条狗，有啥要求没: it only leads up to the question.
    # An answer to the whole would leave a command among the clauses undone.
    return len(understood) > whole.understood or any(step.certainty is Certainty.SURE for step in understood)


def _only_leads_in(first: Step, whole: Step) -> bool:
    """上午抽的血，单子出来了没有: a clause that names no value and asks for nothing, before the request."""
    match = first.match
    is_bare = match is not None and match.custom and not (match.template or match.slots) and match.acts
    is_another = match is not None and whole.understood and (whole.match is None or _name(whole.match) != _name(match))
    return is_bare and is_another and first.is_loose and not TALK.regex("wants").search(normalise(first.query))


def _passed_over(utterance: Utterance, clauses: Sequence[Span], alone: Sequence[Step], whole: Step) -> list[int]:
    """The clauses that 然后 announces as requests, where the whole means no more than its first clause does."""
    first, match = alone[0].match, whole.match
    if not (first and alone[0].understood) or (match and (_name(first), first.slots) != (_name(match), match.slots)):
        return []

    def announces(begin: int, end: int) -> bool:
        is_set_apart = TALK.regex("pause").search(utterance.plain, begin, end)
        asks_for_more = first.custom and is_set_apart and TALK.regex("one_more").search(utterance.plain, begin, end + 2)
        return bool(asks_for_more or TALK.regex("connective").search(utterance.plain, begin, end))

    joints = enumerate(pairwise(clauses), 1)
    return [n for n, (one, other) in joints if announces(one[1], other[0])]


def _after_questions(utterance: Utterance) -> list[Span]:
    """能走医保吗发票怎么开."""
    begin, end = utterance.core
    ends = [found.end() for found in TALK.regex("question_end").finditer(utterance.plain, begin, end - 2)]
    return list(pairwise([begin, *ends, end])) if ends else []


def _name(match: Match) -> tuple[str, str]:
    """A built-in skill that is sure of the whole has seen all its own clauses. A template may pass over one."""
    return match.service, match.intent if match.custom else ""


def _stands_alone(step: Step) -> bool:
    if step.is_loose and step.match and not step.match.leftover and TALK.regex("one_more").match(normalise(step.query)):
        return True
    return step.understood and not (step.is_loose and step.match and step.match.score < _SURE_OF_A_CLAUSE)


def _same(steps: Sequence[Step], one: int | None, other: int) -> bool:
    """Whether two clauses come to the same: 太吵了，小声点."""
    first, second = (steps[one].match if one is not None else None), steps[other].match
    if first is None or second is None or (first.service, first.intent) != (second.service, second.intent):
        return False
    if steps[other].is_loose and TALK.regex("one_more").match(normalise(steps[other].query)):
        return False  # 再拿个烟灰缸 asks for something else, though no list has it.
    values = {slot.name: slot.norm or slot.value for slot in first.slots}
    agree = all(values.get(slot.name) in (None, slot.norm or slot.value) for slot in second.slots)
    return agree and (bool(first.slots or second.slots) or first.acts or first.template == second.template)
