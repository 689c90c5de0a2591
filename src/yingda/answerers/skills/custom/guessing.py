"""Readings of a sentence that fits no template well: learned from the examples, and known for what they are worth."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from yingda.answerers.skills.custom.definition import Intent
from yingda.answerers.skills.custom.evidence import Evidence, Gist, Key, Profile
from yingda.answerers.skills.custom.filling import Filler, Filling
from yingda.answerers.skills.custom.learner import Learner
from yingda.answerers.skills.custom.odds import FIRST_LOOK, SECOND_LOOK, chances, log_odds
from yingda.answerers.skills.custom.values import SlotValues
from yingda.nlu.gist import Sign, gist
from yingda.nlu.phrasebook import TALK, Word
from yingda.nlu.quantities import counts_things
from yingda.nlu.template_search import Filled
from yingda.nlu.utterance import Mood, Utterance, content_words, core
from yingda.zh.text import normalise

# With this many examples the classifier knows the ways to say each intent, and is believed alone.
WELL_TAUGHT = 400
_SURE_OF_MANY, _CLEAR_LEAD = 0.62, 0.8
# Acting at once needs more certainty than asking for a value or for a yes.
_TO_ACT_ON_A_QUESTION, _TO_ACT, _TO_ASK = 0.7, 0.48, 0.35
_FITTED_TO, _MOST_TRUST = 5, 1.5
_A_SCRAP = 2
_WEIGHED = 3
_LEAST_LEAD = -0.6
_MOST_FOREIGN = 5000
_COULD_BE_A_REQUEST = ("how", "where")

_HOPELESS, _BEYOND_DOUBT = 0.005, 0.97

Opinions = Mapping[str, Mapping[str, float]]
"""For each intent, the evidence that takes time to get."""


class Guess(NamedTuple):
    intent: str
    score: float
    slots: Sequence[Filled]
    weak: bool = False
    leftover: tuple[str, ...] = ()


class Candidate(NamedTuple):
    intent: str
    filling: Filling
    unexplained: tuple[str, ...]
    features: dict[str, float]
    may_be_sure: bool

    def log_odds(self, opinions: Opinions | None = None) -> float:
        first = log_odds(FIRST_LOOK, self.features)
        return first if opinions is None else log_odds(SECOND_LOOK, {FIRST_LOOK: first, **opinions[self.intent]})


class Guesser:
    def __init__(
        self,
        intents: Mapping[str, Intent],
        learner: Learner,
        profiles: Mapping[str, Profile],
        fillers: Mapping[str, Filler],
    ) -> None:
        self._intents, self._learner, self._fillers = intents, learner, fillers
        self._evidence = Evidence(profiles)
        self._entities = {name: {rule.entity for rule in each.slots.values()} for name, each in intents.items()}
        self.well_taught = sum(len(intent.examples) for intent in intents.values()) >= WELL_TAUGHT
        self._foreign: dict[Key, list[Gist]] = {}

    def avoid(self, sentences: Sequence[str]) -> None:
        """Learn sentences that belong to others."""
        foreign = defaultdict(list)
        for plain in map(normalise, sentences[:_MOST_FOREIGN]):
            sample = _gist(plain)
            for key in sample.keys:
                foreign[key].append(sample)
        self._foreign = dict(foreign)

    def known(self, utterance: Utterance, values: SlotValues, listens_for: Callable[[str], bool]) -> list[Guess] | None:
        """None if the examples are too few to go by, so that the `candidates` must be weighed."""
        if (taught := self._learner.taught(values.text)) and listens_for(taught):
            return [Guess(taught, 1.0, self._learner.slots(taught, values))]
        return self._by_classifier(self._leads(values, listens_for), utterance, values) if self.well_taught else None

    def has_one_request(self, clauses: Sequence[str]) -> bool:
        """A classifier with many intents has one for any scrap, such as 好吧. Only a clear lead makes a request."""
        clear = set()
        for clause in filter(content_words, clauses):
            ranked = sorted(((lead, name) for name, lead in self._learner.leads(clause).items()), reverse=True)
            (lead, name), (second, _), *_ = *ranked, (0.0, ""), (0.0, "")
            if lead <= 0:
                return False  # It may be another skill's.
            if self._learner.taught(clause) or (len(clause) > _A_SCRAP and lead - max(second, 0) > _CLEAR_LEAD):
                clear.add(name)
        return len(clear) < 2

    @staticmethod
    def are_in_doubt(candidates: Sequence[Candidate]) -> bool:
        return _HOPELESS < max(chances([each.log_odds() for each in candidates]), default=0) < _BEYOND_DOUBT

    def best(
        self, candidates: Sequence[Candidate], utterance: Utterance, values: SlotValues, opinions: Opinions | None
    ) -> list[Guess]:
        if not candidates:
            return []
        weighed = zip(chances([each.log_odds(opinions) for each in candidates]), candidates, strict=True)
        chance, best = max(weighed, key=itemgetter(0))
        intent, profile = self._intents[best.intent], self._evidence.profiles[best.intent]
        if chance < _TO_ASK:
            return []
        filled = {each.name for each in best.filling.slots}
        asks_anyway = intent.confirmations or any(
            rule.prompts and name not in filled for name, rule in intent.slots.items()
        )
        to_act = _TO_ACT_ON_A_QUESTION if best.features["asks of a deed"] else _TO_ACT
        sure = best.may_be_sure and (chance >= to_act or not profile.acts or bool(asks_anyway))
        strays = tuple(values.text[slice(*span)] for span in best.filling.strays if profile.acts)
        leftover = strays or (() if sure else best.unexplained or (utterance.said,))
        score = (
            0.9
            if sure and chance >= _TO_ACT_ON_A_QUESTION and not best.unexplained
            else round(min(0.5 + chance / 2, 0.89), 4)
        )
        return [Guess(best.intent, score, best.filling.slots, not sure, leftover)]

    def candidates(
        self, utterance: Utterance, values: SlotValues, listens_for: Callable[[str], bool]
    ) -> list[Candidate]:
        """The intents that the sentence may have, each with what speaks for and against it."""
        if TALK.regex("not_to_us").search(utterance.said) or TALK.regex("on_the_phone").match(utterance.plain):
            return []
        leads = self._leads(values, listens_for)
        named = {entity for entity, _ in values.words}
        leads = {
            name: lead
            for name, lead in leads.items()
            if lead > _LEAST_LEAD or not named.isdisjoint(self._entities[name])
        }
        if not leads:
            return []
        marked = [Word(hit.begin, hit.end, "value", entity) for entity, hit in values.words]
        signs = gist(values.text, utterance.core, marked)
        signs = list(dict.fromkeys([*signs, *(Sign("value", each.meaning, each.begin, each.end) for each in marked)]))
        support = {name: self._evidence.support(name, signs) for name in leads}
        names = [name for name in sorted(leads, key=lambda name: -support[name] - leads[name]) if support[name]]
        foreign = self._nearest_foreign(utterance.said) if names else 0
        found = (self._candidate(name, leads[name], foreign, utterance, values, signs) for name in names[:_WEIGHED])
        return [each for each in found if each]

    def _leads(self, values: SlotValues, listens_for: Callable[[str], bool]) -> dict[str, float]:
        return {name: lead for name, lead in self._learner.leads(values.text).items() if listens_for(name)}

    def _by_classifier(self, leads: Mapping[str, float], utterance: Utterance, values: SlotValues) -> list[Guess]:
        guesses = []
        for name in sorted((name for name in leads if leads[name] > 0), key=leads.__getitem__, reverse=True)[:3]:
            if not self._intents[name].examples:
                break
            score = round(1 - 0.5 * 0.25 ** leads[name], 4)
            is_usual = utterance.mood is Mood.REQUEST or self._evidence.profiles[name].moods[utterance.mood] > 0
            weak = score < _SURE_OF_MANY or not is_usual
            guesses.append(Guess(name, score if weak else max(score, 0.9), self._learner.slots(name, values), weak))
        return guesses

    def _candidate(
        self, name: str, lead: float, foreign: float, utterance: Utterance, values: SlotValues, signs: Sequence[Sign]
    ) -> Candidate | None:
        profile, mood = self._evidence.profiles[name], utterance.mood
        if mood is Mood.REQUEST and utterance.may_ask:
            mood = Mood.QUESTION
        elif (mood is Mood.QUESTION and not _last_clause(utterance).may_ask) or (
            mood is Mood.STORY and TALK.regex("wants").search(utterance.plain)
        ):  # 什么态度，我要投诉
            mood = Mood.REQUEST
        filling = self._fillers[name].fill(values)
        listed = {hit[:2] for _, hit in values.words}
        typed = sum(each.hit[:2] not in listed for each in filling.slots)
        if (
            free := self._learner.free_slots(name, values, filling, signs)
            if lead > _LEAST_LEAD or "《" in values.text
            else []
        ):
            spans = [each.hit[:2] for each in free]
            strays = [span for span in filling.strays if not any(begin <= span[0] < end for begin, end in spans)]
            filling = Filling(
                sorted(filling.slots + free, key=lambda each: each.hit.begin), filling.explained + spans, strays
            )
        # Another intent's value may be a part of this one's own words: the 理财 of 理财经理.
        spelt = [span for span in filling.strays if ("pair", values.text[span[0] : span[0] + 2]) in profile.shares]
        filling = filling._replace(strays=[span for span in filling.strays if span not in spelt])
        unlisted = [span for span in filling.strays if span not in listed]
        weighed = self._evidence.weigh(name, values.text, signs, [*filling.explained, *spelt], unlisted)
        # 酒洒了一桌，叫个服务员: a value in the reason is no part of the request. One said alone, 明天，退房, is.
        reason = [span for span in filling.strays if span[1] <= weighed.begins]
        if len("".join(content_words(values.text[: weighed.begins]))) - sum(end - begin for begin, end in reason) > 1:
            filling = filling._replace(strays=[span for span in filling.strays if span not in reason])
        if _complains(profile, utterance):
            mood, weighed = Mood.REQUEST, weighed._replace(foreign_question="")
        own = {sign[:2] for sign in signs} | {
            ("value", self._intents[name].slots[each.name].entity) for each in filling.slots
        }
        nearest, covered = Gist(own).compare(profile.samples)
        asks_otherwise = mood is Mood.QUESTION and weighed.foreign_question
        if weighed.denied or foreign > max(nearest, 0.85):
            return None
        if profile.acts and asks_otherwise and asks_otherwise not in _COULD_BE_A_REQUEST:
            return None
        is_unusual = (
            mood is not Mood.REQUEST
            and not profile.moods[mood]
            and not (mood is Mood.NEGATION and (profile.undoes or profile.tells_faults))
        )
        if profile.acts and any(values.is_past(each.hit) for each in filling.slots) and not profile.tells_faults:
            return None
        if (
            is_unusual
            and mood is Mood.STORY
            and (not profile.tells_faults or TALK.regex("past").search(utterance.said))
        ):
            return None
        if is_unusual and mood is Mood.CONDITION and not TALK.regex("wants").search(utterance.plain):
            return None
        features = {key: math.sqrt(count) for key, count in weighed.tally.items()} | {
            "bias": 1,
            "has no examples": not self._intents[name].examples,
            "lead": min(max(lead, -1), 1) + self._trust(name) * min(max(lead, 0), 1),
            "nearest sample": nearest,
            "covers a sample": covered,
            "nearer to others": max(foreign - nearest, 0),
            "numbers and times": math.sqrt(typed),
            "free values": bool(free),
            "quoted value": bool(free) and "《" in values.text,
            "tells of the past": profile.acts
            and not profile.tells_faults
            and bool(TALK.regex("did").search(utterance.said)),
            "stray values": bool(filling.strays),
            "asks otherwise": bool(asks_otherwise),
            "asks of a deed": mood is Mood.QUESTION and not profile.moods[mood],
            "tells where others ask": mood is not Mood.QUESTION and not profile.acts,
            "unusual mood": is_unusual,
            "states something": math.sqrt(len(TALK.regex("remark").findall(utterance.said))),
            "asked for": bool(TALK.regex("wants").search(utterance.plain)),
            "unexplained share": weighed.strange,
            "heard alike": any(each.hit.score < 1 for each in filling.slots),
            "to a companion": bool(TALK.regex("to_a_companion").search(utterance.said)),
        }
        # 怎么退房 and 退房能开发票吗 may want an answer, which a table or a document would have.
        wants_an_answer = (
            mood is Mood.QUESTION
            and profile.acts
            and (asks_otherwise or (len(weighed.unexplained) > 1 and "for wh" not in weighed.tally))
        )
        # 云蒙峡在哪 names something that the intent's list does not have.
        names_a_stranger = (
            weighed.strange > 0.3
            and (not filling.slots or bool(asks_otherwise) or "against deed" in weighed.tally)
            and not profile.acts
            and bool(self._intents[name].slots)
        )
        # 健身房有教练吗 asks something else about a value of the intent's.
        asks_beyond = (
            mood is Mood.QUESTION
            and bool(filling.slots)
            and not any(f"for {kind}" in weighed.tally for kind in ("wh", "deed", "state", "pair"))
            and sum(begin >= filling.slots[-1].hit.end for begin, _ in weighed.unexplained) > 1
        )
        is_parted = any(hit.end - hit.begin > len(hit.word) for _, hit in values.words)  # 打个蜡 is a verb too.
        is_counted = any(  # 能给条毯子吗
            counts_things(lead[-1:]) and lead[-2:-1] not in ("这", "那")
            for lead in (values.text[: each.hit.begin] for each in filling.slots)
        )
        is_bare = not (is_parted or is_counted) and (
            profile.acts
            and (len(filling.slots) < 2 or bool(weighed.unexplained))
            and not any(key.startswith("for") and key != "for value" for key in weighed.tally)
            and not any(each.counts in ("things", "people") for each in values.quantities)
        )
        is_aside = profile.acts and ("already done" in weighed.tally or features["to a companion"])
        if is_aside and not TALK.regex("wants").search(utterance.plain):
            return None
        may_be_sure = not (
            names_a_stranger
            or asks_beyond
            or is_bare
            or is_aside
            or wants_an_answer
            or (is_unusual and mood is not Mood.QUESTION)
        )
        return Candidate(name, filling, _words(values.text, weighed.unexplained), features, may_be_sure)

    def _trust(self, name: str) -> float:
        """The weights were fitted to five examples an intent. With more, the classifier's lead is worth more."""
        return min(max(len(self._intents[name].examples) / _FITTED_TO - 1, 0), _MOST_TRUST)

    def _nearest_foreign(self, plain: str) -> float:
        said = _gist(plain)
        rarest = sorted((self._foreign[key] for key in said.keys if key in self._foreign), key=len)[:4]
        return said.compare(other for others in rarest for other in others[:50])[0]


@lru_cache(maxsize=1)  # Each skill asks about the same sentence in turn.
def _gist(plain: str) -> Gist:
    return Gist({sign[:2] for sign in gist(plain, core(plain), ())})


def _last_clause(utterance: Utterance) -> Utterance:
    pauses = [found.end() for found in TALK.regex("pause").finditer(utterance.plain, *utterance.core)]
    return utterance.reworded(utterance.text[pauses[-1] :]) if pauses else utterance


def _complains(profile: Profile, utterance: Utterance) -> bool:
    """空调怎么不凉 reports a fault."""
    return not profile.notions.isdisjoint(("broken", "hurry", "lost")) and bool(
        TALK.regex("complaint").search(utterance.said)
    )


def _words(plain: str, spans: Sequence[tuple[int, int]]) -> tuple[str, ...]:
    places = {place for span in spans for place in range(*span)}
    return content_words("".join(each if place in places else " " for place, each in enumerate(plain)))
