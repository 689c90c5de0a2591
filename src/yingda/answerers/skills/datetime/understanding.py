"""From a sentence to its question, if nothing is left of it but times, question words and idle words."""

from __future__ import annotations

from datetime import datetime
from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from msgspec.structs import replace

from yingda.answerers.skills.datetime.days import between, comparison, of_days, without_premise
from yingda.answerers.skills.datetime.question import PHRASES, Question
from yingda.answerers.skills.reading import clauses, own_words
from yingda.nlu.phrasebook import Sentence, Word
from yingda.nlu.utterance import Utterance
from yingda.zh.times import TimeMention, find_times

if TYPE_CHECKING:
    from yingda.zh.places import Place


_LONGEST = 80
_LONGEST_MANNER = 4
_LONGEST_OPENING = 5
_LONGEST_OCCASION = 8
_OF_ANY_DAY = {"date", "when", "lunar", "weekday", "festival", "whether"}
_OF_A_PLACE = {"clock", "the_time", "time_difference", "weekday", "date"}


@lru_cache(maxsize=4)
def read_question(utterance: Utterance) -> Question | None:
    """None if it is not about the calendar alone. A turn asks three times: to cut, to understand and to respond."""
    text, now = utterance.plain, utterance.now
    if len(text) > _LONGEST:
        return None
    begin, end = utterance.core
    span = (begin, end + text.startswith(("吧", "嘛"), end))  # 今天周一吧 asks, by its last word.
    times = find_times(text, now, future=PHRASES.regex("looks_ahead").search(text) is not None)
    words = PHRASES.read(text, span, _as_words(times))
    question = _read(words, now)
    if question is None and not times and (found := words.match("time_elsewhere")):
        return Question("clock", unknown_place=found.said("far_place"))
    if question is None and times and (words.has("ask") or words.has("which_of")):
        question = _in_one_clause(words, now) or _about_an_occasion(words, now)
    return question


def _in_one_clause(words: Sentence, now: datetime) -> Question | None:
    """明天是什么节日，外面这么热闹. A clause with no date of its own leans on another."""
    parts = clauses(words)
    for clause in parts if len(parts) > 1 else ():
        if (question := _read(clause, now)) and question.subjects and Utterance(clause.said, now).asks:
            return replace(question, leftover=own_words(words, explained=clause.words))
    return None


def _as_words(mentions: list[TimeMention]) -> list[Word]:
    return [Word(each.begin, each.end, "time", each) for each in mentions]


def _times(words: Sentence) -> list[TimeMention]:
    return [word.meaning for word in words.words if word.kind == "time"]


@cache
def _ranks() -> dict[str, int]:
    return {kind: rank for rank, kind in enumerate(PHRASES.data["intents"])}


def _read(words: Sentence, now: datetime) -> Question | None:
    mentions, asks = _times(words), list(words.find_all("ask"))
    if not (asks or (mentions and words.has("which_of"))):
        return None
    kinds = sorted({each.choice for each in asks}, key=_ranks().__getitem__)
    kind = kinds[0] if kinds else ""
    explained = [*words.of("time"), *(word for each in asks for word in words.words[each.first : each.last])]
    places: list[Place] = []
    if rest := own_words(words, "idle", explained=explained):
        places = [each for each in _places(words) if each.name != "中国" or kind in ("clock", "the_time")]
        rest = own_words(words, "idle", explained=[*explained, *_in_places(words, places), *_lead_in(words)])
        festivals = [each for each in mentions if each.phrase.festival]
        if places and festivals:
            rest, places = (*(words.text[each.begin : each.end] for each in places), *rest), []
        if rest and not any(_only_says_where(rest, each) for each in festivals):
            return _unknown_festival(words, rest, kind) or _after_other_words(
                words, [*explained, *_in_places(words, places)], rest, now
            )
    if places and not kind and len(mentions) == 1 and mentions[0].grain in ("clock", "part"):
        return Question("clock", places=tuple(places[:1]))  # 巴黎到中午了吗
    if places and kinds == ["when"] and not mentions and words.has("the_present"):
        kind, kinds = "clock", ["clock"]  # 现在悉尼是什么时间
    if places and kind not in _OF_A_PLACE:
        return None

    if len(mentions) > 1:
        if kind != "clock" and mentions[0].grain == "clock" and between(words, *mentions[:2]).has("tell"):
            mentions = mentions[1:]  # 五分钟后告诉我 is answered now.
        mentions = without_premise(words, mentions, kind)
        if kind == "weekday" and mentions[-1].phrase.weekday is not None and words.has("whether"):
            mentions = mentions[:1]  # 是周一还是周几
    lunar = kinds != ["weekday"] and words.has("names_lunar")
    if kind in ("", "date", "when", "lunar") and not words.has("how_many"):
        if compared := comparison(words, mentions, lunar, now):
            return compared
        if not kind:
            return None
    gaps = (words[one.last : other.first] for one, other in pairwise(asks))
    question = Question(kind, lunar=lunar, places=tuple(places), is_single=all(len(gap) < 2 for gap in gaps))
    if places or not {"clock", "the_time", "time_difference"}.isdisjoint(kinds):
        return _of_the_clock(question, words, mentions, kinds)
    return of_days(question, words, mentions, kinds, now)


