"""Which days a question is about. Every time expression in it must have a part to play."""

from dataclasses import replace
from datetime import datetime, timedelta
from itertools import pairwise

from msgspec import structs

from yingda.answerers.skills.datetime.question import PHRASES, Question
from yingda.nlu.phrasebook import Sentence
from yingda.zh.times import TimeMention
from yingda.zh.times.mentions import mention_of
from yingda.zh.times.resolve import is_half_dial

_OF_TODAY = {"weekday", "date", "lunar", "term", "nine", "nth_day", "nth_week"}
"""Asked with no day, these are about today. 什么时候 and 多少天 are about something said before."""


def of_days(
    question: Question, words: Sentence, mentions: list[TimeMention], kinds: list[str], now: datetime
) -> Question | None:
    kind = question.kind
    if kind == "holiday":
        if not (len(kinds) > 1 or words.has("about_a_holiday")) or words.has("opening_hours"):
            return None
        if not mentions:
            return question if words.has("next_holiday") and not words[:2].has("another_day") else None
    if not mentions:
        is_today = kind in _OF_TODAY and (words.has("the_present") or not words.has("another_day"))
        is_meant = (
            kind.startswith("next") or is_today or (kind in ("year", "animal", "festival") and words.has("the_present"))
        )
        return question if is_meant else None
    if kind != "weekday" and words.has("beyond_the_next"):
        return None
    if kind == "how_many_days" and (len(mentions) > 1 or mentions[0].until or words.has("between")):
        kind = "until"
    if kind == "until":
        mentions = [_the_nearer_half(each, now) for each in mentions]
    if kind == "elapsed":
        mentions = [_the_latest(each, now) for each in mentions]
    if kind == "how_many_weekdays":
        is_counted = len(mentions) == 2 and mentions[1].phrase.weekday is not None
        return structs.replace(question, subjects=(mentions[0],), claims=(mentions[1],)) if is_counted else None
    if kind == "age":
        return structs.replace(question, subjects=tuple(mentions[:1])) if _is_a_birth(mentions) else None
    subjects = _subjects(kind, words, mentions, now)
    return None if subjects is None else structs.replace(question, kind=kind, subjects=subjects)


def between(words: Sentence, before: TimeMention, after: TimeMention) -> Sentence:
    return PHRASES.read(words.text, (before.end, after.begin))


def _is_a_birth(mentions: list[TimeMention]) -> bool:
    """1958年的今年多大, but not 今年多大."""
    birth, *others = mentions
    return birth.phrase.year is not None and all(each.phrase.year_shift == 0 for each in others)


def without_premise(words: Sentence, mentions: list[TimeMention], kind: str) -> list[TimeMention]:
    """今天是5号明天是几号 is answered by the calendar, whatever it takes today to be."""
    if len(mentions) < 2 or mentions[0].phrase.day_shift != 0 or kind not in ("date", "weekday"):
        return mentions
    today, second, *others = mentions
    if today.phrase.weekday is not None:
        return mentions[1:]
    gap = between(words, today, second)
    is_stated = (not gap or gap.is_a("is")) and not second.phrase.anchored and words.has("how_many")
    return (others or [today]) if is_stated else mentions


def _the_latest(mention: TimeMention, now: datetime) -> TimeMention:
    """The 圣诞节 of 圣诞节过去几天了 is the one that has been."""
    if mention.phrase.anchored or not mention.phrase.festival or mention.when is None or mention.when <= now:
        return mention
    return mention_of(replace(mention.phrase, year=mention.when.year - 1), now)


def _the_nearer_half(mention: TimeMention, now: datetime) -> TimeMention:
    """At four in the afternoon, 五点 is an hour away."""
    phrase, when = mention.phrase, mention.when
    if not (when and mention.grain == "clock" and is_half_dial(phrase)) or phrase.day_shift or phrase.offset:
        return mention
    halves = (when + timedelta(hours=hours) for hours in ((0, 12) if phrase.names_day else (-12, 0)))
    return structs.replace(mention, when=next((each for each in halves if each > now), when))


def comparison(words: Sentence, mentions: list[TimeMention], lunar: bool, now: datetime) -> Question | None:
    """明天是星期三吗; 5号是周一还是周二; 5号和6号哪天是周一; 到十二点了吗."""
    if not (mentions and words.has("which_of")):
        return None
    if len(mentions) == 1:
        return _is_it_now(words, mentions[0], now)
    if words.has("the_present") and all(each.grain == "part" and not each.phrase.names_day for each in mentions):
        return Question("clock")  # 现在是上午还是下午
    gaps = [between(words, before, after) for before, after in pairwise(mentions)]
    verbs = [index for index, gap in enumerate(gaps, 1) if not gap.is_a("and")]
    if words.has("same_day") and len(mentions) == 2:
        verbs = [1]
    elif len(verbs) != 1 or not (gaps[verbs[0] - 1].has("is") or not gaps[verbs[0] - 1]):
        return None
    if mentions[0].grain != "day" or any(each.grain not in ("day", "month") for each in mentions):
        return None
    return Question("whether", tuple(mentions[: verbs[0]]), tuple(mentions[verbs[0] :]), lunar=lunar)


def _is_it_now(words: Sentence, mention: TimeMention, now: datetime) -> Question | None:
    """现在是两点吗 is told the time, and 今天周一吗 and 已经29号了吗 the date."""
    phrase = mention.phrase
    if phrase.day_shift is not None and phrase.weekday is not None and mention.grain == "day":
        day = replace(phrase, weekday=None, weekend=False, end=phrase.begin + 2 + (abs(phrase.day_shift) > 2))
        weekday = replace(phrase, day_shift=None, begin=day.end)
        return Question("whether", (mention_of(day, now),), (mention_of(weekday, now),))
    if phrase.offset or not words.has("by_now"):
        return None
    return Question("clock") if mention.grain in ("clock", "part") else Question("whether", (), (mention,))


def _subjects(kind: str, words: Sentence, mentions: list[TimeMention], now: datetime) -> tuple[TimeMention, ...] | None:
    """The days asked about, or None unless every time expression has a part in them."""
    if len(mentions) < 2 or (kind in ("until", "elapsed") and len(mentions) == 2):
        return tuple(mentions)
    days = [each for each in mentions if each.grain not in ("year", "month")]
    if not days or not all(between(words, before, after).is_a("and") for before, after in pairwise(days)):
        return None
    for wider in [each for each in mentions if each not in days]:
        if wider.days and all(
            each.when and each.phrase.anchored and wider.days[0] <= each.when.date() <= wider.days[1] for each in days
        ):
            continue
        if wider.when is None or (wider.phrase.anchored and any(each.phrase.anchored for each in days)):
            return None
        if wider.grain == "month" and not (days[0].phrase.festival or days[0].phrase.anchored):
            return None  # 下个月几号是周一 has several answers, but 父亲节是六月的哪天 has one.
        if wider.phrase.anchored:
            days = [mention_of(replace(each.phrase, year=wider.when.year), now) for each in days]
    return tuple(days)
