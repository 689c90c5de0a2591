"""Whatever a client puts in one field, it gets a call or the protocol's own error."""

import json
from contextlib import suppress
from email.utils import formatdate

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.aiui.devices import AUTH_ID, b64
from yingda.protocols.aiui import auth, requests, requests_v1
from yingda.protocols.aiui.codes import AiuiError

ODD = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from(["{}", "[1]", "e30="]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=3,
)
FIELDS = [
    *(f"header/{name}" for name in ("sn", "stmid", "status", "scene", "interact_mode", "pers_param", "msc.lat")),
    *(f"parameter/{name}" for name in ("iat", "iat/eos", "iat/svad", "nlp/env", "nlp/new_session", "tts", "tts/tts")),
    *(f"payload/audio/{name}" for name in ("audio", "encoding", "sample_rate", "status")),
    *(f"payload/{name}/text" for name in ("cbm_semantic", "cbm_semantic_tpp", "cbm_reply", "cbm_knowledge")),
    "parameter",
    "payload",
]


@settings(max_examples=400)
@given(st.sampled_from(FIELDS), ODD | ODD.map(b64))
def test_v3_frames(field, value):
    frame = holder = {"header": {"appid": "a", "sn": "d", "stmid": "1", "status": 0}, "payload": {"audio": {}}}
    *groups, name = field.split("/")
    for group in groups:
        holder = holder.setdefault(group, {})
    holder[name] = value
    with suppress(AiuiError):
        read = requests.read_frame(json.dumps(frame))
        assert isinstance(read.data(), bytes)
        assert requests.read_call(read, "v3", "a").device.isprintable()


@given(st.sampled_from(requests_v1.Param.__struct_encode_fields__), ODD)
def test_v1_params(name, value):
    param = {"scene": "main", "auth_id": AUTH_ID, "data_type": "audio", name: value}
    with suppress(AiuiError):
        assert requests_v1.read_call(requests_v1.read_param(b64(param)), streaming=True).device == AUTH_ID


@given(st.text() | st.just(formatdate(0, usegmt=True)), st.text() | st.just(b64('api_key="k",signature="签"')))
def test_a_made_up_authorization_never_passes(date, authorization):
    try:
        claim = auth.SignedUrl.read({"host": "h", "date": date, "authorization": authorization}, now=0)
    except AiuiError as error:
        assert error.code in (401, 403)
    else:
        assert not claim.is_signed_with("secret", "GET", "/v3/aiint/sos")
