"""A skill made from a definition: templates first, then what was learned from its examples."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple

from msgspec import structs

from yingda.answerers.skills.custom import listing, wording
from yingda.answerers.skills.custom.daytime import in_daytime, lacks_its_hour
from yingda.answerers.skills.custom.definition import Definition, Intent, SlotRule
from yingda.answerers.skills.custom.evidence import Profile
from yingda.answerers.skills.custom.filling import Filler
from yingda.answerers.skills.custom.replying import Reply, to_slot
from yingda.answerers.skills.custom.samples import plainest, samples_of
from yingda.answerers.skills.custom.values import SlotValues, compiled, uploaded
from yingda.base.meaning import Match
from yingda.base.replies import Answer, Ask, Chips, Confirm, Replies
from yingda.base.request import DynamicEntity, Request
from yingda.engine.remarks import previous
from yingda.engine.skill import Ability, Setup, Skill
from yingda.engine.turn import Turn
from yingda.nlu.dialogue import PHRASES
from yingda.nlu.entities import Entity, Words, builtin_entity, is_wildcard
from yingda.nlu.gist import is_a_name
from yingda.nlu.lexicon import Hit, disjoint
from yingda.nlu.matcher import LONGEST_SENTENCE, Matcher, Parse
from yingda.nlu.phrasebook import TALK
from yingda.nlu.template_search import Filled
from yingda.nlu.templates import Template
from yingda.nlu.utterance import Mood
from yingda.zh.text import normalise, squeeze

if TYPE_CHECKING:
    from yingda.answerers.skills.custom.guessing import Candidate, Guess, Guesser, Opinions

DIALOGUE_SECONDS = 120

_MOST_RESULTS = 3
_MOST_HOT_WORDS = 20_000
# A template that fits this well is believed without asking the learned model.
_SURE_TEMPLATE = 0.9
_SYNTAX = re.compile(r"[{}()\[\]|<>]")
_MOST_WORDINGS = 12


class _Understood(NamedTuple):
    turn: Turn
    values: SlotValues
    matches: list[Match]
    candidates: Sequence[Candidate] = ()
    """The learned intents that were weighed, if no template and no example settled it."""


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
        self._matcher = Matcher(
            [(intent.name, template) for intent in definition.intents for template in intent.templates]
        )
        self._others = {squeeze(text): text for text in definition.others}
        self._taught: dict[str, str] = {}
        self._profiles: dict[str, Profile] = {}
        self._fillers: dict[str, Filler] = {}
        self._guesser: Guesser | None = None
        self._last: _Understood | None = None
        self.wordings: dict[str, list[str]] = {}
        """A few sentences for each intent, if the skill learns from only a few."""

    def share(self, entities: Mapping[str, Words]) -> None:
        """Take from entity files what the skill uses and does not define. Call it before `prepare`."""
        self._entities = {name: entities[name] for name in self.entity_names if name in entities} | self._entities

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
            self._others[key] = text
        if (known := self.intents.get(intent or "")) is None:
            return  # The intent may have been removed since.
        self._others.pop(key, None)
        self._taught[key] = known.name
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
        # Indexes are built on first use, which must not fall in a turn.
        self._matcher.match("", lambda *_: (), 1)
        for entity in self._entities.values():
            entity.find("", setup.now)
        if self._profiles:
            return
        wordings = {}
        for name, intent in self.intents.items():
            samples = samples_of(intent, self._entities)
            self._profiles[name], self._fillers[name] = Profile(intent, samples, setup.now), Filler(intent, samples)
            wordings[name] = [each.text for each in samples[: min(len(intent.examples) + 4, _MOST_WORDINGS)]]
        entrances = [intent for intent in self.intents.values() if intent.entrance]
        self.examples = [wording.doing(intent, self._some_values(intent)) for intent in entrances]
        if any(intent.examples for intent in self.intents.values()):
            from yingda.answerers.skills.custom.guessing import Guesser
            from yingda.answerers.skills.custom.learner import Learner

            learner = Learner(list(self.intents.values()), self._entities, setup.cache)
            self._guesser = Guesser(self.intents, learner, self._profiles, self._fillers)
            self.wordings = {} if self._guesser.well_taught else wordings
            self.meet(())

    def index(self, entity: DynamicEntity) -> None:
        if {entity.name, entity.name.rpartition(".")[2]}.intersection(self.entity_names):
            compiled(entity).lexicon.find("啊")

    def meet(self, others: Sequence[str]) -> None:
        if self._guesser:
            self._guesser.avoid([*self._others.values(), *others])

    def understand(self, text: str, turn: Turn) -> list[Match]:
        return self._understood(turn.saying(text)).matches

    def is_unsure(self, turn: Turn) -> bool:
        return self._guesser is not None and self._guesser.are_in_doubt(self._understood(turn).candidates)

    def reconsider(self, turn: Turn, opinions: Opinions) -> list[Match]:
        _, values, matches, candidates = self._understood(turn)
        guesses = self._guesser.best(candidates, turn.utterance, values, opinions) if self._guesser else []
        return self._with_guesses([each for each in matches if each.template], guesses, turn)

    def verbatim(self, text: str, turn: Turn) -> Iterator[tuple[int, int]]:
        matches = self.understand(text, turn)
        if not matches or matches[0].weak or matches[0].leftover:
            return
        weighed = [each for each in self._understood(turn.saying(text)).candidates if each.intent == matches[0].intent]
        explains_each_clause = matches[0].template or any("elsewhere" not in each.features for each in weighed)
        next_request = TALK.regex("connective" if explains_each_clause else "joint")
        if matches[0].score >= _SURE_TEMPLATE and not next_request.search(turn.utterance.said):
            yield 0, len(text)
        for slot in matches[0].slots:
            if slot.begin is not None and slot.end is not None:
                following = TALK.regex("connective").search(text, slot.begin, slot.end)
                yield slot.begin, following.start() if following else slot.end

    def parts(self, text: str, turn: Turn) -> Sequence[str]:
        _, values, matches, _ = self._understood(turn)
        if len(text) > LONGEST_SENTENCE or any(each.template and not each.weak for each in matches):
            return ()
        parts, pending = listing.parts(text, values), turn.pending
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
        fuller = self._with_earlier_values(match, turn)
        if "wake" not in self._profiles[match.intent].notions:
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
                        wording.doing(intent, self._some_values(intent)),
                        *(plainest(each, {}) or "" for each in intent.examples[:3]),
                    ]
                ),
                {slot: schema(rule) for slot, rule in intent.slots.items() if not rule.hidden},
            )
            for name, intent in self.intents.items()
            if self._listens_for(name, turn) and squeeze(turn.query) not in self._others
        ]

    def called(self, ability: str, arguments: Mapping[str, str], turn: Turn) -> Match | None:
        """Each argument is read as if the user had given it as a reply. One that is no value is asked for."""
        match = self._match(ability, (), turn.query)
        for name in arguments.keys() & self.intents[ability].slots.keys():
            filled = self.fill(match, name, arguments[name][:LONGEST_SENTENCE], turn)
            if filled and (slot := filled.slot(name)):
                match = match.with_slots(structs.replace(slot, begin=None, end=None))
        return structs.replace(match, doubt=wording.doubt(self.intents[ability], match))

    def hot_words(self, request: Request) -> Iterable[str]:
        lists: list[Entity] = [words for name in self.entity_names for words in uploaded(name, request)]
        lists += [self._entities[name] for name in sorted(self._entities) if builtin_entity(name) is None]
        return islice(chain.from_iterable(words.examples for words in lists), _MOST_HOT_WORDS)

    def _understood(self, turn: Turn) -> _Understood:
        # An utterance is usually one sub-intent, which `verbatim` and `parts` look at first.
        if self._last is None or self._last.turn is not turn:
            values = SlotValues(turn.query, self._entities, turn, self.entity_names)
            skipped = len(turn.query) > LONGEST_SENTENCE or squeeze(turn.query) in self._others
            self._last = _Understood(turn, values, []) if skipped else self._read(values, turn)
        return self._last

    def _read(self, values: SlotValues, turn: Turn) -> _Understood:
        def values_of(intent: str, slot: str) -> list[Hit[str]] | None:
            entity = self.intents[intent].slots[slot].entity
            return None if is_wildcard(entity) else values.of(entity)

        taught = self._taught.get(squeeze(values.text))
        parses = self._matcher.match(values.text, values_of, self.definition.threshold)
        parses = [each for each in parses if self._listens_for(each.intent, turn) and taught in (None, each.intent)]
        matches = [self._from_template(each, values, turn) for each in parses if self._is_sound(each, turn)]
        if self._guesser is None or any(each.score >= _SURE_TEMPLATE and not each.weak for each in matches):
            return _Understood(turn, values, self._with_guesses(matches, [], turn))
        listens_for = partial(self._listens_for, turn=turn)
        if (known := self._guesser.known(turn.utterance, values, listens_for)) is not None:
            return _Understood(turn, values, self._with_guesses(matches, known, turn))
        candidates = self._guesser.candidates(turn.utterance, values, listens_for)
        guesses = self._guesser.best(candidates, turn.utterance, values, None)
        return _Understood(turn, values, self._with_guesses(matches, guesses, turn), candidates)

    def _with_guesses(self, matches: list[Match], guesses: Sequence[Guess], turn: Turn) -> list[Match]:
        learned = [
            structs.replace(self._match(intent, slots, turn.query), score=score, weak=weak, leftover=leftover)
            for intent, score, slots, weak, leftover in guesses
            if all(intent != each.intent for each in matches)
        ]
        return sorted(matches + learned, key=lambda match: (match.weak, -match.score))[:_MOST_RESULTS]

    def _is_sound(self, parse: Parse, turn: Turn) -> bool:
        """Free text swallows anything, so it must be a name, and the sentence must be put as the samples are."""
        free = [hit.word for _, hit in parse.fit.slots if not hit.canonical]
        if parse.fit.all_wildcard or not free:
            return True
        mood = turn.utterance.mood
        opens = any(hit.begin <= turn.utterance.core[0] for _, hit in parse.fit.slots if not hit.canonical)
        usual = mood in (Mood.REQUEST, Mood.QUESTION) or not opens or self._profiles[parse.intent].moods[mood] > 0
        profile = self._profiles[parse.intent]
        has_a_question = any(turn.saying(each).utterance.asks for each in free) or not all(map(is_a_name, free))
        swallows_a_question = turn.utterance.asks and profile.acts and not profile.moods[Mood.QUESTION]
        is_ragged = not all(is_a_name(each) and not TALK.regex("pause").search(each) for each in free)
        # With examples to fall back on, a skill can afford to be particular.
        return usual and not (
            self._guesser and ((swallows_a_question and has_a_question) or (is_ragged and profile.acts))
        )

    def _from_template(self, parse: Parse, values: SlotValues, turn: Turn) -> Match:
        intent, template, fit = parse
        slots = fit.slots if fit.score == 1 else self._fillers[intent].reconsider(fit.slots, values)
        match = self._match(intent, slots, turn.query, fit.repairs)
        # A template that is all wildcard would otherwise take every sentence from every skill.
        if fit.all_wildcard and self.intents[intent].entrance:
            return structs.replace(match, score=fit.score, template=template.source, weak=True, acts=False)
        return structs.replace(match, score=fit.score, template=template.source)

    def _match(self, name: str, slots: Sequence[Filled], text: str, repairs: Sequence[tuple[int, str]] = ()) -> Match:
        corrected = list(text)
        for position, character in repairs:
            corrected[position] = character
        for _, hit in slots:
            if hit.score < 1 and len(hit.word) == hit.end - hit.begin:
                corrected[hit.begin : hit.end] = hit.word
        meant, intent = "".join(corrected), self.intents[name]
        shown = tuple(to_slot(filled, meant) for filled in slots if not intent.slots[filled.name].hidden)
        match = Match(
            self.definition.service,
            name,
            shown,
            "" if meant == text else meant,
            custom=True,
            acts=self._profiles[name].acts,
        )
        return structs.replace(match, doubt=wording.doubt(intent, match))

    def _listens_for(self, intent: str, turn: Turn) -> bool:
        if self.intents[intent].entrance:
            return True
        last = turn.history[-1] if turn.history else None
        return bool(last and last.route == self.name and turn.now.timestamp() - last.at <= DIALOGUE_SECONDS)

    def _reply(self, match: Match, text: str, turn: Turn) -> Reply:
        values = SlotValues(text, self._entities, turn, self.entity_names)
        return Reply(
            match, self.intents[match.intent], self._fillers[match.intent], values, turn.saying(text).utterance
        )

    def _with_earlier_values(self, match: Match, turn: Turn) -> Match:
        """再打扫一下 shares the room of the request before. A question takes any of its values: 它还要多久."""
        intent, last = self.intents[match.intent], previous(turn)
        goes_on = not match.acts or (last and last.done and TALK.regex("one_more").match(turn.utterance.plain))
        just_before = [last] if last and goes_on and turn.now.timestamp() - last.at <= DIALOGUE_SECONDS else []
        for earlier in (*turn.history[len(turn.history) - turn.index :], *just_before):
            if not (earlier.match and earlier.route == self.name and earlier.match.intent in self.intents):
                continue
            habits = self._fillers[earlier.match.intent].habits
            for slot in earlier.match.slots:
                is_missing = slot.name in intent.slots and intent.slots[slot.name].prompts and not match.slot(slot.name)
                if is_missing and slot.name in habits and (not match.acts or "label" in habits[slot.name].counts):
                    match = match.with_slots(structs.replace(slot, begin=None, end=None))
        return match

    def _choices(self, entity: str, question: str, request: Request) -> list[str]:
        lists = [*uploaded(entity, request), self._entities.get(entity)] if builtin_entity(entity) is None else []
        return wording.choices([each for each in lists if isinstance(each, Words)], question)

    def _some_values(self, intent: Intent) -> dict[str, str]:
        entities = {name: self._entities.get(rule.entity) for name, rule in intent.slots.items()}
        return {
            name: each.canonical[0] for name, each in entities.items() if isinstance(each, Words) and each.canonical
        }
