"""Settings."""

from yingda.settings.core import Section


class HomeSettings(Section, frozen=True):
    pass
