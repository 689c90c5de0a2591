"""From an utterance to the steps that answer it: split, rewrite, understand. Nothing here acts."""

import logging
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from msgspec import Struct, structs

from yingda.meaning import Exchange, Match, Question
from yingda.nlu import dialogue
from yingda.nlu.splitter import split
from yingda.skill import Skill
from yingda.turn import Turn

log = logging.getLogger(__name__)
T = TypeVar("T")

LONGEST_COMMAND = 500
"""Longer text is something pasted to be read, and no part of it is a command."""
MOST_SUB_INTENTS = 16
FOLLOW_UP_SECONDS = 300
QUESTION_SECONDS = 120


class Step(Struct, frozen=True):
    query: str
    skill: Skill | None = None
    match: Match | None = None
    alternatives: Sequence[Match] = ()
    reason: str = ""
    cancelled: bool = False
    gives_way: bool = False
    """A built-in skill's guess, such as 播放 and any words: an agent or a document may know better."""


def plan(skills: Mapping[str, Skill], questions: Sequence[Question], turn: Turn) -> list[Step]:
    text = turn.query.strip()
    if not text or len(text) > LONGEST_COMMAND:
        return [Step(text)]
    if questions and (resumed := _resume(skills, questions[0], text, turn)):
        waiting = [each for each in questions[1:] if each.skill in skills]
        return [
            resumed,
            *(Step(each.query, skills[each.skill], each.match, (), "waiting") for each in waiting),
        ]

    verbatim = [span for skill in skills.values() for span in _guarded(_verbatim, skill, text, turn) or ()]
    parts = split(text, verbatim)
    if not 0 < len(parts) <= MOST_SUB_INTENTS:
        return [Step(text)]

    steps = []
    history = turn.history
    for part in parts:
        step = _understand(skills, _complete(skills, part, turn), turn)
        steps.append(step)
        # The next part may lean on this one: 打开台灯再把它调亮.
        route = step.skill.name if step.skill else ""
        turn.history = (*turn.history, Exchange(step.query, turn.now.timestamp(), "", route, step.match))
    turn.history = history
    return steps


def _resume(skills: Mapping[str, Skill], question: Question, text: str, turn: Turn) -> Step | None:
    """The step that takes `text` as the reply to a question, or none if the user has moved on."""
    skill = skills.get(question.skill)
    if skill is None or turn.now.timestamp() - question.at > QUESTION_SECONDS:
        return None
    if dialogue.is_cancellation(text) or (question.slot is None and dialogue.is_no(text)):
        return Step(text, skill, question.match, reason="the user cancelled the pending question", cancelled=True)
    if question.slot is None:
        confirmed = structs.replace(question.match, confirmed=True)
        return Step(text, skill, confirmed, reason="the user confirmed") if dialogue.is_yes(text) else None
    filled = _guarded(skill.fill, question.match, question.slot, text, turn)
    if filled is None:
        return None
    if filled.weak and (rival := _understand(skills, text, turn).match) and not rival.weak:
        return None
    return Step(text, skill, filled, reason=f"the reply to a pending question about {question.slot}")


def _complete(skills: Mapping[str, Skill], text: str, turn: Turn) -> str:
    if not turn.history:
        return text
    previous = turn.history[-1]
    skill = skills.get(previous.route)
    if skill is None or turn.now.timestamp() - previous.at > FOLLOW_UP_SECONDS:
        return text
    return _guarded(skill.follow_up, text, previous, turn) or text


def _understand(skills: Mapping[str, Skill], text: str, turn: Turn) -> Step:
    granted = turn.app.skills
    found: list[tuple[Skill, Match]] = []
    for skill in skills.values():
        if understood := _guarded(skill.understand, text, turn):
            matches = (understood,) if isinstance(understood, Match) else understood
            found += [(skill, match) for match in matches if granted is None or match.service in granted]
    if not found:
        return Step(text)
    found.sort(key=lambda pair: (pair[1].weak, -pair[0].priority, -pair[1].score))
    skill, match = found[0]
    how = f"the template {match.template}" if match.template else f"a score of {match.score:.2f}"
    return Step(
        text,
        skill,
        match,
        [other for _, other in found[1:]],
        f"matched with {how}",
        gives_way=match.weak and not match.custom,
    )


def _verbatim(skill: Skill, text: str, turn: Turn) -> list[tuple[int, int]]:
    return list(skill.verbatim(text, turn))


def _guarded(method: Callable[..., T], *arguments: object) -> T | None:
    """One skill's fault must not silence the others."""
    try:
        return method(*arguments)
    except Exception:
        log.exception("a skill failed while understanding")
        return None
