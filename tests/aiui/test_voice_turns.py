"""Audio on v2 and v3."""

import pytest

from tests.aiui.devices import SPEAK, device, running
from yingda.protocols import aiui
from yingda.speech.codecs import Encoder
from yingda.speech.files import to_wav
from yingda.testing.speech import FAKE_SPEECH, silence, tone, utterance, words_in


async def test_oneshot(server):
    async with device(server) as speaker:
        for stmid in ("audio-1", "audio-1", "audio-2"):
            await speaker.play(utterance("你好"), stmid=stmid, interact_mode="oneshot", parameter=SPEAK)
            frames = await speaker.receive()
            assert frames.subs[:4] == ["event", "event", "iat", "cbm_tidy"]
            assert (frames.events, frames.heard) == (["Bos", "Eos", "Silence"], ["你好"])
            assert {frame["header"]["stmid"] for frame in frames} == {stmid}
            assert words_in(frames.audio).startswith("你好呀")


async def test_a_file_in_continuous_mode_is_answered_after_status_2(server):
    """As all the vendor's samples do it: no trailing silence, and the first status 2 ends their wait."""
    async with device(server) as speaker:
        await speaker.play(silence(0.2) + utterance("你好"), stmid="audio-1", parameter=SPEAK)
        frames = await speaker.receive()
    assert frames.events == ["Bos", "Eos", "Silence"]
    assert frames.values("event")[-1]["desc"] == {"reason": "the client ended the stream"}
    assert {frame["header"]["stmid"] for frame in frames[1:]} == {"audio-1-1"}
    assert (frames.text(), frames[-1]["payload"]["tts"]["status"]) == ("你好呀。", 2)


async def test_continuous_turns_count_up_and_keep_their_history(server):
    options = {"stmid": "0", "parameter": {"nlp": {"new_session": True}}}
    async with device(server) as speaker:
        turns = []
        for number in range(2):
            await speaker.play(utterance("回忆") + silence(1.5), first=not number, last=False, **options)
            turns.append(await speaker.receive())
        await speaker.play(b"", first=False, **options)
        ending = await speaker.receive()
    assert [(turn[-1]["header"]["stmid"], turn.text()) for turn in turns] == [
        ("0-1", "记得0句。"),
        ("0-2", "记得1句。"),
    ]
    assert [turn[-1]["header"]["sid"] for turn in turns] == [request.id for request in server.skill.requests]
    assert (ending.events, ending[-1]["header"]["stmid"]) == (["Silence"], "0-2")


async def test_new_speech_cuts_in(server):
    async with device(server) as speaker:
        await speaker.play(utterance("卡住") + silence(1), last=False)
        await server.skill.stalled.wait()
        await speaker.play(utterance("你好"), first=False)
        frames = await speaker.receive()
    assert server.skill.cancelled.is_set()
    assert (frames.heard, frames[-1]["header"]["stmid"]) == (["卡住", "你好"], "1-2")


async def test_a_text_beside_continuous_audio_leaves_the_microphone_open(server):
    async with device(server) as speaker:
        await speaker.play(silence(0.2), last=False, stmid="mic")
        assert (await speaker.ask("你好", stmid="tap")).text() == "你好呀。"
        await speaker.play(utterance("回忆"), first=False, stmid="mic")
        assert (await speaker.receive()).text() == "记得1句。"


async def test_long_quiet_gets_silence_and_a_device_that_goes_on_is_still_heard():
    async with running({"aiui": {"quiet_seconds": 1}}) as server, device(server) as speaker:
        await speaker.play(silence(1.2), last=False)
        assert [event["data"] for event in (await speaker.receive()).values("event")] == ["no speech was heard"]
        await speaker.play(utterance("你好"), first=False)
        assert (await speaker.receive()).text() == "你好呀。"


@pytest.mark.parametrize(("chain", "mode"), [("v3", "oneshot"), ("v3", "continuous"), ("v2", "")])
async def test_silence_ends_cleanly_with_a_payload(server, chain, mode):
    async with device(server, chain) as speaker:
        await speaker.play(silence(0.3), interact_mode=mode, parameter=SPEAK)
        frames = await speaker.receive()
    assert frames.error[0] == 0
    assert frames[-1]["payload"]
    assert set(frames.subs) <= {"event", "iat"}


