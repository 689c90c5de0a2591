"""Settings of the Xiaoyi Agent Server."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from yingda.settings.core import Positive, Seconds, Section

# Signed headers travel in these, so only loopback may go without TLS.
_LOOPBACK = r"(127\.0\.0\.1|\[::1\]|localhost)(:\d+)?(/\S*)?"
LinkUrl = Annotated[str, Meta(pattern=rf"^(wss://\S+|ws://{_LOOPBACK})$")]
PushUrl = Annotated[str, Meta(pattern=rf"^(https://\S+|http://{_LOOPBACK})$")]


class LinkSettings(Section, frozen=True):
    app: str
    """The name or appid of the app that answers over this link."""
    url: LinkUrl
    """Huawei's WebSocket gateway."""
    agent_id: str
    """From Huawei's console."""
    access_key: str
    """From Huawei's console."""
    secret: str
    """From Huawei's console."""
    heartbeat_seconds: Seconds = 20
    """Between heartbeat messages."""
    retry_seconds: Seconds = 1
    """The first wait before dialling again; it doubles up to a minute."""
    ca_file: Path | None = None
    """PEM certificates to trust instead of the system's. The check itself cannot be turned off."""


class PushSettings(Section, frozen=True):
    app: str
    """The name or appid of the app whose users get notifications."""
    url: PushUrl
    """Huawei's push webhook."""
    api_id: str
    """From the webhook trigger in Huawei's console."""
    access_key: str
    """Issued by Huawei."""
    secret: str
    """Issued by Huawei."""


class XiaoyiSettings(Section, frozen=True):
    deltas: bool = False
    """Stream only the new text in each frame, rather than the whole text so far."""
    coalesce_seconds: Annotated[float, Meta(ge=0)] = 0.1
    """The least time between frames of text, after the first; 0 sends every piece."""
    keep_alive_seconds: Seconds = 10
    """A quiet stream gets a `working` status this often."""
    token_seconds: Positive = 7 * 24 * 3600
    """How long session tokens and OAuth access tokens last."""
    query_parameter: str = "key"
    """The name that carries the API secret in the console's Query mode."""
    body_bytes: Positive = 32 * 2**20
    """One request, with its inline files."""
    file_bytes: Positive = 20 * 2**20
    """One file, inline or fetched."""
    private_file_hosts: bool = False
    """Fetch files from private and loopback addresses too."""
    link: tuple[LinkSettings, ...] = ()
    """Outbound WebSocket links, for a server with no public address."""
    push: tuple[PushSettings, ...] = ()
    """Push webhooks, for reminders and long jobs."""
