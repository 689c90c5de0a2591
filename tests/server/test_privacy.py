import asyncio
import json

import httpx
import pytest

from tests.console.showcase import ORDERS
from yingda import Assistant
from yingda.answerers.blueprint import BUILTIN
from yingda.protocols.aiui.client import AiuiClient
from yingda.protocols.aiui.codes import AiuiError
from yingda.protocols.xiaoyi.client import KeyPair, QueryKey, bearer
from yingda.protocols.xiaoyi.phone import Phone
from yingda.testing.server import serve
from yingda.testing.speech import FAKE_SPEECH, utterance


async def test_an_app_reaches_nothing_of_anothers_under_the_same_ids(store_settings):
    assistant = Assistant(builtin=BUILTIN)
    assistant.skill("我刚才说了什么")(lambda turn: "；".join(each.query for each in turn.history) or "没有")
    async with serve(assistant, store_settings, demo=True) as server:
        ours, theirs = await server.runtime.apps.add("ours", libraries=("private",)), server.app
        await server.runtime.knowledge.documents.add("保险柜.txt", "保险柜的密码是七三二一。".encode(), "private")

        async def say(app, text, task=None):
            async with Phone(f"{server.url}/agent/message", bearer(app.secret)) as phone:
                phone.session = "same"
                return (await phone.say(text, task=task)).text

        async def speak(app, text):
            async with AiuiClient(f"{server.ws_url}/v3/aiint/sos", app.id, app.key, app.secret, sn="same") as device:
                return (await device.turn(text)).reply

        assert "浇花" in await say(ours, "后天八点提醒我浇花", task="same")
        assert "七三二一" in await speak(ours, "保险柜的密码是多少")
        for ask in (say, speak):
            assert await ask(theirs, "我刚才说了什么") == "没有"
            assert "浇花" not in await ask(theirs, "我有哪些提醒")
            assert "七三二一" not in await ask(theirs, "保险柜的密码是多少")
        assert "浇花" not in await say(theirs, "今天星期几", task="same")

        before = await say(theirs, "客厅空调开着吗")
        await say(ours, "打开客厅空调")
        assert await say(theirs, "客厅空调开着吗") == before != await say(ours, "客厅空调开着吗")

        with pytest.raises(AiuiError):
            async with AiuiClient(f"{server.ws_url}/v3/aiint/sos", ours.id, theirs.key, theirs.secret) as impostor:
                await impostor.turn("我刚才说了什么")


async def test_logs_have_each_turns_sid_and_no_secret_words_or_audio(start, tmp_path):
    fakes = {f"YINGDA_SPEECH_{role.upper()}": engine for role, engine in FAKE_SPEECH.items()}
    server = start("--demo", env={"YINGDA_LOG_LEVEL": "debug", "YINGDA_LOG_FORMAT": "json", **fakes})
    audio = utterance("今天星期几")
    for path in ("/v1/aiui", "/v2/aiint/ws", "/v3/aiint/sos"):
        url = server.v3.replace("/v3/aiint/sos", path)
        async with AiuiClient(url, server.appid, server.key, server.secret) as device:
            turn = await device.turn(audio)
        with pytest.raises(AiuiError):
            async with AiuiClient(url, server.appid, server.key, server.secret, clock=lambda: 0) as stale:
                await stale.turn("你好")
    for credential in (bearer(server.secret), KeyPair(server.key, server.secret), QueryKey("key", server.secret)):
        async with Phone(f"{server.url}/agent/message", credential) as phone:
            [reference, *_] = (await phone.say("图书馆几点开门")).references
    link = reference.card.params.link.web_link.url
    assert httpx.get(link, trust_env=False).is_success
    server.stop()

    log = server.log.read_text()
    for private in (
        server.secret,
        server.key,
        server.admin,
        link[-32:],
        "authorization=",
        "checksum=",
        "星期",
        "图书馆",
    ):
        assert private not in log
    turns = [line for line in map(json.loads, log.splitlines()) if line["message"] == "turn"]
    assert {line["sid"]: line["channel"] for line in turns}[turn.sid] == "aiui-v3"
    assert not any(audio[100:400] in path.read_bytes() for path in (tmp_path / "data").rglob("*") if path.is_file())


async def test_one_command_forgets_a_user_of_a_running_server(start, tmp_path):
    (tmp_path / "orders.yaml").write_text(ORDERS, encoding="utf-8")
    server = start("--skill", str(tmp_path / "orders.yaml"))
    async with Phone(f"{server.url}/agent/message", bearer(server.secret)) as phone:
        await phone.say("后天八点提醒我给绿萝浇水")
        await phone.say("绿萝那盆到哪里")
        lesson = {"text": "绿萝那盆到哪里", "meaning": {"kind": "intent", "service": "shop.orders", "intent": "track"}}
        async with httpx.AsyncClient(headers={"authorization": f"Bearer {server.admin}"}, trust_env=False) as admin:
            (await admin.post(f"{server.url}/console/api/lessons", json=lesson, timeout=120)).raise_for_status()
        assert "undone: 1." in server.run("data", "forget", "bench", phone.session)
        async with asyncio.timeout(60):  # the server may have had a trace in hand
            while any("绿萝".encode() in file.read_bytes() for file in (tmp_path / "data").glob("*.db*")):
                await asyncio.sleep(0.1)
        assert "绿萝" not in (await phone.say("我有哪些提醒")).text
    server.stop()
    assert [file for file in tmp_path.rglob("*") if file.is_file() and "绿萝".encode() in file.read_bytes()] == []
