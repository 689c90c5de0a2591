"""A reminder is kept until its client has read it."""

import asyncio
import json
import socket
from urllib.parse import urlsplit

import pytest

from tests.aiui.devices import device
from yingda import Assistant
from yingda.services import reminders
from yingda.services.store.reminders import notices
from yingda.testing.phone import phone_to
from yingda.testing.server import serve


@pytest.fixture(autouse=True)
def quick_ticks(monkeypatch):
    monkeypatch.setattr(reminders, "TICK_SECONDS", 0.02)


def listener(server):
    return device(server, query="&reminders=dev1")


async def until_notices(server, check):
    while not check(await server.runtime.db.read(lambda connection: connection.execute(notices.select()).all())):
        await asyncio.sleep(0.02)


async def test_a_speaker_that_stopped_reading_gets_its_reminder_when_it_reconnects():
    async with serve() as server:
        async with listener(server) as deaf:
            await deaf.ask("今天星期几")
            deaf.socket.transport.pause_reading()
            await server.runtime.notify(server.app.id, "sn:dev1", "该吃药了")
            await server.runtime.reminders.tick()
            deaf.socket.transport.abort()
        async with listener(server) as again:
            assert (await again.receive()).text() == "该吃药了"
        await until_notices(server, lambda rows: rows[0].received)
        async with listener(server) as later:
            await server.runtime.notify(server.app.id, "sn:dev1", "下一条")
            assert (await later.receive()).text() == "下一条"


async def test_every_connection_of_a_user_gets_it_once_on_any_node(store_settings):
    async with (
        serve(settings=store_settings) as one,
        serve(settings=store_settings) as other,
        listener(one) as first,
        listener(one) as second,
        listener(other) as third,
    ):
        for each in (first, second, third):
            await each.ask("今天星期几")
        for text in ("该吃药了", "下一条"):
            await one.runtime.notify(one.app.id, "sn:dev1", text)
            assert [(await each.receive()).text() for each in (first, second, third)] == [text] * 3


async def test_removing_an_app_closes_its_reminder_socket(store_settings):
    async with serve(settings=store_settings) as server, listener(server) as speaker:
        await speaker.ask("今天星期几")
        await server.runtime.apps.remove(server.app)
        assert (await speaker.receive()).error == (10105, "the app's credential has been revoked")
        await speaker.socket.wait_closed()


@pytest.mark.parametrize("hangs_up_at", [b"HTTP/1.1 200", b"\r\n0\r\n\r\n"], ids=["the headers", "the end"])
async def test_a_phone_that_hangs_up_unread_keeps_its_reminder(hangs_up_at):
    async with serve() as server, phone_to(server) as phone:
        await server.runtime.notify(server.app.id, f"session:{phone.session}", "该吃药了")
        message = {"role": "user", "parts": [{"kind": "text", "text": "今天星期几"}]}
        params = {"id": "t", "sessionId": phone.session, "message": message}
        body = json.dumps({"jsonrpc": "2.0", "id": "1", "method": "message/stream", "params": params})
        head = f"POST /agent/message HTTP/1.1\r\nAuthorization: Bearer {server.app.secret}\r\n"

        def ask_and_leave():
            with socket.create_connection(("127.0.0.1", urlsplit(server.url).port)) as line:
                line.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
                while hangs_up_at not in line.recv(2**16, socket.MSG_PEEK):
                    pass

        await asyncio.to_thread(ask_and_leave)
        # The abandoned turn may hold the reminder a moment longer, or be only about to take it.
        for _ in range(50):
            if "该吃药了" in (text := (await phone.say("今天星期几")).text):
                break
            await asyncio.sleep(0.1)
        assert text.startswith("该吃药了\n\n今天")
        assert (await phone.say("今天星期几")).text.startswith("今天")
        await until_notices(server, lambda rows: not rows)


@pytest.mark.parametrize("push_id", [None, "phone-1"])
async def test_binding_an_account_keeps_what_was_made_before(store_settings, push_id):
    assistant = Assistant(builtin=["schedule"])
    assistant.on_authorize(lambda code: code)
    async with serve(assistant, store_settings) as server, phone_to(server, push_id=push_id) as phone:
        await phone.say("后天早上八点提醒我浇花")
        await server.runtime.notify(server.app.id, f"push:{push_id}" if push_id else f"session:{phone.session}", "到了")
        await phone.authorize("alice")
        text = (await phone.say("我有哪些提醒")).text
        assert text.startswith("到了") and "浇花" in text
        await phone.authorize("bob")
        assert "浇花" not in (await phone.say("我有哪些提醒")).text
