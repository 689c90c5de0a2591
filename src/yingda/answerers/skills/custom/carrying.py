"""Values that a request takes from the one before, so that nobody is asked for their room twice."""

from collections.abc import Mapping

from msgspec import structs

from yingda.answerers.skills.custom.definition import Intent
from yingda.answerers.skills.custom.filling import Filler
from yingda.base.meaning import Match
from yingda.engine.remarks import previous
from yingda.engine.turn import Turn
from yingda.nlu.dialogue import PHRASES
from yingda.nlu.phrasebook import TALK

DIALOGUE_SECONDS = 120


def with_earlier_values(
    match: Match, route: str, intents: Mapping[str, Intent], fillers: Mapping[str, Filler], turn: Turn
) -> Match:
    """再打扫一下 shares the room. A question takes any value (它还要多久), and so does 那拿两盒 after a question."""
    intent, plain = intents[match.intent], turn.utterance.plain
    # A sentence that was not understood does not change the subject.
    last = previous(structs.replace(turn, history=[each for each in turn.history if each.match]))
    last = last if last and turn.now.timestamp() - last.at <= DIALOGUE_SECONDS else None
    takes_it_up = last and last.match and not last.match.acts and PHRASES.regex("taking_it_up").search(plain)
    takes_any = not match.acts or takes_it_up
    just_before = [last] if last and (takes_any or (last.done and TALK.regex("one_more").match(plain))) else []
    for earlier in (*turn.history[len(turn.history) - turn.index :], *just_before):
        if not (earlier.match and earlier.route == route and earlier.match.intent in intents):
            continue
        habits = fillers[earlier.match.intent].habits
        for slot in earlier.match.slots:
            is_missing = slot.name in intent.slots and intent.slots[slot.name].prompts and not match.slot(slot.name)
            if is_missing and slot.name in habits and (takes_any or "label" in habits[slot.name].counts):
                match = match.with_slots(structs.replace(slot, begin=None, end=None))
    return match
