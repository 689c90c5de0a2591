"""Dictation beside stock faster-whisper, and the wait for the first sound beside the usual cascade."""

import asyncio
import json
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median

from benchmarks import spoken
from benchmarks.harness import CACHE, ROOT, Figure, Served, peer_python
from yingda.services.models import Models
from yingda.settings.speech import SpeechSettings
from yingda.speech.codecs import BYTES_PER_SECOND
from yingda.speech.engines import cores
from yingda.speech.files import to_wav
from yingda.testing.model import MockModel, Reply
from yingda.testing.room import Room

PEER = ("faster-whisper==1.2.1", "misaki[zh]==0.9.4")
DEFAULTS = SpeechSettings()
ANSWERS = {
    "买房和租房哪个更划算？": "这个问题要分两方面来看，一是成本，二是时间。",
    "冬天为什么会打雷？": "根据目前公开的资料，这种情况并不常见。",
    "故宫值得去吗？": "我建议你先查一下官方网站，再决定要不要去。",
    "出生率下降有什么影响？": "人口结构的变化会影响住房和教育的需求。",
    "电动车以后会更便宜吗？": "从长期来看，技术进步会让价格继续下降。",
    "这家公司是哪年成立的？": "这家公司成立于二零一五年，总部设在深圳。",
}
DICTATION = (
    "Human recordings, each transcribed from its file as `yingda transcribe` does. The peer is faster-whisper with its "
    "defaults, `language='zh'` and a prompt for simplified characters, on the same int8 `small` weights and threads. "
    "Errors are counted after both sides are put in simplified characters, with figures in words and no punctuation. "
    "These are every second recording. The beam was chosen on the others, and the window on all."
)
LATENCY = (
    "Medians. Synthesised requests are streamed to v3 in real time in continuous mode, and timed from Silero's last "
    "frame of speech to the first `tts` frame. Answers come from an instant mock model, and commands are unread ones. "
    "Our cache of spoken clauses is off unless the row says so. The cascade is 0.6 s of silence, plus stock "
    "faster-whisper's time with `beam_size=1`, plus stock Kokoro's time on the first sentence of the same reply; it is "
    "charged nothing for transport, understanding or the 0.4 s of silence that starts its sound."
)


@dataclass
class Wait:
    pcm: bytes
    sentence: str
    seconds: float


def measure(data: Path) -> Iterator[Figure]:
    clips = spoken.recordings(data)[1::2]
    heard, answers, commands, usual = asyncio.run(ours(clips))
    stock = cascade(clips, [*answers, *commands])

    for what, waits, times in (("an answer not spoken before", answers, 2), ("a complete command", commands, 2)):
        mine = median(wait.seconds for wait in waits)
        theirs = median(0.6 + stock["requests"][wait.pcm] + stock["sentences"][wait.sentence][1] for wait in waits)
        work, met = f"End of speech to first audio, {what}", theirs >= times * mine
        yield Figure(work, mine, "s", "the cascade", theirs, target=f"{times} times", met=met, method=LATENCY)
    mine, work = median(wait.seconds for wait in usual), "End of speech to first audio, other commands, cache on"
    yield Figure(work, mine, "s", target="0.45 s", met=mine <= 0.45, method=LATENCY)

    peer, theirs = "stock faster-whisper", [stock["dictation"][str(clip.path)] for clip in clips]
    mine, other = (fmean(seconds for _, seconds in side) for side in (heard, theirs))
    work = f"Dictation of one utterance, mean of {len(clips)}"
    yield Figure(work, mine, "s", peer, other, target="3.5 times", met=other >= 3.5 * mine, method=DICTATION)
    mine, other = (spoken.errors([clip.text for clip in clips], [text for text, _ in side]) for side in (heard, theirs))
    met = mine <= other + 1
    yield Figure("Character errors", mine, "%", peer, other, target="within 1 point", met=met, method=DICTATION)


async def ours(clips: list[spoken.Recording]) -> tuple[list[tuple[str, float]], list[Wait], list[Wait], list[Wait]]:
    await spoken.download()
    heard = []
    for clip in clips:
        began = time.perf_counter()
        heard.append(((await spoken.engines().transcribe(clip.path)).text, time.perf_counter() - began))

    questions = await spoken.synthesised(list(ANSWERS))
    commands = await spoken.synthesised([f"{text}。" for text in spoken.commands()["unread"]])
    answers = []
    async with (
        MockModel(Reply("好。")) as model,
        spoken.speech_server({"YINGDA_MODEL_URL": model.url, "YINGDA_SPEECH_CACHE_MEGABYTES": "0"}) as server,
    ):
        for pcm, answer in zip(questions, ANSWERS.values(), strict=True):
            model.replies = [Reply(answer)]
            answers.append(await first_audio(server, pcm))
        uncached = [await first_audio(server, pcm) for pcm in commands[::7]]
    async with spoken.speech_server() as server:
        usual = [await first_audio(server, pcm) for pcm in commands[1::2]]
    return heard, *([wait for wait in waits if wait] for waits in (answers, uncached, usual))


async def first_audio(server: Served, pcm: bytes) -> Wait | None:
    """None if it was misheard, and so not answered."""
    visit = spoken.Visit(Room())
    visit.room.say(pcm, after=0.3)
    await visit.stay(server, len(pcm) / BYTES_PER_SECOND + 1.1)
    if not visit.sounded:
        return None
    sentence = re.split("(?<=[。！？])", visit.turns[0].reply)[0]
    return Wait(pcm, sentence, visit.sounded[0] - 0.3 - spoken.speech_ends(pcm))


def cascade(clips: list[spoken.Recording], waits: list[Wait]) -> dict[str, dict]:
    originals = Models(CACHE / "models")
    with tempfile.TemporaryDirectory() as scratch:
        requests = {str(Path(scratch, f"{number}.wav")): wait.pcm for number, wait in enumerate(waits)}
        for path, pcm in requests.items():
            Path(path).write_bytes(to_wav(pcm))
        job = {
            "threads": min(cores(), 4),
            "whisper": str(Models().locate(DEFAULTS.whisper) / "int8"),
            "kokoro": str(originals.fetch(DEFAULTS.kokoro, "onnx/model.onnx")),
            "tokenizer": str(originals.fetch(DEFAULTS.kokoro, "tokenizer.json")),
            "voice": str(spoken.VOICE_FILES / "zf_xiaoxiao.bin"),
            "dictation": [str(clip.path) for clip in clips],
            "requests": list(requests),
            "sentences": list(dict.fromkeys(wait.sentence for wait in waits)),
        }
        command = [peer_python(*PEER), "-m", "benchmarks.peers.cascade"]
        done = subprocess.run(command, cwd=ROOT, input=json.dumps(job).encode(), stdout=subprocess.PIPE, check=True)
    stock = json.loads(done.stdout)
    return stock | {"requests": {requests[path]: seconds for path, (_, seconds) in stock["requests"].items()}}
