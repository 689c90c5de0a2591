"""What an app can really do, for users who ask and for those who were not understood."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from yingda.engine.skill import Skill, listed
from yingda.engine.skills import guarded
from yingda.engine.turn import Turn
from yingda.nlu.phrasebook import TALK
from yingda.nlu.utterance import content_words
from yingda.zh.text import normalise

_MOST_EXAMPLES = 200
_LONGEST_EXAMPLE = 24
_NEAR = 0.34


class Offering(NamedTuple):
    about: str
    """To follow 我可以. Empty for a developer's skill, Q&A table or agent, which is known by its sentences."""
    examples: Sequence[str]


class Repertoire:
    def __init__(
        self, skills: Callable[[], Mapping[str, Skill]], others: Callable[[Turn], Iterable[Sequence[str]]]
    ) -> None:
        """`others` gives the sentences of each Q&A table and agent that the turn's app has been granted."""
        self._skills, self._others = skills, others

    def of(self, turn: Turn) -> list[Offering]:
        """The developer's own come first."""
        skills = [each for each in self._skills().values() if _is_offered(each, turn)]
        offerings = [
            *(Offering(each.about, each.examples) for each in skills),
            *(Offering("", each) for each in self._others(turn)),
        ]
        short = (
            Offering(about, [each for each in examples[:_MOST_EXAMPLES] if len(each) <= _LONGEST_EXAMPLE])
            for about, examples in offerings
        )
        return sorted((each for each in short if each.about or each.examples), key=lambda each: bool(each.about))

    def near(self, turn: Turn) -> list[str]:
        """The examples that share the most with what was said, the nearest first."""
        words = turn.utterance.said[: 2 * _LONGEST_EXAMPLE]
        for time in turn.utterance.times:  # 今天 alone makes nothing like 今天星期几.
            words = words.replace(turn.utterance.plain[time.begin : time.end], " ")
        said = _marks(words)
        examples = dict.fromkeys(example for each in self.of(turn) for example in each.examples)
        likeness = {each: _likeness(said, _marks(each)) for each in examples if each != turn.utterance.said}
        return sorted((each for each in likeness if likeness[each] >= _NEAR), key=lambda each: -likeness[each])


def _is_offered(skill: Skill, turn: Turn) -> bool:
    if skill.urgent or not (skill.about or skill.examples) or not skill.serves(turn):
        return False
    if (granted := turn.app.skills) is None:
        return True
    first = turn.saying(next(iter(skill.examples), ""))
    services = skill.services or [each.service for each in listed(guarded(skill.understand, first.query, first))]
    return any(each in granted for each in services)


@lru_cache(maxsize=4096)
def _marks(text: str) -> frozenset[str]:
    """Its characters and their pairs, without the words that any request may have."""
    words = content_words(TALK.regex("asking").sub(" ", normalise(text)))
    return frozenset(mark for word in words for mark in (*word, *map("".join, pairwise(word))))


def _likeness(one: frozenset[str], other: frozenset[str]) -> float:
    """Dice's coefficient. Single characters alone are shared by chance."""
    shared = one & other
    return 2 * len(shared) / (len(one) + len(other)) if any(len(mark) > 1 for mark in shared) else 0
