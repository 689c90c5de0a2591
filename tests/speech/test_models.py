import asyncio
import hashlib
import random
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from yingda.errors import Unavailable
from yingda.speech.models import Models
from yingda.testing.speech import FakeRecogniser, utterance

WEIGHTS = random.Random(0).randbytes(5 << 20)


class Hub(BaseHTTPRequestHandler):
    """Serves one file for any name under `a/b`, and hangs up after `server.allowance` bytes or at `server.end`."""

    def do_HEAD(self):
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if self.server.ranges else 0
        self.send_response(404 if not self.path.startswith("/a/b/resolve/main/") else 206 if start else 200)
        self.send_header("Content-Length", str(len(self.server.body) - start))
        self.send_header("X-Linked-Etag", f'"{self.server.digest}"')
        self.end_headers()
        return start

    def do_GET(self):
        start = self.do_HEAD()
        self.server.starts.append(start)
        self.wfile.write(self.server.body[start : self.server.end][: self.server.allowance])
        self.server.open.wait()

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.body, server.digest = WEIGHTS, hashlib.sha256(WEIGHTS).hexdigest()
        server.allowance, server.ranges, server.starts, server.open = None, True, [], threading.Event()
        server.end = None
        server.open.set()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}/")
        for name in ("HF_HUB_OFFLINE", "HF_TOKEN"):
            monkeypatch.delenv(name, raising=False)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.open.set()
        server.shutdown()


def test_a_model_downloads_once_with_a_progress_bar(hub, tmp_path, capsys):
    for _ in range(2):
        assert Models(tmp_path).fetch("a/b", "onnx/model").read_bytes() == WEIGHTS
    assert hub.starts == [0]
    assert "onnx/model of a/b: 100%" in capsys.readouterr().err


@pytest.mark.parametrize("ranges", [True, False])
def test_a_later_run_resumes_an_interrupted_download(hub, tmp_path, ranges):
    hub.end = 1000
    with pytest.raises(Unavailable, match="HF_ENDPOINT"):
        Models(tmp_path).fetch("a/b", "model")
    hub.end, hub.ranges = None, ranges
    assert Models(tmp_path).fetch("a/b", "model").read_bytes() == WEIGHTS
    assert hub.starts[-1] == (1000 if ranges else 0)


def test_a_link_that_keeps_dropping_gets_there(hub, tmp_path):
    hub.allowance = len(WEIGHTS) // 8
    assert Models(tmp_path).fetch("a/b", "model").read_bytes() == WEIGHTS


def test_a_damaged_download_is_never_used(hub, tmp_path):
    hub.body = WEIGHTS[::-1]
    with pytest.raises(Unavailable, match="damaged"):
        Models(tmp_path).fetch("a/b", "model")
    hub.body = WEIGHTS
    assert Models(tmp_path).fetch("a/b", "model").read_bytes() == WEIGHTS


def test_what_cannot_be_had_says_why(hub, tmp_path, monkeypatch):
    for source, cause in (("a/c", "HTTP 404"), (str(tmp_path), "has no model"), ("../no/where", "neither a folder")):
        with pytest.raises(Unavailable, match=cause):
            Models(tmp_path).fetch(source, "model")
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(Unavailable, match="not downloaded"):
        Models(tmp_path).fetch("a/b", "model")
    assert not hub.starts


def test_converting_deletes_downloads_but_never_a_users_files(hub, tmp_path):
    def make(source, target):
        (target / "size").write_text(str((source / "model").stat().st_size))

    models, own = Models(tmp_path / "cache"), tmp_path / "own"
    own.mkdir()
    (own / "model").write_text("abc")
    assert (models.derive(str(own), ["model"], "made", make) / "size").read_text() == "3"
    assert [path.name for path in own.iterdir()] == ["model"]
    made = models.derive("a/b", ["model"], "made", make)
    assert not (made.parent / "model").exists()
    assert models.offline().derive("a/b", ["model"], "made", make) == made


def downloading(settings, models):
    models.fetch("a/b", "model")
    return FakeRecogniser()


async def test_a_voice_turn_during_a_download_is_told_how_far_it_is(hub, tmp_path, make_speech):
    hub.allowance = len(WEIGHTS) // 2
    hub.open.clear()
    speech = make_speech(serving=True, recogniser=f"{__name__}:downloading", models_dir=tmp_path)
    with pytest.raises(Unavailable, match="downloading"):
        await asyncio.wait_for(speech.recognise(utterance("好")), 20)  # asked before the download began
    while "50%" not in speech.status()["recogniser"].detail:
        await asyncio.sleep(0.01)
    with pytest.raises(Unavailable, match=r"not ready yet \(downloading model of a/b, 50%\)"):
        await speech.recognise(utterance("好"))
    hub.open.set()
    await speech.load()
    assert speech.ready
    assert (await speech.recognise(utterance("好"))).text == "好"


async def test_with_no_model_the_error_names_each_cause_and_there_is_still_a_voice(hub, tmp_path, make_speech):
    speech = make_speech(recogniser="auto", synthesiser="auto", models_dir=tmp_path)
    await speech.load()
    assert speech.status()["synthesiser"].detail == "espeak-ng"
    with pytest.raises(Unavailable, match=r"sensevoice: .*404.*whisper: .*404"):
        await speech.recognise(utterance("好"))
