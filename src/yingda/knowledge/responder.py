"""Deciding whether to look something up, looking in documents and then on the web, and answering."""

from __future__ import annotations

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Collection, Sequence
from functools import cached_property, partial
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from yingda import events
from yingda.errors import Unavailable
from yingda.knowledge import question, uploads
from yingda.knowledge.answering import answer_from
from yingda.knowledge.blocks import without_number
from yingda.knowledge.documents import DEMO_LIBRARY, Documents
from yingda.llm import chat
from yingda.llm.messages import Offer, Tool
from yingda.meaning import Match
from yingda.planning import FOLLOW_UP_SECONDS
from yingda.replies import Chips, Source
from yingda.store import documents as store
from yingda.store.documents import Passage

if TYPE_CHECKING:
    from yingda.knowledge.retrieval import Retriever
    from yingda.runtime import Runtime
    from yingda.turn import Turn

log = logging.getLogger(__name__)

_CHIP = re.compile(r"[\w 、？?]{2,16}")
_UPLOADS = "上传的文件"
_SEARCH_TOOL = Tool(
    "web_search", "上网搜索用户的问题。用于新闻、时效性信息和你不确定的事实。", {"type": "object", "properties": {}}
)


class Knowledge:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._db = runtime.db
        self._samples: asyncio.Task[None] | None = None
        self.documents = Documents(runtime)

    async def search(self, text: str, libraries: Collection[str], tags: Collection[str] = ()) -> list[Source]:
        """What an answer would cite, best first."""
        revisions = await self._revisions(libraries)
        if not revisions or question.reason_to_skip(text):
            return []
        found = await self._retriever.search(text, revisions, tags)
        return [_source(hit.passage, hit.score) for hit in found.hits]

    async def embed_missing(self, library: str) -> AsyncIterator[int]:
        """Call it after adding documents. Yields how many passages each step embedded; nothing, with no endpoint."""
        if self._runtime.settings.knowledge.embeddings.url:
            async for count in self._retriever.meanings.embed_missing(library):
                yield count

    async def forget_uploads(self, app_id: str, conversation: str) -> None:
        await self._db.write(partial(store.remove_library, name=uploads.library_of(app_id, conversation)))

    async def warm_up(self) -> None:
        """Index every library and embed what is missing, so that the first question does not wait."""
        await self._revisions(())
        for library, revision in (await self._revisions(await self.documents.libraries())).items():
            await self._retriever.shelf(library, revision)
            await self._embed_quietly(library)

    async def respond(self, turn: Turn) -> bool:
        if turn.request.files and await self._read_uploads(turn):
            return True
        if question.reason_to_skip(turn.query):
            return False
        last = turn.history[-1] if turn.history else None
        recent = last is not None and turn.now.timestamp() - last.at < FOLLOW_UP_SECONDS
        subject = last.match.notes.get("subject", "") if last and recent and last.match else ""

        own = uploads.library_of(turn.app.id, turn.request.conversation)
        revisions = await self._revisions([*turn.app.libraries, *[DEMO_LIBRARY] * self._runtime.demo, own])
        # What the user has just sent comes before what the operator has stored.
        if own in revisions:
            if await self._from_documents(turn, {own: revisions.pop(own)}, (), subject):
                return True
            if question.is_about_a_file(turn.query):
                await self._about_uploads(turn, await self._db.read(partial(store.list_documents, names=[own])))
                return True
        if revisions and await self._from_documents(turn, revisions, turn.request.tags, subject):
            return True

        if question.is_idle(turn.query):
            return False
        asks = question.is_question(turn.query)
        if self._runtime.settings.search.url and (asks or question.is_timely(turn.query)):
            await self._from_web_or_tools(turn, subject)
            return True
        if revisions and asks:
            turn.match = chat.NOT_IN_DOCUMENTS
        return False

    @cached_property
    def _retriever(self) -> Retriever:
        from yingda.knowledge.retrieval import Retriever

        return Retriever(self._runtime)

    async def _revisions(self, libraries: Collection[str]) -> dict[str, str]:
        """Read for every question, which is how a change made by another process is seen at once."""
        if self._runtime.demo:
            self._samples = self._samples or self._runtime.spawn(self._add_samples())
            if not self._samples.done():
                await asyncio.wait([self._samples])
        return await self._db.read(partial(store.revisions, names=libraries))

    async def _add_samples(self) -> None:
        for path in sorted(Path(__file__).with_name("samples").iterdir()):
            await self.documents.add(path.name, path.read_bytes(), DEMO_LIBRARY)

    async def _embed_quietly(self, library: str) -> None:
        try:
            async for _ in self.embed_missing(library):
                pass
        except Unavailable as error:
            log.warning("some passages are searched by words alone: %s", error)

    async def _read_uploads(self, turn: Turn) -> bool:
        """Whether that was all there was to do."""
        if any(earlier.route == "knowledge" for earlier in turn.history[len(turn.history) - turn.index :]):
            return False  # An earlier sub-intent of this request has read them.
        stored, complaints = await uploads.receive(turn, self.documents)
        if not stored or not turn.query:
            await _route(turn, _UPLOADS, "the request has files", look_up=False)
            names = "、".join(f"《{document.name}》" for document in stored)
            await turn.send(complaints + (f"我读完了{names}，想了解什么？" if stored else ""))
        else:
            own = await self._revisions([stored[0].library])
            if question.is_about_a_file(turn.query) or not await self._from_documents(turn, own, (), ""):
                await self._about_uploads(turn, stored)
            await turn.send(complaints and f"\n{complaints}")
        if stored:
            self._runtime.spawn(self._embed_quietly(stored[0].library))
        return True

    async def _about_uploads(self, turn: Turn, documents: Sequence[store.Document]) -> None:
        """For a question about the files as a whole, whose words are in none of them."""
        latest = sorted(documents, key=lambda document: -document.added_at)[:3]
        each = 9 // len(latest) if self._runtime.model.configured else 1
        opening = await self._db.read(
            lambda connection: [p for d in latest for p in store.opening_passages(connection, d.id, each)]
        )
        if self._runtime.model.configured or question.is_about_a_file(turn.query):
            await _route(turn, _UPLOADS, "the question is about the uploaded files")
            await answer_from(turn, [await self._linked(passage, 1) for passage in opening])
        else:
            await _route(turn, _UPLOADS, "no passage of the uploaded files was relevant enough")
            await turn.send(chat.NOT_FOUND)

    async def _from_documents(self, turn: Turn, revisions: dict[str, str], tags: Collection[str], subject: str) -> bool:
        found = await self._retriever.search(turn.query, revisions, tags, subject)
        if not found.hits:
            return False
        best = found.hits[0]
        sources = [await self._linked(hit.passage, hit.score) for hit in found.hits]
        subject = subject if found.followed else question.subject(turn.query, best.passage.searched_text)
        await _route(turn, sources[0].site, f"a passage scored {best.score:.2f}", subject)
        await answer_from(turn, sources)
        headings = await self._db.read(partial(store.nearby_headings, passage=best.passage))
        if chips := [chip for chip in dict.fromkeys(map(without_number, headings)) if _CHIP.fullmatch(chip)][:3]:
            await turn.send(Chips(chips, generated=True, about_document=True))
        return True

    async def _linked(self, passage: Passage, score: float) -> Source:
        seconds = self._runtime.settings.knowledge.link_hours * 3600
        return _source(passage, score, (await self._runtime.links()).sign(f"/passages/{passage.id}", seconds))

    async def _from_web_or_tools(self, turn: Turn, subject: str) -> None:
        offers = await self._runtime.agents.offers(turn) if self._runtime.model.configured else {}
        if not offers:
            await self._from_web(turn, subject)
            return
        # An agent may be the better answer, and only the model can tell.
        search = Offer(_SEARCH_TOOL, lambda _: self._from_web(turn, subject))
        await chat.respond(turn, offers={_SEARCH_TOOL.name: search, **offers})

    async def _from_web(self, turn: Turn, subject: str) -> None:
        from yingda.knowledge.web import search_web

        follows = bool(subject) and question.refers_back(turn.query)
        query = (f"{subject} {turn.query}" if follows else turn.query)[:200]
        await _route(turn, "联网搜索", "a question that no document answers", question.subject(query, query))
        try:
            sources = await search_web(self._runtime.http, self._runtime.settings.search, query)
        except Unavailable as error:
            log.warning("%s", error)
            sources, admission = [], "联网搜索暂时用不了"
        else:
            admission = "网上没有搜到相关内容"
        if sources:
            await answer_from(turn, sources)
        elif self._runtime.model.configured:
            await turn.send(f"{admission}，下面的回答可能不准确。")
            await chat.respond(turn, instructions="没有搜索结果可用。不要编造新闻或实时数据。", offers={})
        else:
            await turn.send(f"{admission}，这个问题我答不上来。")


async def _route(turn: Turn, name: str, reason: str, subject: str = "", *, look_up: bool = True) -> None:
    await turn.route("knowledge", name, reason)
    await turn.emit(events.RetrievalDecided(turn.index, look_up, question.keywords(turn.query)))
    turn.match = Match("knowledge", "answer", notes={"subject": subject})


def _source(passage: Passage, score: float, url: str | None = None) -> Source:
    stem = PurePath(passage.document_name).stem
    return Source(
        title=" · ".join(dict.fromkeys(filter(None, (stem, passage.heading)))),
        url=url,
        content=passage.text,
        kind="document",
        site=_UPLOADS if ":" in passage.library else passage.library,
        document_id=passage.document_id,
        document_name=passage.document_name,
        chunk_id=str(passage.number),
        score=score,
    )
