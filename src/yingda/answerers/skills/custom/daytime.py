"""Times as a business hears them: 四点半 is in the afternoon, and 明天 is no answer to 几点."""

import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from msgspec import structs

from yingda.base.meaning import Match, Slot
from yingda.nlu.dialogue import PHRASES
from yingda.zh.text import normalise

_SMALL_HOURS = range(1, 6)


def in_daytime(match: Match, now: datetime) -> Match:
    if not any(is_a_time(slot) for slot in match.slots):
        return match
    return structs.replace(match, slots=tuple(_moved(slot, now) if is_a_time(slot) else slot for slot in match.slots))


def lacks_its_hour(slot: Slot, prompts: Sequence[str], now: datetime) -> bool:
    if not (is_a_time(slot) and any(PHRASES.regex("asks_the_hour").search(each) for each in prompts)):
        return False
    from yingda.zh.times import find_times

    return any(time.grain != "clock" for time in find_times(normalise(slot.value), now)[:1])


def shifted(slot: Slot, length: str, now: datetime, *, earlier: bool) -> Slot | None:
    """The time moved by `length`, such as 半小时. None if that is no length, or the time has no hour to move."""
    from yingda.zh.times import find_duration, find_times, wording

    found, code = find_duration(normalise(length)), json.loads(slot.norm or "")["suggestDatetime"]
    if not found or found.end - found.begin != len(length) or not code or "/" in code:
        return None
    if found.duration.seconds and "T" not in code:
        return None
    moment = (-found.duration if earlier else found.duration).after(datetime.fromisoformat(code))
    words = wording.moment_words(moment, now) if "T" in code else wording.day_words(moment.date(), now.date())
    return next((Slot(slot.name, words, each.norm_value) for each in find_times(words, now) if each.when), None)


def is_a_time(slot: Slot) -> bool:
    return (slot.norm or "").startswith('{"datetime"')


def _moved(slot: Slot, now: datetime) -> Slot:
    from yingda.zh.times import find_times
    from yingda.zh.times.mentions import mention_of
    from yingda.zh.times.resolve import is_half_dial

    for time in find_times(normalise(slot.value), now)[:1]:
        if is_half_dial(time.phrase) and time.when and time.when.hour in _SMALL_HOURS and not time.until:
            later = replace(time.phrase, hour=(time.phrase.hour or 0) + 12, full_dial=True)
            return structs.replace(slot, norm=mention_of(later, now).norm_value)
    return slot
