import logging
import time

import httpx
import pytest

from yingda.protocols.xiaoyi.client import HeaderKey, KeyPair, OAuthClient, QueryKey, Refused, bearer
from yingda.testing.phone import Phone

MODES = {
    "ak-sk": lambda server, secret: KeyPair(server.app.key, secret),
    "header": lambda server, secret: bearer(secret),
    "query": lambda server, secret: QueryKey("key", secret),
    "oauth": lambda server, secret: OAuthClient(f"{server.url}/oauth/token", server.app.key, secret, "any"),
}


def whose(turn):
    return turn.app.name


async def refusal(call):
    with pytest.raises(Refused) as caught:
        await call
    assert caught.value.status == 401
    return str(caught.value)


@pytest.mark.parametrize("mode", MODES)
async def test_each_credential_works_in_both_session_modes(start, mode, caplog):
    caplog.set_level(logging.DEBUG, "yingda")
    async with start(whose) as server:
        async with Phone(server.phone.url, MODES[mode](server, server.app.secret)) as phone:
            assert (await phone.say("谁")).text == "test"
            await phone.initialize()
            assert (await phone.say("谁")).text == "test"
        async with Phone(server.phone.url, MODES[mode](server, "wrong")) as stranger:
            await refusal(stranger.say("谁"))
            await refusal(stranger.initialize())
    assert server.app.secret not in caplog.text


async def test_a_refusal_says_why(start):
    async with start(whose) as server:
        phone = server.phone
        phone.clock = lambda: time.time() - 3600
        assert "clock" in await refusal(phone.say("谁"))
        for credential, cause in [
            (None, "no credential"),
            (KeyPair("nobody", "x"), "accessKey"),
            (HeaderKey("Authorization", server.app.secret), "Bearer"),
            (HeaderKey("agent-session-id", f"{server.app.id}.soon.x.y"), "initialize"),
            (bearer(server.app.key), "API secret"),
        ]:
            phone.credential = credential
            assert cause in await refusal(phone.say("谁"))


async def test_tokens_are_valid_together_and_outlive_a_restart(start, store_settings):
    async with start(whose, store_settings) as server:
        granted = [await server.phone.call("initialize") for _ in range(6)]
    assert granted[0] | {"agentSessionId": ""} == {"version": "1.0", "agentSessionId": "", "agentSessionTtl": "604800"}
    tokens = {each["agentSessionId"] for each in granted}
    assert len(tokens) == 6
    async with start(whose, store_settings) as server:
        for server.phone.session_token in tokens:
            assert (await server.phone.say("谁")).text == "test"
        await server.runtime.apps.remove(server.app)
        await refusal(server.phone.say("谁"))


async def test_a_token_cannot_be_stretched(start, monkeypatch):
    async with start(whose) as server:
        phone, other = server.phone, await server.runtime.apps.add("other")
        await phone.initialize()
        token = phone.session_token
        await refusal(phone.call("initialize"))

        app_id, expiry, rest = token.split(".", 2)
        for phone.session_token in (f"{other.id}.{expiry}.{rest}", f"{app_id}.{int(expiry) + 1}.{rest}"):
            await refusal(phone.say("谁"))
        phone.session_token, phone.credential = None, bearer(token)
        await refusal(phone.say("谁"))

        phone.session_token = token
        monkeypatch.setattr(time, "time", lambda: int(expiry) + 1)
        await refusal(phone.say("谁"))


async def test_the_token_url_reads_every_form(start):
    async with start(whose) as server, httpx.AsyncClient(base_url=server.url) as http:
        grant = {"grant_type": "client_credentials"}
        form = grant | {"client_id": server.app.key, "client_secret": server.app.secret}
        multipart = {name: (None, value) for name, value in form.items()}
        mislabelled = http.build_request("POST", "/", files=multipart).read()
        for options in [
            {"data": form},
            {"files": multipart},
            {"content": mislabelled, "headers": {"content-type": "application/x-www-form-urlencoded"}},
            {"data": grant, "auth": (server.app.key, server.app.secret)},
        ]:
            granted = (await http.post("/oauth/token", **options)).json()
            assert (granted["token_type"], granted["expires_in"]) == ("Bearer", 604800)

        for options, error in [
            ({"data": form | {"client_id": "别人"}}, "invalid_client"),
            ({"data": form | {"grant_type": "password"}}, "unsupported_grant_type"),
            ({"content": b"--x\r\nbro ken\r\n"}, "invalid_request"),
            ({"content": b"--"}, "invalid_client"),
            ({"content": b"\xff"}, "invalid_request"),
            ({"content": b"a" * 20_000}, "invalid_request"),
        ]:
            assert (await http.post("/oauth/token", **options)).json()["error"] == error
