"""Matching a sentence against many templates, forgiving fillers, homophones and word order.

A template is compiled to a graph of characters and slots. A match walks the graph while claiming
characters of the sentence, and pays for each liberty that it takes; the score is one less the cost
per character matched.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import heappop, heappush
from typing import Generic, NamedTuple, TypeVar

from yingda.nlu.fillers import DECISIVE, FILLER, MARKS, core, cost_of_ignoring
from yingda.nlu.lexicon import Hit
from yingda.nlu.templates import Blank, Choice, Parts, Template
from yingda.zh.sound import blurred, distance
from yingda.zh.text import normalise

Key = TypeVar("Key")

DEFAULT_THRESHOLD = 0.82
LONGEST_SENTENCE = 200

_REORDER_COST = 0.45
_DROPPED_FILLER_COST = 0.1
_SLOT_SOUND_COST = 0.5
# Just enough for a template that spells a word out to beat one that swallows it.
_WILDCARD_COST = 0.001
_PASSING_COST = 0.3
_MOST_STEPS = 20_000


class Filled(NamedTuple):
    """A slot and what filled it. Free text has no canonical form."""

    name: str
    hit: Hit[str]


class Parse(NamedTuple, Generic[Key]):
    key: Key
    template: Template
    score: float
    slots: tuple[Filled, ...]
    repairs: tuple[tuple[int, str], ...]
    """Positions where the sentence has a homophone of the template's character, and that character."""
    all_wildcard: bool


Values = Callable[[Key, str], Sequence[Hit[str]] | None]
"""For a key and a slot's name, the values found in the sentence; None if the slot takes any text."""


class Matcher(Generic[Key]):
    """Templates, each with a key, indexed by sound so that most are never tried."""

    def __init__(self, templates: Sequence[tuple[Key, Template]]) -> None:
        self._graphs = [_Graph(key, template) for key, template in templates]

    def match(self, text: str, values: Values[Key], threshold: float) -> list[Parse[Key]]:
        """The best parse for each key that reaches `threshold`, best first."""
        if len(text) > LONGEST_SENTENCE:
            return []
        text = normalise(text)
        postings, always = self._index
        shared: Counter[int] = Counter()
        for character in text:
            for sound in blurred(character):
                if sound in postings:
                    shared.update(postings[sound])
        slack = 1 - threshold
        likely = [n for n, count in shared.items() if count >= self._graphs[n].fewest * (1 - 2 * slack)]
        if not likely and not always:
            return []
        search = _Search(text, slack)
        best: dict[Key, Parse[Key]] = {}
        for number in sorted({*likely, *always}, key=lambda n: (self._graphs[n].fewest - shared[n], n)):
            graph = self._graphs[number]
            parse = search.run(graph, values)
            if parse and (graph.key not in best or parse.score > best[graph.key].score):
                best[graph.key] = parse
        return sorted(best.values(), key=lambda parse: -parse.score)

    @cached_property
    def _index(self) -> tuple[dict[str, list[int]], list[int]]:
        postings = defaultdict(list)
        for number, graph in enumerate(self._graphs):
            for sound in {sound for character in _spelling(graph.template.parts) for sound in blurred(character)}:
                postings[sound].append(number)
        return dict(postings), [number for number, graph in enumerate(self._graphs) if not graph.fewest]


@dataclass(slots=True, eq=False)
class _Step:
    """A character or a slot, and the steps that may follow it. None is the end of the template."""

    symbol: str
    is_slot: bool
    drop_cost: float | None
    follow: tuple["_Step | None", ...]


class _Graph(Generic[Key]):
    def __init__(self, key: Key, template: Template) -> None:
        self.key, self.template = key, template

    @cached_property
    def fewest(self) -> int:
        """The fewest characters, fillers aside, that a sentence spells out."""
        return _fewest(self.template.parts) or int(not self.template.blanks)

    @cached_property
    def start(self) -> tuple[_Step | None, ...]:
        return _link(self.template.parts, (None,))


class _Path(NamedTuple):
    steps: tuple[_Step | None, ...]
    position: int = 0
    claimed: int = 0
    """One bit for each character of the sentence that is accounted for."""
    cost: float = 0.0
    size: int = 0
    # A wildcard can swallow anything, so a path with one takes no other liberty, and the reverse.
    wild: bool = False
    loose: bool = False
    after_wildcard: bool = False
    slots: tuple[Filled, ...] = ()
    repairs: tuple[tuple[int, str], ...] = ()


