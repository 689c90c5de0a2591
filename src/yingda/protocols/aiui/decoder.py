"""Decodes an AIUI message of any chain, from the wire or from the SDK, with no hint of its kind."""

from __future__ import annotations

import re
from base64 import b64decode
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from yingda.errors import BadInput
from yingda.protocols.aiui import envelopes
from yingda.protocols.aiui.bodies import AS_JSON, UNREADABLE, Body, read_body, reader
from yingda.protocols.aiui.envelopes import AudioFacts, Meta, Parameter, Part, V1Item, WirePart
from yingda.protocols.aiui.frames import Frame, Packing, Path, Result
from yingda.protocols.aiui.results import Candidate, Event, Iat, Tts, Unknown, Word

_JSON, _BASE64 = Packing.JSON, Packing.BASE64
_Fields = dict[str, Raw]
_fields = reader(_Fields)
_parts = reader(dict[str, Part])
_part = reader(Part)
_metas = reader(dict[str, Meta | bool])
_wire_message = reader(envelopes.WireMessage)
_v1_message = reader(envelopes.V1Message)
_v1_item = reader(V1Item)
_sdk_info = reader(envelopes.SdkInfo)

# The usual messages are known by their first key, which saves a pass over them.
_opening = re.compile(rb'\s*(?:\{\s*"(?:(cbm_|nlp"|event")|(header"))|(\[))').match
_OPENS_PARTS, _OPENS_WIRE, _OPENS_LIST = 1, 2, 3

# A key that gives away a value which comes without an envelope. The first to match decides.
_TELLTALES = {
    "pk_type": "cbm_tool_pk",
    "query": "cbm_tidy",
    "trans_result": "itrans",
    "ret": "itrans",
    "rc": "cbm_semantic",
    "err_code": "cbm_plugin",
    "key": "event",
    "label": "cbm_retrieval_classify",
    "keyword": "cbm_retrieval_classify",
}


def decode(message: str | bytes) -> Frame:
    """Decode one message. Raises `BadInput` if it is not JSON, or if its envelope is broken."""
    try:
        source = message.encode() if isinstance(message, str) else message
        opening = _opening(source)
        kind = opening and opening.lastindex
        if kind == _OPENS_PARTS:
            try:
                return Frame(_read_parts(_parts(source), source), source)
            except msgspec.ValidationError:
                pass  # Something other than parts is in there: go by its keys.
        elif kind == _OPENS_WIRE:
            return _read_wire(source)
        elif kind == _OPENS_LIST:
            return Frame((_result("cbm_knowledge", source, source, ()),), source)
        return _read_by_keys(_fields(source), source)
    except UNREADABLE as error:
        raise BadInput(f"not an AIUI message: {error}") from None


def decode_sdk(info: str | bytes, data: Mapping[str, Any] | str | bytes) -> tuple[Result, ...]:
    """Decode the SDK's `EVENT_RESULT`. `data` is `event.data`, or just the bytes under its `cnt_id`."""
    results: list[Result] = []
    try:
        for entry in _sdk_info(info).data:
            for facts in entry.content or [AudioFacts()]:
                body = data.get(str(facts.cnt_id)) if isinstance(data, Mapping) else data
                if body is None:
                    raise BadInput(f"event.data has nothing under cnt_id {facts.cnt_id!r}")
                results += _read_sdk_body(str(entry.params.get("sub", "")), facts, body)
    except UNREADABLE as error:
        raise BadInput(f"not an SDK result: {error}") from None
    return tuple(results)


def _read_sdk_body(sub: str, facts: AudioFacts, body: Any) -> tuple[Result, ...]:
    if sub == "tts":
        audio = b64decode(body, validate=True) if isinstance(body, str) else bytes(body)
        return (Result(sub, Tts(audio, facts.dte), audio, (), None, facts.frame_id, facts.dts),)
    if isinstance(body, str):
        source = body.encode()
    else:
        source = bytes(body) if isinstance(body, bytes | bytearray) else msgspec.json.encode(body)
    try:
        results = decode(source).results
    except BadInput:
        results = ()
    # A hook may answer anything, even something that looks like another result.
    if any(result.sub == sub for result in results):
        return results
    return (_result(sub, source, source, ()),)


def _result(sub: str, body: Body, source: bytes, at: Path) -> Result:
    value, inside = read_body(sub, body)
    return Result(sub, value, source, at + inside)


def _intent_of(parameter: Parameter | None) -> int | None:
    """An agent's results nest their location inside the agent's own."""
    location = parameter.loc if parameter else None
    while location and location.intent is None:
        location = location.loc
    return location.intent if location else None


def _with_meta(results: list[Result], text: Body) -> list[Result]:
    """Add what v2's `cbm_meta` says about its sibling results."""
    metas = _metas(text)
    for position, result in enumerate(results):
        meta = metas.get(result.sub) or metas.get(result.sub.replace("_", "-"))
        if isinstance(meta, Meta):
            untrusted = meta.untrusted or metas.get("untrusted") is True
            results[position] = replace(result, intent=meta.intent, origin=meta.nlp_origin, untrusted=untrusted)
    return results


def _read_parts(parts: dict[str, Part], source: bytes) -> tuple[Result, ...]:
    meta = parts.pop("cbm_meta", None)
    results = []
    for sub, part in parts.items():
        value, inside = read_body(sub, part.text)
        path = (_JSON, sub, "text", *inside)
        results.append(Result(sub, value, source, path, _intent_of(part.parameter), part.seq, part.status))
    return tuple(_with_meta(results, meta.text) if meta else results)


