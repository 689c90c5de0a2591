"""What an Agent Server sends: JSON-RPC responses, and the two kinds of frame in a streamed reply."""

from enum import IntEnum
from typing import Annotated, Any, Literal

import msgspec

from yingda.protocols.xiaoyi.data import Data, DataPart
from yingda.protocols.xiaoyi.wire import Name, Wire, convert, parse

RpcId = Annotated[str, msgspec.Meta(max_length=256)] | int | None
"""Limited, since every frame repeats it."""
State = Literal["submitted", "working", "input-required", "completed", "canceled", "failed", "unknown"]


class Code(IntEnum):
    NOT_JSON = -32700
    BAD_REQUEST = -32600
    NO_SUCH_METHOD = -32601
    BAD_PARAMS = -32602
    INTERNAL = -32603
    UNSUPPORTED = -32004
    THROTTLED = 99911113
    TASK_FAILED = 99921111


class TextPart(Wire, frozen=True, tag_field="kind", tag="text"):
    text: str


class ReasoningPart(Wire, frozen=True, tag_field="kind", tag="reasoningText"):
    reasoning_text: str


Part = TextPart | ReasoningPart | DataPart


class AgentMessage(Wire, frozen=True):
    role: Literal["agent"]
    parts: list[Part]


class Status(Wire, frozen=True):
    state: State
    message: AgentMessage | None = None


class Artifact(Wire, frozen=True):
    artifact_id: Name
    parts: list[Part]


# Flags are always written out: `lastChunk` defaults to true, which surprises most readers.
class StatusUpdate(Wire, frozen=True, tag_field="kind", tag="status-update", omit_defaults=False):
    task_id: Name
    status: Status
    final: bool = False


class ArtifactUpdate(Wire, frozen=True, tag_field="kind", tag="artifact-update", omit_defaults=False):
    task_id: Name
    artifact: Artifact
    append: bool = False
    last_chunk: bool = True
    final: bool = False


class RpcError(Wire, frozen=True):
    code: int | str
    message: str = ""

    @property
    def is_success(self) -> bool:
        """Xiaoyi allows an `error` with code 0 beside a good result."""
        return self.code in (0, "0")


class Frame(Wire, frozen=True):
    """One event of a streamed reply."""

    jsonrpc: Literal["2.0"]
    id: RpcId
    result: StatusUpdate | ArtifactUpdate
    error: RpcError | None = None


class Response(Wire, frozen=True):
    """The reply to any method but `message/stream`, or a refusal of any."""

    jsonrpc: Literal["2.0"]
    id: RpcId
    result: Any = None
    error: RpcError | None = None


encode = msgspec.json.Encoder().encode


def parse_frame(frame: bytes | str | dict[str, Any]) -> Frame:
    """Raises `WireError` with the path of the first bad field."""
    return parse(frame, Frame) if isinstance(frame, bytes | str) else convert(frame, Frame)


def parse_data(data: bytes | str | dict[str, Any]) -> Data:
    """The `data` object of a part. Raises `WireError` with the path of the first bad field."""
    return parse(data, Data, "data") if isinstance(data, bytes | str) else convert(data, Data, "data")
