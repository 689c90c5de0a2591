"""Telling a cry for help from a story or a question about one. The phrases and the advice are in `phrases.yaml`."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from yingda.nlu.phrasebook import TALK, Phrasebook

PHRASES = Phrasebook(Path(__file__).with_name("phrases.yaml"))
_LONGEST_REPORT = 24
"""A longer clause that only mentions a fall or a fire is telling a story."""


class Cry(NamedTuple):
    kind: str
    advice: str


@lru_cache(maxsize=8)
def read_cry(plain: str) -> Cry | None:
    kinds = set(_kinds(plain))
    advice = PHRASES.data["advice"]
    kind = next((each for each in advice if each in kinds), None)
    if kind is None:
        return None
    is_also_hurt = "medical" in kinds and kind != "medical" and "120" not in advice[kind]
    return Cry(kind, advice[kind] + PHRASES.data["also_hurt"] * is_also_hurt)


def _kinds(plain: str) -> Iterator[str]:
    def has(rule: str, text: str = plain) -> bool:
        return PHRASES.regex(rule).search(text) is not None

    if has("quoting") or has("joking"):
        return
    is_told = False
    for clause in TALK.regex("pause").split(PHRASES.regex("figure_of_speech").sub("", plain.replace(" ", ""))):
        is_told = has("not_now", clause) or (is_told and not has("right_now", clause))
        if has("asking_about", clause):
            continue
        for kind in PHRASES.data["advice"]:
            # A call for help stands whatever was told before it. A report of trouble must be of here and now.
            call = PHRASES.regex(f"{kind}_call").search(clause)
            if call and not has("not_now", clause[: call.start()]) and not has("denied", clause[: call.start()]):
                yield kind
            report = PHRASES.regex(f"{kind}_report").search(clause)
            if (
                report is None
                or has("denied", clause[: report.start()])
                or has("over")
                or len(clause) > _LONGEST_REPORT
            ):
                continue
            in_general = has("what_to_do", clause) and not has("someone_here", clause) and clause == plain.strip("?。 ")
            if not (in_general or (is_told and not has("right_now", clause))):
                yield kind