def _read_wire(source: bytes) -> Frame:
    message = _wire_message(source)
    header = message.header or envelopes.Header()
    stmid = str(header.stmid)
    if header.code is None and header.sn is not None:
        return Frame((), source, stmid=stmid)  # A request: logs hold both directions.
    parts: dict[str, WirePart] = message.payload or {}
    parameters = message.parameter or {}
    meta = parts.pop("cbm_meta", None)
    results = []
    for sub, part in parts.items():
        if sub == "tts" or part.audio is not None:
            value: Any = Tts(part.audio or b"", part.encoding or "raw", part.sample_rate)
            path: Path = (_JSON, "payload", sub, "audio", _BASE64)
        else:
            value, inside = read_body(sub, part.text or b"")
            path = (_JSON, "payload", sub, "text", _BASE64, *inside)
        intent = _intent_of(parameters.get(sub) or part.parameter)
        results.append(Result(sub, value, source, path, intent, part.seq, part.status))
    if meta and meta.text:
        results = _with_meta(results, meta.text)
    code = header.code or 0
    final = header.status == 2 or code != 0
    return Frame(tuple(results), source, code, header.message, header.sid, stmid, final)


def _read_v1(source: bytes) -> Frame:
    message = _v1_message(source)
    data = message.data
    results: tuple[Result, ...] = ()
    final = message.code != 0
    if message.action == "vad":
        results = (Result("vad", Event("Eos"), source, (_JSON, "data")),)
    elif isinstance(data, list):
        results = tuple(_read_v1_item(item, source, (_JSON, "data", i)) for i, item in enumerate(data))
        final = True
    elif isinstance(data, V1Item):
        results = (_read_v1_item(data, source, (_JSON, "data")),)
        final = final or data.is_finish
    return Frame(results, source, message.code, message.desc, message.sid, "", final)


def _read_v1_item(item: V1Item, source: bytes, at: Path) -> Result:
    status = 2 if item.is_last else 1
    key, raw = ("intent", item.intent) if item.intent else ("text", item.text)
    if not raw:
        key, raw = "content", item.content
    if not raw:
        whole = Result(item.sub, Unknown(None), source, at, None, item.result_id, status)
        return replace(whole, value=Unknown(whole.as_sent()))
    at = (*at, key)
    if item.sub == "tts":
        facts = item.json_args or AudioFacts()
        audio = Tts(msgspec.json.decode(raw, type=bytes), facts.dte)
        return Result("tts", audio, source, (*at, _BASE64), None, facts.frame_id, status)
    body = bytes(raw)
    text = msgspec.json.decode(body, type=str) if body.startswith(b'"') else None
    if item.sub == "iat" and text is not None:
        piece = Iat((Word((Candidate(text),)),), item.result_id or 1, item.is_last)
        return Result("iat", piece, source, at, None, item.result_id, status)
    value, inside = read_body("cbm_semantic" if item.sub == "nlp" else item.sub, body if text is None else text)
    return Result(item.sub, value, source, at + inside, None, item.result_id, status)


def _read_by_keys(fields: _Fields, source: bytes) -> Frame:
    if "header" in fields or "payload" in fields:
        return _read_wire(source)
    if "action" in fields or ("code" in fields and "desc" in fields):
        return _read_v1(source)
    if "sub" in fields:
        return Frame((_read_v1_item(_v1_item(source), source, AS_JSON),), source)
    if "text" in fields and ("seq" in fields or "parameter" in fields):
        return Frame((_read_nameless_part(fields, source),), source)
    for wrapper in ("text", "intent"):
        if wrapper in fields and (body := bytes(fields[wrapper])).startswith(b"{"):
            return Frame((_read_value(_fields(body), body, source, (_JSON, wrapper)),), source)
    if "ws" in fields or not fields.keys().isdisjoint(_TELLTALES):
        return Frame((_read_value(fields, source, source, ()),), source)
    return Frame(_read_leftovers(fields, source), source)


def _sub_of_value(fields: Mapping[str, object], body: bytes) -> str:
    if "ws" in fields:
        if "rc" in fields or b'"fsa"' in body:
            return "esr_fsa"
        return "esr_iat" if "mode" in fields or "sc" in fields else "iat"
    if "content" in fields:
        return "esr_pgs"
    return next((sub for key, sub in _TELLTALES.items() if key in fields), "unknown")


def _read_value(fields: _Fields, body: bytes, source: bytes, at: Path) -> Result:
    """A value with no envelope: the SDK's `iat`, semantic `nlp`, `itrans` and offline results."""
    sub = _sub_of_value(fields, body)
    if at[-1:] == ("intent",) and sub != "esr_fsa":
        value, inside = read_body("cbm_semantic", body)
        return Result("nlp", value, source, at + inside)
    return _result(sub, body, source, at)


def _read_nameless_part(fields: _Fields, source: bytes) -> Result:
    """A part without the key that names it, as in the vendor's example of web sources."""
    part = _part(source)
    text = part.text.lstrip()
    if text.startswith("[") and '"repoId"' in text:
        sub = "cbm_knowledge"
    else:
        try:
            sub = _sub_of_value(_fields(text), text.encode())
        except UNREADABLE:
            sub = "cbm_knowledge" if b"cbm_knowledge" in bytes(fields.get("parameter", b"")) else "nlp"
    value, inside = read_body(sub, part.text)
    path = (_JSON, "text", *inside)
    return Result(sub, value, source, path, _intent_of(part.parameter), part.seq, part.status)


def _read_leftovers(fields: _Fields, source: bytes) -> tuple[Result, ...]:
    """The parts among the fields; with none, the whole object as one unknown result."""
    parts = {}
    for sub, raw in fields.items():
        try:
            parts[sub] = _part(raw)
        except msgspec.ValidationError:
            continue
    return _read_parts(parts, source) or (_result("unknown", source, source, ()),)
