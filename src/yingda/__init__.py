"""Yingda (应答): a self-hosted Chinese voice assistant."""

from importlib import import_module

TYPE_CHECKING = False  # importing `typing` would slow every command
if TYPE_CHECKING:
    from yingda.assistant import Assistant
    from yingda.meaning import Match, Slot
    from yingda.replies import Answer, Ask, Card, Chips, Command, Confirm, Decline, Reasoning, Source, Status
    from yingda.skill import Skill
    from yingda.turn import Turn

__all__ = [
    "Answer",
    "Ask",
    "Assistant",
    "Card",
    "Chips",
    "Command",
    "Confirm",
    "Decline",
    "Match",
    "Reasoning",
    "Skill",
    "Slot",
    "Source",
    "Status",
    "Turn",
]
_HOMES = {"Assistant": "assistant", "Match": "meaning", "Slot": "meaning", "Skill": "skill", "Turn": "turn"}


def __getattr__(name: str) -> object:
    """Load on first use, so that `yingda.protocols` can be imported without the assistant."""
    if name not in __all__:
        raise AttributeError(f"module 'yingda' has no attribute {name!r}")
    return getattr(import_module(f"yingda.{_HOMES.get(name, 'replies')}"), name)
