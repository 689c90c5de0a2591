"""Fits the weights of a custom skill's evidence to the first turns of the tuned robots' dialogues.

python -m scripts.fit_odds benchmarks/dialogues/tuned/*
"""

import asyncio
import json
import sys
import tempfile
from pathlib import Path
from random import Random

import numpy as np
from msgspec import UNSET

from benchmarks.conversations import DIALOGUES, NOW, read_dialogues
from yingda import Assistant, Turn
from yingda.answerers.blueprint import BUILTIN
from yingda.answerers.skills.custom.odds import FILE, FIRST_LOOK, SECOND_LOOK
from yingda.answerers.skills.custom.skill import CustomSkill
from yingda.assembly.runtime import Runtime
from yingda.base.request import Request
from yingda.nlu.utterance import Utterance
from yingda.nlu.vocabulary import data_lines
from yingda.settings.loading import load_settings

SHRINKING = 1.0
STRANGERS = 50
# A few hundred sentences are too few to learn that an unexplained word speaks against a reading.
EXPECTED = {"for": 1.0, "against": -1.0, "lead": 3.0, "bias": -3.0, "reversed": -2.0, "unusual": -2.0, "covers": 2.0}
EXPECTED |= {
    "nearest": 2.0,
    "nearer": -3.0,
    "asks": -1.0,
    "lacks": -1.0,
    "states": -1.0,
    "unexplained": -2.0,
    "asked": 1.0,
    "stray": -0.5,
    "tells": -1.0,
    "first": 1.0,
}


async def examples(folder, others, runtimes):
    """Each sentence's candidates, which of them is right, and the opinions. Other robots' talk is no request."""
    runtime = runtimes[0]
    [skill] = [each for each in runtime.skills.values() if isinstance(each, CustomSkill)]
    if not skill.reader.wordings:
        return
    firsts = [dialogue[0] for dialogue in read_dialogues(folder) if not dialogue[0].also]
    labelled = [(turn.say, turn.intent if not turn.service else None) for turn in firsts]
    talk = " ".join(data_lines("small_talk")).split()[::3]
    talk += [turn.say for other in others for turn, *_ in read_dialogues(other) if turn.intent is UNSET]
    labelled += [(line, None) for line in (DIALOGUES / "talk.txt").read_text(encoding="utf-8").splitlines()[1:]]
    for text, intent in labelled + [(text, None) for text in Random(folder.name).sample(talk, STRANGERS)]:
        turn = Turn(Request(text), Utterance(text, NOW), (), runtime)
        if candidates := skill.reader.guesser.candidates(
            turn.utterance, skill.reader.values(text, turn), lambda _: True
        ):
            names = [each.intent for each in candidates]
            if intent in names or not isinstance(intent, str):
                opinions = [
                    await each.second_look.opinions(skill, turn) for each in runtimes if skill.reader.is_unsure(turn)
                ]
                yield candidates, names.index(intent) if intent in names else None, opinions


def fit(rows, shrinking=SHRINKING):
    """Newton's method on a conditional logit, in which "none of them" has the odds 1."""
    names = sorted({name for features, _ in rows for each in features for name in each})
    tables = [
        np.array([[each.get(name, 0) for name in names] for each in (*features, {})], float) for features, _ in rows
    ]
    prior = np.array([EXPECTED.get(name.split()[0], 0.0) for name in names])
    weights = prior.copy()
    for _ in range(20):
        slope, curve = 2 * shrinking * (weights - prior), 2 * shrinking * np.eye(len(names))
        for table, (_, right) in zip(tables, rows, strict=True):
            chances = np.exp(table @ weights)
            chances /= chances.sum()
            mean = chances @ table
            slope += mean - table[-1 if right is None else right]
            curve += (table.T * chances) @ table - np.outer(mean, mean)
        step = np.linalg.solve(curve, slope)
        weights -= step / max(np.abs(step).max(), 1)  # A full step can overshoot.
    return dict(zip(names, weights.round(2).tolist(), strict=True))


async def collect(folders, scratch):
    rows = []
    settings = [load_settings({"data_dir": scratch, "encoder": {"enabled": each}}, {}) for each in (False, True)]
    encoder = Runtime(Assistant(), settings[1]).encoder
    for folder in folders:
        assistant = Assistant(builtin=BUILTIN, skills=[folder / "skills"])
        runtimes = [Runtime(assistant, each) for each in settings]
        runtimes[1].encoder = encoder
        rows += [row async for row in examples(folder, [each for each in folders if each != folder], runtimes)]
    return rows


def fit_both(rows):
    first = fit([([each.features for each in candidates], right) for candidates, right, _ in rows])

    def second(candidate, opinions):
        log_odds = sum(first[name] * value for name, value in candidate.features.items())
        return {FIRST_LOOK: log_odds, **opinions[candidate.intent]}

    again = [([second(each, one) for each in candidates], right) for candidates, right, both in rows for one in both]
    return {FIRST_LOOK: first, SECOND_LOOK: fit(again, shrinking=0.1)}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        found = asyncio.run(collect(sorted(map(Path, sys.argv[1:])), scratch))
    FILE.write_text(json.dumps(fit_both(found), indent=2) + "\n")
