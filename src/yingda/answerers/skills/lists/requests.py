"""Sentences that name a list, or ask for a note to be taken."""

from msgspec.structs import replace

from yingda.answerers.skills.lists.entries import MEMO, PHRASES, SERVICE, SHOPPING, holds_things, is_own, request
from yingda.answerers.skills.reading import is_for_someone_else
from yingda.base.meaning import Match
from yingda.engine import remarks
from yingda.engine.turn import Turn
from yingda.nlu.lexicon import Lexicon
from yingda.nlu.phrasebook import TALK, Found
from yingda.nlu.utterance import Mood, Span, content_words, core
from yingda.zh.text import normalise

_LONGEST_THING = 20
_TITLES = Lexicon({str(title): str(kind) for kind, title in PHRASES.data["titles"].items()})
_RULES = {"read": "READ", "clear": "CLEAR", "find": "FIND", "remove": "REMOVE", "add": "ADD", "note": "ADD"}


def read(turn: Turn) -> Match | None:
    """What may be about reminders, such as a note with a time, is weak: the schedule skill has it first."""
    words = PHRASES.read(turn.query, turn.utterance.core)
    if words.is_a("lists"):
        return Match(SERVICE, "LISTS")
    for rule, intent in _RULES.items():
        if not (found := words.match(rule)):
            continue
        if rule == "note" and _is_no_note(found.said("things"), turn):
            continue
        kind = MEMO if rule == "note" else kind_of(found, turn)
        said = found.said("things")
        if rule == "note" and said and (buying := PHRASES.read(said).match("buying")) and not _is_timed(said, turn):
            kind, said = SHOPPING, buying.said("things")
        things = things_in(said, kind) if said else []
        if (
            things is None
            or (intent == "FIND" and not things)
            or (intent != "FIND" and rule != "note" and _is_no_order(found, turn))
        ):
            continue
        match = request(intent, kind, things)
        is_timed = not holds_things(kind) and intent == "ADD" and _is_timed(said, turn)
        may_be_reminders = intent != "ADD" and (named := found.get("list")) and named.has("agenda")
        # 看看费用清单 may be a hospital's list. `hints` looks whether the user has one of that name.
        may_be_anyones = is_own(kind) and intent != "ADD" and not (found.get("list") or words).has("mine")
        return match.weakened() if is_timed or may_be_reminders or may_be_anyones else match
    return None


def extent(match: Match, turn: Turn) -> Span:
    """What must not be cut into several requests."""
    following = TALK.regex("connective").search(turn.utterance.plain, turn.utterance.core[0] + 1)
    return 0, following.start() if following and match.get("list") != MEMO else len(turn.query)


def filled(match: Match, turn: Turn) -> Match | None:
    kind = match.get("list") or MEMO
    things = things_in(turn.query[slice(*turn.utterance.core)], kind)
    return spelt_out(request(match.intent, kind, things)).weakened() if things else None


def kind_of(found: Found, turn: Turn) -> str:
    """A list with no name is the one last spoken of, or else the shopping list."""
    if own := found.said("own"):
        name = normalise(own)[: -len("清单")].removesuffix("的") + "清单"
        misheard = _TITLES.lookup(name)  # 够物清单 must not open a second list.
        return misheard.canonical if misheard else name
    named = found.get("list")
    if named and (named.is_a("to_buy") or named.is_a("noted")):
        return SHOPPING if named.is_a("to_buy") else MEMO
    return next((kind for kind in PHRASES.data["titles"] if named and named.has(kind)), last_kind(turn) or SHOPPING)


def last_kind(turn: Turn) -> str | None:
    last = remarks.previous(turn)
    return last.match.get("list") if last and last.match and last.match.service == SERVICE else None


def things_in(said: str, kind: str) -> list[str] | None:
    """Each thing as it was said; None if the words are no things. A memo or a task is one thing, however long."""
    said = said.strip(" ，,。：:！!")
    if PHRASES.regex("something").fullmatch(normalise(said)):
        return []
    if PHRASES.regex("no_thing").fullmatch(normalise(said)):
        return None
    whole = [said] if content_words(normalise(said)) else None
    if kind == SHOPPING:
        return _goods_in(said)
    return (_goods_in(said) or whole) if is_own(kind) and not PHRASES.regex("one_title").search(said) else whole


def _goods_in(said: str) -> list[str] | None:
    plain, things, begin = normalise(said), [], 0
    for joint in (*PHRASES.regex("between_things").finditer(plain, 1), None):
        end = joint.start() if joint else len(plain)
        if end > begin:
            first, last = core(plain[begin:end])
            opening = PHRASES.regex("before_thing").match(plain, begin + first, begin + last - 1)
            things.append(said[opening.end() if opening else begin + first : begin + last])
        begin = joint.end() if joint else end
    is_sound = all(
        len(each) <= _LONGEST_THING and not PHRASES.regex("not_goods").search(normalise(each)) for each in things
    )
    return list(dict.fromkeys(things)) if things and is_sound else None


def spelt_out(match: Match) -> Match:
    """With a whole sentence as its text, into which a correction can be put."""
    things = "、".join(slot.value for slot in match.slots[1:])
    return replace(match, text=PHRASES.data["sentences"][match.intent].format(things=things, list=match.slots[0].value))


def _is_no_order(found: Found, turn: Turn) -> bool:
    """别把牛奶加到清单 and 我昨天把牛奶加到清单了: the free words have swallowed what makes it no request."""
    things = found.get("things")
    if things is None or things.span[0] > turn.utterance.core[0] + 1:
        return False
    mood = turn.utterance.mood
    is_refused = PHRASES.regex("refusing").search(normalise(things.said)) is not None
    return is_refused or mood in (Mood.STORY, Mood.CONDITION) or is_for_someone_else(turn.utterance)


def _is_no_note(said: str, turn: Turn) -> bool:
    """A bare 你记一下 in the middle of other talk starts no memo."""
    return bool(PHRASES.regex("no_note").search(normalise(said))) or (
        not said and turn.query != turn.request.text.strip()
    )


def _is_timed(said: str, turn: Turn) -> bool:
    return bool(turn.saying(said).utterance.times) and not TALK.regex("past").search(normalise(said))
