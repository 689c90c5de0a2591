"""Orders that are said in a set form, with neither cue nor noun: 再睡五分钟, 还剩多久."""

from datetime import datetime

from yingda.answerers.skills.schedule.content import as_name
from yingda.answerers.skills.schedule.order import Order
from yingda.nlu.phrasebook import Found, Sentence
from yingda.zh.times import Duration, TimeMention
from yingda.zh.times.mentions import mention_of
from yingda.zh.times.phrases import Phrase

SNOOZE = Duration(seconds=600)


def read_set_phrase(words: Sentence, now: datetime) -> Order | None:
    times = [each.meaning for each in words.of("time")]
    if found := words.match("snooze") or words.match("nap"):
        return Order(words, "CREATE", kind="clock", times=[_from_now(found, now)], weak=words.is_a("nap"))
    if words.is_a("too_early"):
        return Order(words, "CHANGE", target=Order(words, times=times[-1:]), leans=True, points=True)
    if words.is_a("go_on"):
        return Order(words, "CHANGE", "resume", "timer", leans=True, points=True)
    if words.is_a("so_too"):
        return Order(words, "CREATE", times=times, leans=True)
    repeat = next((each.meaning for each in words.of("repeat")), None)
    if words.is_a("from_now_on"):
        return Order(words, "CHANGE", target=Order(words, repeat=repeat), leans=True, points=True)
    if words.is_a("wish_to_rise"):
        return Order(words, "CREATE", kind="clock", times=times, repeat=repeat, weak=True)
    if words.is_a("when_to_rise"):
        return Order(words, "VIEW", kind="clock", times=times, weak=True)
    if words.is_a("agenda"):
        return Order(words, "VIEW", times=times, weak=True)
    return None if times or words.has("anchor") else _with_a_name(words, now)


def _with_a_name(words: Sentence, now: datetime) -> Order | None:
    """These have a place for any words, which may be a timer's name or something else altogether."""
    if (found := words.match("bare_timer")) and found.meaning("length").seconds and not words.has("switching"):
        name = as_name(found.get("name"))
        weak = bool(name) and not words.has("errand_verb")
        return Order(words, "CREATE", kind="timer", content=name, times=[_from_now(found, now)], weak=weak)
    if found := words.match("time_left"):
        name = as_name(found.get("name"))
        return Order(words, "VIEW", kind="timer", content=name, leans=bool(name), weak=True, points=True)
    if (found := words.match("when_is_it")) and (name := as_name(found.get("name"))):
        return Order(words, "VIEW", content=name, leans=True)
    return None


def _from_now(found: Found, now: datetime) -> TimeMention:
    length = found.get("length")
    return mention_of(Phrase(*(length.span if length else (0, 0)), offset=found.meaning("length") or SNOOZE), now)
