"""A skill's webhook, against a receiver that checks signatures as the vendor's sample does."""

import base64
import hashlib
import json
from contextlib import asynccontextmanager

import pytest
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding
from starlette.responses import Response

from tests.answering import chatting, endpoint
from yingda import Assistant, Command, events
from yingda.base.meaning import Outcome
from yingda.errors import BadInput
from yingda.protocols.aiui.client import AiuiClient, Options
from yingda.testing.server import serve

SKILL = """
name: shop.parcel
entities:
  company: {顺丰速运: [顺丰], 圆通速递: [圆通]}
intents:
  track:
    templates: ["查[一下][{company}]快递"]
    slots: {company: {ask: 哪家快递？}}
    answer: 后端不在
"""
DELEGATE = {"directives": [{"type": "Dialog.Delegate"}]}


def say(text, *directives, **more):
    return {"outputSpeech": {"type": "PlainText", "text": text}, "directives": directives, **more}


@pytest.fixture
def backend(tmp_path):
    """`async with backend(decide) as (chat, requests)`; `decide` takes the `request` part and gives the `response`."""

    @asynccontextmanager
    async def start(decide, in_settings=False):
        requests = []

        async def receive(request):
            body = (await request.body()).replace(b"\n", b"")
            key = serialization.load_pem_public_key((await chat.runtime.webhooks.public_key()).encode())
            signature, digest = base64.b64decode(request.headers["Signature"]), hashlib.sha1(body).hexdigest()
            key.verify(signature, digest.encode(), padding.PKCS1v15(), hashes.SHA256())
            requests.append(sent := json.loads(body))
            attributes = {"calls": sent["session"]["attributes"].get("calls", 0) + 1}
            reply = {"version": "2.1", "sessionAttributes": attributes, "response": decide(sent["request"])}
            return Response(json.dumps(reply), media_type="appplication/json")  # As the sample spells it.

        async with endpoint(receive) as url:
            (tmp_path / "parcel.yaml").write_text(SKILL + f"webhook: {url}\n" * (not in_settings), encoding="utf-8")
            skills = {"paths": [str(tmp_path / "parcel.yaml")], "webhooks": {"shop.parcel": url} if in_settings else {}}
            async with chatting(skills=skills) as chat:
                yield chat, requests

    return start


@pytest.mark.parametrize("in_settings", [False, True])
async def test_a_delegated_dialogue_keeps_its_session_until_the_answer(backend, in_settings):
    def decide(request):
        if request["dialogState"] != "COMPLETED":
            return DELEGATE
        play = {"type": "AudioPlayer.Play", "playBehavior": "ENQUEUE"}
        return say(
            f"{request['intent']['slots']['company']['normValue']}到了",
            {"type": "resolver.Data", "data": [{"k": 1}]},
            play,
        )

    async with backend(decide, in_settings) as (chat, requests):
        assert (await chat.ask("查顺丰快递", dry_run=True)).text == "后端不在"
        question, answer, _ = [await chat.ask(text, user="sn:dev7") for text in ("查快递", "顺丰", "查圆通快递")]
    assert (question.text, answer.text, answer.intents[0].data) == ("哪家快递？", "顺丰速运到了", [{"k": 1}])
    assert answer.commands == [Command("AudioPlayer", "Play", {"playBehavior": "ENQUEUE"})]
    steps = [
        (each["request"]["dialogState"], each["session"]["new"], each["session"]["attributes"]) for each in requests
    ]
    assert steps == [("STARTED", True, {}), ("COMPLETED", False, {"calls": 1}), ("COMPLETED", True, {})]
    system = requests[0]["context"]["System"]
    assert (system["application"]["applicationId"], system["device"]["deviceId"]) == ("shop.parcel", "dev7")


