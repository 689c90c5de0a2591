"""A custom skill whose answers come from a back end that was written for AIUI's skill post-processing."""

from __future__ import annotations

import uuid
from collections.abc import AsyncIterator, Callable, Iterator
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import replace

from yingda.answerers.skills.custom.carrying import DIALOGUE_SECONDS
from yingda.answerers.skills.custom.definition import Definition, Intent
from yingda.answerers.skills.custom.skill import CustomSkill
from yingda.answerers.skills.custom.webhook import wire
from yingda.base.meaning import Match
from yingda.base.replies import Answer, Ask, Card, Command, Confirm, Decline, Replies, Reply
from yingda.engine.turn import Turn
from yingda.errors import Unavailable
from yingda.nlu import dialogue

if TYPE_CHECKING:
    from yingda.answerers.skills.custom.webhook.caller import WebhookCaller

_CONFIRMING = "?"
"""Before a slot's name, or alone for the intent: a yes or no that the back end asked for, and must hear either way."""


class WebhookSkill(CustomSkill):
    def __init__(self, definition: Definition, url: str, caller: Callable[[], WebhookCaller]) -> None:
        super().__init__(definition)
        self._url, self._caller = url, caller
        self._session_key = f"yingda.webhook.{definition.service[:100]}"

    def fill(self, match: Match, slot: str, text: str, turn: Turn) -> Match | None:
        if not slot.startswith(_CONFIRMING):
            return super().fill(match, slot, text, turn)
        if not (dialogue.is_yes(text) or dialogue.is_no(text)):
            return None
        return wire.with_status(match, slot[1:], "CONFIRMED" if dialogue.is_yes(text) else "DENIED")

    def respond(self, match: Match, turn: Turn) -> Replies:
        """The back end hears every step, also one at which the skill itself would ask."""
        own = super().respond(match, turn)
        if turn.dry_run or not isinstance(own, Ask | Confirm):
            return own
        is_denied = wire.status_of(match) == "DENIED"
        state = "COMPLETED" if is_denied else "IN_PROGRESS" if "begun" in match.notes else "STARTED"
        return self._converse(own.match or match, turn, state)

    def fulfil(self, intent: Intent, match: Match, turn: Turn) -> Replies:
        return super().fulfil(intent, match, turn) if turn.dry_run else self._converse(match, turn, "COMPLETED")

    async def _converse(self, match: Match, turn: Turn, state: str) -> AsyncIterator[Reply]:
        body, directive = await self._call(match, turn, state)
        match = replace(match, notes=match.notes | {"begun": ""})
        match = wire.updated(match, directive.updated_intent) if directive else match
        turn.revise(match)
        kind = directive.type.removeprefix("Dialog.") if directive else ""
        is_denied = wire.status_of(match) == "DENIED"
        if kind == "Delegate" and not is_denied:
            own = super().respond(match, turn)
            if state == "COMPLETED" and not isinstance(own, Ask | Confirm):
                own = CustomSkill.fulfil(self, self.intents[match.intent], match, turn)
            await turn.send(own)
            return
        for reply in _shown(body):
            yield reply
        if directive and kind == "ElicitSlot" and directive.slot_to_elicit:
            yield Ask(body.text, directive.slot_to_elicit, match)
        elif directive and kind in ("ConfirmSlot", "ConfirmIntent"):
            yield Decline("")  # Firmware must not act on what is not yet confirmed.
            yield Ask(body.text or "对吗？", _CONFIRMING + directive.slot_to_confirm, replace(match, confirmed=False))
        elif is_denied or any(wire.status_of(match, slot.name) == "DENIED" for slot in match.slots):
            yield Decline(body.text or "好的，已取消。")
        else:
            yield Answer(body.text)
            if body.listens:
                yield Ask("", "")

    async def _call(self, match: Match, turn: Turn, state: str) -> tuple[wire.Body, wire.DialogDirective | None]:
        now, service = turn.now.timestamp(), self.definition.service
        kept = await turn.conversation_state.get(self._session_key, wire.Session)
        session = kept if kept and now - kept.at <= DIALOGUE_SECONDS else wire.Session(str(uuid.uuid4()), now)
        request = wire.request(match, turn, state, session, is_new=session is not kept)
        reply = await self._caller().call(self._url, service, request)
        dialogs = [each for each in reply.body.directives or () if str(each.get("type")).startswith("Dialog.")]
        try:
            directive = msgspec.convert(dialogs[0], wire.DialogDirective) if dialogs else None
        except msgspec.ValidationError as error:
            raise Unavailable(f"the webhook of {service} sent an unreadable directive ({error})") from None
        if directive or reply.body.stays_open:
            attributes = session.attributes if reply.session_attributes is None else reply.session_attributes
            await turn.conversation_state.set(self._session_key, wire.Session(session.id, now, attributes))
        elif kept:
            await turn.conversation_state.delete(self._session_key)
        return reply.body, directive


def _shown(body: wire.Body) -> Iterator[Reply]:
    for directive in body.directives or ():
        namespace, _, name = str(directive.get("type", "")).partition(".")
        if (namespace, name) == ("resolver", "Data"):
            data: Any = directive.get("data")
            yield Answer(
                "", data=[each for each in (data if isinstance(data, list) else [data]) if isinstance(each, dict)]
            )
        elif name and namespace != "Dialog":
            yield Command(namespace, name, {key: value for key, value in directive.items() if key != "type"})
    if body.card:
        yield Card(str(body.card.get("type") or "Standard"), body.card)
