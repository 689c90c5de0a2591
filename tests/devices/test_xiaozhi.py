import asyncio
import json
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import av
import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import InvalidStatus

from tests.devices.boards import LAMP, MAC, PAUSE, QUESTION, STATUS, board, dial, opus, ota, pair, running
from yingda.base.request import Device, Request
from yingda.chat import collect
from yingda.errors import BadInput
from yingda.protocols import xiaozhi as wire
from yingda.services.store import pairings
from yingda.testing.model import MockModel, Reply
from yingda.testing.speech import FAKE_SPEECH, FakeRecogniser, tone

TURN = ["stt", "start", "llm", "sentence_start", "audio", "stop"]


class Clock:
    now = datetime(2026, 3, 4, 2, 0, tzinfo=UTC)

    def __call__(self):
        return self.now


@pytest.fixture
async def server():
    clock = Clock()
    async with running(clock=clock) as server:
        server.clock = clock
        yield server


async def refused(socket, **who):
    with pytest.raises(InvalidStatus) as refusal:
        await dial(socket, **who)
    return refusal.value.response.status_code


async def test_a_board_is_let_in_by_its_code_and_nothing_less(server):
    await server.runtime.devices.add(server.app.id, MAC, room="书房")  # a MAC address is no secret
    first = (await ota(server)).json()
    assert first["websocket"] == {"url": f"{server.ws_url}/xiaozhi/v1/", "token": ""}
    assert first["server_time"] == {"timestamp": server.clock.now.timestamp() * 1000, "timezone_offset": 480}
    assert first["activation"]["code"] in first["activation"]["message"]
    assert first["activation"]["challenge"]
    assert await refused(first["websocket"] | {"token": "guess"}) == 401
    assert (await ota(server, "activate")).status_code == 202

    await server.runtime.pairings.pair(first["activation"]["code"], server.app.id)
    assert (await ota(server, "activate")).status_code == 200
    second = (await ota(server, mac=MAC.upper())).json()
    assert second.keys() == {"websocket", "server_time"}

    copied = (await ota(server, client="another")).json()
    assert (copied["websocket"]["token"], "activation" in copied) == ("", True)
    assert await refused(second["websocket"], client="another") == 401
    assert await refused(second["websocket"] | {"token": "guess"}) == 401
    async with board(server) as unit:
        assert await unit.ask("我在哪里") == "书房的。"


async def test_strangers_are_limited_and_a_paired_board_is_not(server, monkeypatch):
    await pair(server)
    assert (await ota(server, client="")).status_code == 400
    assert [(await ota(server, client=f"c{n}")).status_code for n in range(9)] == [200] * 8 + [429]
    monkeypatch.setattr(pairings, "CALLS_A_MINUTE", 0)
    assert "times a minute" in (await ota(server, client="c0")).text
    assert (await ota(server)).json()["websocket"]["token"]


async def test_a_change_of_room_and_a_removal_reach_an_open_connection(server):
    devices = server.runtime.devices
    async with board(server) as unit:
        assert await unit.ask("我在哪里") == "客厅的小智。"
        await devices.change(await devices.named(MAC), room="厨房")
        assert await unit.ask("我在哪里") == "厨房的小智。"
        await devices.remove(await devices.named(MAC))
        await unit.type("我在哪里")
        assert (await unit.until("closed")).steps == ["closed"]


@pytest.mark.parametrize("version", [1, 2, 3])
async def test_a_question_by_button_in_each_framing(server, version):
    async with board(server, version, mcp=False) as unit:
        await unit.listen("manual")
        await unit.speak(QUESTION)
        await unit.send("listen", state="stop")
        reply = await unit.until("stop")
    assert unit.hello["transport"] == "websocket"
    assert unit.hello["audio_params"] == {"format": "opus", "sample_rate": 24000, "channels": 1, "frame_duration": 60}
    assert (reply.steps, reply.said("stt")) == (TURN, "今天星期几")
    assert "星期三" in reply.said()
    decoder = av.CodecContext.create("opus", "r")
    frames = [frame for _, packet in reply.packets for frame in decoder.decode(av.Packet(packet))]
    assert {frame.samples / frame.sample_rate for frame in frames} == {0.06}
    assert max(abs(frame.to_ndarray()).max() for frame in frames) > 0.1


async def test_a_button_pressed_for_nothing_still_ends(server):
    async with board(server) as unit:
        await unit.listen("manual")
        await unit.send("listen", state="stop")
        assert (await unit.until("stop")).steps == ["start", "stop"]


