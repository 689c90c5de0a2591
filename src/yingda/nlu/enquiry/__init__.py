"""A question as a search sees it: the words that an answer should have, and the kind of answer that it wants."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, repeat
from operator import mul

from msgspec import Struct

from yingda.nlu.enquiry.tokens import tokens_of
from yingda.nlu.enquiry.vocabulary import vocabulary
from yingda.zh.numerals import INTEGER, parse_integer
from yingda.zh.sound import blurred
from yingda.zh.text import normalise

LONGEST = 200
FOUND = 0.7
"""The least credit of a word that a text has in some form."""

_YES_OR_NO = re.compile(r"(\w)[不没]\1|[不没]\W*$|\?")
_CHINESE_DIGITS = "零一二三四五六七八九十"
_LIGHT, _NUMBER, _SHORT_WORD = 0.3, 0.5, 1.5  # The last is a whole word of one character, such as 狗.
# What a word is credited with, by how a text has it.
_SYNONYM, _BROADER, _HOMOPHONE, _MOST, _PART = 0.95, 0.75, 0.8, 0.6, 0.3


class Word(Struct, frozen=True):
    """A listed word, a number or an English word; or else one character of a word that is not listed."""

    text: str
    begin: int
    weight: float
    forms: tuple[tuple[str, float], ...]
    """What a text may have for it, with the credit for each, the best first."""
    sounds: tuple[str, ...] = ()
    """How it sounds, with its neighbour if it is one character."""
    number: int | None = None
    listed: str = ""
    """As the word lists have it, if they do: 洗澡 for 洗个澡."""
    uncounted: str = ""
    """The 年卡 of 半年卡."""

    @property
    def light(self) -> bool:
        return self.weight < 1

    @property
    def end(self) -> int:
        return self.begin + len(self.text)


class Enquiry(Struct, frozen=True):
    plain: str
    words: tuple[Word, ...]
    kinds: frozenset[str]
    """Of the answer, such as `price` or `place`."""
    asks: bool
    refers_back: bool
    """Whether a pronoun stands where the subject would: 他是哪里人, but not 鲁迅和他的弟弟."""

    def credits(self, text: str, *, by_sound: bool = True) -> list[float]:
        """For each word, from 0 to 1, how well normalised `text` has it."""
        credits, sounds = [], ""
        for word in self.words:
            credit = 0.0
            for form, worth in word.forms:
                if form in text:
                    credit = worth
                    break
            if by_sound and credit < _BROADER and word.sounds:
                sounds = sounds or sound_of(text)
                if word.sounds[0] in sounds or word.sounds[-1] in sounds:
                    credit = _HOMOPHONE
            credits.append(credit)
        return credits

    def cover(self, credits: Sequence[float], weights: Sequence[float]) -> float:
        """The share of the question that is credited."""
        return sum(map(mul, credits, weights)) / total if (total := sum(weights)) else 0.0

    def gap(self, credits: Sequence[float], weights: Sequence[float]) -> float:
        """From 0 to 1, how much the weightiest run of uncredited words comes to. One whole word is 1."""
        worst = run = 0.0
        end = -1
        for word, credit, weight in zip(self.words, credits, weights, strict=True):
            run = 0 if credit >= FOUND else (run if word.begin == end else 0) + weight * (1 - credit) * (not word.light)
            worst, end = max(worst, run), word.end
        return min(worst / 2, 1)

    def is_narrowed(self, credits: Sequence[float]) -> bool:
        """Whether an uncredited word touches a credited one, and so may make it another thing: 日语讲解, 王医生."""
        found = [(word, credit >= FOUND) for word, credit in zip(self.words, credits, strict=True) if not word.light]
        return any(one.end == other.begin and first != second for (one, first), (other, second) in pairwise(found))

    def is_bridged(self, credits: Sequence[float]) -> bool:
        """Whether a whole word is there as a synonym or as its class. The models underrate such a match."""
        whole = (credit for word, credit in zip(self.words, credits, strict=True) if word.weight > 1 and word.listed)
        return any(credit in (_SYNONYM, _BROADER) for credit in whole)

    def lacking(self, credits: Sequence[float]) -> list[str]:
        """The runs of words of substance that are not credited."""
        return self.stretches([float(credit < FOUND) for credit in credits])

    def lacks_subject(self, credits: Sequence[float]) -> bool:
        """Whether it opens with a whole word that is not credited."""
        return len(first := next(iter(self.lacking(credits)), "")) > 1 and self.plain.startswith(first)

    def share_of(self, name: str) -> float:
        """How much of a normalised name, such as a heading, the question says."""
        said = [False] * len(name)
        sounds = sound_of(name)
        for word in self.words:
            found = [(name.find(form), len(form)) for form, _ in word.forms]
            for begin, length in (*found, *((sounds.find(each), len(each)) for each in word.sounds)):
                if begin >= 0:
                    said[begin : begin + length] = [True] * length
        return sum(said) / (sum(map(str.isalnum, name)) or 1)

    def is_answered_in(self, text: str) -> bool | None:
        """Whether normalised `text` has an answer of the right form, such as a price. None if any form will do."""
        evidence = vocabulary().evidence
        forms = [evidence[kind] for kind in self.kinds if kind in evidence]
        return any(form.search(text) for form in forms) if forms else None

    def wants_yes_or_no(self) -> bool:
        return "whether" in self.kinds or bool(_YES_OR_NO.search(self.plain))

    def says_the_kind(self, text: str) -> bool:
        """Whether it has a word that the question could have asked with, as a column named 价格 does."""
        return any(kind in self.kinds and word in text for word, kind in vocabulary().asks.items())

    def subject(self, credits: Sequence[float] = ()) -> str:
        """Its first credited words, with any particle among them: the 健身房 of 健身房几点开门, or 洗个牙."""
        first, *others = *self.stretches(credits), ""
        begin = self.plain.find(first)
        joined = self.plain[begin : begin + len(first) + 1 + len(others[0])] if others else first
        return joined if others and others[0] and joined.endswith(others[0]) and joined[len(first)] in "个一" else first

    def is_contradicted_in(self, text: str, credits: Sequence[float]) -> bool:
        """Whether a text has the opposite of a word that it lacks: 午餐 for 晚餐."""
        opposite = vocabulary().opposite
        lacked = (word.listed for word, credit in zip(self.words, credits, strict=True) if credit < FOUND)
        others = (other for word in lacked for other in opposite.get(word, ()) if len(other) > 1)
        return any(other in text and other not in self.found_as(text) for other in others)

    def is_uncounted_in(self, text: str, credits: Sequence[float]) -> bool:
        """Whether a text has a word only without its count: 年卡 for 半年卡."""
        lacked = (word for word, credit in zip(self.words, credits, strict=True) if credit < _MOST)
        return any(word.uncounted and word.uncounted in text for word in lacked)

    def is_outnumbered_in(self, text: str) -> bool:
        """Whether a text has the unit of one of its numbers only after other numbers: 三年 for 五年."""
        for word in self.words:
            if word.number is not None and (unit := self.plain[word.end : word.end + 1]).isalpha():
                counts = [parse_integer(count) for count in re.findall(f"({INTEGER}) ?{unit}", text)]
                if counts and word.number not in counts:
                    return True
        return False

    def is_opposed_by(self, other: "Enquiry") -> bool:
        """几点开门 is never 几点关门."""
        ours, theirs = ({word.listed for word in each.words} for each in (self, other))
        return any(
            not ours.isdisjoint(one) and theirs.isdisjoint(one) and not (theirs - ours).isdisjoint(another)
            for one, another in vocabulary().sides
        )

    def formal(self, without: Sequence[str] = ()) -> str:
        """With the written word for each spoken one, since the models learnt from written text."""
        written = vocabulary().written
        plain = self.plain
        for words in without:
            plain = plain.replace(words, "", 1)
        return re.sub("|".join(written), lambda found: written[found[0]], plain)

    def in_the_words_of(self, text: str) -> str:
        """`formal`, with each word that normalised `text` has only as a synonym replaced by that."""
        formal = self.formal()
        for word in self.words:
            form = next((form for form, credit in word.forms if credit in (1, _SYNONYM, _BROADER) and form in text), "")
            if word.text and form and word.text not in form and word.number is None:
                formal = formal.replace(word.text, form, 1)
        return formal

    def found_as(self, text: str) -> list[str]:
        """The forms in which normalised `text` has its words. One who says 泰迪 has said 狗 and 宠物."""
        return [form for word in self.words for form, credit in word.forms if credit >= FOUND and form in text]

    def stretches(self, credits: Sequence[float] = ()) -> list[str]:
        """The runs of words that nothing parts, without those that say little or that have too little credit."""
        kept = [" "] * len(self.plain)
        for word, credit in zip(self.words, credits or repeat(1.0), strict=False):
            if not word.light and credit >= FOUND:
                kept[word.begin : word.end] = word.text
        return "".join(kept).split()


@lru_cache(maxsize=256)
def analyse(text: str) -> Enquiry:
    known = vocabulary()
    plain = normalise(text[:LONGEST])
    tokens = list(tokens_of(plain))
    unlisted = {begin for begin, token, kind in tokens if not kind and len(token) == 1 and token not in known.words}
    solid = unlisted | {begin for begin, token, _ in tokens if token in known.modifiers | known.measures}
    counted = {
        begin + len(token)
        for begin, token, kind in tokens
        if kind or token in known.asks or token in "个每这那买换办开租订借补拿打"
    }
    words: list[Word] = []
    kinds, refers_back = set(), False
    for begin, token, kind in tokens:
        if token in known.asks:
            kinds.add(known.asks[token])
        elif token in known.framing or token in known.pronouns:
            refers_back |= token in known.pronouns and not words
        elif kind:
            is_age = plain.startswith(("岁", "周岁", "多岁"), begin + len(token))
            words.append(_number(token, begin, ordinal=kind == "ordinal", is_age=is_age))
        elif len(token) > 1 and token[0] in "年季月次" and words and words[-1].end == begin and _counts(words[-1]):
            words.append(_counted_word(words.pop(), token))
        else:
            modifies = token in known.modifiers and begin + 1 in solid and begin not in counted
            in_a_word = modifies or (begin in unlisted and bool({begin - 1, begin + 1} & unlisted))
            light = token in known.light and not modifies and (token not in known.measures or begin in counted)
            words.append(_word(token, begin, plain, light=light, in_a_word=in_a_word))
    if all(word.light for word in words):
        words += [
            Word("", 0, 2, tuple((form, 1.0) for form in known.bare[kind]))
            for kind in sorted(kinds & known.bare.keys())
        ]
    asks = bool(kinds or _YES_OR_NO.search(plain)) or any(word in plain for word in known.enquiring)
    if len(kinds & known.evidence.keys()) > 1:
        kinds.discard("count")  # 电话是多少
    return Enquiry(plain, tuple(words), frozenset(kinds), asks, refers_back)


def _word(token: str, begin: int, plain: str, *, light: bool, in_a_word: bool) -> Word:
    known = vocabulary()
    weight = min(len(token), 2) * (_LIGHT if light else 1)
    listed = token if token in known.words else ""
    if not listed and not token.isascii() and (parted := known.parted.match(token)):
        listed = parted[1] + token[parted.end() :]
    kin = known.kin(listed)
    related = [*((other, _SYNONYM) for other in kin.same), *((other, _BROADER) for other in kin.broader)]
    if token.isascii():
        return Word(token, begin, 2, ((token, 1), *related), listed=listed)
    if len(token) > 1:
        whole = listed or token
        most = [(pair, _MOST) for pair in map("".join, pairwise(whole)) if known.framing.isdisjoint(pair)]
        parts = [(part, _PART) for part in whole if part not in known.framing]
        spoken = tuple(dict.fromkeys([(token, 1.0), (whole, 1.0), *related, *most * (len(whole) > 2), *parts]))
        return Word(token, begin, weight, spoken, (sound_of(whole),), listed=listed)
    pairs = [pair for pair in (plain[max(begin - 1, 0) : begin + 1], plain[begin : begin + 2]) if len(pair) == 2]
    pairs = [pair for pair in pairs if pair.isalnum()]
    alone = (token, _PART if in_a_word else 0.9)
    forms = sorted([*((pair, 1.0) for pair in pairs), *related, alone], key=lambda form: -form[1])
    # Two particles sound like too many words.
    heard = [
        sound_of(pair)
        for pair in pairs
        if not light and (in_a_word or len(pairs) == 1 or known.framing.isdisjoint(pair))
    ]
    weight = _SHORT_WORD if listed in known.things and not light and not in_a_word else weight
    return Word(token, begin, weight, tuple(forms), tuple(heard), listed=listed)


def _counts(word: Word) -> bool:
    return word.text == "半" or (word.number or 0) > 1


def _counted_word(count: Word, token: str) -> Word:
    """半年卡 and 两年卡 are not 年卡."""
    counts = [form for form, _ in count.forms] if count.number else [count.text]
    forms = (*((each + token, 1.0) for each in counts), *((each + token[0], _MOST) for each in counts))
    return Word(count.text + token, count.begin, 2, forms, uncounted=token)


def _number(token: str, begin: int, *, ordinal: bool, is_age: bool) -> Word:
    """A number in a question is often the asker's own case (三岁的孩子), which a rule covers without naming it."""
    value = parse_integer(token.removeprefix("第"))
    spellings = [] if value is None else [str(value), *_CHINESE_DIGITS[value : value + 1], *"两" * (value == 2)]
    forms = tuple((form, 1.0) for form in dict.fromkeys([token, *("第" * ordinal + each for each in spellings)]))
    forms += tuple((word, _BROADER) for ages, words in vocabulary().ages if is_age and value in ages for word in words)
    return Word(
        token, begin, 2 if ordinal or len(token) > 2 else _LIGHT if value == 1 else _NUMBER, forms, number=value
    )


class _Sounds(dict[int, str]):
    """A translation table that gives all the characters of one sound the same one."""

    def __init__(self) -> None:
        self._first: dict[str, str] = {}

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if not "\u3400" <= character <= "\u9fff":
            return self.setdefault(code, character) if code <= 0xFFFF else character
        return self.setdefault(code, self._first.setdefault(blurred(character)[0], character))


_SOUNDS = _Sounds()


def sound_of(text: str) -> str:
    """A string as long as `text`, which is the same for its homophones."""
    return text.translate(_SOUNDS)
