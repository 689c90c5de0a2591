"""AIUI's skill post-processing protocol (技能后处理), version 2.1."""

from datetime import UTC
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from yingda.base.meaning import Match, Slot
from yingda.engine.turn import Turn


class Session(Struct, frozen=True):
    id: str
    at: float
    attributes: dict[str, Any] = {}


class _Read(Struct, rename="camel"):
    pass


class _Slot(_Read):
    value: str | int | float | None = None
    norm_value: str | None = None
    confirmation_status: str | None = None


class UpdatedIntent(_Read):
    confirmation_status: str | None = None
    slots: dict[str, _Slot] | None = None


class DialogDirective(_Read):
    type: str
    slot_to_elicit: str = ""
    slot_to_confirm: str = ""
    updated_intent: UpdatedIntent | None = None


class _Speech(_Read):
    text: str | None = None


class Body(_Read):
    output_speech: _Speech | None = None
    card: dict[str, Any] | None = None
    directives: list[dict[str, Any]] | None = None
    expect_speech: bool | str | None = None
    should_end_session: bool | str | None = None  # The vendor's pages write both true and "true".

    @property
    def stays_open(self) -> bool:
        return str(self.should_end_session).lower() == "false"

    @property
    def listens(self) -> bool:
        return self.stays_open if self.expect_speech is None else str(self.expect_speech).lower() == "true"

    @property
    def text(self) -> str:
        return (self.output_speech and self.output_speech.text) or ""


class Reply(_Read):
    body: Body = field(name="response")
    session_attributes: dict[str, Any] | None = None


def request(match: Match, turn: Turn, state: str, session: Session, *, is_new: bool) -> dict[str, Any]:
    slots: dict[str, dict[str, Any]] = {}
    for slot in match.slots:
        if slot.name in slots:
            slots[slot.name].setdefault("moreValue", []).append(slot.value)
        else:
            values = {"name": slot.name, "value": slot.value, "normValue": slot.norm or slot.value}
            slots[slot.name] = values | {"confirmationStatus": status_of(match, slot.name)}
    intent = {
        "name": match.intent,
        "score": match.score,
        "confirmationStatus": status_of(match),
        "slots": slots or None,
    }
    user, place = turn.user.removeprefix("sn:"), turn.request.location
    location = {"lng": place.longitude, "lat": place.latitude} if place else {}
    user_data = turn.request.variables.client.get("userparams")
    return {
        "version": "2.1",
        "session": {"new": is_new, "sessionId": session.id, "attributes": session.attributes},
        "context": {
            "System": {
                "application": {"applicationId": match.service, "enable": True},
                "device": {"deviceId": user, "location": location, "supportedInterfaces": None},
                "user": {"userId": user, "accessToken": ""},
            },
            "AudioPlayer": {"playerActivity": "IDLE"},
            **({"Custom": {"iflytek_data": {"user_data": user_data}}} if user_data else {}),
        },
        "request": {
            "type": "IntentRequest",
            "requestId": turn.request.id,
            "timestamp": turn.now.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z"),
            "dialogState": state,
            "query": {"type": "TEXT", "original": turn.query},
            "intent": intent,
        },
    }


def status_of(match: Match, slot: str = "") -> str:
    """Of a slot, or else of the intent. A yes or a no holds only for the values that it was said of."""
    if match.confirmed and not slot:
        return "CONFIRMED"
    status, _, values = match.notes.get(f"status:{slot}", "").partition(" ")
    return status if status and values == _values(match, slot) else "NONE"


def with_status(match: Match, slot: str, status: str) -> Match:
    notes = match.notes | {f"status:{slot}": f"{status} {_values(match, slot)}"}
    return replace(match, notes=notes, confirmed=match.confirmed if slot else status == "CONFIRMED")


def updated(match: Match, intent: UpdatedIntent | None) -> Match:
    if intent is None:
        return match
    for name, slot in (intent.slots or {}).items():
        value, known = "" if slot.value is None else str(slot.value), match.slot(name)
        if not value:
            match = replace(match, slots=tuple(each for each in match.slots if each.name != name))
        elif known is None or known.value != value:
            # A back end that sets a value often leaves the old canonical one beside it.
            is_stale = known is not None and slot.norm_value == (known.norm or known.value)
            match = match.with_slots(Slot(name, value, value if is_stale else slot.norm_value or value))
        if slot.confirmation_status:
            match = with_status(match, name, slot.confirmation_status)
    return with_status(match, "", intent.confirmation_status) if intent.confirmation_status else match


def _values(match: Match, slot: str) -> str:
    return repr(sorted((each.name, each.value) for each in match.slots if slot in ("", each.name)))
