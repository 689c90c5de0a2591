"""Finds AIUI messages in a log: one a line or pretty-printed, with any text around them."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from yingda.errors import BadInput
from yingda.protocols.aiui.decoder import decode, decode_sdk
from yingda.protocols.aiui.frames import Frame

_START = re.compile(r'\{\s*"|\[\s*\{\s*"')
_NEXT_RECORD = re.compile(r'\n(?![\s"}\]])')
_scan = json.JSONDecoder().raw_decode


class Entry(Struct, frozen=True):
    """A message, or the reason why the text at this line is not one."""

    line: int
    frame: Frame | None = None
    problem: str = ""


def read_log(text: str) -> Iterator[Entry]:
    """A broken message is reported, and the rest are still read."""
    info = None
    line, counted = 1, 0
    for start, found, problem in _json_values(text):
        line += text.count("\n", counted, start)
        counted = start
        if problem:
            yield Entry(line, problem=problem)
            continue
        for message in found if isinstance(found, list) and "repoId" not in found[0] else [found]:
            if _is_sdk_info(message):
                info = message  # Its data is the next message.
                continue
            try:
                yield Entry(line, _decode(message, info))
            except BadInput as error:
                yield Entry(line, problem=str(error))
            info = None


def _json_values(text: str) -> Iterator[tuple[int, Any, str]]:
    position = 0
    while match := _START.search(text, position):
        start = match.start()
        try:
            found, length = _scan_from(text, start)
        except json.JSONDecodeError as error:
            yield start, None, f"broken JSON: {error.msg.removesuffix(' at')}"
            # A message that was cut short fails in the next line, which may hold a good one.
            position = _next_record(text, max(start, text.rfind("\n", start, start + error.pos)))
        except (RecursionError, ValueError):
            yield start, None, "broken JSON: nested too deeply, or a number is too long"
            position = _next_record(text, start)
        else:
            yield start, found, ""
            position = start + length


def _next_record(text: str, position: int) -> int:
    """Skips what is left of a broken message, whose inner objects are not messages."""
    match = _NEXT_RECORD.search(text, position)
    return match.end() if match else len(text)


def _scan_from(text: str, start: int) -> tuple[Any, int]:
    """Scans a growing window, because an error costs time in proportion to all the text before it."""
    size = 4096
    while True:
        try:
            return _scan(text[start : start + size])
        except json.JSONDecodeError as error:
            was_cut = error.pos > size - 16 or error.msg.startswith("Unterminated string")
            if start + size >= len(text) or not was_cut:
                raise
        size *= 4


def _is_sdk_info(message: Any) -> bool:
    entries = message.get("data") if isinstance(message, dict) else None
    return isinstance(entries, list) and any(isinstance(it, dict) and "params" in it for it in entries)


def _decode(message: Any, info: Any) -> Frame:
    source = _as_bytes(message)
    if event := _sdk_event(message):
        info, message = event
    if info is None:
        return decode(source)
    if isinstance(message, dict) and any(key.isdigit() for key in message):
        return Frame(decode_sdk(_as_bytes(info), message), source, sid=str(message.get("sid", "")))
    return Frame(decode_sdk(_as_bytes(info), _as_bytes(message)), source)


def _sdk_event(message: Any) -> tuple[Any, Any] | None:
    """`event.info` and `event.data`, where they were logged as one object."""
    if not isinstance(message, dict):
        return None
    for holder in (message, message.get("event"), message.get("content")):
        for info, data in (("info", "data"), ("event.info", "event.data"), ("info", "result")):
            if isinstance(holder, dict) and info in holder and data in holder:
                return holder[info], holder[data]
    return None


def _as_bytes(value: Any) -> bytes:
    try:
        return value.encode() if isinstance(value, str) else msgspec.json.encode(value)
    except (UnicodeEncodeError, RecursionError) as error:
        raise BadInput(f"broken JSON: {error}") from None
