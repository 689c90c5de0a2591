"""Home Assistant's entities as devices, and their states. Temperatures are Celsius on our side."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from yingda.answerers.skills.home.backend import MEASURED, State, Value
from yingda.answerers.skills.home.catalogue import Device, Scale
from yingda.answerers.skills.home.declared import PERCENT
from yingda.answerers.skills.home.vocabulary import kind_of

Entity = Mapping[str, Any]
"""A state object: `entity_id`, `state` and `attributes`."""
Call = tuple[str, dict[str, Any]]
"""An action of an entity's domain, and its data."""

COLOR_MODES = frozenset(("hs", "xy", "rgb", "rgbw", "rgbww"))
_KINDS = {
    "light": "light",
    "climate": "airControl",
    "fan": "fan",
    "cover": "curtain",
    "lock": "lock",
    "humidifier": "humidifier",
    "water_heater": "waterHeater",
    "vacuum": "cleaningRobot",
    "lawn_mower": "mower",
    "media_player": "speaker",
    "valve": "valve",
    **dict.fromkeys(("scene", "script"), "scene"),
    **dict.fromkeys(("switch", "input_boolean"), "switch"),
    **dict.fromkeys(("sensor", "binary_sensor", "person"), "sensor"),
}
_CLASS_KINDS = {
    "window": "window",
    "outlet": "slot",
    "tv": "tv",
    "dehumidifier": "deHumidifier",
    "lock": "lock",
    **dict.fromkeys(("door", "garage", "garage_door", "gate", "opening"), "door"),
}
_OFF = frozenset(("off", "closed", "closing", "locked", "locking", "standby", "unknown"))
_HVAC_MODES = {"cool": "cool", "heat": "heat", "dry": "dry", "fan_only": "fan", "auto": "auto", "heat_cool": "auto"}
# The attributes that list a domain's own modes and hold the present one, and the action that sets it.
_PRESETS = {
    "climate": ("preset_modes", "preset_mode", "set_preset_mode"),
    "fan": ("preset_modes", "preset_mode", "set_preset_mode"),
    "humidifier": ("available_modes", "mode", "set_mode"),
    "water_heater": ("operation_list", "operation_mode", "set_operation_mode"),
    "light": ("effect_list", "effect", "turn_on"),
}
_SPEEDS = ("silent", "quiet", "min", "low", "medium low", "middle", "medium", "mid", "medium high", "high", "max")
_ENTRY = re.compile("(?<!阀)门(?![口厅铃廊])|锁")
# Bits of `supported_features`.
_SETS_TARGET, _SETS_LEVEL = 1, 4
_ABILITIES = {
    "media_player": {"playback": 1 | 16 | 32 | 16384, "muted": 8, "channel": 512},
    "fan": {"swing": 2},
    "cover": {"playback": 8},
    "valve": {"playback": 8},
    "vacuum": {"area": 16384},
}
_WHEREABOUTS = {"home": "在家", "not_home": "不在家"}


def as_device(entity: Entity, room: str, aliases: Sequence[str], *, fahrenheit: bool) -> Device | None:
    """None for an entity that there is nothing to say to."""
    domain, attributes = domain_of(entity), entity["attributes"]
    if domain not in _KINDS:
        return None
    name = str(attributes.get("friendly_name") or entity["entity_id"])
    kind, read_only = _CLASS_KINDS.get(attributes.get("device_class"), _KINDS[domain]), _KINDS[domain] == "sensor"
    if domain not in ("light", "lock", "scene", "script", "vacuum", "lawn_mower") and kind != "door" and not read_only:
        # A socket called 热水器 is the water heater, and a fan called 净化器 is not a fan.
        names = (each for each in map(kind_of, (name, *aliases)) if each not in ("", "group", "openings"))
        kind = next(names, kind)
    named_as_entry = kind in ("", "switch", "scene") and any(map(_ENTRY.search, (name, *aliases)))
    return Device(
        entity["entity_id"],
        name,
        kind,
        room,
        tuple(aliases),
        _scales(entity, fahrenheit),
        tuple(modes_of(entity)),
        tuple(map(str, attributes.get("source_list") or ())),
        _abilities(entity),
        _measures(entity),
        str(attributes.get("unit_of_measurement") or ""),
        read_only,
        guards_entry=not read_only and (kind in ("lock", "door") or named_as_entry),
    )


def as_state(entity: Entity | None, *, fahrenheit: bool) -> State:
    if entity is None or entity["state"] == "unavailable":
        return {}
    domain, attributes, state = domain_of(entity), entity["attributes"], entity["state"]
    if _KINDS[domain] == "sensor":
        return {} if state == "unknown" else _sensed(entity)
    speeds = speeds_of(entity)
    settings: dict[str, Value | None] = {
        "temperature": _celsius(attributes.get("temperature"), fahrenheit),
        "humidity": attributes.get("humidity"),
        "position": attributes.get("current_position"),
        "fanSpeed": attributes.get("percentage"),
        "brightness": round((attributes.get("brightness") or 0) / 2.55),
        "volume": None if (volume := attributes.get("volume_level")) is None else round(volume * 100),
    }
    if attributes.get("fan_mode") in speeds:
        settings["fanSpeed"] = (speeds.index(attributes["fan_mode"]) + 1) * 100 / len(speeds)
    preset = attributes.get(_PRESETS[domain][1]) if domain in _PRESETS else None
    values: dict[str, Value | None] = {
        # A lock that is jammed or unknown is never called locked.
        "on": {"vacuum": state == "cleaning", "lawn_mower": state == "mowing", "lock": state != "locked"}.get(
            domain, state not in _OFF
        ),
        **{name: settings[name] for name in _scales(entity, fahrenheit)},
        "mode": _HVAC_MODES.get(state) if domain == "climate" else preset if preset in modes_of(entity) else None,
        "source": attributes.get("source"),
        "muted": attributes.get("is_volume_muted"),
        "swing": attributes.get("oscillating"),
        "playing": state == "playing" or None,
        MEASURED["temperature"]: _celsius(attributes.get("current_temperature"), fahrenheit),
        MEASURED["humidity"]: attributes.get("current_humidity"),
    }
    return {name: value for name, value in values.items() if value is not None}


