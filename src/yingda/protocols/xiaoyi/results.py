"""The `result` of each method that does not stream."""

from typing import Literal

from yingda.protocols.xiaoyi.wire import Name, Wire

VERSION = "1.0"


class Initialized(Wire, frozen=True):
    agent_session_id: Name
    agent_session_ttl: int | str
    """Seconds. The vendor does not give its JSON type."""
    version: str | None = None


class CancelStatus(Wire, frozen=True):
    state: Literal["canceled", "failed", "unknown"]


class Canceled(Wire, frozen=True):
    status: CancelStatus
    id: str | None = None


class ClearStatus(Wire, frozen=True):
    state: Literal["cleared", "failed", "unknown"]


class Cleared(Wire, frozen=True):
    status: ClearStatus


class Authorized(Wire, frozen=True):
    agent_login_session_id: Name
    version: str | None = None


class Deauthorized(Wire, frozen=True):
    version: str | None = None
