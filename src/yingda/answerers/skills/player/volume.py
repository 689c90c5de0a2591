"""Carrying out a volume order on a device that has no player of its own, but lets the server turn its knob."""

from yingda.base.meaning import Match
from yingda.base.replies import Decline, Reply
from yingda.base.request import Loudspeaker
from yingda.engine.turn import Turn
from yingda.errors import Unavailable

STEP, QUIETEST, USUAL = 15, 10, 60
_LEVELS = {"volume_max": 100, "volume_min": QUIETEST}
ORDERS = frozenset({*_LEVELS, "volume_select", "volume_plus", "volume_minus", "mute", "unmute"})
_ALREADY = {"volume_plus": "已经是最大声了。", "volume_minus": "已经是最小声了。", "unmute": "现在没有静音。"}
_BEFORE_MUTE = "player.volume"


async def change_volume(match: Match, loudspeaker: Loudspeaker, turn: Turn) -> Reply:
    order = match.get("insType") or ""
    level = round(float(match.get("volume") or 0)) if order == "volume_select" else _LEVELS.get(order)
    if level is None:
        try:
            now = await loudspeaker.volume()
        except Unavailable:
            if order in ("volume_plus", "volume_minus"):
                return Decline("我读不到现在的音量，可以直接说音量调到多少。")
            now = 0
        step = float(match.get("percent") or STEP * float(match.get("steps") or 1))
        level = await _level_after(order, now, round(step), turn)
        if level == now and order in _ALREADY:
            return Decline(_ALREADY[order])
    await loudspeaker.set_volume(level)
    return f"音量调到{level}了。" if level else "已静音。"


async def _level_after(order: str, now: int, step: int, turn: Turn) -> int:
    if order == "volume_plus":
        return min(now + step, 100)
    if order == "volume_minus":
        return max(now - step, min(now, QUIETEST))  # only 静音 makes it inaudible
    if order == "unmute":
        return now or await turn.user_state.get(_BEFORE_MUTE, int) or USUAL
    if now:
        await turn.user_state.set(_BEFORE_MUTE, now)
    return 0
