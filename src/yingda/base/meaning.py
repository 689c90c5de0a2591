"""What a skill understood, and what a conversation remembers."""

from enum import IntEnum

from msgspec import Struct, structs


class Outcome(IntEnum):
    """How a sub-intent ended. The values are AIUI's `rc`."""

    DONE = 0
    BAD_INPUT = 1
    ERROR = 2
    DECLINED = 3
    UNKNOWN = 4


class Slot(Struct, frozen=True, omit_defaults=True):
    name: str
    value: str
    """As it was said."""
    norm: str | None = None
    """The canonical form, AIUI's `normValue`."""
    begin: int | None = None
    end: int | None = None
    """Character offsets into the sub-intent's text, end exclusive."""


class Match(Struct, frozen=True, omit_defaults=True):
    service: str
    """The skill's public name, such as `smartControlPro` or `shop.orders`. Apps are granted these."""
    intent: str
    slots: tuple[Slot, ...] = ()
    text: str = ""
    """The sentence with misheard words corrected; empty if it stands as said."""
    score: float = 1.0
    weak: bool = False
    """Holds only if nothing else understands the sentence."""
    custom: bool = False
    """From a developer's skill rather than a built-in one."""
    template: str | None = None
    confirmed: bool = False
    """The user has said yes to this match's `Confirm`."""
    notes: dict[str, str] = {}
    """The skill's own, kept across questions and in history, and never sent to a device."""
    acts: bool = False
    """Carrying it out changes something. If it is also weak or leaves words over, the user is asked first."""
    leftover: tuple[str, ...] = ()
    """Content words of the sentence that it does not explain."""
    doubt: str = ""
    """What to ask if it is not certain, such as 您是要退房吗？"""
    carried_out: bool = False
    """The server has done it, so the device must not: its frame has `rc` 3, although the outcome is `DONE`."""

    def slot(self, name: str) -> Slot | None:
        return next((slot for slot in self.slots if slot.name == name), None)

    def get(self, name: str) -> str | None:
        """A slot's canonical form, or else its spoken one."""
        slot = self.slot(name)
        return None if slot is None else slot.norm or slot.value

    def with_slots(self, *slots: Slot) -> "Match":
        """A copy in which `slots` replace those of the same names."""
        names = {slot.name for slot in slots}
        return structs.replace(self, slots=(*(old for old in self.slots if old.name not in names), *slots))

    def weakened(self) -> "Match":
        return structs.replace(self, weak=True)


class Exchange(Struct, frozen=True, omit_defaults=True):
    """One sub-intent and its answer."""

    query: str
    at: float
    """Unix time."""
    answer: str = ""
    route: str = ""
    """The name of the skill that answered, or else `agent`, `knowledge` or `chat`."""
    match: Match | None = None
    done: bool = False
    """Whether the skill carried the match out, and did not ask or decline."""
    index: int = 0
    """Its place among the sub-intents of its utterance."""


class Question(Struct, frozen=True, omit_defaults=True):
    """Something that a skill asked and is waiting to hear."""

    skill: str
    query: str
    match: Match
    at: float
    slot: str | None = None
    """The slot that was asked for; none for a yes or no."""
    text: str = ""
    """As it was put."""
    choices: tuple[str, ...] = ()
    firm: bool = False
    checks_meaning: bool = False
    """A yes says that the sentence was understood rightly. It does not confirm anything."""
    repeats: int = 0
    """How often it has been put again."""
    suggested: str = ""
    """The choice that has just been put forward, which a yes takes."""


class Conversation(Struct, frozen=True, omit_defaults=True):
    history: tuple[Exchange, ...] = ()
    questions: tuple[Question, ...] = ()
    """Only the first has been put to the user; the others wait their turn."""
