"""Where a sentence's slots are: a semi-Markov CRF (Sarawagi and Cohen 2004), which scores whole spans.

With few samples that beats tagging characters, since a span can be known as a city, or as a value
seen before. Each weight is learned for all slots together, for each part of a slot's name (`from.city`
shares with `to.city`), for the slot, and for the slot within its intent.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from yingda.nlu.fillers import MARKS
from yingda.nlu.learning.cache import cached
from yingda.nlu.learning.span_features import Candidates, Hashes, candidates, hash_of
from yingda.nlu.matcher import LONGEST_SENTENCE
from yingda.nlu.templates import Sample, Span

Floats = NDArray[np.float64]

_TRAILING = "".join(MARKS)
_EPOCHS = 6
_FEWEST_UPDATES = 600
_RATE = 0.1
# In spans. Without it, one long sample would outweigh hundreds of short ones.
_MOST_ERROR = 2.0
# How far a right span must outscore the others in training.
_MARGIN = 6.0
_NEGLIGIBLE = 0.01
_SUREST = 300
# Opening, closing, inside, whole span, sentence.
_TABLE_WEIGHTS = (1.0, 1.0, 0.4, 1.0, 1.0)
_ENTITY_BONUS = 12.0
_ODDNESS_COST = 5.0
_SHORTLIST = 12
_HABIT_SAMPLES = 250


class _Model(msgspec.Struct):
    combinations: dict[str, dict[str, int]]
    """For each intent, how many samples have each set of slots, written as sorted names with spaces."""
    values: dict[str, str]
    size: int
    places: bytes
    weights: bytes


class Tagger:
    """Finds slots in sentences of a known intent."""

    def __init__(self, model: _Model) -> None:
        self._model = model
        self._slots = {intent: _Slots(intent, counts) for intent, counts in model.combinations.items()}
        # The fewer the samples, the more it counts which slots usually come together.
        samples = sum(sum(counts.values()) for counts in model.combinations.values())
        self._habit = 0.2 + _HABIT_SAMPLES / (samples + 50)
        self._weights = np.zeros(model.size, np.float32)
        self._weights[np.frombuffer(model.places, np.uint32)] = np.frombuffer(model.weights, np.float32)

    @classmethod
    def learn(cls, samples: Mapping[str, Sequence[Sample]], cache: Path | None = None) -> "Tagger":
        """Train on each intent's samples, or read the result from the folder `cache`."""
        listed = {intent: list(found) for intent, found in samples.items() if any(s.spans for s in found)}
        return cls(cached(cache, _Model, listed, lambda: _train(listed)))

    def tag(self, intent: str, text: str, known: Sequence[Span] = ()) -> list[Span]:
        """The slots of normalised `text`. Spans in `known` are values of their slot's entity."""
        slots, text = self._slots.get(intent), text.rstrip(_TRAILING)
        if slots is None or not text:
            return []
        found = candidates(text, lambda value: self._model.values.get(value, ""))
        scores = _scores(self._weights, found, slots)
        for span in known:
            if span.name in slots.names:
                scores[_row(found, span), slots.names.index(span.name)] += _ENTITY_BONUS
        chances = _marginals(found, scores, len(text))
        shortlist = [
            (Span(slots.names[slot], int(found.begins[row]), int(found.ends[row])), float(scores[row, slot]))
            for row, slot in (divmod(n, len(slots.names)) for n in np.argsort(-chances, None)[:_SHORTLIST].tolist())
        ]
        shortlist.sort(key=lambda item: item[0].begin)
        return max(_readings(shortlist), key=lambda each: each[1] + slots.plausibility(each[0], self._habit))[0]


class _Slots:
    """One intent's slots, and the keys under which each one's weights are hashed."""

    def __init__(self, intent: str, combinations: Mapping[str, int]) -> None:
        self._combinations = combinations
        self.names = sorted({name for names in combinations for name in names.split()})
        self._repeated = {name for names in combinations for name in names.split() if names.split().count(name) > 1}
        views = [["any", f"slot {name}", f"intent {intent} {name}", *self._parts(name)] for name in self.names]
        keys = sorted({key for view in views for key in view})
        self.keys = np.array(list(map(hash_of, keys)), np.uint32)
        self.shares = np.array([[key in view for view in views] for key in keys], np.float32)

    @staticmethod
    def _parts(name: str) -> list[str]:
        parts = re.split("[._#-]", name)
        return [f"part {part}" for part in parts] if len(parts) > 1 else []

    def plausibility(self, spans: list[Span], weight: float) -> float:
        names = sorted(span.name for span in spans)
        twice = sum(names.count(name) - 1 for name in set(names) - self._repeated)
        return weight * math.log(self._combinations.get(" ".join(names), 0) + 0.3) - 6 * twice


def _readings(spans: list[tuple[Span, float]]) -> Iterator[tuple[list[Span], float]]:
    """Every choice of spans that don't overlap, with its total score."""
    yield [], 0.0
    for number, (span, score) in enumerate(spans):
        for rest, total in _readings([later for later in spans[number + 1 :] if later[0].begin >= span.end]):
            yield [span, *rest], score + total


def _row(found: Candidates, span: Span) -> NDArray[np.bool_]:
    rows: NDArray[np.bool_] = (found.begins == span.begin) & (found.ends == span.end)
    return rows


