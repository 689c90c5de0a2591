"""Settings of the server, the store and the turn."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

Positive = Annotated[int, Meta(gt=0)]
Seconds = Annotated[float, Meta(gt=0)]
HttpUrl = Annotated[str, Meta(pattern=r"^(https?://\S+)?$")]


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of the settings file. The docstring after each field is its entry in the reference."""


class ServerSettings(Section, frozen=True):
    host: str = "127.0.0.1"
    """The address to listen on."""
    port: Annotated[int, Meta(ge=0, le=65535)] = 8000
    """The one port for everything."""
    public_url: HttpUrl = ""
    """How clients reach this server; links to passages and audio start with it."""
    workers: Positive = 1
    """Processes that share the port."""
    tls_certificate: Path | None = None
    """A PEM certificate chain, to serve TLS directly."""
    tls_key: Path | None = None
    """Its private key."""
    trusted_proxies: tuple[str, ...] = ("127.0.0.1",)
    """Addresses whose `X-Forwarded-*` headers are believed."""
    drain_seconds: Seconds = 30
    """How long turns in flight get to finish after SIGTERM."""


class StoreSettings(Section, frozen=True):
    url: Annotated[str, Meta(pattern=r"^(postgres(ql)?(\+psycopg)?://.*)?$")] = ""
    """A `postgresql://` URL. Without one, SQLite in the data folder."""
    connections: Positive = 8
    """PostgreSQL connections for each process."""


class HistorySettings(Section, frozen=True):
    exchanges: Positive = 10
    """Questions and answers kept for each conversation."""
    speaker_minutes: Seconds = 30
    """A quiet conversation is forgotten after this long, on a device that does not show it."""
    screen_hours: Seconds = 72
    """The same, on a device that keeps it on screen."""


class LimitSettings(Section, frozen=True):
    connections: Positive = 10_000
    """Open connections for each process."""
    frame_bytes: Positive = 4 * 2**20
    """One WebSocket message."""
    text_characters: Positive = 20_000
    """The text of one turn."""
    turns_per_second: Annotated[float, Meta(ge=0)] = 0
    """For each app and process, unless the app has its own; 0 is no limit."""
    stalled_client_seconds: Seconds = 30
    """A client that takes this long over a request's headers, or reads nothing while a reply waits, is dropped."""


class LogSettings(Section, frozen=True):
    level: Literal["debug", "info", "warning", "error"] = "info"
    """At `info`, each turn logs one line, without what was said."""
    format: Literal["text", "json"] = "text"
    """`json` is one object a line."""
