"""Cutting compound speech into requests that each stand alone.

Speech has no punctuation and seldom a connective, so the cuts come from a grammar of requests (`forms`,
`joins`, `clauses`) over classified words (`tokens`). `sharing` and `lists` then restore what each request left out.
"""

from yingda.nlu.splitter.clauses import Spans, find_clauses
from yingda.nlu.splitter.lists import distribute
from yingda.nlu.splitter.sharing import share
from yingda.nlu.splitter.tokens import read

__all__ = ["LONGEST", "cut", "split"]

LONGEST = 200
"""A longer text is prose and not a run of commands: it is left whole."""


def split(text: str, verbatim: Spans = ()) -> list[str]:
    """The requests in an utterance, in order, each rewritten to stand alone.

    No cut falls inside a `verbatim` span. A text that holds one request comes back unchanged.
    """
    if len(text) > LONGEST or (0, len(text)) in verbatim:
        return [text]
    protected = [text[begin:end] for begin, end in verbatim]
    return [each for request in share(cut(text, verbatim)) for each in distribute(request, protected)]


def cut(text: str, verbatim: Spans = ()) -> list[str]:
    """The requests in an utterance as they were said, less the connectives between them."""
    clauses = find_clauses(read(text), verbatim)
    if len(clauses) == 1:
        return [text]
    return [each.said(len(each.shape) - len(each.shape.lstrip(",Ch")), len(each.shape.rstrip(","))) for each in clauses]
