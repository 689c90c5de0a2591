"""A question as terms of the index, and how rare each of its words is there."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from yingda.answerers.knowledge.index import Lookup, Segment
from yingda.answerers.knowledge.terms import Units, homophone_pairs
from yingda.nlu.enquiry import FOUND, Enquiry

_HALF_A_WORD = 0.3  # Half of a word may look like a particle (会 in 会议), so such a pair still counts a little.
_IN_OTHER_WORDS = 0.6
_MOST_HEARD_IN = 10_000  # In a larger library, nearly every pair of sounds is some word.
_MOST_MISHEARD = 8
_UNSEEN = 10  # Passages imagined beside the real ones, or in a file of one passage every word would be common.


class Query:
    def __init__(self, enquiry: Enquiry, segments: Sequence[Segment]) -> None:
        self.enquiry, self._segments = enquiry, segments
        plain = enquiry.plain
        others = [
            form for word in enquiry.words for form, credit in word.forms if credit >= FOUND and form not in plain
        ]
        units = Units([plain, *others])
        self._size = size = int(units.owners.searchsorted(1))
        self.begins: list[int] = units.begins[:size].tolist()
        self.texts = [plain[begin : begin + n] for begin, n in zip(self.begins, units.lengths.tolist(), strict=False)]
        """The question's characters and words."""
        kept = {place for word in enquiry.words for place in range(word.begin, word.end)}
        self.meant = [begin in kept for begin in self.begins]
        self.joined: list[bool] = [*units.joined[: max(size - 1, 0)].tolist(), False][:size]
        """Whether each forms a pair with the next."""

        joined = units.joined
        in_a_pair = np.append(joined, False) | np.append(False, joined)
        meant = np.array([*self.meant, False], np.float64)
        both, either = meant[:-1] * meant[1:], np.maximum(meant[:-1], meant[1:])
        alone = units.terms[size:][~in_a_pair[size : len(units.terms)]]
        # The question's own terms come first, a unit and a pair for each place.
        pairs = np.append(units.pairs, np.uint32(0))
        self._terms = np.concatenate([units.terms[:size], pairs[:size], alone, units.pairs[size:][joined[size:]]])
        self._weights = np.full(len(self._terms), _IN_OTHER_WORDS)
        self._weights[:size] = meant[:-1]
        self._weights[size : 2 * size] = np.maximum(both, _HALF_A_WORD * either) * self.joined
        self._lookup = Lookup(segments, self._terms)
        self._counts: list[float] = self._lookup.counts[: 2 * size].tolist()
        rarity = [math.log((self._lookup.size + 1) / (count + 0.5)) for count in self._counts]
        self.unit_rarity, self.pair_rarity = rarity[:size], rarity[size:]

    def candidates(self, count: int, allowed: Sequence[NDArray[np.bool_] | None]) -> dict[int, float]:
        """Passage ids with their BM25 scores, best first."""
        lookup, weights = self._lookup, self._weights
        if lookup.size <= _MOST_HEARD_IN:
            unheard = [
                self.texts[place] + self.texts[place + 1]
                for place in range(self._size)
                if weights[self._size + place] == 1 and not self._counts[self._size + place]
            ]
            if len(heard := homophone_pairs(unheard[:_MOST_MISHEARD])):
                lookup = Lookup(self._segments, np.concatenate([self._terms, heard]))
                weights = np.concatenate([weights, np.full(len(heard), _IN_OTHER_WORDS)])
        return lookup.best(weights, count, allowed)

    @cached_property
    def weights(self) -> list[float]:
        """For each word. One that much of the library has, such as the business's own name, says less."""
        size = self._lookup.size + _UNSEEN
        rarity = [math.log(size / (count + 0.5)) / math.log(size / 0.5) for count in self._counts[: self._size]]
        return [
            word.weight * (0.3 + 0.7 * max((rarity[at] for at in places), default=1))
            for word, places in zip(self.enquiry.words, self._places, strict=True)
        ]

    @cached_property
    def _places(self) -> list[list[int]]:
        return [
            [at for at, begin in enumerate(self.begins) if word.begin <= begin < word.end]
            for word in self.enquiry.words
        ]
