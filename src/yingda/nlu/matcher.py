"""Matching a sentence against many templates, forgiving fillers, homophones and word order."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import chain
from typing import NamedTuple

from yingda.nlu.lexicon import Hit
from yingda.nlu.template_graph import Graph
from yingda.nlu.template_search import Fit, Search
from yingda.nlu.templates import Template
from yingda.zh.sound import blurred
from yingda.zh.text import normalise

DEFAULT_THRESHOLD = 0.82
LONGEST_SENTENCE = 200

Values = Callable[[str, str], Sequence[Hit[str]] | None]
"""For an intent and a slot's name, the values found in the sentence; None if the slot takes any text."""


class Parse(NamedTuple):
    intent: str
    template: Template
    fit: Fit


class Matcher:
    """Templates, each of an intent, indexed by sound so that most are never tried."""

    def __init__(self, templates: Sequence[tuple[str, Template]]) -> None:
        self._templates = templates

    def match(self, text: str, values: Values, threshold: float) -> list[Parse]:
        """The best parse for each intent that reaches `threshold`, best first."""
        if len(text) > LONGEST_SENTENCE:
            return []
        text, slack = normalise(text), 1 - threshold
        graphs, postings, always = self._index
        shared = Counter(chain.from_iterable(postings.get(sound, ()) for each in text for sound in blurred(each)))
        # One character may be missing from five, but none from two, however long the slots are.
        missable = 1.2 * slack
        likely = [number for number, count in shared.items() if count >= graphs[number].fewest * (1 - missable)]
        if not likely and not always:
            return []
        search = Search(text, slack)
        best: dict[str, Parse] = {}
        # The likeliest first, since the search gives up after a fixed amount of work.
        for number in sorted({*likely, *always}, key=lambda n: (graphs[n].fewest - shared[n], n)):
            graph, (intent, template) = graphs[number], self._templates[number]
            own = partial(values, intent)
            if graph.shortfall(search.places, partial(_can_fill, own)) > graph.fewest * missable:
                continue
            fit = search.fit(graph, own)
            if fit and (intent not in best or fit.score > best[intent].fit.score):
                best[intent] = Parse(intent, template, fit)
        return sorted(best.values(), key=lambda parse: -parse.fit.score)

    @cached_property
    def _index(self) -> tuple[list[Graph], dict[str, list[int]], list[int]]:
        """The graphs, their numbers by sound, and the numbers of those that need no word of their own."""
        graphs = [Graph(template) for _, template in self._templates]
        postings = defaultdict(list)
        for number, graph in enumerate(graphs):
            for sound in graph.sounds():
                postings[sound].append(number)
        return graphs, dict(postings), [number for number, graph in enumerate(graphs) if not graph.fewest]


def _can_fill(values: Callable[[str], Sequence[Hit[str]] | None], slot: str) -> bool:
    found = values(slot)
    return found is None or len(found) > 0