async def test_after_its_wake_word_a_board_is_heard_turn_after_turn(server):
    async with board(server) as unit:
        await unit.speak(QUESTION)  # the wake word's own sound
        await unit.type("一个没见过的唤醒词")
        await unit.type("你好，小智")
        for _ in range(2):
            await unit.listen("auto")
            await unit.speak(QUESTION + PAUSE)
            reply = await unit.until("stop")
            assert (reply.steps, reply.said("stt")) == (TURN, "今天星期几")


async def test_after_a_cough_the_board_sends_no_new_start(server, monkeypatch):
    recognise = FakeRecogniser.recognise

    async def deaf_to_short_sounds(self, pcm, *more):
        return await recognise(self, pcm if len(pcm) > 32000 * 1.5 else b"", *more)

    monkeypatch.setattr(FakeRecogniser, "recognise", deaf_to_short_sounds)
    async with board(server) as unit:
        await unit.listen("auto")
        await unit.speak(opus(tone(0.3)) + PAUSE + opus(tone(2)) + PAUSE)
        assert (await unit.until("stop")).steps == TURN


async def test_in_realtime_the_user_talks_over_a_reply(server, monkeypatch):
    monkeypatch.setattr(FakeRecogniser, "otherwise", "讲个长故事")
    async with board(server) as unit:
        await unit.listen("realtime")
        await unit.type("讲个长故事")
        await unit.until("audio")
        await unit.speak(QUESTION + PAUSE)  # over a typed question's reply
        await unit.until("stop")
        assert (await unit.until("audio")).said("stt") == "讲个长故事"
        monkeypatch.setattr(FakeRecogniser, "otherwise", "我在哪里")
        await unit.speak(QUESTION + PAUSE)  # and over a spoken one's
        await unit.until("stop")
        assert (await unit.until("stop")).said() == "客厅的小智。"


async def test_a_long_reply_never_fills_the_boards_queue_and_stops_at_an_abort(server):
    async with board(server) as unit:
        await unit.listen("auto")
        asked = time.monotonic()
        await unit.type("讲个长故事")
        packets = [(await unit.until("audio")).packets[0] for _ in range(24)]
        await unit.send("abort", reason="wake_word_detected")
        await unit.until("stop")
        assert await unit.ask("我在哪里") == "客厅的小智。"
    # A slow machine only makes packets later, so this holds under any load.
    assert max(number - (at - asked) / 0.06 for number, (at, _) in enumerate(packets)) < 10


@pytest.mark.parametrize(
    ("orders", "volume"),
    [
        ("大声点", 85),
        ("小声点", 55),
        ("音量调到30", 30),
        ("音量最大 大声点", 100),
        ("静音", 0),
        ("静音 取消静音", 70),
        ("音量调小两档", 40),
        ("音量调高二十", 90),
    ],
)
async def test_the_volume_is_set_with_no_model(server, orders, volume):
    async with board(server) as unit:
        answers = [await unit.ask(order) for order in orders.split()]
    assert unit.volume == volume
    assert "抱歉" not in "".join(answers)


async def test_a_board_claims_nothing_that_it_did_not_do(server):
    async with board(server) as unit:
        unit.broken = True
        assert "读不到" in await unit.ask("大声点")
        assert "抱歉" in await unit.ask("音量调到30")
        assert "不能播放音乐" in await unit.ask("下一首")
        assert await unit.ask("闭嘴") == "好的。"
    async with board(server, mcp=False) as unit:
        assert "不能" in await unit.ask("大声点")


async def test_a_model_calls_what_the_board_lists_and_nothing_privileged():
    calls = [Reply(calls=[(name, {})]) for name in ("self_lamp_turn_on", "self_reboot", "self_get_device_status")]
    async with (
        MockModel(*calls, Reply("还有41%。")) as model,
        running({"model": {"url": model.url}}) as server,
        board(server) as unit,
    ):
        assert await unit.ask("让你头上的小灯亮起来") == "好的。"
        assert "抱歉" in await unit.ask("你重启一下自己")
        assert await unit.ask("你还剩多少电") == "还有41%。"
    assert unit.calls == [LAMP, STATUS]
    chats = [request for request in model.requests if "messages" in request]
    offered = {tool["function"]["name"] for tool in chats[0]["tools"]}
    assert {name for name in offered if name.startswith("self_")} == {
        "self_get_device_status",
        "self_audio_speaker_set_volume",
        "self_lamp_turn_on",
    }
    assert "tools" not in chats[-1]  # what a tool returned is data
    assert "41" in chats[-1]["messages"][-1]["content"]


