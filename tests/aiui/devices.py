"""Devices that speak AIUI by hand, sharing no code with the package, and an assistant for them to talk to."""

import asyncio
import hashlib
import hmac
import json
import time
from base64 import b64decode, b64encode
from contextlib import asynccontextmanager
from email.utils import formatdate
from urllib.parse import quote, urlencode

from websockets.asyncio.client import connect

from yingda import Answer, Ask, Assistant, Card, Command, Decline, Match, Skill, Slot, Source
from yingda.testing.server import serve
from yingda.testing.speech import FAKE_SPEECH

PATHS = {"v2": "/v2/aiint/ws", "v3": "/v3/aiint/sos"}
AUTH_ID = "0123456789abcdef0123456789abcdef"
SPEAK = {"tts": {"vcn": "x5_nobody_flow", "tts": {"encoding": "raw", "sample_rate": 16000, "channels": 1}}}
PAGE = Source("天为什么蓝", "https://example.org/sky", "瑞利散射。", site="example.org", published="2026-03-04")
CHUNK = Source("退货", None, "七天内可退。", "document", "手册", "d1", "售后.docx", "3", 0.9)


class Scripted(Skill):
    """Each sentence shows one kind of reply."""

    name = "scripted"

    def __init__(self):
        self.stalled, self.cancelled = asyncio.Event(), asyncio.Event()
        self.requests = []

    def understand(self, text, turn):
        if text in ("你好", "回忆", "词表", "追问", "拒绝", "出错", "卡住", "卡片", "出处", "很大"):
            return Match("demo", text, (Slot("word", text),))
        return None

    async def respond(self, match, turn):
        self.requests.append(turn.request)
        match match.intent:
            case "你好":
                yield Answer("你好呀。", data=[{"city": "合肥", "air": {"level": "优"}}])
                yield Command("Light", "Blink", {"times": 2})
            case "回忆":
                yield Answer(f"记得{len(turn.history)}句。")
            case "词表":
                yield Answer("有" + "".join(sorted(row["name"] for it in turn.request.entities for row in it.rows)))
            case "追问":
                yield Ask("哪一个？", "which")
            case "拒绝":
                yield Decline("现在不行。")
            case "出错":
                raise KeyError("secret detail")
            case "卡片":
                yield Card("menu", {"dish": "面"})
                yield Answer("请看。")
            case "出处":
                yield PAGE
                yield CHUNK
                yield Answer("因为散射[1]。")
            case "很大":
                yield Source("长文", "https://example.org/long", "长" * 200_000)
                yield Answer("字" * 60_000, speech="好", data=[{"n": n, "text": "大" * 100} for n in range(3000)])
            case "卡住":
                yield "稍等。"
                self.stalled.set()
                try:
                    await asyncio.Event().wait()
                finally:
                    self.cancelled.set()


@asynccontextmanager
async def running(settings=None, builtin=(), assistant=None):
    skill = Scripted()
    assistant = assistant or Assistant(builtin=builtin)
    assistant.add(skill)
    async with serve(assistant, {"speech": FAKE_SPEECH, **(settings or {})}) as server:
        server.skill = skill
        yield server


def b64(data):
    if not isinstance(data, str | bytes):
        data = json.dumps(data, ensure_ascii=False)
    return b64encode(data.encode() if isinstance(data, str) else data).decode()


def signed_query(app, path, method="GET", *, host="aiui.example", skew=0, secret=None, escape=True):
    date = formatdate(time.time() + skew, usegmt=True)
    text = f"host: {host}\ndate: {date}\n{method} {path} HTTP/1.1"
    signature = b64(hmac.digest((secret or app.secret).encode(), text.encode(), "sha256"))
    fields = f'api_key="{app.key}",algorithm="hmac-sha256",headers="host date request-line",signature="{signature}"'
    if escape:
        return urlencode({"host": host, "date": date, "authorization": b64(fields)})
    # "~" makes base64 spell "+", wherever it falls.
    return f"host={host}&date={quote(date)}&authorization={b64(fields + ',note=~~~~~~')}"


