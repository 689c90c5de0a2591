"""Turns the body of one result into its typed value."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct

from yingda.protocols.aiui.frames import Packing, Path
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
    Unknown,
    Value,
)
from yingda.protocols.aiui.semantic import Semantic

Body = str | bytes

AS_JSON: Path = (Packing.JSON,)
AS_TEXT: Path = (Packing.UTF8,)
UNREADABLE = (ValueError, RecursionError)
"""What broken JSON, a wrong type, bad UTF-8 and endless nesting raise."""


def reader(shape: Any) -> Callable[[Body], Any]:
    """Not strict, because the vendor sends numbers and booleans as strings."""
    return msgspec.json.Decoder(shape, strict=False).decode


class _WrappedIat(Struct):
    text: Iat | None = None


_Passages = tuple[Passage, ...]
_passages = reader(_Passages)
_wrapped_iat = reader(_WrappedIat)
_scan_str = json.JSONDecoder().decode


def _knowledge(body: Body) -> Knowledge:
    if isinstance(body, str):
        # Passages are long. The standard scanner slices them out of a str, where msgspec would
        # first encode the whole to UTF-8 and then decode each again.
        return Knowledge(msgspec.convert(_scan_str(body), _Passages, strict=False))
    return Knowledge(_passages(body))


_JSON_READERS: dict[str, Callable[[Body], Value]] = {
    "event": reader(Event),
    "itrans": reader(Translation),
    "cbm_tidy": reader(Tidy),
    "cbm_semantic": reader(Semantic),
    "cbm_tool_pk": reader(ToolChoice),
    "cbm_retrieval_classify": reader(RetrievalChoice),
    "cbm_plugin": reader(Plugin),
    "cbm_knowledge": _knowledge,
    "esr_pgs": reader(EsrPartial),
    "esr_iat": reader(EsrDictation),
    "esr_fsa": reader(EsrCommand),
}
_bare_iat = reader(Iat)


def read_body(sub: str, body: Body) -> tuple[Value, Path]:
    """The value, and the path to it from the body. What does not fit is kept, as `Unknown`."""
    try:
        if read := _JSON_READERS.get(sub):
            return read(body), AS_JSON
        if sub == "nlp":
            return Reply(_text(body)), AS_TEXT
        if sub == "tpp":
            return Tpp(_text(body)), AS_TEXT
        if sub == "iat":
            wrapped = _wrapped_iat(body).text
            return (_bare_iat(body), AS_JSON) if wrapped is None else (wrapped, (Packing.JSON, "text"))
    except UNREADABLE as error:
        return _unknown(body, str(error))
    return _unknown(body, "")


def _unknown(body: Body, problem: str) -> tuple[Value, Path]:
    try:
        return Unknown(msgspec.json.decode(body), problem), AS_JSON
    except UNREADABLE:
        return Unknown(_text(body), problem), AS_TEXT


def _text(body: Body) -> str:
    return body if isinstance(body, str) else str(body, "utf-8", "replace")
