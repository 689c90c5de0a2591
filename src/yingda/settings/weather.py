"""Settings."""

from yingda.settings.core import Section


class WeatherSettings(Section, frozen=True):
    pass