def _sensed(entity: Entity) -> State:
    domain, state = domain_of(entity), entity["state"]
    if domain == "binary_sensor":
        return {"on": state == "on"}
    if domain == "person":
        return {"place": _WHEREABOUTS.get(state, f"在{state}")}
    what = _measures(entity)[-1]
    if not re.fullmatch(r"-?\d+(\.\d+)?", state):
        return {what: f"是{state}"}
    return {what: _celsius(float(state), entity["attributes"].get("unit_of_measurement") == "°F") or 0}


def _celsius(degrees: float | None, fahrenheit: bool) -> float | None:
    """A thermostat in Fahrenheit has whole degrees, so 24 comes back as 23.9."""
    return round((degrees - 32) / 0.9) / 2 if fahrenheit and degrees is not None else degrees


def _measures(entity: Entity) -> tuple[str, ...]:
    """A sensor's own class comes last."""
    attributes = entity["attributes"]
    if _KINDS[domain_of(entity)] != "sensor":
        return tuple(name for name in MEASURED if f"current_{name}" in attributes)
    if attributes.get("unit_of_measurement") in ("°C", "°F"):
        return ("temperature",)
    if domain_of(entity) == "person":
        return ("presence", "person")
    own = str(attributes.get("device_class") or "value")
    return ("motion", own) if own == "occupancy" else (own,)


def _abilities(entity: Entity) -> frozenset[str]:
    attributes = entity["attributes"]
    features = attributes.get("supported_features", 0)
    can = {name for name, bits in _ABILITIES.get(domain_of(entity), {}).items() if features & bits}
    if not (COLOR_MODES | {"color_temp"}).isdisjoint(attributes.get("supported_color_modes") or ()):
        can.add("color")
    swing_modes = attributes.get("swing_modes") or ()
    return frozenset(can | {"swing"} if "off" in swing_modes and len(swing_modes) > 1 else can)


def _scales(entity: Entity, fahrenheit: bool) -> dict[str, Scale]:
    domain, attributes = domain_of(entity), entity["attributes"]
    features = attributes.get("supported_features", 0)
    scales = {}
    if domain == "light" and set(attributes.get("supported_color_modes") or ()) - {"onoff", "unknown"}:
        scales["brightness"] = Scale(0, 100, 20)
    if domain in ("climate", "water_heater") and features & _SETS_TARGET and "min_temp" in attributes:
        low, high = (_celsius(attributes[name], fahrenheit) or 0 for name in ("min_temp", "max_temp"))
        scales["temperature"] = Scale(low, high, 1)
    if "min_humidity" in attributes:
        scales["humidity"] = Scale(attributes["min_humidity"], attributes["max_humidity"], 5)
    if domain == "fan" and features & _SETS_TARGET:
        step = attributes.get("percentage_step") or 1
        scales["fanSpeed"] = Scale(0, 100, step if step >= 10 else 20)
    if speeds := speeds_of(entity):
        scales["fanSpeed"] = Scale(100 / len(speeds), 100, 100 / len(speeds))
    if domain in ("cover", "valve", "media_player") and features & _SETS_LEVEL:
        scales["volume" if domain == "media_player" else "position"] = PERCENT
    return scales


def modes_of(entity: Entity) -> dict[str, Call]:
    """Each mode, with the action that selects it."""
    attributes, modes = entity["attributes"], {}
    if presets := _PRESETS.get(domain_of(entity)):
        listing, field, action = presets
        listed = [mode for mode in attributes.get(listing) or () if mode not in ("none", "off")]
        modes = {str(mode): (action, {field: mode}) for mode in listed}
    for mode in attributes.get("hvac_modes") or ():
        if mode in _HVAC_MODES:
            modes[_HVAC_MODES[mode]] = ("set_hvac_mode", {"hvac_mode": mode})
    return modes


def speeds_of(entity: Entity) -> list[str]:
    """A thermostat's fan modes that are speeds, slowest first."""
    modes = entity["attributes"].get("fan_modes") or ()
    listed = [mode for mode in modes if mode.lower() not in ("auto", "off", "on", "自动")]
    known = [mode for mode in listed if mode.lower() in _SPEEDS]
    return sorted(known, key=lambda mode: _SPEEDS.index(mode.lower())) if len(known) > 1 else listed


def domain_of(entity: Entity) -> str:
    return str(entity["entity_id"]).partition(".")[0]