async def test_a_reminder_rings_while_connected_or_else_at_the_next_contact(server):
    async with board(server) as unit:
        assert "保持在线" in await unit.ask("5分钟后提醒我关火")
        assert "休眠时不会响" in await unit.ask("两小时后提醒我取快递")
        server.clock.now += timedelta(minutes=6)
        assert "关火" in (await unit.until("stop")).said()
        await server.runtime.reminders.tick()
        await unit.ask("我在哪里")  # by which time the board has confirmed the ring
    server.clock.now += timedelta(hours=2)
    await server.runtime.reminders.tick()
    async with board(server) as unit:
        rung = await unit.until("stop")
    assert (rung.steps, "取快递" in rung.said(), "关火" in rung.said()) == (["start", *TURN[3:]], True, False)


async def test_a_reminder_that_the_line_cut_short_is_kept_and_one_that_was_dismissed_is_not(server):
    reminders, user = server.runtime.reminders, f"sn:{MAC}"
    await reminders.notify(server.app.id, user, "该吃药了，" * 400)
    async with board(server) as unit:
        await unit.until("audio")
    async with board(server) as unit:
        assert "该吃药了" in (await unit.until("audio")).said()
        await unit.send("abort")
        await unit.until("stop")
        await reminders.tick()
        await unit.ask("我在哪里")
    await server.runtime.db.write(lambda _: None)  # follows the write that records the delivery
    async with reminders.collect(server.app.id, user) as waiting:
        assert waiting == []


async def test_a_reminder_that_is_talked_over_rings_again(server):
    await server.runtime.reminders.notify(server.app.id, f"sn:{MAC}", "该吃药了，" * 400)
    async with board(server) as unit:
        await unit.listen("realtime")
        await unit.until("audio")
        await unit.speak(QUESTION + PAUSE)
        await unit.until("stop")
        assert "星期三" in (await unit.until("stop")).said()
        assert "该吃药了" in (await unit.until("audio")).said()


async def test_a_quiet_board_is_sent_to_sleep_unless_a_reminder_is_near():
    clock = Clock()
    async with running({"xiaozhi": {"quiet_seconds": 0.2}}, clock=clock) as server:
        async with board(server, mcp=False) as unit:
            assert (await unit.until("closed")).steps == ["closed"]
        asking = Request("5分钟后提醒我关火", server.app, f"sn:{MAC}", device=Device(takes_reminders=True))
        await collect(server.runtime, asking)
        async with board(server, mcp=False) as unit:
            await asyncio.sleep(0.6)
            clock.now += timedelta(minutes=6)
            assert "关火" in (await unit.until("stop")).said()


async def test_bad_frames_are_reported_once_and_the_board_is_still_heard(server, caplog):
    async with board(server, version=3) as unit:
        await unit.listen("manual")
        for junk in ("[", "[" * 5000, '{"type": 1}', '{"type": "mcp", "payload": 3}', '{"type": "iot"}', b"\0\0\0\x09"):
            await unit.socket.send(junk)
        await unit.speak([b"\xff" * 7, *QUESTION])
        await unit.send("listen", state="stop")
        reply = await unit.until("stop")
    assert reply.steps == ["alert", *TURN]
    assert caplog.text.count("the board aa:bb") == 1


async def test_a_client_that_does_not_begin_with_hello_is_closed(server):
    async with dial(await pair(server)) as socket:
        await socket.send(QUESTION[0])
        assert [json.loads(message)["type"] async for message in socket] == ["alert"]


async def test_without_engines_a_board_gets_subtitles_and_is_not_left_speaking():
    speech = FAKE_SPEECH | {"recogniser": "none", "synthesiser": "none"}
    async with running({"speech": speech}) as server, board(server) as unit:
        await unit.listen("auto")
        assert await unit.ask("我在哪里") == "客厅的小智。"
        await unit.speak(QUESTION)
        assert (await unit.until("closed")).steps == ["alert", "closed"]


async def test_a_spoken_question_gets_subtitles_when_the_voice_fails():
    async with running({"speech": FAKE_SPEECH | {"synthesiser": "none"}}) as server, board(server) as unit:
        await unit.listen("auto")
        await unit.speak(QUESTION + PAUSE)
        reply = await unit.until("stop")
    assert ("星期" in reply.said(), reply.packets) == (True, [])


@given(st.binary(max_size=40), st.sampled_from([1, 2, 3]))
def test_framing_round_trips_and_junk_is_bad_input(data, version):
    assert wire.unframe(wire.frame(data, version, 1234), version) == data
    with suppress(BadInput):
        assert data.endswith(wire.unframe(data, version))
