"""Jump objects: what a tap on a card opens. This is the documented way to H5 pages and atomic services.

Put one in a card's data, and bind that field to the tap in the console's card editor.
"""

from collections.abc import Mapping
from typing import Any, Literal

import msgspec
from msgspec import field

from yingda.protocols.xiaoyi.wire import Name, Wire, WireError, convert, plain, require_web_address


class AppJump(Wire, frozen=True):
    url: Name
    app_name: Name
    app_package: Name
    min_version: int | None = None
    action: str | None = None


class AppLinkJump(Wire, frozen=True):
    long_url: str | None = None
    short_url: str | None = None

    def __post_init__(self) -> None:
        if not (self.long_url or self.short_url):
            raise WireError("longUrl", "is required unless there is a shortUrl")
        require_web_address(self.long_url, "longUrl")
        require_web_address(self.short_url, "shortUrl")


class ServiceJump(Wire, frozen=True):
    package_name: Name
    service_name: Name
    module_name: Name
    fa_params: str | None = None
    """JSON, as a string."""


class IntentJump(Wire, frozen=True):
    bundle_name: Name
    module_name: Name
    ability_name: Name
    intent_name: Name
    execute_mode: Name
    intent_param: dict[str, Any] | None = None
    achieve_type: Literal["Intent", "AtomicServiceTagMapping"] | None = None


class Jump(Wire, frozen=True, kw_only=True):
    """Of several targets the phone opens one: the first in the order below."""

    execute_intent: IntentJump | None = None
    fa_link: ServiceJump | None = None
    app_link: AppLinkJump | None = None
    deep_link: AppJump | None = None
    web_url: str | None = field(default=None, name="webURL")

    def __post_init__(self) -> None:
        if not any(msgspec.structs.astuple(self)):
            raise WireError("", "a jump needs one of executeIntent, faLink, appLink, deepLink and webURL")
        require_web_address(self.web_url, "webURL")


def web_jump(url: str) -> Jump:
    """Open an H5 page."""
    return Jump(web_url=url)


def app_jump(url: str, app_name: str, package: str) -> Jump:
    """Open a page of an app."""
    return convert(Jump(deep_link=AppJump(url, app_name, package)), Jump)


def service_jump(package: str, service: str, module: str, parameters: Mapping[str, Any] | None = None) -> Jump:
    """Open an atomic service (元服务)."""
    encoded = msgspec.json.encode(plain(dict(parameters), "faLink.faParams")).decode() if parameters else None
    return convert(Jump(fa_link=ServiceJump(package, service, module, encoded)), Jump)
