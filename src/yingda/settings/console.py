"""Settings."""

from yingda.settings.core import Section


class ConsoleSettings(Section, frozen=True):
    pass