def _of_the_clock(
    question: Question, words: Sentence, mentions: list[TimeMention], kinds: list[str]
) -> Question | None:
    if "time_difference" in kinds:
        return replace(question, kind="time_difference") if 0 < len(question.places) < 3 else None
    if "clock" in kinds and question.places and [each.grain for each in mentions] == ["clock"]:
        return _converted(question, mentions[0])
    if not _OF_A_PLACE.issuperset(kinds) or len(question.places) > 1:
        return None
    if kinds == ["the_time"] and words.has("spare_time"):
        return None
    if not (mentions or question.places or "clock" in kinds or words.has("the_present")) and words.has("another_day"):
        return None
    offsets = tuple(each for each in mentions if each.phrase.offset and each.phrase.hour is None)
    if len(mentions) > 1 or any(each.phrase.day_shift != 0 or each.grain != "day" for each in mentions[len(offsets) :]):
        return None
    return replace(question, kind="clock", subjects=offsets, dated=not {"date", "weekday"}.isdisjoint(kinds))


def _converted(question: Question, hour: TimeMention) -> Question | None:
    """北京时间晚上八点是纽约几点. The hour belongs to the place that is named before it."""
    before = [each for each in question.places if each.end <= hour.begin]
    after = tuple(each for each in question.places if each not in before)
    if len(before) > 1 or len(after) > 1 or hour.until or hour.phrase.offset:
        return None
    return replace(question, kind="clock", subjects=(hour,), places=after, origin=before[0] if before else None)


def _places(words: Sentence) -> list[Place]:
    from yingda.zh.places import find_places

    begin, end = words.span
    return [each for each in find_places(words.text[:end]) if each.begin >= begin and not _is_in_a_time(each, words)]


def _is_in_a_time(place: Place, words: Sentence) -> bool:
    return any(each.begin <= place.begin < each.end for each in words.of("time"))


def _in_places(words: Sentence, places: list[Place]) -> list[Word]:
    return [word for word in words.words if any(each.begin <= word.begin < each.end for each in places)]


def _lead_in(words: Sentence) -> list[Word]:
    found = words.opening("lead_in")
    manner = (found and found.get("manner")) or words[:0]
    if not found or manner.has("no_manner") or len("".join(own_words(manner))) > _LONGEST_MANNER:
        return []
    return list(found.whole.words)


def _only_says_where(rest: tuple[str, ...], mention: TimeMention) -> bool:
    """The 泰国 of 泰国的泼水节 adds nothing, but the 德国 of 德国的儿童节 does."""
    from yingda.zh.places import find_places

    festival, where = mention.phrase.festival, "".join(rest)
    if festival is None:
        return False
    if where in festival.kept_by or where == "中国":
        return True
    if PHRASES.read(festival.name).has("national"):
        return False
    if PHRASES.read(where).is_a("the_west"):
        return festival.rule != "lunar"
    return not festival.approximate and any(each.end - each.begin == len(where) for each in find_places(where))


def _unknown_festival(words: Sentence, rest: tuple[str, ...], kind: str) -> Question | None:
    if kind not in ("date", "when", "weekday", "lunar") or any(each.grain != "year" for each in _times(words)):
        return None
    begin, end = words.text.find(rest[0], words.span[0]), words.text.rfind(rest[-1]) + len(rest[-1])
    name = PHRASES.read(words.text, (begin, end)) if 0 <= begin < end <= begin + 14 else None
    if not (name and name.is_a("festival_name")) or words.has("no_festival"):
        return None
    return Question(kind, unknown_festival=name.said)


def _after_other_words(words: Sentence, explained: list[Word], rest: tuple[str, ...], now: datetime) -> Question | None:
    """A few unknown words may open a question that is whole without them, such as a name for the assistant."""
    first = min(map(words.words.index, explained))
    opening = words[:first]
    if (
        not first
        or len("".join(rest)) > _LONGEST_OPENING
        or opening.has("owner")
        or opening.has("pause")
        or _places(opening)
    ):
        return None
    if (question := _read(words[first:], now)) is None or question.leftover:
        return None
    if question.kind == "clock":  # Otherwise the words may be a place that the table lacks.
        is_whole = bool(question.places) or opening.said.isascii()
    else:
        is_whole = question.kind in _OF_ANY_DAY and any(each.grain == "day" for each in question.subjects)
    return replace(question, leftover=rest) if is_whole else None


def _about_an_occasion(words: Sentence, now: datetime) -> Question | None:
    """What happens on a day does not change its weekday."""
    days = words.of("time")
    if len(days) != 1 or days[0].meaning.grain != "day" or not (found := words.match("occasion")):
        return None
    day, asked = days[0], found.get("question") or found.get("is_what")
    if asked is None or asked.of("time"):
        return None
    if found.get("is_what"):
        lead = found.get("lead")
        is_long = asked.span[0] - day.end > _LONGEST_OCCASION
        if day.meaning.phrase.festival or is_long or (lead and own_words(lead, "idle")):
            return None
    at = words.words.index(day)
    question = _read(words[at : at + 1] + asked, now)
    if question is None or question.kind not in _OF_ANY_DAY:
        return None
    # 今天限行是几号 asks for some other number.
    is_of_any_day = question.lunar or question.kind in ("weekday", "festival") or asked.has("that_day")
    return question if is_of_any_day or day.meaning.phrase.weekday is not None or day.meaning.phrase.festival else None
