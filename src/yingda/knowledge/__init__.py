"""Answers with sources: documents, their index, web search and citations."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from yingda.knowledge.responder import Knowledge

__all__ = ["Knowledge"]


def __getattr__(name: str) -> object:
    """Load on first use: the store imports this package's chunks, and the readers run in a process alone."""
    if name not in __all__:
        raise AttributeError(name)
    from yingda.knowledge.responder import Knowledge

    return Knowledge
