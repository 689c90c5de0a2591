"""Whole dialogues with robots in different businesses, each built from the manual as a new user would build it."""

import asyncio
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from msgspec.structs import replace

from benchmarks.harness import Figure
from yingda import Assistant, events
from yingda.answerers.blueprint import BUILTIN
from yingda.answerers.skills.custom.cases import judge
from yingda.answerers.skills.custom.definition import Said
from yingda.answerers.skills.custom.skill import CustomSkill
from yingda.answerers.skills.custom.yaml_document import Document
from yingda.base.request import Request
from yingda.settings.loading import load_settings

DIALOGUES = Path(__file__).with_name("dialogues")
NOW = datetime(2027, 1, 4, 2, tzinfo=UTC)
METHOD = (
    "Each robot has about ten intents with five examples each, a Q&A table, the built-in skills and no reply "
    "model. Its skill, dialogues and expectations are model-written and model-labelled, by a writer who had read only "
    "the manual. A turn is right if its intent, slots, question and answer are as expected. One that first asks "
    "您是要…吗 is not right, and the dialogue then goes on with a yes. The unread robots' errors were never looked at."
)


def measure(data: Path) -> Iterator[Figure]:
    for part in ("tuned", "unread"):
        total = sum((asyncio.run(play(folder)) for folder in sorted((DIALOGUES / part).iterdir())), Counter())
        size = f"{part}: {total['turns']:,} turns with {len(list((DIALOGUES / part).iterdir()))} robots"
        right, wrong, asked = (100 * total[key] / total["turns"] for key in ("right", "wrong", "asked"))
        whole = 100 * total["right dialogues"] / total["dialogues"]
        judged = part == "unread"
        shared = {"unit": "%", "method": METHOD}
        targets = (
            [{"target": "85%", "met": right >= 85}, {"target": "under 2%", "met": wrong < 2}] if judged else [{}, {}]
        )
        yield Figure(f"Turns right, {size}", right, higher_is_better=True, **shared, **targets[0])
        yield Figure(f"Turns with a wrong action, {part}", wrong, **shared, **targets[1])
        yield Figure(f"Turns right after one 您是要…吗, {part}", asked, **shared)
        yield Figure(f"Whole dialogues right, {part}", whole, higher_is_better=True, **shared)
    taken = asyncio.run(_talk_taken(data))
    method = (
        "Every kdconv utterance, as a dry run. One counts if any skill has a reading of it, even a doubtful one. Small "
        "talk is left out, since thanks deserve their reply. The bar for a doubtful reading was set on half of them."
    )
    work = "People's talk taken by a skill, beside a hotel robot's ten intents"
    yield Figure(work, taken, "%", target="under 0.3%", met=taken < 0.3, method=method)


def read_dialogues(folder: Path) -> list[list[Said]]:
    file = folder / "dialogues.yaml"
    return Document(file.read_text(encoding="utf-8"), str(file)).read(list[list[Said]])


async def play(folder: Path, show: bool = False) -> Counter[str]:
    dialogues = read_dialogues(folder)
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        settings = load_settings({"data_dir": scratch, "encoder": {"enabled": True}}, {})
        async with Assistant(builtin=BUILTIN, skills=[folder / "skills"]).chat(settings, clock=lambda: NOW) as chat:
            runtime = chat.runtime
            [service] = [each.definition.service for each in runtime.skills.values() if isinstance(each, CustomSkill)]

            async def say(text: str, turn: Said, user: str):
                result = await chat.ask(text, user=user)
                questions = (await runtime.conversations.load(Request("", conversation=user))).questions
                verdict = judge(_without_ones(turn), service, list(map(_without_ones, result.events)), questions)
                return verdict, result.text, bool(questions and questions[0].checks_meaning)

            for number, dialogue in enumerate(dialogues):
                all_right = True
                for place, turn in enumerate(dialogue):
                    verdict, answer, doubted = await say(turn.say, turn, f"user{number}")
                    if verdict.problem and doubted and not (await say("对", turn, f"user{number}"))[0].problem:
                        counts["asked"] += 1
                    counts.update(turns=1, right=not verdict.problem, wrong=verdict.wrong_action)
                    if verdict.problem and show and (all_right or verdict.wrong_action):
                        said = " / ".join(each.say for each in dialogue[: place + 1])
                        problem = verdict.problem.replace(service, "")
                        print(f"{'WRONG ' * verdict.wrong_action}{said}: {problem} | {answer[:30]}")
                    all_right &= not verdict.problem
                counts.update({"dialogues": 1, "right dialogues": all_right})
    return counts


def _without_ones(value):
    """拿条毛巾 and 拿一条毛巾 are one request, so a count of one is not compared."""
    if isinstance(value, events.Understood) and value.match:
        return replace(value, match=replace(value.match, slots=tuple(s for s in value.match.slots if s.norm != "1")))
    if isinstance(value, msgspec.Struct) and getattr(value, "slots", None):
        value = replace(value, slots={name: said for name, said in value.slots.items() if said != "1"})
    return replace(value, also=list(map(_without_ones, value.also))) if isinstance(value, Said) else value


async def _talk_taken(data: Path) -> float:
    texts = (data / "kdconv" / "dev.txt").read_text(encoding="utf-8").splitlines()
    async with Assistant(builtin=BUILTIN, skills=[data.parent / "cases/hotel/skills/hotel.yaml"]).chat() as chat:
        results = [await chat.ask(text, dry_run=True) for text in texts]
    services = ([each.match.service for each in result.intents if each.match] for result in results)
    return 100 * sum(bool(set(each) - {"iFlytekQA"}) for each in services) / len(texts)


if __name__ == "__main__":  # `python -m benchmarks.conversations FOLDER...` prints the misses of tuned robots.
    for each in map(Path, sys.argv[1:]):
        print(each.name, dict(asyncio.run(play(each, show="unread" not in each.absolute().parts))))
