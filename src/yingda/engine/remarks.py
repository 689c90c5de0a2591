"""What the dialogue itself says, whichever skill it is about."""

from functools import partial

from msgspec.structs import replace

from yingda.base.meaning import Exchange, Match
from yingda.base.replies import Reply
from yingda.engine.answerer import Certainty, Reading, Step
from yingda.engine.response import Response
from yingda.engine.turn import Turn
from yingda.nlu.dialogue import PHRASES

ROUTE = "dialogue"
FOLLOW_UP_SECONDS = 300


def words(name: str) -> str:
    return str(PHRASES.data[name])


def remark(turn: Turn, intent: str, reason: str, reply: Reply) -> Step:
    match = Match(ROUTE, intent)
    return Step(turn.query, Reading("skill", ROUTE, Certainty.SURE, reason, partial(say, reply), match))


async def say(reply: Reply, turn: Turn, response: Response) -> None:
    await response.send(reply)


def prefaced(reading: Reading, opening: str) -> Reading:
    async def respond(turn: Turn, response: Response) -> None:
        await response.send(opening)
        await reading.respond(turn, response)

    return replace(reading, respond=respond)


def previous(turn: Turn) -> Exchange | None:
    """The exchange that a sentence may lean on. Asking for a repeat does not change the subject."""
    for last in reversed(turn.history):
        if last.route != ROUTE:
            return last if turn.now.timestamp() - last.at <= FOLLOW_UP_SECONDS else None
    return None
