"""Finding the stored questions that a sentence may be asking, and the evidence for each, by words."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from rapidfuzz.distance import Indel

from yingda.answerers.qa.table import Entry
from yingda.nlu.enquiry import FOUND, Enquiry, Word, analyse, sound_of
from yingda.nlu.enquiry.odds import Evidence
from yingda.nlu.enquiry.vocabulary import vocabulary
from yingda.nlu.utterance import core
from yingda.zh.text import normalise, squeeze

_SHORTLIST = 8
_LONGEST_LIST = 2000
_MOST_WORDINGS = 30
_SAME_FRAME = 0.8
_BY_CHANCE = 0.3
_OPEN, _HOURS_OR_PRICE = {"whether"}, {"clock", "time", "price"}
_AKIN = {("price", "count"), ("clock", "time"), ("duration", "time"), ("size", "count"), ("distance", "duration")}


class SentenceIndex:
    """A row is one stored question."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self.rows = [(number, question) for number, entry in enumerate(entries) for question in entry.questions]
        self._exact = {squeeze(question): row for row, (_, question) in reversed(list(enumerate(self.rows)))}

    def same_as(self, plain: str) -> int | None:
        """The row that is these very words, but for courtesy and punctuation."""
        row = self._exact.get(squeeze(plain))
        return self._exact.get(squeeze(plain[slice(*core(plain))])) if row is None else row

    def shortlist(self, enquiry: Enquiry) -> list[int]:
        """The rows that share the most of its rarer words."""
        shared: Counter[int] = Counter()
        for word in enquiry.words:
            terms = {term for form, credit in word.forms if credit >= FOUND for term in _terms(form)}
            lists = [self._postings.get(term, ()) for term in (*terms, *word.sounds, word.text)]
            for row in {row for rows in lists for row in rows[:_LONGEST_LIST]}:
                shared[row] += round(100 * self._weight(word))
        for kind in enquiry.kinds:
            shared.update(self._postings.get(kind, ())[:_LONGEST_LIST])
        return [row for row, _ in sorted(shared.items(), key=lambda item: (-item[1], item[0]))[:_SHORTLIST]]

    def evidence(self, enquiry: Enquiry, number: int, first: str) -> tuple[Evidence, str, list[str]] | None:
        """For an entry, with its question that is the most like the sentence, and the sentence's words that it lacks.

        `first` is the question by which it was found. None if the sentence cannot be asking this.
        """
        entry = self.entries[number]
        wordings = {question: analyse(question) for question in (first, *entry.questions[:_MOST_WORDINGS])}
        answer = normalise(entry.answers[0])
        weights = list(map(self._weight, enquiry.words))
        asked = enquiry.credits("\n".join(each.plain for each in wordings.values()))
        anywhere = list(map(max, asked, enquiry.credits(answer)))

        def likeness(question: str) -> tuple[float, float, float, str]:
            other = wordings[question]
            credits = other.credits(" ".join([enquiry.plain, *enquiry.found_as(other.plain)]))
            own = list(map(self._weight, other.words))
            back = other.cover(credits, own) if own else float(not enquiry.stretches())
            return back + enquiry.cover(enquiry.credits(other.plain), weights), back, other.gap(credits, own), question

        _, back, back_gap, question = max(map(likeness, wordings))
        ours, stored = enquiry.kinds, {kind for each in wordings.values() for kind in each.kinds}
        theirs = stored | {kind for kind in ours for other in stored if _AKIN & {(kind, other), (other, kind)}}
        formed, answered = ours & vocabulary().evidence.keys(), enquiry.is_answered_in(answer)
        if (answered is False and not formed & theirs) or _is_contrary(enquiry, analyse("，".join(wordings)), answer):
            return None
        closest = wordings[question]
        # Hours, prices and places are asked for in the same words whatever they are of: 餐厅几点关门, 泳池几点关门.
        if formed and enquiry.lacks_subject(anywhere) and closest.lacks_subject(closest.credits(enquiry.plain)):
            return None
        # 我想退房 is no question about when to check out.
        if not ours and stored and stored <= vocabulary().evidence.keys() - {"place"} and not enquiry.wants_yes_or_no():
            return None
        # 这菜太辣了 asks nothing. 我的卡丢了 asks what to do.
        if not enquiry.asks and enquiry.plain.endswith("了") and stored and stored.isdisjoint(("manner", "thing")):
            return None
        # 早餐能打包吗 is not 早餐几点开始: what it asks about the subject is missing.
        is_closed_for_open = not ours - _OPEN and bool(stored) and stored <= vocabulary().evidence.keys()
        lacking = enquiry.lacking(anywhere)
        gives_a_figure = is_closed_for_open or stored & _HOURS_OR_PRICE
        if not ours - _OPEN and gives_a_figure and _lacks_predicate(enquiry, lacking):
            return None
        if enquiry.is_uncounted_in(closest.plain, anywhere):
            return None
        elsewhere = [
            credit if self._is_known(word) else 1 for word, credit in zip(enquiry.words, anywhere, strict=True)
        ]
        gap = enquiry.gap(anywhere, weights)
        evidence = {
            "cover": enquiry.cover(asked, weights),
            "cover_with_answer": enquiry.cover(anywhere, weights),
            "gap_of_another": enquiry.gap(elsewhere, weights),
            "back": back,
            "back_gap": back_gap,
            "bridged": enquiry.is_bridged(asked),
            "narrowed": enquiry.is_narrowed(anywhere),
            "swapped": _is_swapped(enquiry, closest, asked),
            "added": bool(gap) and not back_gap,  # 银行几点开门
            "whole": not gap and not back_gap,
            "clash": bool(ours - _OPEN and theirs - _OPEN) and not (ours & theirs) - _OPEN,
            "open_for_closed": bool(ours - _OPEN) and not theirs - _OPEN,
            "closed_for_open": gap * is_closed_for_open,
            "unrelated": max(back, enquiry.cover(anywhere, weights)) < _BY_CHANCE,
            "same_kind": bool(ours & theirs),
            "refused": not enquiry.asks and not set(enquiry.plain).isdisjoint("不别没"),  # 我不退房了
            "told": not enquiry.asks,
        }
        return evidence, question, lacking

    @cached_property
    def _postings(self) -> dict[str, list[int]]:
        postings = defaultdict(list)
        asks = vocabulary().asks
        for row, (_, question) in enumerate(self.rows):
            plain = normalise(question)
            kinds = (asks[term] for term in _terms(plain) if term in asks)
            for term in {*plain, *_terms(plain), *_terms(sound_of(plain)), *kinds}:
                postings[term].append(row)
        return dict(postings)

    def _is_known(self, word: Word) -> bool:
        return any(len(form) > 1 and form[:2] in self._postings for form, credit in word.forms if credit > 0.9)

    def _weight(self, word: Word) -> float:
        """A word that many of the table's questions have says less."""
        total = len(self.rows) + 20
        return word.weight * math.log(total / max(len(self._postings.get(word.text[:2], ())), 1)) / math.log(total)


