"""Sentences that name no list. They are about one only because of what is on it, or of what was just said."""

from yingda.answerers.skills.lists import entries
from yingda.answerers.skills.lists.entries import MEMO, PHRASES, SHOPPING, request
from yingda.answerers.skills.lists.requests import last_kind, spelt_out, things_in
from yingda.base.meaning import Match
from yingda.engine.turn import Turn
from yingda.nlu.phrasebook import Sentence
from yingda.zh.text import normalise

_LONGEST = 60


async def read(turn: Turn) -> Match | None:
    if len(turn.query) > _LONGEST:
        return None
    words = PHRASES.read(turn.query, turn.utterance.core)
    if (kind := last_kind(turn)) and (match := await _going_on(words, kind, turn)):
        return match
    if (bought := words.match("bought")) and (things := things_in(bought.said("things"), SHOPPING)):
        listed = set(map(entries.name_of, await entries.load(turn, SHOPPING)))
        if all(entries.name_of(each) in listed for each in things):
            return spelt_out(request("REMOVE", SHOPPING, things))
    return await _recalled(words, turn)


async def if_theirs(match: Match, turn: Turn) -> Match | None:
    """The match, unless it names a list that the user has never made."""
    kind = match.get("list") or MEMO
    if not entries.is_own(kind) or kind == last_kind(turn):
        return match
    # The 看 of 看电影清单 may have been read as a verb.
    made = sorted((each for each in await entries.own_lists(turn) if each.endswith(kind)), key=len)
    return request(match.intent, made[0], entries.things_of(match)) if made else None


async def _going_on(words: Sentence, kind: str, turn: Turn) -> Match | None:
    if words.is_a("read_it"):
        return request("READ", kind)
    if words.is_a("clear_it"):
        return request("CLEAR", kind)
    if (found := words.match("remove_more")) and (things := things_in(found.said("things"), kind)):
        listed = await entries.load(turn, kind)
        if all(entries.called(each, listed) or PHRASES.read(each).is_a("by_place") for each in things):
            return spelt_out(request("REMOVE", kind, things))
    found = words.match("add_more") if entries.holds_things(kind) else None
    if found and (things := things_in(found.said("things"), SHOPPING)):
        return spelt_out(request("ADD", kind, things)).weakened()
    return None


async def _recalled(words: Sentence, turn: Turn) -> Match | None:
    """我的钥匙放哪了, if a memo says where the keys are."""
    for question in ("where", "how_many", "what"):
        if found := words.match(f"asks_{question}"):
            noted = entries.about(found.said("subject"), await entries.load(turn, MEMO))
            if any(PHRASES.regex(f"tells_{question}").search(normalise(each)) for each in noted):
                return request("FIND", MEMO, [found.said("subject")])
    return None