@pytest.mark.parametrize(
    ("chain", "options"),
    [("v2", {"parameter": {"iat": {"svad": "1", "eos": "400"}}}), ("v3", {"interact_mode": "continuous_vad"})],
)
async def test_the_server_ends_a_single_utterance_and_drops_the_rest(server, chain, options):
    async with device(server, chain) as speaker:
        await speaker.play(utterance("你好") + silence(1.5), last=False, **options)
        frames = await speaker.receive()
        await speaker.play(utterance("拒绝"), first=False, **options)
        assert (await speaker.ask("回忆", stmid="2")).text() == "记得1句。"
    assert (frames.text(), frames[-1]["header"]["stmid"]) == ("你好呀。", "1")
    assert bool(frames.events) is (chain == "v3")


async def test_corrections_assemble_into_the_transcript(server):
    options = {"interact_mode": "oneshot", "parameter": {"iat": {"dwa": "wpgs"}}}
    async with device(server) as speaker:
        await speaker.play(utterance("床前明月光疑是地上霜"), last=False, **options)
        early = await speaker.receive(lambda frame: "iat" in frame.get("payload", ()))
        await speaker.play(utterance("举头"), first=False, **options)
        rest = await speaker.receive()
    assert (early.values("iat")[0]["text"]["pgs"], rest.values("iat")[-1]["text"]["pgs"]) == ("apd", "rpl")
    assert aiui.assemble(map(aiui.decode, early.raw + rest.raw))[0].transcript == "床前明月光疑是地上霜举头"


def encoded(codec, rate):
    encoder = Encoder(codec, rate)
    return encoder.feed(tone(0.6), 16000) + encoder.finish()


@pytest.mark.parametrize(
    ("encoding", "rate", "audio"),
    [
        ("raw", 8000, lambda: encoded("raw", 8000)),
        ("raw", 16000, lambda: to_wav(encoded("raw", 8000), 8000)),
        ("lame", 16000, lambda: encoded("mp3", 16000)),
        ("opus", 8000, lambda: encoded("opus", 8000)),
        ("opus-wb", 16000, lambda: encoded("opus", 16000)),
        ("speex", 8000, lambda: (b"\x1e" + b"\x9d" * 19) * 30),
    ],
)
async def test_audio_formats(server, encoding, rate, audio):
    async with device(server, "v2") as speaker:
        await speaker.play(audio(), shape={"encoding": encoding, "sample_rate": rate}, size=333)
        assert (await speaker.receive()).heard == ["今天星期几"]


async def test_a_stream_that_stops_midway_times_out():
    async with running({"aiui": {"idle_seconds": 1}}) as server, device(server) as speaker:
        await speaker.play(silence(0.04), last=False)
        frames = await speaker.receive()
    assert frames.error[0] in (20010108, 100002)
    assert frames.events == ["Silence"]


async def test_without_engines_voice_gets_a_clear_error_and_text_goes_on():
    broken = {**FAKE_SPEECH, "recogniser": "nowhere:Recogniser", "synthesiser": "nowhere:Voice"}
    async with running({"speech": broken}) as server:
        async with device(server) as speaker:
            await speaker.play(tone(0.04))
            assert (await speaker.receive()).error[0] == 10700
        async with device(server) as speaker:
            frames = await speaker.ask("你好", parameter=SPEAK)
    assert (frames.text(), frames.parts("nlp")[-1]["status"], frames.error[0]) == ("你好呀。", 2, 10700)


async def test_a_client_that_opts_in_has_its_reminders_spoken():
    async with running(builtin=["schedule"]) as server, device(server, query="&reminders=dev1&vcn=any") as speaker:
        await speaker.say("一秒后提醒我喝水")
        frames = await speaker.receive(
            lambda frame: (frame["header"]["stmid"], frame["header"]["status"]) == ("reminder", 2)
        )
    reminder = aiui.assemble(map(aiui.decode, frames.raw))[-1]
    assert "喝水" in reminder.reply
    assert "喝水" in words_in(reminder.audio)
