"""What is on a list, and how it is stored and found again."""

from collections.abc import Callable, Sequence
from pathlib import Path

from yingda.base.meaning import Match, Slot
from yingda.engine.turn import Turn
from yingda.nlu.phrasebook import Phrasebook
from yingda.zh.text import normalise, squeeze

PHRASES = Phrasebook(Path(__file__).with_name("phrases.yaml"))
SERVICE = "lists"
SHOPPING, MEMO = "shopping", "memo"
MOST_ENTRIES, LONGEST_ENTRY, MOST_OWN_LISTS = 200, 200, 20
_OWN_LISTS = "lists"


def request(intent: str, kind: str, things: Sequence[str] = ()) -> Match:
    slots = Slot("list", title(kind), kind), *(Slot("item", each) for each in things)
    return Match(SERVICE, intent, slots, acts=intent not in ("READ", "FIND"))


def things_of(match: Match) -> list[str]:
    return [slot.value for slot in match.slots if slot.name == "item"]


def title(kind: str) -> str:
    """A list that the user has named has its title for its kind."""
    return str(PHRASES.data["titles"].get(kind, kind))


def is_own(kind: str) -> bool:
    return kind not in PHRASES.data["titles"]


def holds_things(kind: str) -> bool:
    """As against sentences, such as memos and tasks."""
    return kind == SHOPPING or is_own(kind)


async def own_lists(turn: Turn) -> list[str]:
    return await turn.user_state.get(_OWN_LISTS, list[str]) or []


async def open_list(turn: Turn, kind: str) -> bool:
    """Make room for a list of the user's own. False if there are too many."""

    def add(kinds: list[str] | None) -> list[str]:
        return list(dict.fromkeys([*(kinds or ()), kind]))[:MOST_OWN_LISTS]

    return not is_own(kind) or kind in await turn.user_state.update(_OWN_LISTS, list[str], add)


async def load(turn: Turn, kind: str) -> list[str]:
    return await turn.user_state.get(f"lists.{kind}", list[str]) or []


async def change(turn: Turn, kind: str, edit: Callable[[list[str]], list[str]]) -> tuple[list[str], list[str]]:
    """The entries before and after."""
    seen: list[list[str]] = []

    def apply(entries: list[str] | None) -> list[str]:
        seen.append(entries or [])
        return edit(seen[-1])

    after = await turn.user_state.update(f"lists.{kind}", list[str], apply)
    if is_own(kind) and not after:
        await turn.user_state.update(_OWN_LISTS, list[str], lambda kinds: [it for it in kinds or () if it != kind])
        await turn.user_state.delete(f"lists.{kind}")
    return seen[-1], after


def name_of(thing: str) -> str:
    """Without its amount: 两斤苹果 and 苹果 are one entry of a shopping list."""
    plain = squeeze(thing)
    amount = PHRASES.regex("amount").match(plain)
    return plain[amount.end() :] or plain if amount else plain


def called(words: str, entries: Sequence[str]) -> list[str]:
    """The entries that these words name outright, or else all that hold them."""
    name = name_of(words)
    return [each for each in entries if name_of(each) == name] or about(words, entries)


def about(words: str, entries: Sequence[str]) -> list[str]:
    """The entries that have every content word of `words`, oldest first."""
    wanted = [squeeze(each) for each in PHRASES.regex("slight").sub(" ", normalise(words)).split()]
    return [each for each in entries if all(word in squeeze(each) for word in wanted)] if any(wanted) else []