class _Search:
    """One sentence, and the work left for it over all templates."""

    def __init__(self, text: str, slack: float) -> None:
        self._text, self._slack, self._steps_left = text, slack, _MOST_STEPS
        self._core = core(text)
        self._places: dict[str, list[tuple[int, float]]] = {}

    def run(self, graph: _Graph[Key], values: Values[Key]) -> Parse[Key] | None:
        best, least = None, self._slack + 1e-9
        pending = [(0.0, 0, _Path(graph.start))]
        cheapest: dict[tuple[int, int, int, bool], float] = {}
        while pending and self._steps_left > 0:
            path = heappop(pending)[2]
            state = (id(path.steps), path.position, path.claimed, path.after_wildcard)
            if path.cost > least * (len(self._text) + 1) or cheapest.get(state, 1e9) <= path.cost:
                continue
            cheapest[state] = path.cost
            moves: list[_Path] = []
            for step in path.steps:
                self._steps_left -= 1
                if step is None:
                    loss = self._loss(path)
                    if loss < least:
                        best, least = path, loss
                elif not step.is_slot:
                    moves += self._by_character(path, step)
                elif (hits := values(graph.key, step.symbol)) is None:
                    moves += self._by_wildcard(path, step)
                else:
                    moves += self._by_value(path, step, hits)
            for move in moves:
                # The cheapest first, and then the newest, so that a good match comes early and bounds the rest.
                self._steps_left -= 1
                passed_over = move.position - (move.claimed & (1 << move.position) - 1).bit_count()
                heappush(pending, (move.cost + passed_over * _PASSING_COST, self._steps_left, move))
        if best is None:
            return None
        slots = tuple(sorted(best.slots, key=lambda slot: slot.hit.begin))
        return Parse(graph.key, graph.template, round(1 - least, 4), slots, best.repairs, not best.size)

    def _by_character(self, path: _Path, step: _Step) -> Iterator[_Path]:
        if step.drop_cost is not None and not path.wild:
            yield path._replace(steps=step.follow, cost=path.cost + step.drop_cost, loose=True)
        if step.symbol not in self._places:
            apart = ((place, distance(heard, step.symbol)) for place, heard in enumerate(self._text))
            self._places[step.symbol] = [(place, cost) for place, cost in apart if cost is not None][::-1]
        for place, cost in self._places[step.symbol]:
            if moved := self._claim(path, step, place, place + 1, cost):
                yield moved._replace(repairs=(*path.repairs, (place, step.symbol))) if cost else moved

    def _by_value(self, path: _Path, step: _Step, hits: Sequence[Hit[str]]) -> Iterator[_Path]:
        for hit in reversed(hits):
            cost = (1 - hit.score) * (hit.end - hit.begin) * _SLOT_SOUND_COST
            if moved := self._claim(path, step, hit.begin, hit.end, cost):
                yield moved._replace(slots=(*path.slots, Filled(step.symbol, hit)))

    def _by_wildcard(self, path: _Path, step: _Step) -> Iterator[_Path]:
        if path.loose:
            return
        text, (first, last) = self._text, self._core
        begin = self._past_marks(path.position if path.claimed else first)
        if text.startswith("一下", begin) and path.claimed:
            begin += 2
        ends = range(begin + 1, len(text) + 1)
        if step.follow == (None,):
            ends = range(last, last + 1) if begin < last else ends[-1:]
        for end in ends:
            value = text[begin:end].rstrip("".join(MARKS))
            filled = Filled(step.symbol, Hit(begin, begin + len(value), value, "", 1.0))
            yield path._replace(
                steps=step.follow,
                position=end,
                claimed=path.claimed | _bits(begin, end),
                cost=path.cost + (min(end, last + 1) - begin) * _WILDCARD_COST + (end > last) * 0.05,
                wild=True,
                after_wildcard=True,
                slots=(*path.slots, filled),
            )

    def _claim(self, path: _Path, step: _Step, begin: int, end: int, cost: float) -> _Path | None:
        self._steps_left -= 1
        bits, backwards = _bits(begin, end), begin < path.position
        if path.claimed & bits or (backwards and path.wild):
            return None
        if path.after_wildcard and begin != self._past_marks(path.position):
            return None
        return _Path(
            step.follow,
            end,
            path.claimed | bits,
            path.cost + cost + backwards * _REORDER_COST,
            path.size + end - begin,
            path.wild,
            path.loose or backwards,
            False,
            path.slots,
            path.repairs,
        )

    def _past_marks(self, position: int) -> int:
        while self._text[position : position + 1] in MARKS:
            position += 1
        return position

    def _loss(self, path: _Path) -> float:
        """The cost per character matched, counting what the path left of the sentence."""
        if not path.claimed:
            return 1.0
        cost, begin, size = path.cost, 0, len(self._text)
        claimed = path.claimed | 1 << size
        while begin < size:
            rest = claimed >> begin
            gap = (rest & -rest).bit_length() - 1
            if gap:
                cost += cost_of_ignoring(self._text[begin : begin + gap], begin == 0 or begin + gap == size)
            begin += gap + 1
        return cost / max(path.size, 1)


def _bits(begin: int, end: int) -> int:
    return (1 << end) - (1 << begin)


def _link(parts: Parts, follow: tuple[_Step | None, ...]) -> tuple[_Step | None, ...]:
    """The first steps of `parts`, linked from the end so that alternatives share what follows."""
    for part in reversed(parts):
        if isinstance(part, Blank):
            follow = (_Step(part.name, True, None, follow),)
        elif isinstance(part, Choice):
            follow = tuple(dict.fromkeys(step for option in part.options for step in _link(option, follow)))
        else:
            light = {place for found in FILLER.finditer(part) for place in range(*found.span())}
            only_fillers = len(parts) == 1 and follow == (None,) and not _fewest(parts)
            for place, character in reversed(list(enumerate(part))):
                if character in MARKS:
                    continue
                drop_cost = None if character in DECISIVE else 1.0
                if place in light and not only_fillers:
                    drop_cost = _DROPPED_FILLER_COST
                follow = (_Step(character, False, drop_cost, follow),)
    return follow


def _fewest(parts: Parts) -> int:
    total = 0
    for part in parts:
        if isinstance(part, Choice):
            total += min(map(_fewest, part.options))
        elif isinstance(part, str):
            total += sum(character not in MARKS for character in FILLER.sub("", part))
    return total


def _spelling(parts: Parts) -> Iterator[str]:
    for part in parts:
        if isinstance(part, Choice):
            for option in part.options:
                yield from _spelling(option)
        elif isinstance(part, str):
            yield from part
