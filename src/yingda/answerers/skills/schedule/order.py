"""What a sentence about alarms and reminders asks for: the action, the time and the content."""

from dataclasses import dataclass, field

from yingda.nlu.phrasebook import Sentence
from yingda.nlu.utterance import Span
from yingda.zh.times import Duration, TimeMention
from yingda.zh.times.repeats import RepeatMention


@dataclass(slots=True)
class Order:
    """A request, or the part of one that describes a reminder."""

    words: Sentence
    action: str = ""
    """CREATE, VIEW, CHANGE or CANCEL."""
    verb: str = ""
    """As the phrase file means it: 关掉 is `off`, and 跳过 `skip`."""
    kind: str = ""
    """`clock`, `timer` or `reminder`; empty for a word that covers them all, such as 日程."""
    noun: Span | None = None
    content: str = ""
    times: list[TimeMention] = field(default_factory=list)
    repeat: RepeatMention | None = None
    ahead: Duration | None = None
    """Ring this long before the time: 提前十分钟."""
    everything: bool = False
    place: int | None = None
    """Of 第二个, from 0; -1 is the last."""
    target: "Order | None" = None
    """What to change it to."""
    shift: Duration | None = None
    """Or how far to move it."""
    refusal: str = ""
    """Why nothing will be done."""
    leftover: tuple[str, ...] = ()
    weak: bool = False
    """The words have other uses."""
    leans: bool = False
    """It names nothing to ring, and means something only after talk of reminders: 取消吧."""
    points: bool = False
    """It is about the one just spoken of, if there is one."""

    @property
    def pauses_or_resumes(self) -> bool:
        return self.kind == "timer" and self.action == "CHANGE" and self.verb in ("hold", "resume")

    @property
    def has_clock(self) -> bool:
        return any(each.grain == "clock" for each in self.times)

    @property
    def has_hour(self) -> bool:
        return any(each.phrase.hour is not None or each.phrase.offset for each in self.times)

    @property
    def has_time(self) -> bool:
        """Of any kind, old or new."""
        return bool(self.times or self.repeat or self.target or self.shift)

    @property
    def picks(self) -> bool:
        """Whether it says which ones it means."""
        return bool(self.times or self.repeat or self.content or self.everything or self.place is not None)
