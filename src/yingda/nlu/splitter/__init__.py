"""Cutting compound speech into requests that each stand alone.

Speech has no punctuation and seldom a connective, so the cuts come from a grammar of requests
(`clauses`), over words classified by `tokens`. `sharing` then restores what each request left out.
"""

import re
from collections.abc import Sequence

from yingda.nlu.splitter.clauses import Clause, find_clauses
from yingda.nlu.splitter.sharing import complete, distribute, scope_of, starts_afresh
from yingda.nlu.splitter.tokens import Sentence, read

__all__ = ["LONGEST", "cut", "split"]

LONGEST = 200
"""A longer text is prose and not a run of commands: it is left whole."""

_MOST_REQUESTS = 32
_TRIMMED = re.compile("[,Ch]*(.*?),*")


def split(text: str, verbatim: Sequence[tuple[int, int]] = ()) -> list[str]:
    """The requests in an utterance, in order, each rewritten to stand alone.

    No cut falls inside a `verbatim` span. A text that holds one request comes back unchanged.
    """
    if len(text) > LONGEST:
        return [text]
    pieces = cut(text, verbatim)
    protected = [text[begin:end] for begin, end in verbatim]
    requests: list[str] = []
    scope, earlier = "", None
    for piece in pieces:
        sentence = read(piece)
        if earlier:
            sentence = read(complete(sentence, earlier))
        earlier = sentence
        if own := scope_of(sentence):
            scope = own
        elif starts_afresh(sentence):
            scope = ""
        elif scope and re.search("[oamkv]", sentence.shape):
            sentence = read(scope + sentence.text)
        elif requests and re.fullmatch("[^M]*[oa][^MwsW]*Q,?", sentence.shape):
            # This 吗 belongs with the 能不能 that opened the first request.
            sentence = read(sentence.said(0, sentence.shape.rindex("Q")))
        whole = any(span in piece and len(read(span).tokens) > 1 for span in protected)
        requests += [sentence.text] if whole else distribute(sentence)
    return requests if len(requests) <= _MOST_REQUESTS else [text]


def cut(text: str, verbatim: Sequence[tuple[int, int]] = ()) -> list[str]:
    """The requests in an utterance as they were said, less the connectives between them."""
    sentence = read(text)
    return [_trimmed(sentence, clause) for clause in find_clauses(sentence, verbatim)] or [text]


def _trimmed(sentence: Sentence, clause: Clause) -> str:
    kept = _TRIMMED.fullmatch(sentence.shape, clause.begin, clause.end)
    assert kept
    return sentence.said(*kept.span(1))
