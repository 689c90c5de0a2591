"""`scheduleX`: timers, alarms and reminders.

The phrases are loaded by the first sentence that might need them, so that start-up does not pay for it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from yingda.answerers.skills.reading import Triggered, may_concern, new_subject
from yingda.base.meaning import Exchange, Match
from yingda.base.replies import Replies
from yingda.engine import remarks

if TYPE_CHECKING:
    from yingda.engine.turn import Turn
    from yingda.services.store.database import Database
    from yingda.zh.days_off import DaysOff


class Schedule(Triggered):
    name = "schedule"
    previews = True
    priority = 10
    """What a reminder is about is never a command: 提醒我关空调."""
    about = "定闹钟、提醒和倒计时，也能查看、修改和取消它们"
    examples = (
        "明天早上七点叫我起床",
        "十分钟后提醒我喝水",
        "倒计时五分钟",
        "我有哪些提醒",
        "把七点的闹钟改到八点",
        "取消明天的闹钟",
    )

    def __init__(self, db: Callable[[], Database], days_off: DaysOff) -> None:
        self._db, self._days_off = db, days_off

    def verbatim(self, text: str, turn: Turn) -> Iterable[tuple[int, int]]:
        if not may_concern(self.name, turn.utterance.plain):
            return ()
        from yingda.answerers.skills.schedule import extent

        return extent.verbatim(turn.utterance)

    def parts(self, text: str, turn: Turn) -> Sequence[str]:
        if not may_concern(self.name, turn.utterance.plain):
            return ()
        from yingda.answerers.skills.schedule import extent

        return extent.parts(turn.utterance)

    def understand(self, text: str, turn: Turn) -> Match | None:
        if not may_concern(self.name, turn.utterance.plain):
            last = remarks.previous(turn)
            if last is None or last.route != self.name:
                return None
        from yingda.answerers.skills.schedule import dialogue

        return dialogue.understand(turn)

    def respond(self, match: Match, turn: Turn) -> Replies:
        from yingda.answerers.skills.schedule import dialogue

        return dialogue.respond(match, turn, self._db, self._days_off)

    def fill(self, match: Match, slot: str, text: str, turn: Turn) -> Match | None:
        from yingda.answerers.skills.schedule import dialogue

        return dialogue.fill(match, slot, turn.saying(text))

    def amend(self, match: Match, text: str, turn: Turn) -> Match | None:
        from yingda.answerers.skills.schedule import dialogue

        return dialogue.amend(match, turn.saying(text))

    def reverse(self, done: Match, instead: Match | None, turn: Turn) -> Match | None:
        from yingda.answerers.skills.schedule import dialogue

        return dialogue.reverse(done, instead, turn)

    def follow_up(self, text: str, previous: Exchange, turn: Turn) -> str | None:
        from yingda.answerers.skills.schedule import dialogue

        if (subject := new_subject(text)) is None:
            return dialogue.second_thought(previous, turn.saying(text))
        return dialogue.follow_up(subject, previous, turn.now)

    def spellings(self) -> Iterable[str]:
        from yingda.answerers.skills.schedule.words import PHRASES

        return {*PHRASES.spellings(), "提醒我", "叫我", "分钟", "小时", "早上", "晚上", "上午", "下午", "每天"}
