"""Arithmetic, percentages, discounts and units."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from yingda.answerers.skills.reading import Triggered, may_concern
from yingda.base.meaning import Exchange, Match
from yingda.base.replies import Answer, Decline
from yingda.engine.turn import Turn
from yingda.nlu.utterance import Utterance

_LONGEST = 200


class Calculator(Triggered):
    name = "calculator"
    priority = 1  # 一天有多少小时 is no question about the date.
    previews = True
    services = ("AIUI.calc", "AIUI.unitConversion")
    about = "算加减乘除、百分比和折扣，换算单位"
    examples = ("三十七加五十八等于多少", "两百八打八五折是多少", "一斤等于多少克", "华氏一百度是多少摄氏度")

    def understand(self, text: str, turn: Turn) -> Match | None:
        return _read(turn.saying(text).utterance)

    def verbatim(self, text: str, turn: Turn) -> Iterator[tuple[int, int]]:
        if self.understand(text, turn):
            yield 0, len(text)

    def follow_up(self, text: str, previous: Exchange, turn: Turn) -> str | None:
        from yingda.answerers.skills.calculator import sums, units

        if not (previous.match and previous.done and len(text) <= _LONGEST) or self.understand(text, turn):
            return None
        utterance, notes = turn.saying(text).utterance, previous.match.notes
        full = units.in_full(utterance.said, notes) or sums.in_full(utterance.said, notes)
        return full if full and self.understand(full, turn) else None

    def spellings(self) -> Iterable[str]:
        return ("乘以", "除以", "加上", "减去", "等于", "平方根", "公斤", "公里", "厘米", "毫升", "摄氏度", "华氏度")

    def respond(self, match: Match, turn: Turn) -> Answer | Decline:
        words = match.notes["answer"]
        return Answer(words, data=[{"result": match.notes["shown"]}]) if "value" in match.notes else Decline(words)


@lru_cache(maxsize=1)
def _read(utterance: Utterance) -> Match | None:
    """A turn asks twice: to cut and to understand."""
    if len(utterance.plain) > _LONGEST or not may_concern(Calculator.name, utterance.plain):
        return None
    from yingda.answerers.skills.calculator import sums, units

    return units.read(utterance.said) or sums.read(utterance.said)
