"""A skill made from a definition: it asks for what is missing, confirms, and answers."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import chain, islice

from msgspec import structs

from yingda.answerers.skills.custom import listing, wording
from yingda.answerers.skills.custom.carrying import with_earlier_values
from yingda.answerers.skills.custom.daytime import in_daytime, lacks_its_hour
from yingda.answerers.skills.custom.definition import Definition, Intent, SlotRule
from yingda.answerers.skills.custom.reader import SURE_TEMPLATE, Reader
from yingda.answerers.skills.custom.replying import Reply
from yingda.answerers.skills.custom.samples import plainest
from yingda.answerers.skills.custom.values import compiled, uploaded
from yingda.base.meaning import Match
from yingda.base.replies import Answer, Ask, Chips, Confirm, Replies
from yingda.base.request import DynamicEntity, Request
from yingda.engine.skill import Ability, Setup, Skill
from yingda.engine.turn import Turn
from yingda.nlu.dialogue import PHRASES
from yingda.nlu.entities import Entity, Words, builtin_entity, is_wildcard
from yingda.nlu.lexicon import disjoint
from yingda.nlu.matcher import LONGEST_SENTENCE
from yingda.nlu.phrasebook import TALK
from yingda.nlu.templates import Template
from yingda.zh.text import normalise, squeeze

_MOST_HOT_WORDS = 20_000
_SYNTAX = re.compile(r"[{}()\[\]|<>]")


class CustomSkill(Skill):
    """Asks for required slots and for confirmation, then gives the intent's fixed answer."""

    priority = 100
    previews = True

    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        self.name = f"custom:{definition.service}"
        self.intents = {intent.name: intent for intent in definition.intents}
        self.entity_names = sorted({rule.entity for intent in definition.intents for rule in intent.slots.values()})
        self._entities: dict[str, Entity] = {name: Words(words) for name, words in definition.entities.items()}
        self._entities |= {name: entity for name in self.entity_names if (entity := builtin_entity(name))}
        self.reader = Reader(self.name, definition, self.intents, self._entities, self.entity_names)

    def share(self, entities: Mapping[str, Words]) -> None:
        """Take from entity files what the skill uses and does not define. Call it before `prepare`."""
        self._entities |= {
            name: entities[name] for name in self.entity_names if name in entities.keys() - self._entities
        }

    def undefined_entities(self) -> list[str]:
        """Those that a template's slot names, and that are misspelt or whose file was not given."""
        rules = {
            (blank.name, intent.slots[blank.name].entity)
            for intent in self.intents.values()
            for template in intent.templates
            for blank in template.blanks
        }
        named = {entity for slot, entity in rules if entity != slot and not is_wildcard(entity)}
        return sorted(named - self._entities.keys())

    def teach(
        self, intent: str | None, text: str, now: datetime, spans: Sequence[tuple[str, int, int]] | None = None
    ) -> None:
        """Add a sentence to an intent's examples, or with none, to the skill's `not` list. The last lesson wins.

        `spans` are its slots; by default, the entity values in it. Call it before `prepare`.
        """
        key = squeeze(text)
        if intent is None:
            self.reader.others[key] = text
        if (known := self.intents.get(intent or "")) is None:
            return  # The intent may have been removed since.
        self.reader.others.pop(key, None)
        self.reader.taught[key] = known.name
        text = _SYNTAX.sub(" ", normalise(text))
        if spans is None:
            values = disjoint(
                hit._replace(canonical=name)
                for name, rule in known.slots.items()
                if rule.entity in self._entities
                for hit in self._entities[rule.entity].find(text, now)
                if hit.score == 1
            )
            spans = [(hit.canonical, hit.begin, hit.end) for hit in values]
        for name, begin, end in sorted((each for each in spans if each[0] in known.slots), key=lambda each: -each[1]):
            text = f"{text[:begin]}{{{text[begin:end]}:{name}}}{text[end:]}"
        self.intents[known.name] = structs.replace(known, examples=[*known.examples, Template(text)])

    def prepare(self, setup: Setup) -> None:
        self.reader.prepare(setup)
        self.examples = [self.sentence_for(name, {}) for name, intent in self.intents.items() if intent.entrance]

    def sentence_for(self, intent: str, values: Mapping[str, str]) -> str:
        """A short way to ask for it. A slot that it needs and `values` lack gets the first word of its list."""
        return wording.doing(self.intents[intent], {**self._some_values(self.intents[intent]), **values})

    def index(self, entity: DynamicEntity) -> None:
        if {entity.name, entity.name.rpartition(".")[2]}.intersection(self.entity_names):
            compiled(entity).lexicon.find("啊")

    def meet(self, others: Sequence[str]) -> None:
        self.reader.avoid(others)

    def understand(self, text: str, turn: Turn) -> list[Match]:
        return self.reader.understood(turn.saying(text)).matches

    def verbatim(self, text: str, turn: Turn) -> Iterator[tuple[int, int]]:
        matches = self.understand(text, turn)
        if not matches or matches[0].weak or matches[0].leftover:
            return
        is_one = matches[0].template or self.reader.explains_each_clause(matches[0].intent, turn.saying(text))
        next_request = TALK.regex("connective" if is_one else "joint")
        if matches[0].score >= SURE_TEMPLATE and not next_request.search(turn.utterance.said):
            yield 0, len(text)
        for slot in matches[0].slots:
            if slot.begin is not None and slot.end is not None:
                following = TALK.regex("connective").search(text, slot.begin, slot.end)
                yield slot.begin, following.start() if following else slot.end

    def parts(self, text: str, turn: Turn) -> Sequence[str]:
        _, values, matches, _ = self.reader.understood(turn)
        if len(text) > LONGEST_SENTENCE or any(each.template and not each.weak for each in matches):
            return ()
        parts, pending = listing.parts(text, values), turn.pending
        if not parts and (halves := listing.sharing_a_verb(text, values.text)):
            best = (each for half in halves for each in self.understand(half, turn)[:1])
            return halves if len({each.intent for each in best if each.score >= SURE_TEMPLATE}) == 2 else ()
        if parts and pending and pending.skill == self.name and (slot := pending.slot):
            fills = (self.fill(pending.match, slot, part, turn) for part in parts)
            if all(each and each.slot(slot) and not each.weak for each in fills):
                return parts
        return parts if all(any(not each.leftover for each in self.understand(part, turn)) for part in parts) else ()

    def fill(self, match: Match, slot: str, text: str, turn: Turn) -> Match | None:
        # The file may have changed since the question was asked.
        return self._reply(match, text, turn).to_question(slot) if match.intent in self.intents else None

    def amend(self, match: Match, text: str, turn: Turn) -> Match | None:
        if match.intent not in self.intents:
            return None
        # Other clauses may give the reason: 再加一个人，一共四位.
        clauses = TALK.regex("pause").split(plain := normalise(text))
        turned = PHRASES.regex("turns_to").split(plain)[1:]
        pieces = (text, *turned[-1:], *reversed(clauses[: 3 * (len(clauses) > 1)]))
        tried = (self._reply(match, each, turn).as_amendment() for each in pieces)
        return next((each for each in tried if each and wording.spoken(each) != wording.spoken(match)), None)

    def respond(self, match: Match, turn: Turn) -> Replies:
        intent = self.intents[match.intent]
        fuller = with_earlier_values(match, self.name, self.intents, self.reader.fillers, turn)
        if "wake" not in self.reader.profiles[match.intent].notions:
            fuller = in_daytime(fuller, turn.now)
        if fuller != match:
            turn.revise(match := fuller)
        for name, rule in intent.slots.items():
            if (value := match.get(name)) is not None and (refusal := wording.refusal(rule, value)):
                rest = structs.replace(match, slots=tuple(each for each in match.slots if each.name != name))
                return Ask(refusal + wording.worded(rule.prompts or ["请再说一次。"], rest), name, rest)
        for name, rule in intent.slots.items():
            if rule.prompts and ((slot := match.slot(name)) is None or lacks_its_hour(slot, rule.prompts, turn.now)):
                question = wording.worded(rule.prompts, match)
                return Ask(question, name, choices=self._choices(rule.entity, question, turn.request))
        if intent.confirmations and not match.confirmed:
            return Confirm(wording.worded(intent.confirmations, match))
        return self.fulfil(intent, match, turn)

    def fulfil(self, intent: Intent, match: Match, turn: Turn) -> Replies:
        """The answer, once nothing is left to ask."""
        answer = Answer(wording.worded(intent.answers or [""], match), data=intent.data)
        chips = [wording.worded([chip], match) for chip in intent.chips]
        return (answer, Chips(chips, generated=True)) if chips else answer

    def abilities(self, turn: Turn) -> list[Ability]:
        def schema(rule: SlotRule) -> dict[str, object]:
            choices = self._choices(rule.entity, "", turn.request)
            about = "".join(rule.prompts[:1]) + "照用户的原话填写，没说就不填。"
            return {"type": "string", "description": about} | (
                {"enum": choices} if 0 < len(choices) < wording.MOST_CHOICES else {}
            )

        return [
            Ability(
                self.definition.service,
                name,
                "；".join(
                    [
                        self.sentence_for(name, {}),
                        *(plainest(each, {}) or "" for each in intent.examples[:3]),
                    ]
                ),
                {slot: schema(rule) for slot, rule in intent.slots.items() if not rule.hidden},
            )
            for name, intent in self.intents.items()
            if self.reader.listens_for(name, turn) and squeeze(turn.query) not in self.reader.others
        ]

    def called(self, ability: str, arguments: Mapping[str, str], turn: Turn) -> Match | None:
        """Each argument is read as if the user had given it as a reply. One that is no value is asked for."""
        match = self.reader.match(ability, (), turn.query)
        for name in arguments.keys() & self.intents[ability].slots.keys():
            filled = self.fill(match, name, arguments[name][:LONGEST_SENTENCE], turn)
            if filled and (slot := filled.slot(name)):
                match = match.with_slots(structs.replace(slot, begin=None, end=None))
        intent = self.intents[ability]
        return structs.replace(match, doubt=wording.doubt(intent, wording.doing(intent, wording.spoken(match))))

    def hot_words(self, request: Request) -> Iterable[str]:
        lists: list[Entity] = [words for name in self.entity_names for words in uploaded(name, request)]
        lists += [self._entities[name] for name in sorted(self._entities) if builtin_entity(name) is None]
        return islice(chain.from_iterable(words.examples for words in lists), _MOST_HOT_WORDS)

    def _reply(self, match: Match, text: str, turn: Turn) -> Reply:
        values = self.reader.values(text, turn)
        return Reply(
            match, self.intents[match.intent], self.reader.fillers[match.intent], values, turn.saying(text).utterance
        )

    def _choices(self, entity: str, question: str, request: Request) -> list[str]:
        lists = [*uploaded(entity, request), self._entities.get(entity)] if builtin_entity(entity) is None else []
        return wording.choices([each for each in lists if isinstance(each, Words)], question)

    def _some_values(self, intent: Intent) -> dict[str, str]:
        entities = {name: self._entities.get(rule.entity) for name, rule in intent.slots.items()}
        return {
            name: each.canonical[0] for name, each in entities.items() if isinstance(each, Words) and each.canonical
        }
