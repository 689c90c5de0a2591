"""Smart-home control: `smartControlPro`, on the device itself, a simulated home or Home Assistant."""

from __future__ import annotations

from typing import TYPE_CHECKING

from yingda.request import App, Request
from yingda.skills.home.skill import HomeSkill

if TYPE_CHECKING:
    from yingda.runtime import Runtime
    from yingda.skills.home.simulated import SimulatedDevice


def create(runtime: Runtime) -> HomeSkill:
    return HomeSkill(runtime)


async def simulated_state(runtime: Runtime, app: App) -> list[SimulatedDevice]:
    """The devices of an app's simulated home as they are now; none if its home is not the simulated one."""
    from yingda.skills.home.simulated import SimulatedHome

    skill = runtime.skills.get(HomeSkill.name)
    backend = skill.backend(Request("", app)) if isinstance(skill, HomeSkill) else None
    return await backend.snapshot(app.id) if isinstance(backend, SimulatedHome) else []
