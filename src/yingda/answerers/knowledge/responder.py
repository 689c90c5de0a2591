"""Deciding whether to look something up, looking in documents and then on the web, and answering."""

from __future__ import annotations

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from yingda.answerers.chat import OpenChat
from yingda.answerers.chat.writer import NOT_FOUND
from yingda.answerers.knowledge import question, uploads
from yingda.answerers.knowledge.answering import answer_from
from yingda.answerers.knowledge.blocks import without_number
from yingda.answerers.knowledge.documents import DEMO_LIBRARY, Documents
from yingda.base import events
from yingda.base.meaning import Match
from yingda.base.replies import Chips, Source
from yingda.engine.answerer import Answerer, Certainty, Reading, Respond
from yingda.engine.remarks import previous
from yingda.errors import Unavailable
from yingda.nlu.enquiry import analyse
from yingda.nlu.enquiry.following import Topic
from yingda.nlu.utterance import Mood, core
from yingda.services.llm.messages import Offer, Tool
from yingda.services.store import documents as store
from yingda.services.store.documents import Passage
from yingda.services.store.firsts import once
from yingda.zh.text import normalise

if TYPE_CHECKING:
    import httpx

    from yingda.answerers.knowledge.retrieval import Retriever
    from yingda.engine.response import Response
    from yingda.engine.turn import Turn
    from yingda.services.background import Spawn
    from yingda.services.encoder import Encoder
    from yingda.services.links import Links
    from yingda.services.store.database import Database
    from yingda.settings import Settings

log = logging.getLogger(__name__)

_LIKELY = 0.6
_NO_TOPIC = Topic()
_CHIP = re.compile(r"[\w 、？?]{2,16}")
_UPLOADS = "上传的文件"
_WEB = "联网搜索"
_ABOUT_UPLOADS = "the question is about the uploaded files"
_NOT_IN_DOCUMENTS = "a question that no document answers"
_SEARCH_TOOL = Tool(
    "web_search", "上网搜索用户的问题。用于新闻、时效性信息和你不确定的事实。", {"type": "object", "properties": {}}
)