async def test_a_slot_that_the_back_end_fills_completes_the_dialogue_at_once(backend):
    def decide(request):
        filled = {"slots": {"company": {"name": "company", "value": "圆通"}}}
        done = request["dialogState"] == "COMPLETED"
        return say("圆通到了") if done else {"directives": [{"type": "Dialog.Delegate", "updatedIntent": filled}]}

    async with backend(decide) as (chat, _):
        result = await chat.ask("查快递")
    assert (result.text, result.intents[0].match.get("company")) == ("圆通到了", "圆通")


@pytest.mark.parametrize(
    ("last", "text", "outcome"), [("是的", "CONFIRMED", Outcome.DONE), ("不是", "DENIED", Outcome.DECLINED)]
)
async def test_the_back_end_asks_and_hears_a_yes_or_a_no(backend, last, text, outcome):
    def decide(request):
        intent = request["intent"]
        number = intent["slots"].get("number")
        if not number or number["confirmationStatus"] == "DENIED":
            return say("单号是多少？", {"type": "Dialog.ElicitSlot", "slotToElicit": "number"})
        if number["confirmationStatus"] == "NONE":
            return say(f"是{number['value']}吗？", {"type": "Dialog.ConfirmSlot", "slotToConfirm": "number"})
        if intent["confirmationStatus"] == "NONE":
            return say("现在查吗？", {"type": "Dialog.ConfirmIntent"})
        return say(intent["confirmationStatus"])

    async with backend(decide) as (chat, _):
        results = [await chat.ask(each) for each in ("查顺丰快递", "17", "不对", "71", "对", last)]
    assert [each.text for each in results] == [
        "单号是多少？",
        "是17吗？",
        "单号是多少？",
        "是71吗？",
        "现在查吗？",
        text,
    ]
    assert [each.intents[0].outcome for each in results[3:]] == [Outcome.DECLINED, Outcome.DECLINED, outcome]


async def test_the_back_end_gets_the_devices_own_parameters(tmp_path):
    async def receive(request):
        user_data = (await request.json())["context"]["Custom"]["iflytek_data"]["user_data"]
        return Response(json.dumps({"response": say(user_data, shouldEndSession="true")}))

    async with endpoint(receive) as url:
        (tmp_path / "parcel.yaml").write_text(f"{SKILL}webhook: {url}\n", encoding="utf-8")
        async with (
            serve(Assistant(skills=[tmp_path / "parcel.yaml"])) as server,
            AiuiClient(f"{server.ws_url}/v1/aiui", server.app.id, server.app.key) as speaker,
        ):
            assert (await speaker.turn("查顺丰快递", Options(extra={"userparams": "e30="}))).reply == "e30="


@pytest.mark.parametrize("more", [{"expectSpeech": True, "shouldEndSession": False}, {"shouldEndSession": "false"}])
async def test_expecting_speech_opens_the_microphone_and_asks_nothing(backend, more):
    async with backend(lambda _: say("到了", **more)) as (chat, requests):
        first, other, _ = [await chat.ask(text) for text in ("查顺丰快递", "你好", "查圆通快递")]
    assert (first.events[-1], other.events[-1]) == (events.Ended(expects_reply=True), events.Ended())
    assert [each["session"]["new"] for each in requests] == [True, False]


async def test_an_unreadable_reply_is_an_apology_with_its_cause(backend):
    async with backend(lambda _: None) as (chat, requests):
        result = await chat.ask("查顺丰快递")
    assert result.intents[0].outcome == Outcome.ERROR and "the webhook of shop.parcel" in result.intents[0].error
    assert len(requests) == 1


def test_the_command_prints_the_same_public_key_each_time(yingda):
    first, second = (yingda("webhook", "key").stdout for _ in range(2))
    assert first == second and first.startswith("-----BEGIN PUBLIC KEY-----")


async def test_a_webhook_for_no_skill_is_a_settings_error(tmp_path):
    (tmp_path / "parcel.yaml").write_text(SKILL, encoding="utf-8")
    with pytest.raises(BadInput, match="names 'parcel'"):
        async with chatting(skills={"paths": [str(tmp_path)], "webhooks": {"parcel": "http://127.0.0.1:1"}}):
            pass
