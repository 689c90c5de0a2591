"""What speaks for and against each intent of a skill that has only a few examples.

A classifier that has seen five sentences ranks well enough, but cannot tell when it is wrong. So an intent must also
have the sentence's notions among its own, and leave little of it unexplained.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from yingda.answerers.skills.custom.definition import Intent
from yingda.nlu.gist import NOTIONS, Sign, gist
from yingda.nlu.phrasebook import TALK, Word
from yingda.nlu.quantities import counts_things
from yingda.nlu.templates import Sample
from yingda.nlu.utterance import Mood, Span, Utterance, core, with_pauses
from yingda.zh.text import normalise

Key = tuple[str, str]

_TELLING = {"deed": 1.3, "state": 1.2, "thing": 1.0, "value": 1.0, "wh": 0.8, "pair": 0.8, "weak_deed": 0.45}
_SPELT = ("pair", "character")
_SAID_WITH_NOT = ("broken", "lost", "hurry", "leave", "ill")
_UNDOING = ("cancel", "give_back")
_LOOKING = ("look",)
_MARKS_A_DEED = ("deed", "state", "wh", "denial")
_FROM_REPLIES = 0.6
"""The share of its weight that a word has if only the intent's own questions and answers use it."""


class Weighed(NamedTuple):
    tally: dict[str, float]
    """`for deed`, `against character` and so on."""
    unexplained: list[Span]
    foreign_question: str
    """What the sentence asks for, if none of the intent's samples does."""
    strange: float
    """The share of the sentence's words, in every clause, that are not the intent's."""
    begins: int
    """Where the first clause that has something of the intent's begins."""
    denied: bool
    """A 不 or a 别 stands at the intent's own words."""


class Profile:
    """What one intent's samples are like."""

    def __init__(self, intent: Intent, samples: Sequence[Sample], now: datetime) -> None:
        self.gists = [{each[:2] for each in _gist_of(sample, intent)} for sample in samples]
        self.samples = list(map(Gist, self.gists))
        self.shares: dict[Key, float] = dict.fromkeys(set().union(*self.gists), 1.0)
        self.shares |= {("value", rule.entity): 1.0 for rule in intent.slots.values()}
        replies = [intent.doing, intent.name, *intent.confirmations, *intent.answers]
        replies += [prompt for rule in intent.slots.values() for prompt in rule.prompts]
        for plain in map(normalise, replies):
            for kind, name, *_ in gist(plain, (0, len(plain)), ()):
                if kind not in ("wh", "denial") and not (kind in ("pair", "character") and name.isascii()):
                    self.shares.setdefault((kind, name), _FROM_REPLIES)
        self.notions = {name for kind, name in set().union(*self.gists) if kind not in ("pair", "character", "value")}
        self.tells_faults = not self.notions.isdisjoint(_SAID_WITH_NOT)
        refusing = sum(bool(TALK.regex("not_wanted").search(sample.text)) for sample in samples)
        self.undoes = 4 * refusing >= len(samples) or self._share_with(lambda key: key[1] in _UNDOING) > 0.3
        self.deed_share = self._share_with(lambda key: key[0] in _MARKS_A_DEED)
        self.moods = Counter(Utterance(sample.text, now).mood for sample in samples[:200])
        only_looks = self._share_with(lambda key: key[1] in _LOOKING or key[0] == "wh") > 0.6
        self.acts = 2 * self.moods[Mood.QUESTION] <= self.moods.total() and not only_looks

    def _share_with(self, is_wanted: Callable[[Key], bool]) -> float:
        return sum(any(map(is_wanted, each)) for each in self.gists) / len(self.gists)


