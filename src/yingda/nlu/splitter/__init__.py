"""Cutting compound speech into requests that each stand alone.

Speech has no punctuation and seldom a connective, so the cuts come from a grammar of requests (`forms`,
`joins`, `clauses`) over classified words (`tokens`). `sharing` and `lists` then restore what each request left out.
"""

from yingda.nlu.splitter.tokens import Spans, read

__all__ = ["LONGEST", "cut", "split"]

LONGEST = 200
"""A longer text is prose and not a run of commands: it is left whole."""

_PREDICATE = "(?:[oamrkqwWQf]|[tdcp]z?l*[vj]|(?<=[Tpx])y$)"
_MAY_BE_SEVERAL = f"C|{_PREDICATE}.*{_PREDICATE}"
_MAY_BE_A_LIST = "h|pp|[dcf][pe]|dd|fc"


def split(text: str, verbatim: Spans = ()) -> list[str]:
    """The requests in an utterance, in order, each rewritten to stand alone.

    No cut falls inside a `verbatim` span. A text that holds one request comes back unchanged.
    """
    if len(text) > LONGEST or (0, len(text)) in verbatim or not read(text).has(f"{_MAY_BE_SEVERAL}|{_MAY_BE_A_LIST}"):
        return [text]
    # Most utterances stop above, so the grammar is loaded only for one that doesn't.
    from yingda.nlu.splitter.lists import distribute
    from yingda.nlu.splitter.sharing import share

    names = [text[begin:end] for begin, end in verbatim]
    requests = []
    for request in share(cut(text, verbatim)):
        requests += distribute(request, names) if request.has(_MAY_BE_A_LIST) else [request.text]
    return requests


def cut(text: str, verbatim: Spans = ()) -> list[str]:
    """The requests in an utterance as they were said, less the connectives between them."""
    from yingda.nlu.splitter.clauses import find_clauses

    clauses = find_clauses(read(text), verbatim)
    if len(clauses) == 1:
        return [text]
    return [each.said(len(each.shape) - len(each.shape.lstrip(",Ch")), len(each.shape.rstrip(","))) for each in clauses]