def _terms(text: str) -> Iterator[str]:
    return (text[begin : begin + 2] for begin in range(max(len(text) - 1, 1)))


def _lacks_predicate(enquiry: Enquiry, lacking: Sequence[str]) -> bool:
    """Whether it closes with a whole word that is not credited, or with one that is asked both ways: 深不深."""
    last = lacking[-1] if lacking else ""
    return (len(last) > 1 or lacking.count(last) > 1) and enquiry.stretches()[-1].endswith(last)


def _is_swapped(one: Enquiry, other: Enquiry, credits: Sequence[float]) -> bool:
    """A rewording differs all through. One word for another in the same frame is another question: 月卡多少钱."""
    ours, theirs = one.lacking(credits), other.lacking(other.credits(one.plain))
    if len(ours) != 1 or len(theirs) != 1:
        return False
    return (
        Indel.normalized_similarity(one.plain.replace(ours[0], "*"), other.plain.replace(theirs[0], "*")) >= _SAME_FRAME
    )


def _is_contrary(one: Enquiry, other: Enquiry, answer: str) -> bool:
    """二楼 is never 三楼. But hours that run from one time to another say both when it opens and when it closes."""
    ours, theirs = ({word.number for word in each.words if word.number not in (None, 1)} for each in (one, other))
    both_ends = len(vocabulary().evidence["clock"].findall(answer)) > 1 and one.kinds <= {"clock", "time", "whether"}
    return (one.is_opposed_by(other) and not both_ends) or bool(ours and theirs and ours.isdisjoint(theirs))
