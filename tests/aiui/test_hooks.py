import asyncio
import hashlib
import json
from base64 import b64decode, b64encode
from contextlib import asynccontextmanager, suppress
from urllib.parse import parse_qsl, urlsplit

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from tests.aiui.devices import b64, device, items, running, v1_turn
from yingda.errors import BadInput
from yingda.settings.loading import load_settings
from yingda.testing.speech import utterance, words_in

TOKEN, KEY = "hook-token", "0123456789abcdef"
REPLY = json.dumps({"intent": {"answer": {"text": "改过了"}}})
AES = Cipher(algorithms.AES(KEY.encode()), modes.CBC(KEY.encode()))


def sha1(*parts):
    return hashlib.sha1("".join(sorted(parts)).encode()).hexdigest()


class Receiver:
    """Checks what the vendor's sample receiver checks. `faults` are how it treats its first deliveries."""

    def __init__(self, faults, proof):
        self.faults, self.proof, self.deliveries = list(faults), proof, []

    async def handle(self, reader, writer):
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            headers = {name.lower(): value for name, value in (line.split(": ", 1) for line in lines)}
            query = dict(parse_qsl(urlsplit(first.split()[1]).query))
            body = (await reader.readexactly(int(headers.get("content-length", 0)))).decode()
            status, reply = self.answer(query, headers, body)
            if status == "stall":
                await reader.read()
            writer.write(f"HTTP/1.1 {status} X\r\nConnection: close\r\n\r\n{reply}".encode())
        writer.close()

    def answer(self, query, headers, body):
        signed = (TOKEN, query["timestamp"], query["rand"])
        if not body:
            return 200, self.proof if (query["signature"], query["own"]) == (sha1(*signed), "1") else "forged"
        if (query["msgsignature"], headers["content-type"]) != (sha1(*signed, body), "application/json"):
            return 403, ""
        reply = REPLY
        if query["encrypttype"] == "aes":
            padded, spare = AES.decryptor().update(b64decode(body)), 16 - len(REPLY) % 16
            body = padded[: -padded[-1]]
            reply = b64encode(AES.encryptor().update(REPLY.encode() + bytes([spare]) * spare)).decode()
        self.deliveries.append(json.loads(body))
        return (self.faults.pop(0) if self.faults else 200), reply


@asynccontextmanager
async def receiver(*faults, proof=sha1(TOKEN)):  # noqa: B008
    hook = Receiver(faults, proof)
    async with await asyncio.start_server(hook.handle, "127.0.0.1", 0) as listener:
        hook.url = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}/hook?own=1"
        yield hook


def hooked(hook, **settings):
    return running({"aiui": {"tpp": {"url": hook.url, "token": TOKEN, "timeout_seconds": 4.5, **settings}}})


@pytest.mark.parametrize("aes_key", ["", KEY])
async def test_the_reply_reaches_the_device_unchanged(aes_key):
    extra = {"cbm_semantic_tpp": {"text": b64(b64({"UserParams": b64("mine")}))}}
    async with receiver() as hook, hooked(hook, aes_key=aes_key) as server, device(server, "v2") as speaker:
        frames = await speaker.ask("你好", extra=extra)
    assert (frames.text("tpp"), frames.text()) == (REPLY, "你好呀。")
    (delivery,) = hook.deliveries
    assert [delivery[key] for key in ("AppId", "UserId", "FromSub", "UserParams")] == [
        server.app.id,
        "dev1",
        "kc",
        b64("mine"),
    ]
    assert delivery["Msg"]["ContentType"] == "json"
    assert json.loads(b64decode(delivery["Msg"]["Content"])) == {"intent": frames.values("cbm_semantic")[0]}


async def test_v1_speaks_the_hooks_answer():
    async with receiver() as hook, hooked(hook, results=["iat", "kc"]) as server:
        messages = await v1_turn(
            server, utterance("你好"), "--end--", data_type="audio", context={"sdk_support": ["tts"]}
        )
    assert [item["sub"] for item in items(messages)][:5] == ["iat", "nlp", "tpp", "tpp", "tts"]
    assert [item["is_last"] for item in items(messages, "tpp")] == [False, True]
    assert words_in(b"".join(b64decode(item["content"]) for item in items(messages, "tts"))) == "改过了"


async def test_a_retry_goes_to_the_backup_as_the_same_message():
    async with (
        receiver(500) as hook,
        receiver() as backup,
        hooked(hook, backup_url=backup.url) as server,
        device(server) as speaker,
    ):
        assert (await speaker.ask("你好")).text("tpp") == REPLY
    assert hook.deliveries == backup.deliveries != []


@pytest.mark.parametrize(("faults", "settings"), [((500,) * 4, {}), (("stall",) * 4, {"timeout_seconds": 0.1})])
async def test_a_failing_hook_never_loses_the_answer(faults, settings, caplog):
    async with receiver(*faults) as hook, hooked(hook, **settings) as server, device(server) as speaker:
        frames = await speaker.ask("你好")
        (item,) = items(await v1_turn(server, "你好", "--end--"))
    assert (frames.text(), frames.error[0], frames.parts("tpp")) == ("你好呀。", 0, [])
    assert (item["intent"]["answer"]["text"], item["is_finish"]) == ("你好呀。", True)
    assert "the tpp hook at 127.0.0.1 failed" in caplog.text


async def test_an_unverified_hook_and_another_apps_hook_get_nothing():
    async with receiver(proof="no") as unverified, receiver() as foreign:
        hooks = {"test": {"url": unverified.url, "token": TOKEN}, "other": {"url": foreign.url, "token": TOKEN}}
        async with running({"aiui": {"tpp_by_app": hooks}}) as server, device(server) as speaker:
            assert (await speaker.ask("你好")).text() == "你好呀。"
    assert unverified.deliveries == foreign.deliveries == []


@pytest.mark.parametrize(("hook", "cause"), [({"url": "http://a.example"}, "token"), ({"attempts": 4}, "at most 9")])
def test_bad_settings_are_refused(hook, cause):
    with pytest.raises(BadInput, match=cause):
        load_settings({"aiui": {"tpp": hook}}, {})
