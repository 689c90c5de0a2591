"""Asks an installed Yingda by text and by voice, over both protocols. It needs nothing from the checkout."""

import asyncio
import importlib.util

import yingda
from yingda.protocols.aiui.client import AiuiClient, Options
from yingda.testing.phone import phone_to
from yingda.testing.server import serve

SMALL_MODELS = {"recogniser": "whisper", "whisper": "openai/whisper-tiny", "whisper_draft": "", "synthesiser": "espeak"}


async def main() -> None:
    assert "site-packages" in yingda.__file__, "this is the checkout, not an install"
    assert importlib.util.find_spec("torch") is None, "an install must not bring PyTorch"
    async with serve(settings={"speech": SMALL_MODELS}, demo=True) as server, phone_to(server) as phone:
        assert "星期" in (await phone.say("今天星期几")).text
        assert (await phone.say("图书馆几点开门")).references
        assert "<script" in (await server.runtime.http.get(server.url)).text

        await server.runtime.speech.load()
        app = server.app
        async with AiuiClient(f"{server.ws_url}/v3/aiint/sos", app.id, app.key, app.secret, timeout=120) as speaker:
            typed = await speaker.turn("打开客厅空调关闭厨房油烟机", Options(voice=""))
            assert [intent.semantic.rc for intent in typed.intents] == [0, 0]
            assert len(typed.audio) > 32_000
            assert server.runtime.speech.ready, server.runtime.speech.status()
    print(f"The install at {yingda.__path__[0]} does its main job.")


asyncio.run(main())
