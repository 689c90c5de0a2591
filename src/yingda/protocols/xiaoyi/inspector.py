"""Judges the frames of one streamed reply. No I/O, so it serves both bindings and recorded traffic."""

import difflib
from typing import Any

from yingda.protocols.xiaoyi.commands import LOCATION_INTENT, CommandObject
from yingda.protocols.xiaoyi.data import Card, Chip, DataPart, Reference
from yingda.protocols.xiaoyi.frames import (
    ArtifactUpdate,
    Frame,
    ReasoningPart,
    RpcId,
    TextPart,
    parse_data,
    parse_frame,
)
from yingda.protocols.xiaoyi.rules import Finding, Rule
from yingda.protocols.xiaoyi.screen import Screen
from yingda.protocols.xiaoyi.wire import WireError, convert, parse

# For each key of a data part: its rule, the way down to its list, and the type of the entries.
_SECTIONS: dict[str, tuple[Rule, tuple[str, ...], type]] = {
    "commands": (Rule.COMMAND, (), CommandObject),
    "cardsInfo": (Rule.CARD, (), Card),
    "chipsInfo": (Rule.CHIP, ("displayChips", "chipsList"), Chip),
    "reference": (Rule.REFERENCE, ("items",), Reference),
}


class BrokenRules(AssertionError):
    def __init__(self, faults: list[Finding]) -> None:
        super().__init__("\n".join(map(str, faults)))
        self.faults = faults


class Inspector:
    """Feed it each frame, then call `end`. `screen` holds what was valid and `findings` what was not."""

    def __init__(self, rpc_id: RpcId, task_id: str) -> None:
        self.screen = Screen()
        self.findings: list[Finding] = []
        self._rpc_id = rpc_id
        self._task_id = task_id
        self._raw: str | None = None
        self._unfinished_run: str | None = None
        self._delta_ids: set[str] = set()
        self._seen: set[tuple[Rule, str]] = set()

    def feed(self, raw: bytes | str) -> Frame | None:
        """The frame, less its invalid entries, if the phone would show it."""
        self._raw = raw.decode(errors="replace") if isinstance(raw, bytes) else raw
        if self.screen.closed:
            self.report(Rule.AFTER_FINAL, "a frame follows the final one")
            return None
        try:
            fields = parse(raw, dict[str, Any])
            parts = _descend(fields, ("result", "artifact", "parts"))
            for part in parts if isinstance(parts, list) else ():
                if isinstance(content := _descend(part, ("data",)), dict):
                    self._weed(content)
            frame = parse_frame(fields)
        except WireError as error:
            self.report(Rule.FRAME, str(error))
            return None
        if frame.id != self._rpc_id:
            self.report(Rule.RPC_ID, f"id is {frame.id!r}, not the request's")
        if frame.result.task_id != self._task_id:
            self.report(Rule.TASK_ID, f"taskId is {frame.result.task_id!r}, not the request's params.id")
        if isinstance(frame.result, ArtifactUpdate):
            self._judge_artifact(frame.result)
        self.screen.show(frame)
        return frame

    def end(self, how: str = "the stream ended") -> None:
        screen = self.screen
        if not screen.closed:
            hint = ", and no event at all (`data: `, the JSON, a blank line)" if self._raw is None else ""
            self.report(Rule.NO_FINAL, f"{how} with no final frame{hint}")
        elif screen.state == "failed" or screen.error:
            self.report(Rule.TASK_FAILED, f"the task failed: {screen.error.message if screen.error else screen.text}")
        elif screen.state != "canceled":
            if self._unfinished_run:
                self.findings.append(Finding(Rule.OPEN_RUN, "the output never ends", self._unfinished_run))
            if screen.state not in ("completed", "input-required"):
                self.report(Rule.NOT_COMPLETED, "the task ends with no completed status")

    def raise_faults(self) -> None:
        if faults := [finding for finding in self.findings if finding.is_fault]:
            raise BrokenRules(faults)

    def report(self, rule: Rule, detail: str) -> None:
        """Note a broken rule, once, at the latest frame."""
        if (rule, detail) not in self._seen:
            self._seen.add((rule, detail))
            self.findings.append(Finding(rule, detail, self._raw))

    def _weed(self, content: dict[str, Any]) -> None:
        """Report and remove each bad entry, so that one does not hide the next."""
        for key in list(content):
            if key not in _SECTIONS:
                meant = difflib.get_close_matches(key, _SECTIONS, 1)
                hint = f"; did you mean {meant[0]}?" if meant else ""
                self.report(Rule.UNKNOWN_KEY, f"data.{key} is not part of the protocol{hint}")
                continue
            rule, steps, kind = _SECTIONS[key]
            entries = _descend(content[key], steps)
            if isinstance(entries, list):
                path = ".".join(("data", key, *steps))
                entries[:] = [
                    entry for index, entry in enumerate(entries) if self._holds(rule, entry, kind, f"{path}[{index}]")
                ]
            try:
                parse_data({key: content[key]})
            except WireError as error:
                self.report(rule, str(error))
                del content[key]

    def _holds(self, rule: Rule, entry: object, kind: type, path: str) -> bool:
        try:
            convert(entry, kind, path)
        except WireError as error:
            self.report(rule, str(error))
            return False
        return True

    def _judge_artifact(self, update: ArtifactUpdate) -> None:
        parts = update.artifact.parts
        self._unfinished_run = None if update.last_chunk else self._raw
        has_text = any(isinstance(part, TextPart) and part.text for part in parts)
        if has_text and any(isinstance(part, ReasoningPart) for part in parts):
            self.report(Rule.MIXED_PARTS, "one frame has both reasoningText and text")
        if has_text and update.append:
            if update.artifact.artifact_id in self._delta_ids:
                self.report(Rule.REUSED_ARTIFACT, "several deltas share one artifactId")
            self._delta_ids.add(update.artifact.artifact_id)
        commands = [each for part in parts if isinstance(part, DataPart) for each in part.data.commands or ()]
        intents = [_descend(each.payload, ("executeParam", "intentName")) for each in commands]
        if update.final and LOCATION_INTENT in intents:
            self.report(Rule.LOCATION_IN_FINAL, "the location command is in the final frame")


def _descend(value: object, keys: tuple[str, ...]) -> object:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
