"""Fits the weights that turn evidence into the odds of an answer: `python -m benchmarks.fit_answers`.

It is a logistic regression on the tuned businesses, and it rewrites `src/yingda/nlu/enquiry/weights.json`.
"""

import asyncio
import json
from datetime import datetime
from random import Random

import numpy as np
import yaml

from benchmarks import businesses
from benchmarks.harness import ROOT
from yingda.nlu.enquiry import odds
from yingda.nlu.utterance import Utterance

PENALTY = 0.3
# No weight may take the sign that goes against sense, however the few examples fall.
IN_FAVOUR = {
    "cover",
    "cover_alone",
    "cover_with_answer",
    "amount",
    "bridged",
    "cosine_ahead",
    "judged_ahead",
    "topic",
    "named",
    "row_named",
}
IN_FAVOUR |= {"whole", "on_topic", "back", "same_kind", "cosine", "cosine_with_answer", "judged", "lacking_helps"}
CAUTION = {"statement by words": 0.75, "statement by meaning": 0.3}
"""A wrong quotation costs more than none."""
GIVEN = {"contrary": -3.0, "row_narrowed": -1.0, "uncounted": -6.0}
"""Too few examples have these for a weight to be fitted."""


def said(text):
    return Utterance(text, datetime.now().astimezone()).asked


async def statements(business, encoder):
    """For each question, its candidates' evidence, and whether each is right."""
    async with business.serving(encoder=encoder) as chat:
        knowledge = chat.runtime.knowledge
        shelves = {"default": await knowledge._retriever.shelf("default", "")}
        for question, expected in [*business.questions, *((text, "-") for text in businesses.OTHER_SPEECH[::2])]:
            if not question.startswith("+"):
                hits = await knowledge._retriever.weigh(said(question), shelves)
                found = [claim for hit in hits for claim in hit.claims if "judged" in claim.evidence or not encoder]
                yield [(claim.evidence, expected != "-" and expected in claim.shown) for claim in found]


async def entries(business, encoder):
    async with business.serving(encoder=encoder, table=True) as chat:
        for text, expected in [*business.reworded, *((text, 0) for text in businesses.OTHER_SPEECH[1::2])]:
            ranked = await chat.runtime.qa.ranked(said(text))
            yield [(each.evidence, each.number + 1 == int(expected)) for each in ranked]


async def entries_in_dialogues(folder, encoder):
    """The first turns of a robot's dialogues that its table answers, or that nothing should."""
    turns = [turns[0] for turns in yaml.load((folder / "dialogues.yaml").read_bytes(), yaml.CSafeLoader)]
    async with businesses.chatting(folder.glob("skills/*.csv"), encoder) as chat:
        for text in Random(folder.name).sample(businesses.OTHER_SPEECH, 12):
            yield [(each.evidence, False) for each in await chat.runtime.qa.ranked(said(text))]
        for turn in turns:
            if "also" not in turn and "intent" not in turn and turn.get("service", "openQA") == "openQA":
                ranked = await chat.runtime.qa.ranked(said(str(turn["say"])))
                yield [(each.evidence, "service" in turn and str(turn["answer"]) in each.answer) for each in ranked]


def fit(questions, caution):
    """Each question's answer is one of its candidates, or none: a softmax in which none has log-odds of 0."""
    questions = [each for each in questions if each]
    names = sorted({name for each in questions for evidence, _ in each for name in evidence})
    values = np.array([[1, *(evidence.get(name, 0) for name in names)] for each in questions for evidence, _ in each])
    spread = np.append(1, values[:, 1:].std(axis=0).clip(0.1) * 3)
    values = values / spread
    right = np.array([is_right for each in questions for _, is_right in each])
    owner = np.repeat(np.arange(len(questions)), list(map(len, questions)))
    signs = np.array([1 if name in IN_FAVOUR else -1 for name in names])
    weights, speed = np.zeros((2, len(names) + 1))
    for _ in range(1500):
        chances = np.exp(values @ weights)
        of_all = chances / (1 + np.bincount(owner, chances))[owner]
        of_right = chances * right / np.bincount(owner, chances * right).clip(1e-30)[owner]
        slope = (of_all - of_right) @ values + PENALTY * weights * np.minimum(np.arange(len(weights)), 1)
        speed = 0.95 * speed - 0.5 * slope / len(questions)
        weights += speed
        weights[1:] *= weights[1:] * signs > 0
    weights[0] -= caution
    fitted = zip(["bias", *names], (weights / spread).round(2).tolist(), strict=True)
    return {name: GIVEN.get(name, weight) for name, weight in fitted}


async def main():
    # By words first, since those weights choose what the models are shown.
    for encoder, how in ((False, "by words"), (True, "by meaning")):
        for examples, what in ((statements, "statement"), (entries, "entry")):
            questions = [each for business in businesses.tuned() async for each in examples(business, encoder)]
            for folder in sorted(ROOT.glob("benchmarks/dialogues/tuned/*/")) if what == "entry" else ():
                questions += [each async for each in entries_in_dialogues(folder, encoder)]
            odds.weights()[f"{what} {how}"] = fit(questions, CAUTION.get(f"{what} {how}", 0))
    odds.WEIGHTS.write_text(json.dumps(odds.weights(), indent=2) + "\n")


if __name__ == "__main__":
    asyncio.run(main())
