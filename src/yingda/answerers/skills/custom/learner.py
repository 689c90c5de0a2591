"""One skill's examples, turned into models and asked about a sentence."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

from yingda.answerers.skills.custom.definition import Intent
from yingda.answerers.skills.custom.filling import Filling
from yingda.answerers.skills.custom.values import SlotValues
from yingda.errors import TooLarge
from yingda.nlu.entities import Entity, Words
from yingda.nlu.gist import Sign, is_a_name
from yingda.nlu.learning import Classifier, Tagger
from yingda.nlu.lexicon import Hit
from yingda.nlu.phrasebook import TALK
from yingda.nlu.quantities import without_article
from yingda.nlu.template_search import Filled
from yingda.nlu.templates import Sample, Span
from yingda.nlu.utterance import core
from yingda.nlu.vocabulary import kinds, words_by_kind
from yingda.zh.text import normalise, squeeze

MOST_INTENTS, MOST_EXAMPLES, MOST_SLOTS = 1000, 50_000, 100

# An intent with fewer examples is topped up with variations of them.
_ENOUGH = 24
_QUOTED = re.compile("[《“「](.+?)[》”」]")
_ALIKE, _KNOWN_VALUES = 0.9, 0.4
_BEFORE = ("", "", "", "请", "帮我", "请帮我", "我想", "麻烦你", "那个", "你好,")
_AFTER = ("", "", "", "吧", "啊", "呢", "好吗", "谢谢")
_STAND_INS = ("food", "animal", "appliance", "song", "title", "singer", "venue", "company", "fruit")


class Learner:
    def __init__(self, intents: Sequence[Intent], entities: Mapping[str, Entity], cache: Path | None) -> None:
        if len(intents) > MOST_INTENTS or sum(len(intent.examples) for intent in intents) > MOST_EXAMPLES:
            raise TooLarge(f"one skill learns from at most {MOST_EXAMPLES} examples of {MOST_INTENTS} intents")
        if crowded := [intent.name for intent in intents if len(intent.slots) > MOST_SLOTS]:
            raise TooLarge(f"the intent {crowded[0]!r} has more than {MOST_SLOTS} slots")
        given = {intent.name: [each.draw(str, Random(0)) for each in intent.examples] for intent in intents}
        samples = {
            intent.name: given[intent.name] + _variations(intent, given[intent.name], entities) for intent in intents
        }
        self._intents = {intent.name: intent for intent in intents}
        self._classifier = Classifier.learn({k: [s.text for s in each] for k, each in samples.items()}, cache)
        self._tagger = Tagger.learn(samples, cache)
        self._label_of = {squeeze(sample.text): name for name, each in given.items() for sample in each}
        self._spans_of = {(name, sample.text): sample.spans for name, each in given.items() for sample in each}
        self._open_entities = _open_entities(intents, given, entities)

    def taught(self, text: str) -> str | None:
        """The intent that has this very sentence as an example."""
        return self._label_of.get(squeeze(text))

    def leads(self, text: str) -> dict[str, float]:
        return self._classifier.leads(text)

    def free_slots(self, intent: str, values: SlotValues, filling: Filling, signs: Sequence[Sign]) -> list[Filled]:
        """Values that no list has, outside those that `filling` has placed."""
        rules, placed = self._intents[intent].slots, {each.name for each in filling.slots}
        if all(name in placed or not self._is_open(rule.entity, values) for name, rule in rules.items()):
            return []
        if quoted := _QUOTED.search(values.text):
            name = next(
                name for name, rule in rules.items() if name not in placed and self._is_open(rule.entity, values)
            )
            return [Filled(name, Hit(*quoted.span(1), quoted[1], "", 1.0))]
        tagged = (each for each in self.slots(intent, values) if each.name not in placed and not each.hit.canonical)
        tidied = (Filled(each.name, hit) for each in tagged if (hit := _tidied(each.hit, values.text, signs)))
        return [
            each for each in tidied if not any(b < each.hit.end and each.hit.begin < e for b, e in filling.explained)
        ]

    def _is_open(self, entity: str, values: SlotValues) -> bool:
        return values.of(entity) is None or entity in self._open_entities

    def slots(self, intent: str, values: SlotValues) -> list[Filled]:
        text, rules = values.text, self._intents[intent].slots
        known = {
            Span(name, hit.begin, hit.end): hit
            for name, rule in rules.items()
            for hit in reversed(values.of(rule.entity) or ())
            if hit.score == 1 or hit.end - hit.begin > 1
        }
        spans = self._spans_of.get((intent, text))
        filled = []
        for span in self._tagger.tag(intent, text, list(known)) if spans is None else spans:
            entity, said = rules[span.name].entity, text[span.begin : span.end]
            if span in known:
                filled.append(Filled(span.name, known[span]))
            elif self._is_open(entity, values):
                filled.append(Filled(span.name, Hit(span.begin, span.end, said, "", 1.0)))
        return filled


def _tidied(hit: Hit[str], text: str, signs: Sequence[Sign]) -> Hit[str] | None:
    """A tagger that has seen a handful of values cuts roughly: 那个机场, 刘总约 and 东湖公园 for 东湖公园南门."""
    unknown = {place for sign in signs if sign.kind == "character" for place in range(sign.begin, sign.end)}
    begin, end = (hit.begin + each for each in core(hit.word))
    for sign in sorted(signs, key=lambda sign: -sign.end):
        if sign.kind in ("deed", "weak_deed", "state", "denial") and begin + 1 < sign.begin < end <= sign.end:
            end = sign.begin
    if unknown.issuperset(range(end, core(text)[1])):
        end = max(end, core(text)[1])
    end = pause.start() if (pause := TALK.regex("pause").search(text, begin, end)) else end
    end -= text[end - 1 : end] in ("没", "不") and end == core(text)[1]  # 捡着钥匙没
    begin = without_article(text, begin, end)
    return Hit(begin, end, text[begin:end], "", 1.0) if is_a_name(text[begin:end]) else None


def _open_entities(
    intents: Sequence[Intent], given: Mapping[str, list[Sample]], entities: Mapping[str, Entity]
) -> set[str]:
    """Word lists that the examples go beyond, and that therefore don't bound their slots."""
    listed = {
        name: set(map(normalise, entity.examples)) for name, entity in entities.items() if isinstance(entity, Words)
    }
    return {
        entity
        for intent in intents
        for sample in given[intent.name]
        for span in sample.spans
        if (entity := intent.slots[span.name].entity) in listed
        and sample.text[span.begin : span.end] not in listed[entity]
    }


