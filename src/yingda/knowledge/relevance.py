"""Ranks passages for a question, and says how likely each is to answer it."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from yingda.knowledge.index import Lookup, Segment
from yingda.knowledge.question import content
from yingda.knowledge.terms import Units

LONGEST_QUERY = 200

_LONE_CHARACTER = 0.4  # The credit for a character found without either of its neighbours.
_TOPIC_DECAY = 0.85  # The topic comes first, and a passage about something else is no answer.
_OPENING = 40  # A passage names its own subject within so many characters, title and headings included.
_OPENING_BONUS = 0.15
_LEAD_BONUS = 0.3
_EVEN_ODDS, _STEEPNESS = 0.72, 12


class Query:
    """A question, weighed against the passages that are searched."""

    def __init__(self, text: str, segments: Sequence[Segment]) -> None:
        self.text = text
        self._units = units = Units([text])
        kept = content(text)
        self._meant = np.array([kept[begin] != "|" for begin in units.begins.tolist()], np.bool_)
        self._paired = self._meant[1:] & self._meant[:-1] & units.joined
        self.is_bare = self._meant.sum() < 2
        """Whether it has next to no words of its own, like 它在哪里."""
        self._lookup = Lookup(segments, np.concatenate([units.terms, units.pairs]))

        count = len(units.terms)
        rarity = np.log((self._lookup.size + 1) / (self._lookup.counts + 0.5))
        place = np.cumsum(self._meant) - self._meant
        emphasis = 1 - _TOPIC_DECAY * place / max(self._meant.sum(), 1)
        self._unit_weights = _shares((rarity[:count] + 0.5) * emphasis * self._meant)
        self._pair_weights = _shares((rarity[count:] + 0.1) * emphasis[:-1] * self._paired)

    def candidates(self, count: int, allowed: Sequence[NDArray[np.bool_] | None]) -> dict[int, float]:
        """Passage ids with their BM25 scores, best first."""
        if not self._meant.any():
            return {}
        # Half of a word may look like a particle (会 in 会议), so such a pair still counts a little.
        partly = (self._meant[1:] | self._meant[:-1]) & self._units.joined
        weights = np.concatenate([self._meant, np.maximum(self._paired, 0.3 * partly)])
        return self._lookup.best(weights, count, allowed)

    def coverage(self, texts: Sequence[str]) -> NDArray[np.float64]:
        """How much of the question each text contains, from 0 to a little over 1."""
        own, found = self._units, Units(texts)
        has_unit = _occurs(own.terms, found.terms, found.owners, len(texts))
        pairs, owners = found.pairs[found.joined], found.owners[:-1][found.joined]
        has_pair = _occurs(own.pairs, pairs, owners, len(texts)) & own.joined
        early = found.begins[:-1][found.joined] < _OPENING
        opens_with = _occurs(own.pairs, pairs[early], owners[early], len(texts))

        credit = has_unit * np.where(own.lengths > 1, 1, _LONE_CHARACTER)
        credit[:, 1:][has_pair] = credit[:, :-1][has_pair] = 1
        by_unit: NDArray[np.float64] = credit @ self._unit_weights
        if not self._paired.any():
            return by_unit
        by_pair = has_pair @ self._pair_weights
        return (by_unit + by_pair) / 2 + _OPENING_BONUS * (opens_with @ self._pair_weights)


def lead(score: float, scores: Sequence[float]) -> float:
    """How far a BM25 score stands above the fourth best. Where nothing answers, many match about equally."""
    return max(0, 1 - scores[3] / score) if len(scores) > 3 and score else 0.5


def log_odds(coverage: float, lead: float) -> float:
    return _STEEPNESS * (coverage + _LEAD_BONUS * min(lead, 0.6) - _EVEN_ODDS)


def with_meaning(by_words: float, similarity: float, even_similarity: float) -> float:
    """Log-odds from both kinds of evidence. Either can carry a passage, so neither may veto it."""
    return max(by_words, -1.5) + max(15 * (similarity - even_similarity), -1.5)


def probability(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def _occurs(
    wanted: NDArray[np.uint32], terms: NDArray[np.uint32], owners: NDArray[np.intp], count: int
) -> NDArray[np.bool_]:
    """For each text a row, saying which of `wanted` it has."""
    table = np.zeros((count, len(wanted)), np.bool_)
    columns, places = np.divmod(np.flatnonzero(wanted[:, None] == terms), max(len(terms), 1))
    table[owners[places], columns] = True
    return table


def _shares(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    return weights / (weights.sum() or 1)
