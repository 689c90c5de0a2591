"""`cmd`: short orders to the speaker itself, such as 停, 大声点 and 下一首. Their words are in `controls.yaml`."""

from pathlib import Path

from msgspec.structs import replace

from yingda.answerers.skills.reading import is_for_someone_else
from yingda.base.meaning import Match, Slot
from yingda.nlu.phrasebook import TALK, Found, Phrasebook, Sentence
from yingda.nlu.utterance import Mood, Utterance, content_words
from yingda.zh.numerals import format_number, parse_number

PHRASES = Phrasebook(Path(__file__).with_name("controls.yaml"))

_LONGEST = 40
_MOST_LEFT_OVER = 8
_LONGEST_BARE_REASON = 10


def read_order(utterance: Utterance) -> Match | None:
    """The whole sentence must be the order, but for a reason: 电视大声点 is the television's."""
    if len(utterance.said) > _LONGEST or not (words := _bare(utterance.said)).has("instruction"):
        return None
    if _only_tells(utterance) or _has_a_fraction(utterance):
        return None
    if found := words.match("command"):
        return _match(found, words)
    if lasting := words.search("lasting"):
        rest = words[: lasting.first] + words[lasting.last :]
        match = (found := rest.match("command")) and _match(found, rest)
        if match and match.get("insType") in ("pause", "mute"):
            return replace(match, notes={"lasting": "yes"})
    return None if utterance.times or utterance.mood is Mood.CONDITION else _among_other_words(utterance, words)


def read_follow_up(utterance: Utterance, previous: Match) -> str | None:
    """再大一点, 换一个, 关了吧: the order in full."""
    words, sentences = _bare(utterance.said), PHRASES.data["sentences"]
    if len(words) > 8 or utterance.asks:
        return None
    if more := words.match("more"):
        return str(sentences["volume_plus" if more.get("up") else "volume_minus"])
    if "volume" in (previous.get("insType") or "") and (level := words.match("other_level")):
        return f"音量调到{level.said('level')}"
    orders = {"other_song": "next", "song_before": "past", "enough": "pause"}
    return next((str(sentences[order]) for rule, order in orders.items() if words.is_a(rule)), None)


def order_named(name: str) -> Match:
    slots = (Slot("insType", name, name),)
    return Match("cmd", "INSTRUCTION", slots, PHRASES.data["sentences"][name], acts=True)


def _bare(said: str) -> Sentence:
    """Without light words. 安静一点 is less than 安静, so a closing 一点 stays, as 点."""
    a_little = PHRASES.regex("a_little").search(said) is not None
    bare = "".join(content_words(said))
    half = bare[: len(bare) // 2]
    return PHRASES.read((half if len(half) > 1 and bare == half * 2 else bare) + "点" * a_little)  # 别放了别放了


def _only_tells(utterance: Utterance) -> bool:
    said = utterance.said
    is_urged = utterance.core[0] > 0 or utterance.plain[utterance.core[1] :].startswith("吧")
    told = PHRASES.regex("told").search(said)
    if told and not (is_urged and told.end() == len(said) and said.endswith("了")):
        return not TALK.regex("polite_request").search(utterance.plain)
    return is_for_someone_else(utterance)


def _has_a_fraction(utterance: Utterance) -> bool:
    """The rules would not see the point of 2.5, or the sign of -5."""
    return any(not each.canonical.isdigit() for each in utterance.numbers if "半" not in each.word)


def _among_other_words(utterance: Utterance, words: Sentence) -> Match | None:
    """The longest order in the sentence, if the rest is its reason, or so little that it is worth a question."""
    starts = [at for at in range(len(words)) if words.opening("command", at) and not words[:at].has("forbidding")]
    spans = [(first, last) for first in starts for last in range(first + 1, len(words) + 1)]
    fallback = None
    for first, last in sorted(spans, key=lambda span: span[0] - span[1]):
        order, rest = words[first:last], words[:first] + words[last:]
        match = (found := order.match("command")) and _match(found, order)
        if not match or match.weak or rest.has("appliance"):
            continue
        if _is_its_reason(rest, order, utterance):
            if not order.is_a("complaint"):
                return match
            if _is_set_apart(rest, utterance) or not rest.has("somebody"):  # but 他说话太大声了
                fallback = match
        elif order.has("plain") and len(rest) <= _MOST_LEFT_OVER and utterance.mood is not Mood.STORY:
            fallback = fallback or (None if rest.has("asking") else replace(match, leftover=(_text(rest),)))
    return fallback


def _is_its_reason(rest: Sentence, order: Sentence, utterance: Utterance) -> bool:
    if not rest.has("reason") or (utterance.asks and rest.has("asking") and not rest.is_a("complaint")):
        return False
    return _is_set_apart(rest, utterance) or (len(order) > 1 and len(rest) <= _LONGEST_BARE_REASON)


def _text(words: Sentence) -> str:
    return "".join(words.text[each.begin : each.end] for each in words.words)


def _is_set_apart(reason: Sentence, utterance: Utterance) -> bool:
    clauses = TALK.regex("pause").split(utterance.said)
    return any("".join(content_words(each)) == _text(reason) for each in (clauses[0], clauses[-1]))


def _step(found: Found) -> list[Slot]:
    """How far: 两档 is a number of steps, and 二十 or 两成 a share of the whole range."""
    number = parse_number(found.said("by"))
    if not number:
        return []
    said, scale = found.said("by") + found.said("notches") + found.said("tenths"), 10 if found.get("tenths") else 1
    return [Slot("steps" if found.get("notches") else "percent", said, format_number(number * scale))]


def _match(found: Found, words: Sentence) -> Match | None:
    order = found.choice
    slots = [Slot("insType", order, order)]
    if order == "volume_select":
        number = 50 if found.get("half") else parse_number(found.said("number"))
        if number is None:
            return None
        said = found.said("half") or found.said("number") + found.said("tenths")
        slots.append(Slot("volume", said, format_number(number * (10 if found.get("tenths") else 1))))
    elif order in ("volume_plus", "volume_minus"):
        slots += _step(found)
    sentence = PHRASES.data["sentences"][order].format(volume=slots[-1].norm)
    # A vague word is an order all the same, if no other answerer has a use for it. See `Player.respond`.
    vague = words.is_a("vague")
    return Match("cmd", "INSTRUCTION", tuple(slots), weak=vague, acts=not vague, doubt=f"是要我{sentence}吗？")