def _of_the_same_kinds(values: list[str]) -> list[str]:
    """More words like `values`, if most of those are of known kinds: other cities for 北京 and 上海."""
    known = [hit.canonical[0] for value in values if (hit := kinds().lookup(value, by_sound=False))]
    if len(known) < 0.7 * len(values):
        return []
    return [word for kind in dict.fromkeys(known) for word in words_by_kind()[kind]]


def _variations(intent: Intent, given: list[Sample], entities: Mapping[str, Entity]) -> list[Sample]:
    """Sentences drawn from the templates, and the examples with other values and with politeness."""
    random = Random(0)
    stand_ins = [word for kind in _STAND_INS for word in words_by_kind()[kind]]
    said: dict[str, list[str]] = {name: [] for name in intent.slots}
    for sample in given:
        for span in sample.spans:
            said[span.name].append(sample.text[span.begin : span.end])

    alike = {name: _of_the_same_kinds(values) for name, values in said.items()}

    def value(slot: str) -> str:
        entity = entities.get(intent.slots[slot].entity)
        if entity and entity.examples:
            return random.choice(entity.examples)
        if intent.slots[slot].hidden:
            return ""
        chance = random.random()
        if alike[slot] and chance < _ALIKE:
            return random.choice(alike[slot])
        # Two words run together, less their first character, are like a name that no list has.
        return random.choice(stand_ins) if chance < _KNOWN_VALUES else "".join(random.sample(stand_ins, 2))[1:7]

    def varied(sample: Sample) -> Sample:
        text, spans, position = random.choice(_BEFORE), [], 0
        for span in sample.spans:
            text += sample.text[position : span.begin]
            new = normalise(value(span.name))
            spans += [Span(span.name, len(text), len(text) + len(new))] if new else []
            text, position = text + new, span.end
        return Sample(text + sample.text[position:] + random.choice(_AFTER), tuple(spans))

    drawn = [template.draw(value, random) for template in intent.templates for _ in range(3)]
    seeds = given + drawn
    return drawn + [varied(seeds[number % len(seeds)]) for number in range(_ENOUGH - len(seeds) if seeds else 0)]