def _places(features: Hashes, slots: _Slots, size: int) -> Hashes:
    places: Hashes = (features[..., None] ^ slots.keys) & np.uint32(size - 1)
    return places


def _scores(weights: NDArray[np.float32], found: Candidates, slots: _Slots) -> Floats:
    """A row for each span and a column for each slot. Text outside any slot scores 0."""
    opening, closing, inside, whole, sentence = (
        weights.take(_places(table.T, slots, len(weights))).sum(axis=0) @ slots.shares * scale
        for table, scale in zip(found[2:7], _TABLE_WEIGHTS, strict=True)
    )
    running = inside.cumsum(axis=0)
    parts = (opening - running + inside)[found.begins] + (closing + running)[found.ends - 1]
    return np.asarray(parts + whole + sentence - _ODDNESS_COST * found.oddness[:, None], np.float64)


def _marginals(found: Candidates, scores: Floats, size: int) -> Floats:
    """The probability of each span as each slot, by the forward-backward algorithm."""
    odds = np.exp(scores.clip(-_SUREST, _SUREST))
    # In logarithms, since a product over a long sentence is beyond a float. One character may be no slot.
    steps = np.full((size + 1, size + 1), -np.inf)
    np.fill_diagonal(steps[:, 1:], 0)
    steps[found.begins, found.ends] = np.log(odds.sum(axis=1) + (found.ends - found.begins == 1))
    forward, backward = np.zeros(size + 1), np.zeros(size + 1)
    for place in range(1, size + 1):
        forward[place] = np.logaddexp.reduce(forward + steps[:, place])
        backward[size - place] = np.logaddexp.reduce(steps[size - place] + backward)
    chances: Floats = odds * np.exp(forward[found.begins] + backward[found.ends] - forward[size])[:, None]
    return chances


def _train(samples: dict[str, list[Sample]]) -> _Model:
    combinations = {
        intent: dict(Counter(" ".join(sorted(span.name for span in sample.spans)) for sample in listed))
        for intent, listed in samples.items()
    }
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for listed in samples.values():
        for sample in listed:
            for name, value in _values(sample):
                uses[value][name] += 1
    rows = [
        row
        for intent, listed in samples.items()
        for slots in [_Slots(intent, combinations[intent])]
        for sample in listed
        if (row := _prepare(sample, slots, uses))
    ]
    size = 1 << min(max(len(rows) * 4000, 1 << 18).bit_length(), 23)
    weights = _fit(rows, size)
    places = np.flatnonzero(weights).astype(np.uint32)
    values = {value: " ".join(sorted(names)) for value, names in uses.items()}
    return _Model(combinations, values, size, places.tobytes(), weights[places].tobytes())


def _values(sample: Sample) -> set[tuple[str, str]]:
    return {(span.name, sample.text[span.begin : span.end]) for span in sample.spans}


_Row = tuple[Candidates, _Slots, NDArray[np.bool_], int]


def _prepare(sample: Sample, slots: _Slots, uses: Mapping[str, Counter[str]]) -> _Row | None:
    text, own = sample.text.rstrip(_TRAILING), _values(sample)
    if not 0 < len(text) <= LONGEST_SENTENCE:
        return None

    def seen_elsewhere(value: str) -> str:
        # Counting the sample's own values would teach the model that every value is a known one.
        names = uses.get(value)
        return " ".join(sorted(name for name in names if names[name] > ((name, value) in own))) if names else ""

    found = candidates(text, seen_elsewhere)
    truth = np.zeros((len(found.begins), len(slots.names)), np.bool_)
    for span in sample.spans:
        truth[_row(found, span), slots.names.index(span.name)] = True
    return found, slots, truth, len(text)


def _fit(rows: list[_Row], size: int) -> NDArray[np.float32]:
    """Averaged stochastic gradient descent on the softmax-margin loss."""
    weights, lag = np.zeros(size, np.float32), np.zeros(size, np.float32)
    random = np.random.default_rng(0)
    epochs = max(_EPOCHS, _FEWEST_UPDATES // max(len(rows), 1))
    order = np.concatenate([random.permutation(len(rows)) for _ in range(epochs)]).tolist()
    for step, number in enumerate(order):
        found, slots, truth, length = rows[number]
        error = truth - _marginals(found, _scores(weights, found, slots) - _MARGIN * (truth - 0.3), length)
        wrong = np.flatnonzero(np.abs(error).max(axis=1) > _NEGLIGIBLE)
        if not len(wrong):
            continue
        rate = _RATE * min(1, _MOST_ERROR / np.abs(error).sum())
        push = (error[wrong] @ slots.shares.T * rate).astype(np.float32)
        begins, lasts, characters = found.begins[wrong], found.ends[wrong] - 1, np.arange(length)[:, None]
        covered = ((begins <= characters) & (characters <= lasts)).astype(np.float32)
        tables = (found.opening[begins], found.closing[lasts], found.inside, found.whole[wrong], found.sentence)
        pushes = (push, push, covered @ push, push, push.sum(axis=0, keepdims=True))
        places = np.concatenate([_places(table, slots, size).ravel() for table in tables])
        changes = np.concatenate(
            [
                np.repeat(amount * scale, table.shape[1], axis=0).ravel()
                for table, amount, scale in zip(tables, pushes, _TABLE_WEIGHTS, strict=True)
            ]
        )
        np.add.at(weights, places, changes)
        np.add.at(lag, places, changes * np.float32(step / len(order)))
    return weights - lag
