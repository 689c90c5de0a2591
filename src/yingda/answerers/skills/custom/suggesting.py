"""The intents to offer when nothing has understood a sentence."""

from collections.abc import Iterator

from yingda.answerers.skills.custom import wording
from yingda.answerers.skills.custom.guessing import Opinions
from yingda.answerers.skills.custom.odds import chances, weighed
from yingda.answerers.skills.custom.skill import CustomSkill
from yingda.engine.turn import Turn

# Log-odds, fitted to the sentences that the tuned robots of `benchmarks/dialogues` did not understand.
# Unexplained words count for nothing here: they are why it was not understood.
_WEIGHTS = {"means it more than others": 6.2, "means a sample": 1.5, "lead": 1.0, "bias": -0.8}
_WORTH_OFFERING = 0.18


def suggestions(skill: CustomSkill, turn: Turn, opinions: Opinions) -> Iterator[tuple[float, str]]:
    """Each is a chance, and a sentence with the values that the user gave."""
    candidates = skill.reader.understood(turn).candidates
    log_odds = [weighed(_WEIGHTS, {**each.features, **opinions[each.intent]}) for each in candidates]
    for each, chance in zip(candidates, chances(log_odds), strict=True):
        if chance >= _WORTH_OFFERING:
            said = wording.spoken(skill.reader.match(each.intent, each.filling.slots, turn.query))
            yield chance, skill.sentence_for(each.intent, said)
