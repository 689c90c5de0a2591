"""Settings of custom skills."""

from pathlib import Path

from yingda.settings.core import Section


class SkillSettings(Section, frozen=True):
    paths: tuple[Path, ...] = ()
    """Skill files and folders, as `--skill` takes them."""
