"""What a sentence means to one skill: by its templates first, then by what was learned from its examples."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from msgspec import structs

from yingda.answerers.skills.custom import wording
from yingda.answerers.skills.custom.carrying import DIALOGUE_SECONDS
from yingda.answerers.skills.custom.definition import Definition, Intent
from yingda.answerers.skills.custom.evidence import Profile
from yingda.answerers.skills.custom.filling import Filler
from yingda.answerers.skills.custom.replying import to_slot
from yingda.answerers.skills.custom.samples import samples_of
from yingda.answerers.skills.custom.values import SlotValues
from yingda.base.meaning import Match
from yingda.engine.skill import Setup
from yingda.engine.turn import Turn
from yingda.nlu.entities import Entity, is_wildcard
from yingda.nlu.gist import is_a_name
from yingda.nlu.lexicon import Hit
from yingda.nlu.matcher import LONGEST_SENTENCE, Matcher, Parse
from yingda.nlu.phrasebook import TALK
from yingda.nlu.template_search import Filled
from yingda.nlu.utterance import Mood
from yingda.zh.text import normalise, squeeze

if TYPE_CHECKING:
    from yingda.answerers.skills.custom.guessing import Candidate, Guess, Guesser, Opinions

SURE_TEMPLATE = 0.9
"""A template that fits this well is believed without asking the learned model."""
_MOST_RESULTS = 3
_MOST_WORDINGS = 12


class Understood(NamedTuple):
    turn: Turn
    values: SlotValues
    matches: list[Match]
    candidates: Sequence[Candidate] = ()
    """The learned intents that were weighed, if no template and no example settled it."""


class Reader:
    def __init__(
        self,
        route: str,
        definition: Definition,
        intents: Mapping[str, Intent],
        entities: Mapping[str, Entity],
        entity_names: Sequence[str],
    ) -> None:
        """`intents` and `entities` may gain lessons and word lists until `prepare`."""
        self._route, self._definition, self._intents = route, definition, intents
        self._entities, self._entity_names = entities, entity_names
        self._matcher = Matcher(
            [(intent.name, template) for intent in definition.intents for template in intent.templates]
        )
        self.others = {squeeze(text): text for text in definition.others}
        """Sentences to leave alone."""
        self.taught: dict[str, str] = {}
        """The intent of each sentence that a lesson has settled."""
        self.profiles: dict[str, Profile] = {}
        self.fillers: dict[str, Filler] = {}
        self.wordings: dict[str, list[str]] = {}
        """A few sentences for each intent, if the skill learns from only a few."""
        self.guesser: Guesser | None = None
        self._last: Understood | None = None

    def prepare(self, setup: Setup) -> None:
        # Indexes are built on first use, which must not fall in a turn.
        self._matcher.match("", lambda *_: (), 1)
        for entity in self._entities.values():
            entity.find("", setup.now)
        if self.profiles:
            return
        wordings = {}
        for name, intent in self._intents.items():
            samples = samples_of(intent, self._entities)
            self.profiles[name], self.fillers[name] = Profile(intent, samples, setup.now), Filler(intent, samples)
            wordings[name] = [each.text for each in samples[: min(len(intent.examples) + 4, _MOST_WORDINGS)]]
        if any(intent.examples for intent in self._intents.values()):
            from yingda.answerers.skills.custom.guessing import Guesser
            from yingda.answerers.skills.custom.learner import Learner

            learner = Learner(list(self._intents.values()), self._entities, setup.cache)
            self.guesser = Guesser(self._intents, learner, self.profiles, self.fillers)
            self.wordings = {} if self.guesser.well_taught else wordings
            self.avoid(())

    def avoid(self, sentences: Sequence[str]) -> None:
        if self.guesser:
            self.guesser.avoid([*self.others.values(), *sentences])

    def values(self, text: str, turn: Turn) -> SlotValues:
        return SlotValues(text, self._entities, turn, self._entity_names)

    def explains_each_clause(self, intent: str, turn: Turn) -> bool:
        if self.guesser and self.guesser.well_taught:
            return self.guesser.has_one_request(TALK.regex("pause").split(turn.utterance.said))
        weighed = self.understood(turn).candidates
        return any(each.intent == intent and "elsewhere" not in each.features for each in weighed)

    def is_unsure(self, turn: Turn) -> bool:
        return self.guesser is not None and self.guesser.are_in_doubt(self.understood(turn).candidates)

    def reconsider(self, turn: Turn, opinions: Opinions) -> list[Match]:
        _, values, matches, candidates = self.understood(turn)
        guesses = self.guesser.best(candidates, turn.utterance, values, opinions) if self.guesser else []
        return self._with_guesses([each for each in matches if each.template], guesses, turn)

    def understood(self, turn: Turn) -> Understood:
        # An utterance is usually one sub-intent, which `verbatim` and `parts` look at first.
        if self._last is None or self._last.turn is not turn:
            values = self.values(turn.query, turn)
            skipped = len(turn.query) > LONGEST_SENTENCE or squeeze(turn.query) in self.others
            self._last = Understood(turn, values, []) if skipped else self._read(values, turn)
        return self._last

    def _read(self, values: SlotValues, turn: Turn) -> Understood:
        def values_of(intent: str, slot: str) -> list[Hit[str]] | None:
            entity = self._intents[intent].slots[slot].entity
            return None if is_wildcard(entity) else values.of(entity)

        taught = self.taught.get(squeeze(values.text))
        parses = self._matcher.match(values.text, values_of, self._definition.threshold)
        parses = [each for each in parses if self.listens_for(each.intent, turn) and taught in (None, each.intent)]
        matches = [self._from_template(each, values, turn) for each in parses if self._is_sound(each, turn)]
        if self.guesser is None or any(each.score >= SURE_TEMPLATE and not each.weak for each in matches):
            return Understood(turn, values, self._with_guesses(matches, [], turn))
        listens_for = partial(self.listens_for, turn=turn)
        if (known := self.guesser.known(turn.utterance, values, listens_for)) is not None:
            return Understood(turn, values, self._with_guesses(matches, known, turn))
        candidates = self.guesser.candidates(turn.utterance, values, listens_for)
        guesses = self.guesser.best(candidates, turn.utterance, values, None)
        return Understood(turn, values, self._with_guesses(matches, guesses, turn), candidates)

    def _with_guesses(self, matches: list[Match], guesses: Sequence[Guess], turn: Turn) -> list[Match]:
        learned = [
            structs.replace(self.match(intent, slots, turn.query), score=score, weak=weak, leftover=leftover)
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
        usual = mood in (Mood.REQUEST, Mood.QUESTION) or not opens or self.profiles[parse.intent].moods[mood] > 0
        profile = self.profiles[parse.intent]
        has_a_question = any(turn.saying(each).utterance.asks for each in free) or not all(map(is_a_name, free))
        swallows_a_question = turn.utterance.asks and profile.acts and not profile.moods[Mood.QUESTION]
        is_ragged = not all(is_a_name(each) and not TALK.regex("pause").search(each) for each in free)
        # With examples to fall back on, a skill can afford to be particular.
        return usual and not (
            self.guesser and ((swallows_a_question and has_a_question) or (is_ragged and profile.acts))
        )

    def _from_template(self, parse: Parse, values: SlotValues, turn: Turn) -> Match:
        intent, template, fit = parse
        slots = fit.slots if fit.score == 1 else self.fillers[intent].reconsider(fit.slots, values)
        match = self.match(intent, slots, turn.query, fit.repairs)
        # A template that is all wildcard would otherwise take every sentence from every skill.
        if fit.all_wildcard and self._intents[intent].entrance:
            return structs.replace(match, score=fit.score, template=template.source, weak=True, acts=False)
        return structs.replace(match, score=fit.score, template=template.source)

    def match(self, name: str, slots: Sequence[Filled], text: str, repairs: Sequence[tuple[int, str]] = ()) -> Match:
        corrected = list(text)
        for position, character in repairs:
            corrected[position] = character
        for _, hit in slots:
            if hit.score < 1 and len(hit.word) == hit.end - hit.begin:
                corrected[hit.begin : hit.end] = hit.word
        meant, intent = "".join(corrected), self._intents[name]
        shown = tuple(to_slot(filled, meant) for filled in slots if not intent.slots[filled.name].hidden)
        match = Match(
            self._definition.service,
            name,
            shown,
            "" if meant == text else meant,
            custom=True,
            acts=self.profiles[name].acts,
        )
        doing = wording.doing(intent, wording.spoken(match))
        return structs.replace(match, doubt=wording.doubt(intent, doing), notes={"doing": normalise(doing)})

    def listens_for(self, intent: str, turn: Turn) -> bool:
        if self._intents[intent].entrance:
            return True
        last = turn.history[-1] if turn.history else None
        return bool(last and last.route == self._route and turn.now.timestamp() - last.at <= DIALOGUE_SECONDS)
