"""Chinese time expressions: dates, times, offsets, ranges and durations."""

from yingda.zh.times.durations import Duration, DurationMention, find_duration
from yingda.zh.times.mentions import TimeMention, find_times

__all__ = ["Duration", "DurationMention", "TimeMention", "find_duration", "find_times"]
