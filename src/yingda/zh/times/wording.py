"""Days and times in the words of a reply."""

from datetime import date, datetime, time

_NEAR_DAYS = {-2: "前天", -1: "昨天", 0: "今天", 1: "明天", 2: "后天"}
_PARTS = ["凌晨"] * 5 + ["早上"] * 4 + ["上午"] * 3 + ["中午"] + ["下午"] * 6 + ["晚上"] * 5


def full_date(day: date) -> str:
    return f"{day.year}年{day.month}月{day.day}号"


def day_words(day: date, today: date) -> str:
    """The shortest words that leave no doubt: 明天, 6月15号, 2027年1月2号."""
    if near := _NEAR_DAYS.get((day - today).days):
        return near
    return f"{day.month}月{day.day}号" if day.year == today.year else full_date(day)


def clock_words(clock: time) -> str:
    """下午3点05分. Seconds are left out."""
    hour = clock.hour - 12 * (clock.hour > 12)
    return f"{_PARTS[clock.hour]}{hour}点" + (f"{clock.minute:02}分" if clock.minute else "")


def moment_words(moment: datetime, now: datetime) -> str:
    return day_words(moment.date(), now.date()) + clock_words(moment.time())
