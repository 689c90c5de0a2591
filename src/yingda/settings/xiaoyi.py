"""Settings."""

from yingda.settings.core import Section


class XiaoyiSettings(Section, frozen=True):
    pass