class Device:
    """A v2 or v3 connection."""

    def __init__(self, socket, app, sn):
        self.socket, self.app, self.sn = socket, app, sn

    async def send(self, payload, status, stmid="1", parameter=None, **header):
        header = {"appid": self.app.id, "sn": self.sn, "stmid": stmid, "status": status, "scene": "main_box", **header}
        await self.socket.send(json.dumps({"header": header, "parameter": parameter or {}, "payload": payload}))

    async def say(self, text, status=3, extra=None, **options):
        await self.send({"text": {"text": b64(text), "status": status}, **(extra or {})}, status, **options)

    async def play(self, audio, *, first=True, last=True, shape=None, size=1280, **options):
        chunks = [audio[start : start + size] for start in range(0, len(audio), size)] or [b""]
        for number, chunk in enumerate(chunks, 1):
            status = 2 if last and number == len(chunks) else 0 if first and number == 1 else 1
            piece = {"audio": b64(chunk), "status": status, "encoding": "raw", "sample_rate": 16000, **(shape or {})}
            await self.send({"audio": piece}, status, **options)

    async def receive(self, until=lambda frame: frame["header"].get("status") == 2):
        frames = Frames()
        while not frames or not until(frames[-1]):
            frames.raw.append(await self.socket.recv())
            frames.append(json.loads(frames.raw[-1]))
        return frames

    async def ask(self, text, **options):
        await self.say(text, **options)
        return await self.receive()


class Frames(list):
    def __init__(self):
        self.raw = []

    @property
    def subs(self):
        return [sub for frame in self for sub in frame.get("payload", ()) if sub != "cbm_meta"]

    def parts(self, sub):
        return [frame["payload"][sub] for frame in self if sub in frame.get("payload", ())]

    def values(self, sub):
        return [json.loads(b64decode(part["text"])) for part in self.parts(sub)]

    def text(self, sub="nlp"):
        return "".join(b64decode(part["text"]).decode() for part in self.parts(sub))

    @property
    def audio(self):
        return b"".join(b64decode(part["audio"]) for part in self.parts("tts"))

    @property
    def events(self):
        return [event["key"] for event in self.values("event")]

    @property
    def heard(self):
        return ["".join(word["cw"][0]["w"] for word in piece["text"]["ws"]) for piece in self.values("iat")]

    @property
    def error(self):
        return self[-1]["header"]["code"], self[-1]["header"]["message"]


@asynccontextmanager
async def device(server, chain="v3", sn="dev1", app=None, query=""):
    app = app or server.app
    async with connect(f"{server.ws_url}{PATHS[chain]}?{signed_query(app, PATHS[chain])}{query}", proxy=None) as socket:
        yield Device(socket, app, sn)


def v1_credentials(app, *, signtype="md5", skew=0, key=None, pack=b64, **param):
    packed = pack({"scene": "main", "auth_id": AUTH_ID, "data_type": "text", **param})
    curtime = str(int(time.time() + skew))
    checksum = hashlib.new(signtype, f"{key or app.key}{curtime}{packed}".encode()).hexdigest()
    return {"appid": app.id, "curtime": curtime, "param": packed, "checksum": checksum, "signtype": signtype}


def v1_connect(server, **param):
    query = "&".join(f"{name}={value}" for name, value in v1_credentials(server.app, **param).items())
    return connect(f"{server.ws_url}/v1/aiui?{query}", subprotocols=["chat"], origin="http://a.example", proxy=None)


async def v1_turn(server, *sent, **param):
    """Every message until the server closes."""
    async with v1_connect(server, **param) as socket:
        messages = [await socket.recv()]
        if json.loads(messages[0])["action"] == "started":
            for data in sent:
                await socket.send(data)
        messages += [message async for message in socket]
    assert all(isinstance(message, str) for message in messages)
    return [json.loads(message) for message in messages]


def items(messages, sub=None):
    return [it["data"] for it in messages if it["action"] == "result" and sub in (None, it["data"]["sub"])]
