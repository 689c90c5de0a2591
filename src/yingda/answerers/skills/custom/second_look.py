"""A learned intent that leaves a doubt is weighed again, beside the Q&A tables and by what the sentence means."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from yingda.engine.answerer import Answerer, Certainty, Reading

if TYPE_CHECKING:
    from yingda.answerers.qa.reworded import Reworded
    from yingda.answerers.skills.custom.guessing import Opinions
    from yingda.answerers.skills.custom.skill import CustomSkill
    from yingda.engine.skills import Skills
    from yingda.engine.turn import Turn
    from yingda.services.encoder import Encoder

_USUAL_COSINE = 0.5


class SecondLook(Answerer):
    """Stands for the skills. What they are sure of waits for no model."""

    previews = True

    def __init__(self, skills: Skills, qa: Callable[[], Reworded], encoder: Callable[[], Encoder]) -> None:
        self._skills, self._qa, self._encoder = skills, qa, encoder

    async def warm_up(self) -> None:
        if (taught := [each for each in self._custom() if each.reader.wordings]) and await self._encoder().ready():
            for skill in taught:
                await self._encoder().embed([text for texts in skill.reader.wordings.values() for text in texts])

    async def propose(self, turn: Turn, best: Certainty) -> Sequence[Reading]:
        readings = self._skills.read(turn)
        if readings and readings[0].certainty is Certainty.SURE and not readings[0].is_loose:
            return readings
        unsure = [skill for skill in self._custom() if skill.reader.is_unsure(turn)]
        again = {skill.name: skill.reader.reconsider(turn, await self.opinions(skill, turn)) for skill in unsure}
        return self._skills.read(turn, again) if again else readings

    async def nearest(self, turn: Turn) -> list[str]:
        """Sentences for the intents that the user may have meant, the likeliest first."""
        granted = turn.app.skills
        found: list[tuple[float, str]] = []
        for skill in self._custom():
            from yingda.answerers.skills.custom.suggesting import suggestions

            if (granted is None or skill.definition.service in granted) and skill.reader.understood(turn).candidates:
                found += suggestions(skill, turn, await self._by_meaning(skill, turn))
        return [sentence for _, sentence in sorted(found, reverse=True)]

    async def opinions(self, skill: CustomSkill, turn: Turn) -> Opinions:
        entry = next(iter(await self._qa().nearest(turn, count=1, least=0)), None)
        answerable = entry.score if entry else 0
        shared = {"bias": 1, "answerable": answerable, "answerable question": answerable * turn.utterance.may_ask}
        by_meaning = await self._by_meaning(skill, turn, entry.evidence.get("cosine", 0) if entry else 0)
        return {intent: {**shared, **own} for intent, own in by_meaning.items()}

    async def _by_meaning(self, skill: CustomSkill, turn: Turn, entry_cosine: float = 0) -> Opinions:
        encoder = self._encoder()
        if not await encoder.ready():
            return {intent: {} for intent in skill.reader.wordings}
        (said,) = await encoder.embed([turn.utterance.said])
        nearest, central = {}, {}
        for intent, texts in skill.reader.wordings.items():
            vectors = await encoder.embed(texts)
            centre = vectors.mean(axis=0)
            nearest[intent] = float((vectors @ said).max())
            central[intent] = float(centre @ said / (centre @ centre) ** 0.5)
        *_, second, first = sorted([_USUAL_COSINE / 2] * 2 + list(central.values()))
        return {
            intent: {
                "by meaning": 1,
                "means a sample": nearest[intent] - _USUAL_COSINE,
                "means it more than others": cosine - (second if cosine == first else first),
                "means an entry more": max(entry_cosine - nearest[intent], 0),
            }
            for intent, cosine in central.items()
        }

    def _custom(self) -> list[CustomSkill]:
        if not (theirs := [skill for name, skill in self._skills.by_name.items() if name.startswith("custom:")]):
            return []  # An assistant without them does not load their code.
        from yingda.answerers.skills.custom.skill import CustomSkill

        return [skill for skill in theirs if isinstance(skill, CustomSkill)]
