import httpx
import pytest

from yingda.protocols.xiaoyi.client import KeyPair, Refused, new_request
from yingda.testing.phone import Phone


def recall(turn):
    return "、".join(exchange.query for exchange in turn.history) or "没有"


async def test_history_belongs_to_one_apps_session_until_cleared(start):
    async with start(recall) as server:
        phone, other = server.phone, await server.runtime.apps.add("other")
        await phone.say("甲", task="1")
        async with Phone(phone.url, KeyPair(other.key, other.secret)) as stranger:
            stranger.session = phone.session
            await stranger.say("乙", task="2")
            await stranger.clear()
        assert (await phone.say("丙", task="2")).text == "甲"
        assert await phone.clear() == "cleared"
        assert (await phone.say("丁")).text == "没有"
        assert (await phone.call("clearContext", params={"sessionId": phone.session}))["status"]["state"] == "cleared"
        assert (await phone.say("戊")).text == "没有"


async def test_a_turn_under_way_does_not_bring_cleared_history_back(start, gate):
    async with start(lambda turn: gate.wait() if turn.query == "慢" else recall(turn)) as server:
        phone = server.phone
        await phone.say("甲")
        async with phone.open("慢") as exchange:
            await gate.reached.wait()
            await phone.clear()
            gate.opened.set()
            assert (await exchange.finish()).state == "canceled"
        assert (await phone.say("乙")).text == "没有"


async def test_a_cancel_with_nothing_running_has_a_state(start):
    async with start(recall) as server:
        assert await server.phone.cancel() == "unknown"
        await server.phone.say("甲", task="t")
        result = await server.phone.call("tasks/cancel", sessionId=server.phone.session, taskId="t")
        assert result == {"id": "t", "status": {"state": "unknown"}}


async def test_initialized_gets_an_empty_body(start):
    async with start(recall) as server, server.phone.post(new_request("notifications/initialized")) as response:
        assert (response.status_code, await response.aread()) == (200, b"")


async def test_account_binding_names_the_user(start, agent, store_settings):
    assistant, left = agent(lambda turn: f"{turn.user} {turn.request.login}"), []
    assistant.on_authorize(lambda code: {"good": "alice"}.get(code))

    @assistant.on_deauthorize
    async def unbind(login):
        left.append(login)

    async with start(assistant, store_settings) as server:
        phone = server.phone
        assert (await phone.say("谁")).text == f"session:{phone.session} None"
        phone.push_id = "p"
        with pytest.raises(Refused, match="not accepted"):
            await phone.authorize("bad")
        await phone.authorize("good")
        assert (await phone.say("谁")).text == "login:alice alice"

        login = phone.login
        await phone.deauthorize()
        assert left == ["alice"]
        for phone.login in (login, "alice"):
            assert (await phone.say("谁")).text == "push:p None"


async def test_authorize_without_a_working_hook_is_an_error(start, agent):
    assistant = agent(recall)
    async with start(assistant) as server:
        with pytest.raises(Refused, match=r"-32004.*on_authorize"):
            await server.phone.authorize("code")
        assistant.on_authorize(lambda code: {}["a secret"])
        with pytest.raises(Refused, match=r"-32603: KeyError; the server's log"):
            await server.phone.authorize("code")


def stream(params):
    return b'{"jsonrpc":"2.0","id":"r","method":"message/stream","params":{%s}}' % params


def with_parts(parts):
    return stream(b'"id":"t","sessionId":"c","message":{"parts":[%s]}' % parts)


RESULT = b'{"kind":"data","data":{"events":[{"header":{"namespace":"Common","name":"UploadExeResult"},"payload":%s}]}}'
BAD_REQUESTS = [
    (b"{", None, -32700, "not valid JSON"),
    (b"\xff", None, -32700, "not valid JSON"),
    (b'{"jsonrpc":"2.0","id":"%s","method":"initialize"}' % (b"r" * 257), None, -32600, "id: "),
    (b"[]", None, -32600, "Expected `object`"),
    (b'{"jsonrpc":"1.0","id":7,"method":"initialize"}', 7, -32600, "jsonrpc"),
    (b'{"jsonrpc":"2.0","id":"r","method":"message/send"}', "r", -32601, "message/send"),
    (b'{"jsonrpc":"2.0","id":"r","method":"clearContext"}', "r", -32602, "sessionId"),
    (b'{"jsonrpc":"2.0","id":"r","method":"authorize"}', "r", -32602, "params.message"),
    (stream(b'"sessionId":"c","message":{"parts":[]}'), "r", -32602, "params.id: is required"),
    (stream(b'"id":"t","sessionId":"\\u0000","message":{"parts":[]}'), "r", -32602, "params.sessionId"),
    (with_parts(b'{"kind":"file","file":{"bytes":"!"}}'), "r", -32602, "parts[0].file.bytes"),
    (with_parts(b'{"kind":"%s"}' % (b"x" * 9000)), "r", -32602, "parts[0].kind"),
    (with_parts(rb'{"kind":"text","text":"\ud83d"}'), None, -32700, "surrogate"),
    (with_parts(RESULT % b'{"outputs":{"code":1e999}}'), "r", -32602, "out of range"),
    (with_parts(RESULT % b"{}"), "r", -32602, "intentName"),
    (with_parts(RESULT % (b'{"a":%s}' % (b"[" * 3000 + b"]" * 3000))), None, -32700, "nested too deeply"),
    (b" " * 20_000, None, -32602, "over the limit of 10000 bytes"),
]


async def test_bad_requests_get_their_cause_and_harm_nobody(start):
    async with start(recall, body_bytes=10_000) as server, httpx.AsyncClient() as http:
        for body, rpc_id, code, cause in BAD_REQUESTS:
            response = await http.post(server.phone.url, params={"key": server.app.secret}, content=body)
            reply = response.json()
            assert response.status_code == (413 if "limit" in cause else 200)
            assert (reply["id"], reply["error"]["code"]) == (rpc_id, code), reply
            assert cause in reply["error"]["message"]
            assert len(response.content) < 1000
        assert (await server.phone.say("甲")).text == "没有"
