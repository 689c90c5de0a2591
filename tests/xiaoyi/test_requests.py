import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yingda.protocols import xiaoyi
from yingda.protocols.xiaoyi import WireError

NOW = 1_800_000_000
SIGNATURE = "+YOLlh7zaG7STKVfOpkIBD4r4m87m30sXmtvle3o2V0="


def request(*parts):
    params = {"id": "t", "sessionId": "c", "message": {"role": "user", "parts": parts}}
    return xiaoyi.parse_request(json.dumps({"jsonrpc": "2.0", "id": "r", "method": "message/stream", "params": params}))


def data(**fields):
    return next(request({"kind": "data", "data": fields}).message.data())


def result(payload, name="UploadExeResult"):
    return data(events=[{"header": {"namespace": "Common", "name": name}, "payload": payload}]).events[0].result()


def test_the_signature_matches_the_reference_vector():
    assert xiaoyi.sign("example-secret", f"{NOW}000") == SIGNATURE
    assert xiaoyi.signature_fault("example-secret", f"{NOW}000", SIGNATURE, NOW + 899) is None


@pytest.mark.parametrize(
    ("timestamp", "signature", "now", "cause"),
    [
        (f"{NOW}000", SIGNATURE, NOW + 900, "clock"),
        (f"{NOW}000", SIGNATURE, NOW - 900, "clock"),
        (f"{NOW}001", SIGNATURE, NOW, "does not match"),
        (f"{NOW}000", "签名", NOW, "does not match"),
        ("²", SIGNATURE, NOW, "milliseconds"),
        ("9" * 5000, SIGNATURE, NOW, "milliseconds"),
    ],
)
def test_a_bad_signature_says_why(timestamp, signature, now, cause):
    assert cause in xiaoyi.signature_fault("example-secret", timestamp, signature, now)


@pytest.mark.parametrize("system", [{"push_id": "p", "app_ver": "1"}, [{"push_id": "p"}, {"app_ver": "1"}]])
def test_variables_are_objects_or_arrays(system):
    variables = data(variables={"systemVariables": system, "clientVariables": {"push_id": "other"}}).variables
    assert variables.push_id == "p"
    assert variables.groups() == ({"push_id": "p", "app_ver": "1"}, {"push_id": "other"}, {})


def test_both_result_shapes():
    first = result({"intentName": "Where", "outputs": {"latitude": 30.25}}, name=" UploadExeResult")
    assert (first.name, first.ok, first.outputs) == ("Where", True, {"latitude": 30.25})
    second = result({"toolName": "Find", "resultCode": 0, "responseText": "好", "responseDataList": [{"a": 1}]})
    assert (second.name, second.ok, second.records, second.text) == ("Find", True, [{"a": 1}], "好")
    assert result({}, name="Trigger") is None


@pytest.mark.parametrize("fields", [{"resultCode": "7"}, {"outputs": {"code": 7}}, {"outputs": {"retErrCode": "7"}}])
def test_a_failed_result(fields):
    failed = result({"intentName": "Find", **fields})
    assert (failed.ok, failed.code) == (False, "7")


@pytest.mark.parametrize(
    ("part", "field"),
    [
        ({"kind": "text"}, "text"),
        ({"kind": "audio"}, "kind"),
        ({"kind": "file", "file": {"name": "a"}}, "file.uri"),
        ({"kind": "file", "file": {"uri": "https://example.org", "bytes": "YQ=="}}, "file.uri"),
        ({"kind": "file", "file": {"bytes": "not base64!"}}, "file.bytes"),
        ({"kind": "data", "data": {"events": [{"header": {"name": "x"}}]}}, "data.events[0].header.namespace"),
    ],
)
def test_a_bad_part_is_located(part, field):
    with pytest.raises(WireError) as caught:
        request(part)
    assert caught.value.path == f"params.message.parts[0].{field}"


KEYS = st.sampled_from(["kind", "data", "text", "file", "uri", "events", "header", "variables", "systemVariables"])
JSON = st.recursive(
    st.none() | st.integers() | KEYS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(JSON, st.binary(max_size=30))
def test_any_input_is_parsed_or_refused_cleanly(part, noise):
    for attempt in (lambda: request(part), lambda: xiaoyi.parse_request(noise), lambda: xiaoyi.parse_data(part)):
        try:
            attempt()
        except WireError as error:
            assert error.reason
