"""Developers' own skills: decorated functions, and the files given as `--skill`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from yingda.skill import Skill
from yingda.skills.custom.from_function import function_skill

if TYPE_CHECKING:
    from yingda.runtime import Runtime

__all__ = ["function_skill", "load"]


def load(runtime: Runtime, paths: Sequence[Path]) -> list[Skill]:
    """The skills in these files and folders. A server goes on to follow their changes."""
    from yingda.skills.custom.files import SkillFiles

    files = runtime.skill_files = SkillFiles(runtime, paths)
    return files.skills
