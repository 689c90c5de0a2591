"""Answers from documents and Q&A tables, CMRC 2018, search beside bm25s, and the delay added to a model."""

import asyncio
import random
import re
import statistics
import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import bm25s
import httpx

from benchmarks import businesses
from benchmarks.harness import Figure, read_jsonl
from yingda import Assistant, events
from yingda.answerers.blueprint import BUILTIN
from yingda.answerers.knowledge.chunking import sentences
from yingda.answerers.knowledge.query import Query
from yingda.base.request import Request
from yingda.nlu.enquiry import analyse
from yingda.settings.loading import load_settings
from yingda.testing.model import MockModel, Reply
from yingda.zh.text import normalise

LIBRARY = ["default"]
PASSAGES = 100_000
TIMED_QUESTIONS = 200
HOW = {True: "with the encoder", False: "by words alone"}


def measure(data: Path) -> Iterator[Figure]:
    passages = read_jsonl(data / "cmrc2018/dev_passages.jsonl")
    questions = read_jsonl(data / "cmrc2018/dev_questions.jsonl")
    for figures in (
        from_documents(),
        from_tables(data),
        citations(passages, questions),
        large_library(passages, questions),
    ):
        yield from asyncio.run(gathered(figures))
    yield asyncio.run(first_words())


async def gathered(figures):
    return [figure async for figure in figures]


def share(work, outcomes, method, *, least=None, under=None):
    value = 100 * statistics.mean(outcomes)
    target, met = (
        (f"{least}%", value >= least) if least else (f"under {under}%", value < under) if under else ("", None)
    )
    return Figure(work, value, "%", higher_is_better="wrong" not in work, target=target, met=met, method=method)


def runs():
    """The targets are for unread rows with the default settings."""
    yield "unread", businesses.unread(), True, True
    yield "unread", businesses.unread(), False, False
    yield "tuned", businesses.tuned()[::2], True, False


async def from_documents():
    method = (
        "Invented businesses with a docx, an xlsx and a Markdown file each, and model-written spoken questions, of "
        "which a quarter have no answer there. There is no reply model. Right is a share of the answerable questions, "
        "and wrong, of all. The weights were fitted on the tuned businesses, half of "
        "which are run. The same model wrote the synonym list, without reading the unread businesses, "
        "so real people's wording will do somewhat worse."
    )
    for name, chosen, encoder, aimed in runs():
        right, wrong = [], []
        for business in chosen:
            async with business.serving(encoder=encoder) as chat:
                async for _, expected, result in business.answers(chat):
                    correct = expected != "-" and bool(result.sources) and expected in result.text.partition("》：")[2]
                    right += [correct] * (expected != "-")
                    wrong.append(bool(result.sources) and not correct)
        work = f"{len(wrong)} {name} questions on documents, {HOW[encoder]}"
        yield share(f"{work}: right", right, method, least=aimed and 80)
        yield share(f"{work}: wrong", wrong, method, under=aimed and 5)


async def from_tables(data):
    method = (
        "The same businesses' Q&A tables, of about 13 entries with mostly one wording each, and no other skill. Other "
        "speech is 40 MASSIVE utterances for each table. Near misses are written to look like an entry that they do "
        "not ask, as 月卡多少钱 does beside 年卡多少钱."
    )
    speech = [row["text"] for row in read_jsonl(data / "massive_zh_cn/dev.jsonl")]
    for name, chosen, encoder, aimed in runs():
        right, near, other = [], [], []
        for business in chosen:
            async with business.serving(encoder=encoder, table=True) as chat:
                async for _, expected, answered in business.entries(chat):
                    (right if expected else near).append(answered == expected)
                for text in random.Random(business.name).sample(speech, 40):
                    other.append(not (await chat.ask(text, conversation=text)).intents[0].match)
        work = f"{name.capitalize()} Q&A tables, {HOW[encoder]}"
        yield share(f"{work}: {len(right)} rewordings answered", right, method, least=aimed and 80)
        yield share(f"{work}: other speech left alone", other, method, least=aimed and 90)
        yield share(f"{work}: {len(near)} near misses left alone", near, method)


