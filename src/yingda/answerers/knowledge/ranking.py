"""From the passages that were found to those that answer, each with how likely it is to."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from yingda.answerers.knowledge.articles import ArticleJudge, has_one_subject, is_article, is_of_a_sibling
from yingda.answerers.knowledge.evidence import Claim, claims
from yingda.answerers.knowledge.query import Query
from yingda.answerers.knowledge.statements import key_of, statements
from yingda.nlu.enquiry import Enquiry
from yingda.nlu.enquiry.odds import judged, probability
from yingda.services.store.documents import Passage
from yingda.zh.text import normalise

if TYPE_CHECKING:
    from yingda.services.encoder import Encoder

_EMBEDDED, _JUDGED = 24, 6
_COSINE = 8  # Its worth beside the log-odds by words, in choosing what the slower model judges.
_HOPELESS, _NEVER = -7, -50
_STRAY_COSINE, _STRAY_VERDICT = 0.25, -5  # What a sentence on another subject gets.
_ON_THE_SUBJECT = 5
_IN_TITLE = 0.3
_NAMED_CLAUSE = 8
_FAR_BEHIND = 0.3  # In an article's rank.
_DOUBTFUL_ARTICLE = (-7, 7)
_SENTENCES_JUDGED = 3
_VERDICT, _EVEN_VERDICT = 0.8, 1.1
_SIBLING_COST = 4


@dataclass
class Hit:
    query: Query
    passage: Passage
    odds: float = 0
    rank: float | None = None
    """Only an article has one."""

    @property
    def score(self) -> float:
        """From 0 to 1: how likely the passage is to answer."""
        return round(probability(self.odds), 4)

    @cached_property
    def words(self) -> str:
        return normalise(self.passage.searched_text)

    @cached_property
    def claims(self) -> list[Claim]:
        query, passage = self.query, self.passage
        headings = passage.searched_text.removesuffix(passage.text)
        # The title of a whole document says nothing of one short passage.
        heading = "" if self.rank is None and passage.stem in passage.headings == passage.heading else passage.heading
        # Every sentence of 图书馆须知 is about the 图书馆, so to share that word says little.
        in_title = query.enquiry.credits(normalise(passage.stem), by_sound=False)
        weights = [
            weight * (_IN_TITLE if credit == 1 else 1) for weight, credit in zip(query.weights, in_title, strict=True)
        ]
        if not query.enquiry.lacking(in_title):
            weights = query.weights
        return list(claims(query.enquiry, statements(passage.text, heading), headings, weights))

    @property
    def is_named_clause(self) -> bool:
        """Whether it is the 第三条 that the question asks for, whatever that says."""
        enquiry = self.query.enquiry
        numbers = [word for word in enquiry.words if word.number is not None and word.text.startswith("第")]
        opening = normalise(self.passage.text[:12]).replace(" ", "")
        named = any(
            opening.startswith(form + enquiry.plain[word.end :][:1]) for word in numbers for form, _ in word.forms
        )
        return named and not enquiry.lacking(enquiry.credits(self.words))

    @property
    def best(self) -> Claim:
        return max(self.claims, key=lambda claim: claim.odds)

    @property
    def name(self) -> str:
        if self.rank is not None:
            return normalise(self.passage.heading)
        cells = self.best.statement.cells
        return normalise(key_of(cells).value) if cells else self.best.name


def by_words(query: Query, passages: Sequence[Passage], bm25: Mapping[int, float]) -> list[Hit]:
    hits = [Hit(query, passage) for passage in passages]
    if articles := [hit for hit in hits if is_article(hit.passage.text)]:
        judge = ArticleJudge(query, list(bm25.values()))
        for hit in articles:
            score = bm25.get(hit.passage.id, 0)
            hit.odds, hit.rank = judge.weigh(hit.words, score, opens_document=hit.passage.number == 0)
        # A notice typed as one long paragraph is about many things, and is read a sentence at a time after all.
        for hit in articles if max(hit.odds for hit in articles) < _ON_THE_SUBJECT else ():
            hit.rank = hit.rank if has_one_subject(hit.passage.text, hit.passage.heading) else None
    for hit in hits:
        if hit.is_named_clause:
            hit.odds, hit.rank = _NAMED_CLAUSE, None
        elif hit.rank is None:
            hit.odds = max((claim.odds for claim in hit.claims), default=_NEVER)
    return hits


async def add_meaning(hits: Sequence[Hit], encoder: Encoder, nearest: Sequence[int]) -> None:
    """`nearest` are the ids of the passages that meaning alone has found."""
    for hit in _leading_articles(hits):
        await _judge_article(hit, encoder)
    if not (short := [hit for hit in hits if hit.rank is None and hit.claims and not hit.is_named_clause]):
        return
    enquiry = hits[0].query.enquiry
    pool = [(claim.odds + 5 * (hit.passage.id in nearest[:2]), claim) for hit in short for claim in hit.claims]
    near = [claim for _, claim in sorted(pool, key=lambda pair: -pair[0])[:_EMBEDDED]]
    vectors = await encoder.embed([enquiry.formal(), *(claim.shown for claim in near)])
    cosines: list[float] = (vectors[1:] @ vectors[0]).tolist()
    promise = [claim.odds + _COSINE * (cosine - 0.5) for claim, cosine in zip(near, cosines, strict=True)]
    chosen = [at for at in sorted(range(len(near)), key=lambda at: -promise[at])[:_JUDGED] if promise[at] > _HOPELESS]
    verdicts = await encoder.judge([_pair(enquiry, near[at]) for at in chosen])
    for _, claim in pool:
        claim.odds = _NEVER
    judgements = list(zip(chosen, verdicts, strict=True))
    for at, verdict in judgements:
        # One that stands out is likely to answer even if it scores low, as the answer to a roundabout question does.
        rivals = {other for other, claim in enumerate(near) if claim.shown != near[at].shown}
        next_cosine = max([_STRAY_COSINE, *(cosines[other] for other in rivals)])
        next_verdict = max([_STRAY_VERDICT, *(each for other, each in judgements if other in rivals)])
        ahead = {
            "cosine_ahead": max(cosines[at] - next_cosine, -0.3),
            "judged_ahead": min(max(verdict - next_verdict, 0) / 4, 1),
        }
        near[at].add({"cosine": cosines[at], **ahead, **judged(verdict, verdicts)})
    for hit in short:
        hit.odds = hit.best.odds


def _pair(enquiry: Enquiry, claim: Claim) -> tuple[str, str]:
    return enquiry.in_the_words_of(normalise(claim.shown)), claim.shown


async def _judge_article(hit: Hit, encoder: Encoder) -> None:
    enquiry = hit.query.enquiry
    hit.odds -= _SIBLING_COST * is_of_a_sibling(enquiry.plain, hit.name, hit.words)
    if _DOUBTFUL_ARTICLE[0] < hit.odds < _DOUBTFUL_ARTICLE[1]:
        best = sorted(hit.claims, key=lambda claim: -claim.odds)[:_SENTENCES_JUDGED]
        verdicts = await encoder.judge([(enquiry.formal(), claim.shown) for claim in best])
        hit.odds += _VERDICT * (max(verdicts) - _EVEN_VERDICT)
        for claim, verdict in zip(best, verdicts, strict=True):
            claim.odds += _VERDICT * (verdict - min(verdicts))


def _leading_articles(hits: Sequence[Hit]) -> list[Hit]:
    articles = sorted((hit for hit in hits if hit.rank is not None), key=lambda hit: (-(hit.rank or 0), hit.passage.id))
    return [hit for hit in articles if (articles[0].rank or 0) - (hit.rank or 0) <= _FAR_BEHIND]


def add_endpoint(hits: Sequence[Hit], cosines: Mapping[int, float], even: float) -> None:
    """Either words or meaning can carry a passage, so neither may veto it."""
    for hit in hits:
        if (cosine := cosines.get(hit.passage.id)) is not None:
            hit.odds = max(hit.odds, -1.5) + max(15 * (cosine - even), -1.5)
            hit.rank = hit.rank and hit.rank + 3 * cosine


def in_order(hits: Sequence[Hit], threshold: float) -> list[Hit]:
    """Articles keep their own order, and none is cited that is far behind another, even one that does not answer."""
    kept, ceiling = [hit for hit in hits if hit.rank is None], 50.0
    for hit in _leading_articles(hits):
        if hit.score >= threshold:
            hit.odds = ceiling = min(ceiling, hit.odds)
            kept.append(hit)
    return sorted((hit for hit in kept if hit.score >= threshold), key=lambda hit: -hit.odds)
