"""The built-in skills, one folder each, and how an assistant's skills are gathered."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from yingda.skill import Skill

if TYPE_CHECKING:
    from yingda.runtime import Runtime

BUILTIN = ("datetime", "home", "schedule", "weather", "player")
"""Each is a package here with `create(runtime) -> Skill`."""


def load_skills(runtime: Runtime) -> dict[str, Skill]:
    assistant = runtime.assistant
    skills = list(assistant.skills)
    if paths := (*assistant.skill_paths, *runtime.settings.skills.paths):
        from yingda.skills.custom import load

        skills += load(runtime, paths)
    skills += [import_module(f"{__name__}.{name}").create(runtime) for name in assistant.builtin]
    for skill in skills:
        skill.prepare(runtime)
    return {skill.name: skill for skill in skills}
