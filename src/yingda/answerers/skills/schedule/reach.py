"""Telling the user whether a reminder will ring, on a device that the server cannot always call."""

import math
from datetime import datetime

from yingda.base.request import Device
from yingda.engine.turn import Turn


def rings_by_itself(device: Device) -> bool:
    return device.carries_out and not device.takes_reminders


def skip_note(turn: Turn) -> str:
    """The vendor has no frame that leaves a day out, and nothing tells us whether this firmware reads ours."""
    return "不过是设备自己在响铃，它要是不支持跳过，到时还是会响。" * rings_by_itself(turn.request.device)


def reach_note(turn: Turn, due: datetime, *, repeats: bool) -> str:
    """What to add to the confirmation. Most devices need nothing."""
    reach = turn.request.device.reach_seconds
    if reach == math.inf:
        return ""
    if not reach and turn.request.device.shows_history:
        where = "在这个对话里" if turn.user == turn.request.conversation else ""  # The user has no other id.
        return f"不过我不能主动通知你，到时间后，只能等你{where}再找我时告诉你。"
    if not reach:
        return "不过我不能让这台设备响铃，只能在你下次叫我时告诉你。"
    if repeats or due.timestamp() - turn.now.timestamp() > reach:
        return "设备休眠时不会响，那样我会在你下次叫我时告诉你。"
    return "我会保持在线，到时响铃；如果断开了，就在你下次叫我时告诉你。"
