"""Lessons and Q&A entries: what they would change, keeping them, and undoing them."""

from collections import Counter

import msgspec
from msgspec import Struct
from starlette.requests import Request

from yingda.answerers.skills.custom.skill import CustomSkill
from yingda.answerers.skills.custom.table_edits import Wording
from yingda.answerers.teaching import entries
from yingda.answerers.teaching.meanings import Meaning
from yingda.answerers.teaching.origins import note_origin
from yingda.answerers.teaching.preview import Trial, try_out
from yingda.assembly.runtime import Runtime
from yingda.base.request import LOCAL_APP, App
from yingda.errors import BadInput
from yingda.server.console.api import Api, read_json, read_query
from yingda.services.store.traces import Search
from yingda.services.traces import Traces

RECENT_TURNS, RECENT_SENTENCES = 2000, 300
PAGE = 50


class Draft(Struct):
    text: str
    meaning: Meaning | None
    """None undoes the sentence's lesson."""
    app: str = ""
    """The app for which it must work; by default, one with every grant."""


class Filter(Struct):
    words: str = ""
    most: int = PAGE

    def page(self, items: list[tuple[str, object]]) -> dict[str, object]:
        """Each item comes with the text in which to look for the words."""
        words = self.words.casefold().split()
        found = [item for text, item in items if all(word in text.casefold() for word in words)]
        return {"items": found[: self.most], "total": len(found)}


class EntryChange(Struct):
    wording: Wording
    table: str = ""
    name: str = ""


def add_routes(api: Api, runtime: Runtime, traces: Traces) -> None:
    teacher = runtime.teacher

    async def tried(draft: Draft) -> Trial:
        app = await runtime.apps.by_id(draft.app) or LOCAL_APP
        return await try_out(teacher, runtime.pipeline, draft.text.strip(), draft.meaning, app)

    async def recent() -> dict[tuple[str, App], int]:
        apps = {app.id: app for app in await runtime.apps.all()}
        turns = await traces.search(Search(), RECENT_TURNS)
        said = Counter((turn.query, apps.get(turn.app_id, LOCAL_APP)) for turn in turns if turn.query)
        return dict(list(said.items())[:RECENT_SENTENCES])

    @api.route("GET", "/lessons")
    async def lessons(request: Request) -> object:
        taught = await teacher.lessons()
        return read_query(request, Filter).page([(msgspec.json.encode(each).decode(), each) for each in taught])

    @api.route("POST", "/lessons/preview")
    async def preview(request: Request) -> object:
        trial, sentences = await tried(await read_json(request, Draft)), await recent()
        definitions = [skill.definition for skill in runtime.skills.values() if isinstance(skill, CustomSkill)]
        return {
            "verdict": trial.verdict,
            "turns": [shift async for shift in trial.turns(sentences)],
            "turns_tried": sum(sentences.values()),
            "cases": [shift async for shift in trial.cases(definitions)],
            "cases_tried": sum(len(definition.cases) for definition in definitions),
        }

    @api.route("POST", "/lessons")
    async def teach(request: Request) -> object:
        draft = await read_json(request, Draft)
        async with teacher.changing:
            trial = await tried(draft)
            if trial.verdict.obstacle:
                raise BadInput(trial.verdict.obstacle)
            if draft.meaning:
                await note_origin(runtime.db, traces, draft.text.strip(), teacher.files.teachable())
            await teacher.keep(trial.change)
        return trial.verdict

    @api.route("GET", "/entries")
    async def listing(request: Request) -> object:
        listed = await entries.listing(teacher)
        texts = (" ".join([each.table, *each.wording.names, *each.wording.answers]) for each in listed)
        return read_query(request, Filter).page(list(zip(texts, listed, strict=True)))

    @api.route("POST", "/entries")
    async def save(request: Request) -> None:
        change = await read_json(request, EntryChange)
        await entries.save(teacher, change.table, change.name, change.wording)
