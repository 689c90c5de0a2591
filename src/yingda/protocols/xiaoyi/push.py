"""The body of a call to Huawei's push webhook."""

import unicodedata
import uuid
from typing import Any, Literal

from yingda.protocols.xiaoyi.frames import TextPart
from yingda.protocols.xiaoyi.wire import Name, Wire, convert

PushState = Literal["completed", "canceled", "failed"]

# A notification shows 57 Chinese or 84 Latin characters: in units of 1/(57 * 84) of its room, 84 or 57 each.
_WIDE, _NARROW = 84, 57
_ROOM = _WIDE * _NARROW


class TriggerPart(Wire, frozen=True, tag_field="kind", tag="data"):
    """Comes back to the agent as the event `Common` / `Trigger`, under `payload.dataMap`."""

    data: dict[str, Any]


class PushArtifact(Wire, frozen=True):
    artifact_id: Name
    parts: list[TextPart | TriggerPart]


class PushStatus(Wire, frozen=True):
    state: PushState


class PushTask(Wire, frozen=True):
    id: Name
    kind: Literal["task"]
    api_id: Name
    push_id: Name
    push_text: Name
    artifacts: list[PushArtifact]
    status: PushStatus
    agent_login_session_id: str | None = None


class Push(Wire, frozen=True):
    jsonrpc: Literal["2.0"]
    id: Name
    result: PushTask


def push_message(
    api_id: str,
    push_id: str,
    text: str,
    *,
    key: str | None = None,
    data: dict[str, Any] | None = None,
    login: str | None = None,
    state: PushState = "completed",
) -> Push:
    """A notification. Huawei shows one of all that share a `key`. With `data`, `text` is only the headline."""
    key = key or uuid.uuid4().hex
    artifact = PushArtifact(key, [TextPart(text) if data is None else TriggerPart(data)])
    task = PushTask(key, "task", api_id, push_id, _headline(text), [artifact], PushStatus(state), login)
    return convert(Push("2.0", uuid.uuid4().hex, task), Push)


def _headline(text: str) -> str:
    line = " ".join(text.split())
    used = fits_with_ellipsis = 0
    for character in line:
        used += _WIDE if unicodedata.east_asian_width(character) in "WF" else _NARROW
        if used > _ROOM:
            return line[:fits_with_ellipsis] + "…"
        fits_with_ellipsis += used + _WIDE <= _ROOM
    return line
