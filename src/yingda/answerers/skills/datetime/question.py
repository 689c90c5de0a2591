"""What a question about the calendar or the clock asks. Its words are in `phrases.yaml`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from yingda.answerers.skills.reading import TELLING
from yingda.nlu.phrasebook import Phrasebook
from yingda.zh.times import TimeMention

if TYPE_CHECKING:
    from yingda.zh.places import Place

PHRASES = Phrasebook(TELLING, Path(__file__).with_name("phrases.yaml"))


class Question(Struct, frozen=True):
    kind: str
    """A key of `intents` in the phrase file, or `whether`."""
    subjects: tuple[TimeMention, ...] = ()
    """The days asked about. None means today."""
    claims: tuple[TimeMention, ...] = ()
    """What they are said to be: the 星期三 of 明天是星期三吗."""
    lunar: bool = False
    dated: bool = False
    """The date is asked along with the time."""
    places: tuple[Place, ...] = ()
    origin: Place | None = None
    """Whose clock shows the hour that is named. None is ours."""
    unknown_festival: str = ""
    unknown_place: str = ""
    is_single: bool = True
    """今天几月几号 asks one thing, and 今天几号现在几点 two."""
    leftover: tuple[str, ...] = ()
    """The words of other clauses, which may be requests of their own."""

    @property
    def intent(self) -> str:
        return str(PHRASES.data["intents"].get(self.kind, "WHICHDAY"))
