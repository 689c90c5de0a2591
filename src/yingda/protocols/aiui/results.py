"""A typed value for each AIUI result. Fields keep the vendor's names, in snake case."""

from __future__ import annotations

from typing import Any

from msgspec import Struct, field

from yingda.protocols.aiui.semantic import Semantic

WEB_REPO_ID = "agg_knowledge"
WEB_REPO_NAME = "联网搜索"


class Candidate(Struct, frozen=True, gc=False):
    w: str = ""
    sc: float = 0


class Word(Struct, frozen=True, gc=False):
    cw: tuple[Candidate, ...] = ()
    bg: int = 0


class Iat(Struct, frozen=True, gc=False):
    """`iat`: one piece of a transcript. With `pgs` "rpl" it replaces the pieces `rg[0]` to `rg[1]`."""

    ws: tuple[Word, ...] | None = None
    sn: int = 1
    ls: bool = False
    bg: int = 0
    ed: int = 0
    pgs: str | None = None
    rg: tuple[int, ...] | None = None

    @property
    def text(self) -> str:
        """The best candidate of each word, joined."""
        return "".join(word.cw[0].w for word in self.ws or () if word.cw)


class Tts(Struct, frozen=True, gc=False):
    """`tts`: a piece of audio, or a link to all of it."""

    audio: bytes
    encoding: str = "raw"
    sample_rate: int | None = None

    @property
    def url(self) -> str | None:
        is_link = self.audio.startswith((b"http://", b"https://")) and self.audio.isascii()
        return self.audio.decode() if is_link else None


class Tpp(Struct, frozen=True, gc=False):
    """`tpp`: whatever the app's post-processing hook answered."""

    text: str


class Reply(Struct, frozen=True, gc=False):
    """`nlp` on v2 and v3: a piece of the reply. It is plain text, even when marked `json`."""

    text: str


class Translated(Struct, frozen=True, gc=False):
    src: str = ""
    dst: str = ""


class Translation(Struct, frozen=True, gc=False):
    """`itrans`. `ret` is 0, or an error code."""

    ret: int = 0
    source: str = field(default="", name="from")
    target: str = field(default="", name="to")
    trans_result: Translated | None = None
    sid: str = ""


class Event(Struct, frozen=True, gc=False):
    """`event`: `key` is Bos (speech began), Eos (it ended) or Silence (the stream is over)."""

    key: str
    type: str = "Vad"
    data: Any = ""
    desc: Any = None


class SubQuery(Struct, frozen=True, gc=False):
    index: int
    value: str


class Tidy(Struct, frozen=True, gc=False):
    """`cbm_tidy`: the utterance, split into sub-queries. Later results point at them by index."""

    query: str = ""
    intent: tuple[SubQuery, ...] = ()


class Domain(Struct, frozen=True, gc=False):
    domain: str = ""
    intent: str | None = None


class ToolChoice(Struct, frozen=True, gc=False):
    """`cbm_tool_pk`: the skill, agent or `chat` that won a sub-query."""

    pk_type: str = ""
    pk_source: Domain = Domain()
    tool: Any = None


class RetrievalChoice(Struct, frozen=True, gc=False):
    """`cbm_retrieval_classify`: `type` 1 means that documents or the web are searched, for `keyword`."""

    type: int
    label: int | None = None
    keyword: str | None = None


class Plugin(Struct, frozen=True, gc=False):
    """`cbm_plugin`: an agent's result."""

    success: bool | None = None
    err_code: str | int | None = None
    data: Any = None


class Passage(Struct, frozen=True, gc=False, rename="camel"):
    """A web page (`doc_id` is its address), or a chunk of a document."""

    repo_id: str = ""
    repo_name: str = ""
    doc_id: str = ""
    doc_name: str = ""
    title: str = ""
    content: str = ""
    detail: str = ""
    summary: str | None = None
    publish_time: str | None = None
    chunk_id: str | int | None = None
    score: float | None = None
    url: str | None = None
    """Yingda's own addition: a link that shows a document's passage."""

    @property
    def is_web(self) -> bool:
        return self.repo_id == WEB_REPO_ID


class Knowledge(Struct, frozen=True, gc=False):
    """`cbm_knowledge`: the sources of a reply."""

    passages: tuple[Passage, ...]


class EsrPartial(Struct, frozen=True, gc=False):
    """`esr_pgs`: what the offline engine has heard so far."""

    content: str


class EsrWord(Struct, frozen=True, gc=False):
    w: str = ""
    slot: str | None = None
    sc: int = 0
    pinyin: str = ""
    boundary: str = ""


class _Esr(Struct, frozen=True, gc=False):
    ws: tuple[EsrWord, ...] = ()
    sc: int = 0
    bg: int = -1
    ed: int = -1
    ismandarin: bool = True
    mode: str = ""

    @property
    def text(self) -> str:
        return "".join(word.w for word in self.ws)


class EsrDictation(_Esr, frozen=True):
    """`esr_iat`: the offline engine's transcript."""


class EsrCommand(_Esr, frozen=True):
    """`esr_fsa`: a match of the offline grammar."""

    rc: int = 0

    @property
    def slots(self) -> dict[str, str]:
        return {word.slot: word.w for word in self.ws if word.slot}


class Unknown(Struct, frozen=True, gc=False):
    """A result that has no type here, or that does not fit its type: then `problem` says how."""

    content: Any
    problem: str = ""


Value = (
    Iat
    | Tts
    | Tpp
    | Reply
    | Semantic
    | Translation
    | Event
    | Tidy
    | ToolChoice
    | RetrievalChoice
    | Plugin
    | Knowledge
    | EsrPartial
    | EsrDictation
    | EsrCommand
    | Unknown
)
