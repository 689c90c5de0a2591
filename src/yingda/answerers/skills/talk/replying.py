"""What small talk says. The words are in `phrases/replies.yaml` and `phrases/pastimes.yaml`."""

import random
from collections.abc import Iterable

from msgspec.structs import replace

from yingda.answerers.repertoire import Repertoire
from yingda.answerers.skills.talk.identity import Identity
from yingda.answerers.skills.talk.listening import PHRASES, RIDDLES, SERVICES
from yingda.base.meaning import Match
from yingda.base.replies import Ask, Chips, Reply
from yingda.engine.turn import Turn
from yingda.nlu.phrasebook.pages import listed

_MOST_NAMED = 8


def reply(match: Match, turn: Turn, identity: Identity, repertoire: Repertoire) -> list[Reply]:
    topic = match.notes["topic"]
    if topic in RIDDLES:
        return _riddle(match, turn)
    if topic in SERVICES:
        told = PHRASES.data["poems"].values() if topic == "poem" else PHRASES.data[topic]
        title = match.get("name")
        return [PHRASES.data["poems"][title] if title else _fresh(told, turn), _chips(topic)]
    replies: list[Reply] = []
    for each in (*match.notes["also"].split(), topic):
        replies += _abilities(turn, repertoire) if each == "abilities" else [_remark(each, match, turn, identity)]
    return [*replies, _chips(topic)] if topic in PHRASES.data["chips"] else replies


def _remark(topic: str, match: Match, turn: Turn, identity: Identity) -> str:
    if topic == "who" and identity.role:
        topic = "who_with_role"
    elif topic == "age" and identity.age:
        topic = "known_age"
    part_of_day = next(name for until, name in PHRASES.data["day"].items() if turn.now.hour < int(until))
    values = identity._asdict() | {"greeting": part_of_day, "wish": match.get("festival")}
    return _fresh((each.format(**values) for each in listed(PHRASES.data["replies"][topic])), turn)


def _abilities(turn: Turn, repertoire: Repertoire) -> list[Reply]:
    offerings, words = repertoire.of(turn), PHRASES.data["abilities"]
    described = [each.about for each in offerings if each.about][:_MOST_NAMED]
    # A developer's own skills are what this assistant is for, and they are known only by their sentences.
    named = (example for each in offerings if not each.about for example in each.examples[: _MOST_NAMED // 2])
    own = list(dict.fromkeys(named))
    examples = [*own, *(each.examples[0] for each in offerings if each.about and each.examples)]
    text = words["own"].format("、".join(f"“{each}”" for each in own[:_MOST_NAMED])) * bool(own)
    text += words["also" if own else "described"].format("；".join(described)) * bool(described)
    return [text, Chips(examples[:3], generated=True)] if examples else [text]


def _riddle(match: Match, turn: Turn) -> list[Reply]:
    topic, words = match.notes["topic"], PHRASES.data["guessing"]
    riddles = PHRASES.data[topic]
    if match.intent == "QUERY":
        riddle = _fresh(riddles, turn)
        asked = replace(match, notes={"topic": topic, "riddle": riddle})
        return [Ask(riddle, "", asked), _chips("guessing")]
    answer = riddles[match.notes["riddle"]].split()[0]
    if match.intent == "HINT":
        return [Ask(words["HINT"].format(size=len(answer)), ""), _chips("guessing")]
    if match.intent == "WRONG" and "missed" not in match.notes:
        return [Ask(words["WRONG"], "", replace(match, notes=match.notes | {"missed": ""})), _chips("guessing")]
    turn.revise(replace(match, notes={"topic": topic}))
    return [words["RIGHT" if match.intent == "RIGHT" else "GIVE_UP"].format(answer=answer), _chips(topic)]


def _fresh(choices: Iterable[str], turn: Turn) -> str:
    """One that this conversation has not had, or else the one that it had longest ago."""
    said_at = {exchange.answer: place for place, exchange in enumerate(turn.history)}
    return min(choices, key=lambda each: (said_at.get(each, -1), random.random()))


def _chips(topic: str) -> Chips:
    return Chips(PHRASES.data["chips"][topic], generated=True)
