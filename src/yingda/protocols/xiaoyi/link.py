"""The envelope of the outbound WebSocket binding (OpenClaw mode), as public clients use it."""

from yingda.protocols.xiaoyi.frames import encode
from yingda.protocols.xiaoyi.requests import Identifier
from yingda.protocols.xiaoyi.wire import Wire, parse


class Envelope(Wire, frozen=True):
    msg_type: str | None = None
    agent_id: str | None = None
    session_id: Identifier | None = None
    task_id: Identifier | None = None
    msg_detail: str | None = None
    """A JSON-RPC request or response, as a string."""
    method: str | None = None
    """Set if this is no envelope but a bare request."""


def hello(agent_id: str) -> bytes:
    return encode(Envelope("clawd_bot_init", agent_id))


def heartbeat(agent_id: str) -> bytes:
    return encode(Envelope("heartbeat", agent_id))


def wrap(agent_id: str, session: str, task: str, response: bytes) -> bytes:
    return encode(Envelope("agent_response", agent_id, session, task, response.decode()))


def unwrap(message: bytes | str) -> tuple[Envelope, bytes | str | None]:
    """A message from the gateway, and the request in it: itself, its `msgDetail`, or none, as in a heartbeat."""
    envelope = parse(message, Envelope)
    if envelope.msg_type == "heartbeat":
        return envelope, None
    return envelope, message if envelope.method else envelope.msg_detail
