"""The peer of the `aiui` benchmark: the same decoding, written as well as we can with pydantic.

Like Yingda's, it takes no hint, parses the JSON inside `text`, finds the intent index, and keeps
unknown fields. Each message takes one call into pydantic's core.
"""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field, Json, create_model


class Model(BaseModel):
    model_config = ConfigDict(extra="allow")


class Candidate(Model):
    w: str = ""
    sc: float = 0


class Word(Model):
    cw: list[Candidate] | None = None
    bg: int = 0
    w: str = ""
    slot: str | None = None
    sc: int = 0
    pinyin: str = ""
    boundary: str = ""


class Recognised(Model):
    ws: list[Word] | None = None
    content: str | None = None
    sn: int = 1
    ls: bool = False
    bg: int = 0
    ed: int = 0
    pgs: str | None = None
    rg: list[int] | None = None
    sc: int = 0
    ismandarin: bool = True
    mode: str = ""


class Command(Recognised):
    ws: list[Word]
    rc: int = 0


class Slot(Model):
    name: str
    value: str = ""
    normValue: str | None = None
    begin: int | None = None
    end: int | None = None


class Intent(Model):
    intent: str = ""
    slots: list[Slot] = Field(default_factory=list)
    score: float | None = None
    template: str | None = None


class Answer(Model):
    text: str = ""
    type: str = "T"


class Semantic(Model):
    rc: int
    text: str
    service: str = ""
    category: str = ""
    semantic: list[Intent] | None = None
    answer: Answer | None = None
    data: Any = None
    error: Any = None
    dialog_stat: str | None = None
    save_history: bool | None = None
    shouldEndSession: bool | None = None
    shouldendsession: bool | None = None
    sid: str = ""
    version: str = ""


class Event(Model):
    key: str
    type: str = "Vad"
    data: Any = ""
    desc: Any = None


class SubQuery(Model):
    index: int
    value: str


class Tidy(Model):
    query: str
    intent: list[SubQuery]


class Domain(Model):
    domain: str = ""
    intent: str | None = None


class ToolChoice(Model):
    pk_type: str
    pk_source: Domain
    tool: Any = None


class RetrievalChoice(Model):
    type: int
    label: int | None = None
    keyword: str | None = None


class Plugin(Model):
    success: bool | None = None
    err_code: str | None = None
    data: Any = None


class Passage(Model):
    repoId: str = ""
    repoName: str = ""
    docId: str = ""
    docName: str = ""
    title: str = ""
    content: str = ""
    detail: str = ""
    summary: str | None = None
    publishTime: str | None = None
    chunkId: str | None = None
    score: float | None = None


class Translated(Model):
    src: str
    dst: str


class Location(Model):
    intent: int | None = None
    loc: "Location | None" = None


class Parameter(Model):
    loc: Location | None = None


class Meta(Model):
    intent: int | None = None
    nlp_origin: str | None = None
    untrusted: bool = False


def part(text: Any) -> Any:
    optional = {"seq": (int | None, None), "status": (int | None, None), "parameter": (Parameter | None, None)}
    return create_model("Part", __base__=Model, text=(text, ...), **optional) | None, None


SUBS = {
    "event": Json[Event],
    "cbm_tidy": Json[Tidy],
    "cbm_semantic": Json[Semantic],
    "cbm_tool_pk": Json[ToolChoice],
    "cbm_retrieval_classify": Json[RetrievalChoice],
    "cbm_plugin": Json[Plugin],
    "cbm_knowledge": Json[list[Passage]],
    "nlp": str,
}
Parts = create_model(
    "Parts", __base__=Model, cbm_meta=part(Json[dict[str, Meta]]), **{sub: part(text) for sub, text in SUBS.items()}
)


class Message(Parts):
    text: Recognised | Json[list[Passage]] | None = Field(None, union_mode="left_to_right")
    intent: Semantic | Command | None = Field(None, union_mode="left_to_right")
    parameter: Parameter | None = None
    ret: int | None = None
    trans_result: Translated | None = None


def intent_of(parameter: Parameter | None) -> int | None:
    location = parameter.loc if parameter else None
    while location and location.intent is None:
        location = location.loc
    return location.intent if location else None


def decode(source: bytes) -> list[tuple[str, int | None, Any]]:
    message = Message.model_validate_json(source)
    if subs := message.model_fields_set & SUBS.keys():
        meta = message.cbm_meta
        parts = [(sub, getattr(message, sub)) for sub in subs]
        return [(sub, meta.text[sub].intent if meta else intent_of(it.parameter), it.text) for sub, it in parts]
    if message.intent:
        return [("nlp" if type(message.intent) is Semantic else "esr_fsa", None, message.intent)]
    text = message.text
    if text is None:
        return [("itrans", None, message)]
    if isinstance(text, list):
        return [("cbm_knowledge", intent_of(message.parameter), text)]
    return [("esr_pgs" if text.ws is None else "esr_iat" if text.mode else "iat", None, text)]