async def citations(passages, questions):
    absent = set(random.Random(100).sample([passage["id"] for passage in passages], len(passages) // 4))
    unread = set(sorted({question["passage_id"] for question in questions})[1::2])
    questions = [question for question in questions if question["passage_id"] in unread]
    method = (
        f"The {len(questions)} questions on every second passage, with a random quarter of the 848 passages left out. "
        "The constants for long prose were chosen on the other questions, though some were first chosen on all."
    )
    for encoder in (True, False):
        first, silent = [], []
        async with businesses.chatting([], encoder) as chat:
            knowledge = chat.runtime.knowledge
            for passage in passages:
                if passage["id"] not in absent:
                    await knowledge.documents.add(
                        f"{passage['id']}.txt", f"{passage['title']}\n{passage['text']}".encode()
                    )
            async for _ in knowledge.embed_missing("default"):
                pass
            for question in questions:
                cited = [source.document_name for source in await knowledge.search(question["question"], LIBRARY)]
                if question["passage_id"] in absent:
                    silent.append(not cited)
                else:
                    first.append(cited[:1] == [f"{question['passage_id']}.txt"])
        work = f"CMRC 2018, {HOW[encoder]}"
        yield share(f"{work}: right passage cited first", first, method, least=encoder and 98)
        yield share(f"{work}: nothing cited when the passage is absent", silent, method, least=encoder and 92)


def tokens(text):
    runs = [re.findall(r"[a-z]+|\d+|\w", run) for run in re.split(r"[^\w ]", normalise(text))]
    return [token for units in runs for token in (*units, *map("".join, pairwise(units)))]


def pairs(text):
    """The usual terms for Chinese with no dictionary. With single characters too, bm25s is several times slower."""
    return [token for token in tokens(text) if len(token) > 1]


def filler(passages, count):
    """Real sentences in new company, so that terms are as common as in real text."""
    pool = [sentence for passage in passages for sentence in sentences(passage["text"]) if len(sentence) < 200]
    choose = random.Random(0).choice
    for _ in range(count):
        parts = []
        while sum(map(len, parts)) < 200:
            parts.append(choose(pool))
        yield parts


def timed(work):
    began = time.process_time()
    return work(), time.process_time() - began


async def large_library(passages, questions):
    asked = random.Random(0).sample(questions, TIMED_QUESTIONS)
    gold = {question["passage_id"] for question in asked}
    answers = {passage["id"]: passage["text"][:990] for passage in passages if passage["id"] in gold}
    others = [passage for passage in passages if passage["id"] not in gold]
    made = [*([text] for text in answers.values()), *filler(others, PASSAGES - len(answers))]
    texts, rows = list(map("".join, made)), {passage_id: row for row, passage_id in enumerate(answers)}

    terms = {sentence: pairs(sentence) for sentence in {sentence for parts in made for sentence in parts}}
    peer = bm25s.BM25()
    peer.index([[term for sentence in parts for term in terms[sentence]] for parts in made], show_progress=False)

    with TemporaryDirectory() as scratch:
        settings = load_settings({"data_dir": scratch, "knowledge": {"threshold": 0}}, {})
        async with Assistant().chat(settings) as chat:
            knowledge = chat.runtime.knowledge
            for start in range(0, PASSAGES, 500):
                await knowledge.documents.add(f"{start}.txt", "\n".join(texts[start : start + 500]).encode())
            began = time.process_time()
            await knowledge.warm_up()
            indexing = time.process_time() - began
            size = sum(document.passages for document in await knowledge.documents.all())
            segments = knowledge._retriever._shelves["default"].segments
            await knowledge.search(texts[0][:30], LIBRARY)
            theirs, candidates, whole, right, peer_right = [], [], [], 0, 0
            for question in asked:
                text = question["question"]
                found, seconds = timed(lambda: peer.retrieve([pairs(text)], k=6, show_progress=False))  # noqa: B023
                theirs.append(seconds)
                peer_right += found.documents[0][0] == rows[question["passage_id"]]
                began = time.process_time()
                sources = await knowledge.search(text, LIBRARY)
                whole.append(time.process_time() - began)
                right += bool(sources) and answers[question["passage_id"]][:60].strip() in sources[0].content
            for question in asked:
                analyse.cache_clear()
                text = question["question"]
                candidates.append(timed(lambda: Query(analyse(text), segments).candidates(6, []))[1])  # noqa: B023

    method = (
        f"{len(asked)} CMRC questions; their passages among filler made of the other passages' sentences. Median CPU "
        f"time, with the question's analysis on both sides. bm25s {bm25s.__version__} has its default NumPy back end, "
        "and words and pairs of characters as terms. The whole search also checks for changes, reads the passages "
        "and scores them, by words alone and with the threshold at 0."
    )
    work, limit = f"Search over {size:,} passages", 1000 * statistics.median(theirs)
    for part, times, target, factor in (
        ("candidates", candidates, "half the time", 0.5),
        ("whole", whole, "no slower", 1),
    ):
        ours = 1000 * statistics.median(times)
        yield Figure(f"{work}: {part}", ours, "ms", "bm25s", limit, False, target, ours <= factor * limit, method)
    recall, peer_recall = 100 * right / len(asked), 100 * peer_right / len(asked)
    met = recall >= peer_recall
    yield Figure(f"{work}: right passage first", recall, "%", "bm25s", peer_recall, True, "no lower", met, method)
    memory = sum(segment.nbytes for segment in segments) / 2**20
    yield Figure(f"{work}: the index's memory in each process", memory, "MiB", method=method)
    yield Figure(f"{work}: indexing at start", indexing, "s", method=method)


async def first_words():
    async with MockModel(Reply(["你好", "呀"], delay=0.2)) as mock, httpx.AsyncClient(trust_env=False) as client:
        with TemporaryDirectory() as scratch:
            settings = load_settings({"data_dir": scratch, "model": {"url": mock.url}}, {})
            async with Assistant(builtin=BUILTIN).chat(settings, demo=True) as chat:

                async def through_yingda(text):
                    began, spoken = time.perf_counter(), []

                    async def emit(event):
                        if isinstance(event, events.Text):
                            spoken.append(time.perf_counter())

                    await chat.runtime.run(Request(text), emit)
                    return spoken[0] - began

                async def directly(text):
                    began = time.perf_counter()
                    body = {"messages": [{"role": "user", "content": text}], "stream": True}
                    async with client.stream("POST", f"{mock.url}/chat/completions", json=body) as response:
                        lines = response.aiter_lines()
                        return min([time.perf_counter() - began async for line in lines if "你好" in line])

                texts = [
                    f"为什么{thing}是{colour}色的"
                    for thing in ("天空", "树叶", "火星", "海水")
                    for colour in "蓝绿红白黑"
                ]
                both = [(await through_yingda(text), await directly(text)) for text in texts]
    ours, direct = (1000 * statistics.median(each) for each in zip(*both, strict=True))
    method = (
        "The median of 20 turns with a mock whose first token takes 200 ms: from the start of the turn, through every "
        "built-in skill and a search of the sample documents, to the first text event."
    )
    met = ours < 1.1 * direct
    return Figure(
        "First words of a model reply", ours, "ms", "called directly", direct, False, "under 10% later", met, method
    )
