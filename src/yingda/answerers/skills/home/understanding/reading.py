"""A sentence as words, with its courtesy, numbers, times and names each made one word."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from yingda.answerers.skills.home.vocabulary import DEVICES, PHRASES, kind_of, same_mode
from yingda.nlu.phrasebook import TALK, Found, Sentence, Word
from yingda.nlu.utterance import Utterance
from yingda.zh.numerals import parse_integer

_LONGEST_NAME = 10
_NOT_A_WORD = ("", "everyday", "hue")


def read(utterance: Utterance, own: Sequence[Word] = (), *, names_first: bool = False) -> Sentence:
    """`own` are the names of this home's devices and rooms that stand in the sentence."""
    numbers = [Word(hit.begin, hit.end, "number", hit.canonical) for hit in utterance.numbers]
    courtesy = [
        word for word in _courtesy(utterance) if not (names_first and any(_overlap(word, name) for name in own))
    ]
    known = [*courtesy, *own, *numbers]
    words = PHRASES.read(utterance.text, known=known)
    kinds = {word.kind for word in words.words}
    if ("clock_word" in kinds or "number" in kinds) and words.has("clock_sign"):
        known = [*_times(utterance), *known]
        words = PHRASES.read(utterance.text, known=known)
    for signs, rule, join in _JOINS:
        if not kinds.isdisjoint(signs) and (
            joined := [each for found in words.find_all(rule) if (each := join(found))]
        ):
            known = [*joined, *(word for word in known if not any(_overlap(word, each) for each in joined))]
            words = PHRASES.read(utterance.text, known=known)
            kinds = {word.kind for word in words.words}
    return words


def clauses(words: Sentence) -> list[Sentence]:
    """The words between pauses. The first or the last is empty if a pause opens or ends them."""
    pauses = [place for place, word in enumerate(words.words) if word.kind == "comma"]
    return [words[begin + 1 : end] for begin, end in pairwise([-1, *pauses, len(words)])]


def _overlap(one: Word, other: Word) -> bool:
    return one.begin < other.end and other.begin < one.end


def _courtesy(utterance: Utterance) -> Iterator[Word]:
    plain, (begin, end) = utterance.plain, utterance.core
    yield from _opening(plain, 0, begin)
    yield from _closing(plain, end, len(plain))
    for pause in TALK.regex("pause").finditer(plain, begin, end):
        if closing := TALK.regex("closers").search(plain, max(begin, pause.start() - 4), pause.start()):
            yield from _closing(plain, *closing.span())
        if opening := TALK.regex("openers").match(plain, pause.end(), end):
            yield from _opening(plain, *opening.span())
    for please in TALK.regex("please").finditer(plain, begin, end):
        # Inside a sentence, 快点 may be a speed, and 能不能 may ask what a machine can do.
        if (
            please[0][0] != "快"
            and not plain.startswith("问", please.end())
            and please[0] not in PHRASES.words("modal")
        ):
            yield Word(*please.span(), "please")


def _opening(plain: str, begin: int, end: int) -> Iterator[Word]:
    if plain.endswith("告诉我", begin, end):
        yield Word(begin, end, "look", "告诉我")
    elif begin < end:
        # The 请 of 请问 asks for an answer, not for a deed.
        asking = TALK.regex("may_i_ask").search(plain, begin, end) if end - begin > 1 else None
        is_a_favour = TALK.regex("please").search(plain, asking.end() if asking else begin, end)
        yield Word(begin, end, "please" if is_a_favour else "padding")


def _closing(plain: str, begin: int, end: int) -> Iterator[Word]:
    ending = plain[begin:end]
    if not ending or ending.rstrip("。.!") in PHRASES.words("told"):
        return
    if any(sign in ending for sign in PHRASES.data["suggesting"].split()):
        yield Word(begin, end, "tag")
    else:
        yield (
            Word(begin, end, "yes_no", "吗")
            if "?" in ending and plain[begin - 1] not in "吗么不没"
            else Word(begin, end, "padding")
        )


