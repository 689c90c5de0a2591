"""Settings of custom skills."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from yingda.settings.core import Section


class SkillSettings(Section, frozen=True):
    paths: tuple[Path, ...] = ()
    """Skill files and folders, as `--skill` takes them."""
    reload_seconds: Annotated[float, Meta(ge=0)] = 1.0
    """How often a server looks for changes in them; 0 never."""
