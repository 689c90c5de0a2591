"""Settings."""

from yingda.settings.core import Section


class AiuiSettings(Section, frozen=True):
    pass
