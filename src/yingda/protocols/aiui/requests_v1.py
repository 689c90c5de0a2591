"""Reads v1's `param`, which says everything about a turn before its data."""

from __future__ import annotations

import re
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

from yingda.protocols.aiui import calls
from yingda.protocols.aiui.auth import loose_base64
from yingda.protocols.aiui.calls import Call, Latitude, Longitude, Milliseconds, Percent, nested_json
from yingda.protocols.aiui.codes import AiuiError, Code

END_MARK = b"--end--"
LANGUAGES = {
    "cn": "Mandarin Chinese",
    "en": "English",
    "ja": "Japanese",
    "ko": "Korean",
    "fr": "French",
    "es": "Spanish",
    "ru": "Russian",
    "ar": "Arabic",
    "ug": "Uyghur",
    "yue": "Cantonese",
    "bo": "Tibetan",
    "ii": "Yi",
}
_REQUIRED = ("scene", "auth_id", "data_type")


class Param(Struct):
    scene: str
    auth_id: str
    data_type: Literal["text", "audio"]
    aue: str = "raw"
    sample_rate: int | None = None
    result_level: Literal["plain", "complete"] = "plain"
    vad_info: str = ""
    cloud_vad_eos: Milliseconds | None = None
    vrto: Milliseconds | None = None
    context: str | dict[str, Any] = ""
    vcn: str | None = None
    speed: Percent = 50
    volume: Percent = 50
    pitch: Percent = 50
    tts_aue: str = "raw"
    tts_res_type: str = ""
    clean_dialog_history: Literal["auto", "user"] = "auto"
    close_delay: Annotated[int, Meta(ge=0)] = 0
    lat: Latitude | None = None
    lng: Longitude | None = None
    pers_param: str | dict[str, str] = ""
    userparams: str = ""
    source: str = field(default="cn", name="from")
    to: str = ""


def read_param(packed: str) -> Param:
    try:
        fields = msgspec.json.decode(loose_base64(packed), type=dict[str, Any])
    except (ValueError, RecursionError):
        raise AiuiError(Code.BAD_PARAMETER, "invalid parameter|param is not base64 of a JSON object") from None
    fields = {name: value for name, value in fields.items() if value not in ("", None)}
    if missing := [name for name in _REQUIRED if name not in fields]:
        raise AiuiError(Code.BAD_PARAMETER, f"invalid parameter|param has no {missing[0]}")
    try:
        param = msgspec.convert(fields, Param, strict=False)
    except msgspec.ValidationError as error:
        raise AiuiError(Code.BAD_VALUE, f"illegal parameter|{error}") from None
    if not re.fullmatch("[a-z0-9]{32}", param.auth_id):
        raise AiuiError(Code.BAD_VALUE, "illegal parameter|auth_id must be 32 lower-case letters and digits")
    return param


def read_call(param: Param, streaming: bool) -> Call:
    speaks_only = param.scene in calls.SYNTHESIS_SCENES
    audio = speech = languages = None
    if param.data_type == "audio":
        if speaks_only:
            raise AiuiError(Code.BAD_VALUE, f"illegal parameter|the scene {param.scene} takes text")
        server_ends = streaming and (param.vad_info == "end" or param.cloud_vad_eos is not None)
        audio = calls.audio_in(
            param.aue,
            param.sample_rate,
            Code.BAD_VALUE,
            mode="single" if server_ends else "marked",
            eos_ms=param.cloud_vad_eos,
            bos_ms=param.vrto,
        )
    if speaks_only or _wants_speech(param.context):
        voice = {name: getattr(param, name) for name in ("vcn", "speed", "volume", "pitch")}
        as_link = param.tts_res_type in ("url", "url_v2")
        speech = calls.speech_out(param.tts_aue, None, as_link, Code.BAD_VALUE, **voice)
    if param.to:
        languages = (param.source, param.to)
        if not LANGUAGES.keys() >= set(languages):
            raise AiuiError(Code.BAD_VALUE, f"illegal parameter|from and to are among {', '.join(LANGUAGES)}")
    return Call(
        param.auth_id,
        param.scene,
        audio,
        speech,
        new_session=param.clean_dialog_history == "user",
        scopes=calls.read_scopes(param.pers_param, Code.BAD_VALUE),
        position=None if param.lat is None or param.lng is None else (param.lat, param.lng),
        user_params=param.userparams,
        languages=languages,
    )


def _wants_speech(context: str | dict[str, Any]) -> bool:
    if isinstance(context, str):
        context = nested_json(context or "{}", dict[str, Any], "context", Code.BAD_VALUE)
    supported = context.get("sdk_support")
    return isinstance(supported, list) and "tts" in supported