def _times(utterance: Utterance) -> Iterator[Word]:
    from yingda.zh.times import find_duration
    from yingda.zh.times.repeats import find_repeat

    plain = utterance.plain
    if repeat := find_repeat(plain):
        # The 周六 of 每周六九点 belongs to both.
        ends = [time.end for time in utterance.times if time.begin < repeat.end]
        yield Word(repeat.begin, max([repeat.end, *ends]), "time")
    for time in utterance.times:
        said = plain[time.begin : time.end]
        if said.endswith("号") and parse_integer(said[:-1]):
            continue  # 二号卧室
        if (
            said not in PHRASES.words("bit")
            and said not in PHRASES.words("adverb")
            and said not in PHRASES.words("told")
        ):
            yield Word(time.begin, time.end, "time")
    if length := find_duration(plain):
        yield Word(length.begin, length.end, "length")


Join = Callable[[Found], Word | None]


def _as(kind: str, meaning: Callable[[Sentence, Found], str] | str = "") -> Join:
    def join(found: Found) -> Word | None:
        name = found.get("name")
        if not name or (len(name.said) > _LONGEST_NAME and kind != "padding"):
            return None
        return Word(*name.span, kind, meaning if isinstance(meaning, str) else meaning(name, found))

    return join


def _felt(name: Sentence, found: Found) -> str:
    """不够亮 is 不亮."""
    return found.said("too") or "不" * name.said.startswith("不") + found.said("what")


def _mode(name: Sentence, found: Found) -> str:
    return str(name.words[0].meaning) if len(name) == 2 and name.words[0].kind == "mode" else ""


def _channel(name: Sentence, found: Found) -> str:
    number = next((word.meaning for word in name.of("number")), "")
    return ("CCTV" if name.of("network") else "") + number if number else ""


def _free(name: Sentence, found: Found) -> str:
    return "" if name.is_a("programme") else "?"


def _kind(name: Sentence, found: Found) -> str:
    devices = name.of(*DEVICES)
    last = devices[-1] if name.said[-2:] != "开关" else devices[0]
    return "" if last.kind == "appliance" else str(last.meaning)


def _device(found: Found) -> Word | None:
    name = found.whole
    is_repeated = len({name.text[word.begin : word.end] for word in name.words}) == 1
    is_a_list = len(name.of("device", "variety")) == len(name) and name.text.startswith(("都", "全"), name.span[1])
    return (
        None
        if is_repeated or is_a_list
        else _as("guessed" if name.words[-1].kind == "guessed" else "named", _kind)(found)
    )


def _locking(found: Found) -> Word | None:
    return _as("switch", "turnOff")(found) if found.meaning("lock") == "lock" else None


def _going_home(found: Found) -> Word | None:
    return _as("docking")(found) if found.whole.words[0].meaning in ("cleaningRobot", "mower") else None


def _guessed(found: Found) -> Word | None:
    return _as("guessed", kind_of(found.said("name")))(found) if len(found.said("name")) > 2 else None


# In this order: the kinds of word that make a rule worth trying, the rule, and the word that its `name` becomes.
_JOINS: Iterable[tuple[tuple[str, ...], str, Join]] = (
    (("degree", "sensation", "unseen", "direction"), "felt_name", _as("feeling", _felt)),
    (("kind_of_mode",), "mode_name", _as("styled", _mode)),
    (_NOT_A_WORD, "cooking_name", _as("styled", lambda name, found: same_mode(found.said("dish")))),
    (("hue",), "tint", _as("colour", lambda name, found: PHRASES.words("colour")[name.words[0].meaning + "色"])),
    (("drink",), "brewing_name", _as("chore", "coffeeMaker")),
    ((*_NOT_A_WORD, "network", "number"), "channel_name", _as("station", _channel)),
    ((*_NOT_A_WORD, "me", "state", "time", "length", "every"), "idle_words", _as("padding")),
    (("to",), "free_value", _as("styled", _free)),
    ((*_NOT_A_WORD, "person", "direction"), "room_name", _as("area")),
    (_NOT_A_WORD, "guessed_name", _guessed),
    (("number",), "numbered_name", _as("named", _kind)),
    (("device",), "locking", _as("switch", "turnOff")),
    (("", "everyday", *DEVICES), "device_name", _device),
    ((*_NOT_A_WORD, "function"), "fitting", _as("guessed")),
    (("question",), "lock_please", _locking),
    (("taking",), "running_for", _as("switch", "turnOn")),
    (("adverb",), "going_on", _as("playback", "resume")),
    (("occasion", ""), "going_home", _going_home),
    (("of",), "detail_name", _as("detail")),
)
