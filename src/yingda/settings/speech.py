"""Settings."""

from yingda.settings.core import Section


class SpeechSettings(Section, frozen=True):
    pass