class Knowledge(Answerer):
    def __init__(
        self,
        settings: Settings,
        db: Database,
        links: Links,
        chat: OpenChat,
        encoder: Encoder,
        http: Callable[[], httpx.AsyncClient],
        spawn: Spawn,
        *,
        demo: bool,
        serving: bool,
    ) -> None:
        self._settings, self._db, self._links, self._chat = settings, db, links, chat
        self._http, self._spawn, self._demo = http, spawn, demo
        self._encoder, self._serving = encoder, serving
        self._embedding: dict[str, tuple[str, asyncio.Task[None]]] = {}
        self._reader = store.Reader(db)
        self._writer = chat.writer
        self._samples: asyncio.Task[None] | None = None
        self.documents = Documents(db, settings.knowledge.file_bytes)

    async def search(self, text: str, libraries: Collection[str], tags: Collection[str] = ()) -> list[Source]:
        """What an answer would cite, best first."""
        revisions = await self._revisions(libraries)
        if not revisions or not question.is_worth_looking_up(text):
            return []
        plain = normalise(text)
        found = await self._retriever.search(plain[slice(*core(plain))], revisions, tags)
        hits = found[0].hits[: self._settings.knowledge.sources] if found else []
        return [_source(hit.passage, hit.score) for hit in hits]

    async def embed_missing(self, library: str) -> AsyncIterator[int]:
        """Call it after adding documents. Yields how many passages each step embedded. It may download the encoder."""
        if await self._encoder.ready(download=True) or self._settings.knowledge.embeddings.url:
            async for count in self._retriever.meanings.embed_missing(library):
                yield count

    async def forget_uploads(self, app_id: str, conversation: str) -> None:
        await self._db.write(partial(store.remove_library, name=uploads.library_of(app_id, conversation)))

    async def warm_up(self) -> None:
        """Index every library and embed what is missing, so that the first question does not wait."""
        await self._revisions(())
        for library, revision in (await self._revisions(await self.documents.libraries())).items():
            await self._retriever.shelf(library, revision)
            self._embed_soon(library, revision)

    async def propose(self, turn: Turn, best: Certainty) -> Sequence[Reading]:
        if best >= Certainty.LIKELY:
            return ()
        if not turn.request.files:
            return await self._look(turn, best)
        # The files are read once, for the first sub-intent that gets here.
        earlier = turn.history[len(turn.history) - turn.index :]
        already_read = any(each.route == "knowledge" for each in earlier)
        return [
            _reading(_UPLOADS, "the request has files", self._after_uploads if already_read else self._read_uploads)
        ]

    async def _after_uploads(self, turn: Turn, response: Response) -> None:
        found = await self._look(turn, Certainty.NONE)
        await (found[0].respond if found else self._chat.respond)(turn, response)

    async def _look(self, turn: Turn, best: Certainty) -> list[Reading]:
        if not question.is_worth_looking_up(turn.query):
            return []
        before = Topic.of(previous(turn))
        own = uploads.library_of(turn.app.id, turn.request.conversation)
        revisions = await self._revisions([*turn.app.libraries, *[DEMO_LIBRARY] * self._demo, own])
        for library, revision in revisions.items() if self._serving and not turn.dry_run else ():
            if library != own:
                self._embed_soon(library, revision)
        # What the user has just sent comes before what the operator has stored.
        if own in revisions:
            if reading := await self._in_documents(turn, {own: revisions.pop(own)}, (), before):
                return [reading]
            if question.is_about_a_file(turn.query):
                documents = await self._db.read(partial(store.list_documents, names=[own]))
                return [_reading(_UPLOADS, _ABOUT_UPLOADS, partial(self._about_uploads, documents))]
        if revisions and (reading := await self._in_documents(turn, revisions, turn.request.tags, before)):
            return [reading]

        if question.is_idle(turn.query):
            return []
        asks = analyse(turn.query).asks
        if self._settings.search.url and (asks or question.is_timely(turn.query)):
            # The web has something on any subject, so it does not outweigh a doubtful answer from the app's own.
            certainty = Certainty.GUESS if best is Certainty.GUESS else Certainty.LIKELY
            respond = partial(self._from_web_or_tools, before.subject)
            return [Reading("knowledge", _WEB, certainty, _NOT_IN_DOCUMENTS, respond, _about(), takes_any=True)]
        if revisions and asks and not turn.dry_run:
            admit = partial(self._chat.respond, looked_up=True)
            return [Reading("chat", "chat", Certainty.LAST_RESORT, _NOT_IN_DOCUMENTS, admit)]
        return []

    @cached_property
    def _retriever(self) -> Retriever:
        from yingda.answerers.knowledge.retrieval import Retriever

        return Retriever(self._settings.knowledge, self._db, self._encoder, self._http, self._spawn)

    async def _revisions(self, libraries: Collection[str]) -> dict[str, str]:
        """Read for every question, which is how a change made by another process is seen at once."""
        if self._demo:
            self._samples = self._samples or self._spawn(self._add_samples())
            if not self._samples.done():
                await asyncio.wait([self._samples])
        return await self._db.read(partial(self._reader.revisions, names=libraries))

    async def _add_samples(self) -> None:
        for path in sorted(Path(__file__).with_name("samples").iterdir()):
            add = partial(self.documents.add, path.name, path.read_bytes(), DEMO_LIBRARY)
            await once(self._db, f"the sample {path.name}", add)

    def _embed_soon(self, library: str, revision: str) -> None:
        """Whoever added a document, and whether or not the encoder was there by then."""
        seen, task = self._embedding.get(library, ("", None))
        if seen != revision and (task is None or task.done()):
            self._embedding[library] = revision, self._spawn(self._embed_quietly(library))

    async def _embed_quietly(self, library: str) -> None:
        try:
            async for _ in self.embed_missing(library):
                pass
        except Unavailable as error:
            log.warning("some passages are searched by words alone: %s", error)

    async def _read_uploads(self, turn: Turn, response: Response) -> None:
        stored, complaints = await uploads.receive(turn, self.documents, self._db, self._settings.history.screen_hours)
        if not stored or not turn.query:
            await _route(response, _UPLOADS, "the request has files", look_up=False)
            names = "、".join(f"《{document.name}》" for document in stored)
            await response.send(complaints + (f"我读完了{names}，想了解什么？" if stored else ""))
        else:
            own = await self._revisions([stored[0].library])
            if not question.is_about_a_file(turn.query) and (reading := await self._in_documents(turn, own, ())):
                await reading.respond(turn, response)
            else:
                await self._about_uploads(stored, turn, response)
            await response.send(complaints and f"\n{complaints}")
        if stored and (self._settings.knowledge.embeddings.url or await self._encoder.ready()):
            self._spawn(self._embed_quietly(stored[0].library))

    async def _about_uploads(self, documents: Sequence[store.Document], turn: Turn, response: Response) -> None:
        """For a question about the files as a whole, whose words are in none of them."""
        latest = sorted(documents, key=lambda document: -document.added_at)[:3]
        each = 9 // len(latest) if self._writer.model.configured else 1
        opening = await self._db.read(
            lambda connection: [p for d in latest for p in store.opening_passages(connection, d.id, each)]
        )
        if self._writer.model.configured or question.is_about_a_file(turn.query):
            await _route(response, _UPLOADS, _ABOUT_UPLOADS)
            await answer_from(self._writer, turn, response, [await self._linked(passage, 1) for passage in opening])
        else:
            await _route(response, _UPLOADS, "no passage of the uploaded files was relevant enough")
            await response.send(NOT_FOUND)

    async def _in_documents(
        self, turn: Turn, revisions: dict[str, str], tags: Collection[str], before: Topic = _NO_TOPIC
    ) -> Reading | None:
        if turn.utterance.mood is Mood.STORY and not turn.utterance.asks:
            return None
        if (answered := await self._retriever.search(turn.utterance.asked, revisions, tags, before)) is None:
            return None
        found, topic = answered
        best, quoted = found.hits[0], found.quote()
        name, reason = _source(best.passage, best.score).site, f"a passage scored {best.score:.2f}"
        match = _about(topic, quoted)

        async def respond(turn: Turn, response: Response) -> None:
            cited = found.hits[: self._settings.knowledge.sources]
            sources = [await self._linked(hit.passage, hit.score) for hit in cited]
            await _route(response, name, reason, match)
            await answer_from(self._writer, turn, response, sources, quoted)
            headings = await self._db.read(partial(store.nearby_headings, passage=best.passage))
            if chips := [chip for chip in dict.fromkeys(map(without_number, headings)) if _CHIP.fullmatch(chip)][:3]:
                await response.send(Chips(chips, generated=True, about_document=True))

        certainty = Certainty.LIKELY if best.score >= _LIKELY else Certainty.GUESS
        return Reading("knowledge", name, certainty, reason, respond, match)

    async def _linked(self, passage: Passage, score: float) -> Source:
        seconds = self._settings.knowledge.link_hours * 3600
        return _source(passage, score, await self._links.sign(f"/passages/{passage.id}", seconds))

    async def _from_web_or_tools(self, subject: str, turn: Turn, response: Response) -> None:
        offers = await self._chat.offers(turn, response)
        if not offers:
            await self._from_web(subject, turn, response)
            return
        # An agent may be the better answer, and only the model can tell.
        search = Offer(_SEARCH_TOOL, lambda _: self._from_web(subject, turn, response))
        await self._writer.respond(turn, response, {_SEARCH_TOOL.name: search, **offers})

    async def _from_web(self, subject: str, turn: Turn, response: Response) -> None:
        from yingda.answerers.knowledge.web import search_web

        follows = bool(subject) and analyse(turn.query).refers_back
        query = (f"{subject} {turn.query}" if follows else turn.query)[:200]
        await _route(response, _WEB, _NOT_IN_DOCUMENTS, _about(Topic(query, analyse(query).subject())))
        try:
            sources = await search_web(self._http(), self._settings.search, query)
        except Unavailable as error:
            log.warning("%s", error)
            sources, admission = [], "联网搜索暂时用不了"
        else:
            admission = "网上没有搜到相关内容"
        if sources:
            await answer_from(self._writer, turn, response, sources)
        elif self._writer.model.configured:
            await response.send(f"{admission}，下面的回答可能不准确。")
            await self._writer.respond(turn, response, {}, instructions="没有搜索结果可用。不要编造新闻或实时数据。")
        else:
            await response.send(f"{admission}，这个问题我答不上来。")


def _reading(name: str, reason: str, respond: Respond) -> Reading:
    return Reading("knowledge", name, Certainty.LIKELY, reason, respond, _about())


def _about(topic: Topic = _NO_TOPIC, quoted: str | None = None) -> Match:
    return Match("knowledge", "answer", template=quoted, notes=topic.notes())


async def _route(
    response: Response, name: str, reason: str, match: Match | None = None, *, look_up: bool = True
) -> None:
    await response.route("knowledge", name, reason)
    await response.emit(events.RetrievalDecided(response.index, look_up, question.keywords(response.query)))
    response.match = match or _about()


def _source(passage: Passage, score: float, url: str | None = None) -> Source:
    return Source(
        title=" · ".join(dict.fromkeys(filter(None, (passage.stem, passage.heading)))),
        url=url,
        content=passage.text,
        kind="document",
        site=_UPLOADS if ":" in passage.library else passage.library,
        document_id=passage.document_id,
        document_name=passage.document_name,
        chunk_id=str(passage.number),
        score=score,
    )
