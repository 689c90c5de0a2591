"""What a phone shows after the frames of one task."""

from dataclasses import dataclass, field

from yingda.protocols.xiaoyi.commands import CommandObject
from yingda.protocols.xiaoyi.data import Card, Data, Reference
from yingda.protocols.xiaoyi.frames import Frame, ReasoningPart, RpcError, State, StatusUpdate, TextPart


@dataclass
class Screen:
    text: str = ""
    reasoning: str = ""
    progress: list[str] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    chips: list[str] = field(default_factory=list)
    """The questions, unescaped."""
    references: list[Reference] = field(default_factory=list)
    commands: list[CommandObject] = field(default_factory=list)
    state: State | None = None
    error: RpcError | None = None
    closed: bool = False
    frames: list[Frame] = field(default_factory=list, repr=False)
    follow_ups: list["Screen"] = field(default_factory=list, repr=False)
    """The replies to the requests that carried this task's command results."""

    def show(self, frame: Frame) -> None:
        self.frames.append(frame)
        update = frame.result
        self.closed = self.closed or update.final
        if frame.error and not frame.error.is_success:
            self.error = frame.error
        if isinstance(update, StatusUpdate):
            self.state = update.status.state
            if update.status.message:
                self.progress += [part.text for part in update.status.message.parts if isinstance(part, TextPart)]
            return
        texts, thoughts = [], []
        for part in update.artifact.parts:
            if isinstance(part, TextPart):
                texts.append(part.text)
            elif isinstance(part, ReasoningPart):
                thoughts.append(part.reasoning_text)
            else:
                self._show_data(part.data)
        if texts:
            self.text = (self.text if update.append else "") + "".join(texts)
        if thoughts:
            self.reasoning = (self.reasoning if update.append else "") + "".join(thoughts)

    def _show_data(self, data: Data) -> None:
        self.commands += data.commands or []
        self.cards += data.cards_info or []
        if data.chips_info:
            self.chips += [chip.question for chip in data.chips_info.display_chips.chips_list]
        if data.reference:
            self.references += data.reference.items
