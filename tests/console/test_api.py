import base64
import json

import pytest

from tests.console.showcase import ORDERS
from yingda.server.console import decoding
from yingda.testing.model import MockModel

MANUAL = "# 会议室\n\n会议室要提前一天在前台预订，每次最长两小时。\n"


async def test_apps_are_created_and_revoked(console):
    async with console() as (server, admin):
        created = (await admin.post("apps", json={"name": "厨房", "id": "a/b?", "home": True})).json()
        listing = await admin.get("apps")
        assert {app["name"] for app in listing.json()} == {"test", "厨房"}
        assert created["secret"] not in listing.text
        assert (await admin.get("apps/credential", params={"app": "a/b?"})).json() == created
        assert "already has this name" in (await admin.post("apps", json={"name": "厨房"})).json()["error"]

        assert (await admin.delete("apps", params={"app": "a/b?"})).status_code == 200
        assert await server.runtime.apps.by_secret(created["secret"]) is None
        assert (await admin.delete("apps", params={"app": "a/b?"})).status_code == 404


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "utf-16"])
async def test_documents_are_added_searched_and_removed(console, encoding):
    async with console() as (_, admin):
        added = await admin.post("documents", params={"name": "行政.md"}, content=MANUAL.encode(encoding))
        assert added.json()["status"] == "added"
        question = {"text": "会议室怎么预订"}
        assert "提前一天" in (await admin.get("documents/search", params=question)).json()[0]["content"]

        (document,) = (await admin.get("documents")).json()["documents"]
        await admin.delete(f"documents/{document['id']}")
        assert (await admin.get("documents/search", params=question)).json() == []


async def test_embedding_reports_its_progress(console):
    async with MockModel() as mock, console(settings={"knowledge": {"embeddings": {"url": mock.url}}}) as (_, admin):
        await admin.post("documents", params={"name": "行政.md"}, content=MANUAL)
        await admin.post("documents/embed", json={"library": "default"})
        assert any("提前一天" in "".join(request["input"]) for request in mock.requests)
        assert (await admin.post("documents/embed", json={"library": "default"})).json() == 0


async def test_a_trial_acts_on_nothing_and_leaves_no_trace(console):
    async with console(demo=True) as (server, admin):
        chosen = {"app": server.app.id}
        before = (await admin.get("apps/home", params=chosen)).json()
        events = (await admin.post("skills/try", json={"text": "打开客厅的灯", **chosen})).json()
        assert [event["name"] for event in events if event["type"] == "Routed"] == ["smartControlPro"]
        assert (await admin.get("apps/home", params=chosen)).json() == before
        assert (await admin.get("turns")).json()["turns"] == []


async def test_an_example_is_in_force_at_once(console, tmp_path):
    (tmp_path / "orders.yaml").write_text(ORDERS, encoding="utf-8")
    async with console(settings={"skills": {"paths": [str(tmp_path / "orders.yaml")]}}) as (_, admin):
        sentence = {"text": "包裹到哪儿了"}
        assert "shop.orders" not in (await admin.post("skills/try", json=sentence)).text
        intent, _ = (await admin.get("skills")).json()["teachable"]
        assert (await admin.post("skills/examples", json=intent | sentence)).status_code == 200
        assert "shop.orders" in (await admin.post("skills/try", json=sentence)).text


def reply_frame(seq, text):
    nlp = {"seq": seq, "status": 1, "text": base64.b64encode(text.encode()).decode()}
    return json.dumps({"header": {"code": 0, "sid": "s1", "stmid": "1", "status": 1}, "payload": {"nlp": nlp}})


async def test_a_log_is_decoded_with_its_gaps_and_broken_lines(console):
    log = f'收到 {reply_frame(0, "你")}\r\n收到 {{"header": \r\n收到 {reply_frame(2, "好")}\r\n'
    async with console() as (_, admin):
        decoded = (await admin.post("decode", content=log.encode("gbk"))).json()
    (turn,) = decoded["turns"]
    assert turn["reply"] == "你好"
    assert "1 is missing" in turn["problems"][0]
    assert [frame["line"] for frame in turn["frames"]] == [1, 3]
    assert [problem["line"] for problem in decoded["problems"]] == [2]


async def test_status_shows_no_key(console):
    model = {"url": "http://user:sk-1@127.0.0.1:1/sk-2", "name": "qwen", "api_key": "sk-3"}
    async with console(settings={"model": model}) as (server, admin):
        with server.runtime.connections.track(server.app, "sn:dev7", "aiui-v3"):
            status = await admin.get("status")
    assert status.json()["services"]["model"] == "qwen · 127.0.0.1"
    assert [connection["user"] for connection in status.json()["connections"]] == ["sn:dev7"]
    assert "sk-" not in status.text


async def test_bad_input_is_refused_with_its_cause(console, monkeypatch):
    monkeypatch.setattr(decoding, "MOST_MESSAGES", 2)
    cases = [
        ("POST", "apps", b"{", 400, "JSON"),
        ("POST", "apps", b'{"name": 1}', 400, "$.name"),
        ("POST", "apps", b'{"name": " "}', 400, "name"),
        ("POST", "skills/try", b'{"text": "a", "b": ' + b"[" * 100_000, 400, "JSON"),
        ("POST", "skills/try", b" " * 2**21, 413, "1 MiB"),
        ("POST", "skills/examples", b'{"service": "a", "intent": "b", "text": "c"}', 400, "no skill"),
        ("POST", "documents", b"a", 400, "name"),
        ("POST", "documents?name=a.exe", b"a", 400, "pdf"),
        ("POST", "documents?name=a.txt&library=a:b", b"a", 400, "library"),
        ("POST", "documents?name=a.txt", b"a" * 2000, 413, "limit"),
        ("POST", "decode", (reply_frame(0, "好") + "\n").encode() * 3, 413, "messages"),
        ("GET", "documents/search?text=a&library=a:b", b"", 400, "library"),
        ("GET", "turns?status=odd", b"", 400, "status"),
        ("GET", f"turns?before={2**70}", b"", 400, "before"),
        ("GET", "turns?words=%00", b"", 400, "NUL"),
        ("GET", "turns?words=" + "a+" * 1500, b"", 400, "words"),
        ("GET", "turns/none", b"", 404, "no trace"),
        ("DELETE", "documents/none", b"", 404, "no such document"),
    ]
    async with console(settings={"knowledge": {"file_bytes": 1000}}) as (_, admin):
        for method, path, body, status, cause in cases:
            response = await admin.request(method, path, content=body)
            assert response.status_code == status, path
            assert cause in response.json()["error"], path