class Evidence:
    def __init__(self, profiles: Mapping[str, Profile]) -> None:
        self.profiles = profiles
        self._spread = Counter(key for each in profiles.values() for key, share in each.shares.items() if share == 1)

    def support(self, intent: str, signs: Sequence[Sign]) -> float:
        return sum(self._gain(self.profiles[intent], sign)[1] * _TELLING.get(sign.kind, 0.3) for sign in signs)

    def weigh(
        self, intent: str, plain: str, signs: Sequence[Sign], explained: Iterable[Span], strays: Iterable[Span]
    ) -> Weighed:
        """`explained` are the spans of the intent's values, and `strays` of numbers and times that fit no slot."""
        profile = self.profiles[intent]
        covered = {place for span in explained for place in range(*span)}
        tally: dict[str, float] = defaultdict(float)
        own: set[int] = set()
        telling = set(covered)
        covered |= {place for span in strays for place in range(*span)}
        for sign in sorted(signs, key=lambda sign: -_TELLING.get(sign.kind, 0.3)):
            places = set(range(sign.begin, sign.end))
            kind, gain = self._gain(profile, sign)
            if gain and (sign.kind == "value" or not places <= covered) and not places <= own:
                tally[f"for {kind}"] += gain * len(places - own) / len(places)
                own |= places
                telling |= places if sign.kind in _TELLING and sign.kind != "weak_deed" else set()
        # A clause that has nothing of the intent's gives a reason, or is a request of its own.
        clauses = _clauses(plain)
        clauses = [span for span in clauses if not telling.isdisjoint(range(*span))] or clauses
        unexplained, known = [], own | covered
        for sign in signs:
            is_a_measure = sign.kind == "character" and counts_things(sign.name)
            if is_a_measure and (sign.end in covered or plain[sign.begin - 1 : sign.begin] in ("这", "那")):
                known = known | {sign.begin}  # That of 这趟 or 给条毯子 says nothing.
            elif sign.kind != "pair" and known.isdisjoint(range(sign.begin, sign.end)):
                if sign.kind == "deed" and (
                    sign.name in _UNDOING or (sign.name == "change" and "book" in profile.notions)
                ):
                    tally["reversed"] = 1
                if any(begin <= sign.begin < end for begin, end in clauses):
                    # A reason comes first, even with no pause after it.
                    leads_up = sign.end <= min(telling, default=0) and sign.kind != "wh"
                    tally["ahead of it" if leads_up else f"against {sign.kind}"] += 1
                    unexplained += [(sign.begin, sign.end)] if sign.kind != "weak_deed" else []
                else:
                    tally["elsewhere"] += 1
        worded = {place for sign in signs if sign.kind != "pair" for place in range(sign.begin, sign.end)}
        asked = [
            sign.name
            for sign in signs
            if sign.kind == "wh" and (sign.begin >= clauses[0][0]) and sign[:2] not in profile.shares
            if (profile.acts and not (sign.name == "price" and "pay" in profile.notions))
            or not self._gain(profile, sign)[1]
        ]
        marks = [sign for sign in signs if sign.kind in ("deed", "state") and sign.begin in own]
        if profile.undoes:  # Its values alone are no wish to undo anything.
            wishes = any(sign.name in _UNDOING for sign in signs) or TALK.regex("not_wanted").search(plain)
            denied = not (wishes or marks or "for pair" in tally)
        else:
            denied = _is_denied(plain, profile, known, max(covered, default=0))
        denied |= any(
            TALK.regex("right_after_a_no").search(plain, max(sign.begin - 5, 0), sign.begin)
            for sign in marks
            if not _both_ways(plain, sign) and (sign.name in _UNDOING or not profile.undoes)
        )
        denied |= profile.tells_faults and TALK.regex("nothing_wrong").search(plain) is not None
        if any(sign.kind == "deed" and TALK.regex("done").match(plain, sign.end) for sign in marks):
            tally["already done"] = 1
        if not any(f"for {kind}" in tally for kind in (*_MARKS_A_DEED, "stand-in")):
            tally["lacks its deed"] = profile.deed_share**2
        return Weighed(
            tally, unexplained, next(iter(asked), ""), len(worded - known) / (len(worded) or 1), clauses[0][0], denied
        )

    def _gain(self, profile: Profile, sign: Sign) -> tuple[str, float]:
        """A sign counts for less the more intents have it."""
        key = (sign.kind, sign.name)
        if share := profile.shares.get(key, 0.0):
            return sign.kind, share / math.sqrt(1 + self._spread[key] - (share == 1))
        others = NOTIONS.data["stands_for"].get("denial" if sign.kind == "denial" else sign.name, "").split()
        return "stand-in", float(sign.kind not in (*_SPELT, "value") and not profile.notions.isdisjoint(others))


class Gist:
    """The signs of a sentence, for comparing it with many others."""

    __slots__ = ("keys", "weight")

    def __init__(self, keys: set[Key]) -> None:
        self.keys, self.weight = keys, _weight(keys)

    def compare(self, samples: Iterable["Gist"]) -> tuple[float, float]:
        """How like the nearest sample it is, and the most that it holds of any one."""
        likeness = coverage = 0.0
        for sample in samples:
            if common := self.keys & sample.keys:
                shared = _weight(common)
                likeness = max(likeness, 2 * shared / (self.weight + sample.weight or 1))
                coverage = max(coverage, shared / (sample.weight + 0.5))
        return likeness, coverage


def _weight(keys: set[Key]) -> float:
    return sum([_TELLING.get(kind, 0.3) for kind, _ in keys])


def _both_ways(plain: str, sign: Sign) -> bool:
    """退不退."""
    return plain[sign.begin - 2 : sign.begin - 1] == plain[sign.begin]


def _is_denied(plain: str, profile: Profile, own: set[int], last_value: int) -> bool:
    """别给我上啤酒, 轮椅不用了 and 我不挂号, but not 看不清, 要不要 or 马桶不通了."""
    for found in TALK.regex("not_wanted").finditer(plain):
        begin, end = found.span()
        is_a_fault = profile.tells_faults and not TALK.regex("no_fault").match(found[0])
        is_its_own = found[0].endswith("了") and (is_a_fault or ("pair", found[0][:2]) in profile.shares)
        goes_on = plain.startswith("不要了", begin) and any(place > end + 1 for place in own)
        if not (is_its_own or goes_on or plain[begin - 1 : begin] == plain[begin + 1 : begin + 2]):
            # What follows 不吃食了 is a request of its own, unless the refusal is a general one: 不用了，轮椅.
            reach = 6 if TALK.regex("no_need").match(found[0]) else 0
            near = range(begin - 6, end + reach) if "了" in plain[begin : end + 3] else range(end, end + 5)
            if pause := TALK.regex("pause").search(plain, end + 1):
                near = range(near.start, min(near.stop, pause.start()))  # 先别充，我看看余额
            if not own.isdisjoint(near):
                return True
    # 我不吃辣，来碗馄饨 goes on to what is wanted.
    refused = (at for at in own if plain[at - 2 : at] in ("我不", "咱不"))
    return not profile.tells_faults and any(not TALK.regex("pause").search(plain, at, last_value) for at in refused)


def _gist_of(sample: Sample, intent: Intent) -> list[Sign]:
    values = [Word(span.begin, span.end, "value", intent.slots[span.name].entity) for span in sample.spans]
    return gist(sample.text, core(sample.text), values)


def _clauses(plain: str) -> list[Span]:
    cuts = [0, *(joint.end() for joint in TALK.regex("joint").finditer(with_pauses(plain))), len(plain)]
    return [(begin, end) for begin, end in pairwise(cuts) if begin < end]
