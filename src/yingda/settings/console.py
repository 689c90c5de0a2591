"""Settings of the console and of the traces that it shows."""

from typing import Annotated

from msgspec import Meta

from yingda.settings.core import Seconds, Section


class ConsoleSettings(Section, frozen=True):
    token: Annotated[str, Meta(pattern=r"\A([!-~]{16,256})?\Z")] = ""
    """The admin token, 16 or more ASCII characters; by default, one made at first start. A new one signs all out."""
    hosts: tuple[str, ...] = ()
    """Host names to answer under, besides the server's own address and that of `server.public_url`."""
    traces: Annotated[int, Meta(ge=0)] = 10_000
    """How many of the latest turns are kept, with what was said; 0 keeps none."""
    trace_hours: Seconds = 72
    """A trace is deleted after this long."""
