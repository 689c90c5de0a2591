"""Settings."""

from yingda.settings.core import Section


class ModelSettings(Section, frozen=True):
    pass


class KnowledgeSettings(Section, frozen=True):
    pass


class SearchSettings(Section, frozen=True):
    pass


class AgentSettings(Section, frozen=True):
    pass
