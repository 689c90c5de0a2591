"""iFlytek AIUI: typed results for every chain, a decoder and an assembler.

The client, which needs `websockets`, is in `yingda.protocols.aiui.client`.
"""

from yingda.protocols.aiui.assembler import Assembler, SubIntent, Turn, assemble
from yingda.protocols.aiui.decoder import decode, decode_sdk
from yingda.protocols.aiui.editing import encode
from yingda.protocols.aiui.frames import Frame, Result
from yingda.protocols.aiui.logs import read_log
from yingda.protocols.aiui.results import (
    EsrCommand,
    EsrDictation,
    EsrPartial,
    Event,
    Iat,
    Knowledge,
    Passage,
    Plugin,
    Reply,
    RetrievalChoice,
    Tidy,
    ToolChoice,
    Tpp,
    Translation,
    Tts,
    Unknown,
    Value,
)
from yingda.protocols.aiui.semantic import Semantic, Slot

__all__ = [
    "Assembler",
    "EsrCommand",
    "EsrDictation",
    "EsrPartial",
    "Event",
    "Frame",
    "Iat",
    "Knowledge",
    "Passage",
    "Plugin",
    "Reply",
    "Result",
    "RetrievalChoice",
    "Semantic",
    "Slot",
    "SubIntent",
    "Tidy",
    "ToolChoice",
    "Tpp",
    "Translation",
    "Tts",
    "Turn",
    "Unknown",
    "Value",
    "assemble",
    "decode",
    "decode_sdk",
    "encode",
    "read_log",
]
