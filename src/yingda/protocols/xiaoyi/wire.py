"""What all Xiaoyi wire types share: a base class, and validation whose errors name the field."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar
from urllib.parse import urlsplit

import msgspec

from yingda.errors import BadInput

T = TypeVar("T")

Name = Annotated[str, msgspec.Meta(min_length=1)]

_LONGEST_REASON = 200
"""A reason may quote the bad value, which may be of any length."""
_LOCATED = re.compile(r"(?P<reason>.*?)(?: - at `\$\.?(?P<path>[^`]*)`)?", re.DOTALL)
_MISSING = re.compile(r"Object missing required field `(.+)`")
_UNSAFE_IN_URL = re.compile(r"[\x00-\x20\x7f]")


def _encode_other(value: object) -> dict[Any, Any]:
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"JSON has no {type(value).__name__}")


_encoder = msgspec.json.Encoder(enc_hook=_encode_other)


class WireError(BadInput):
    """A value that breaks the protocol. `path` is the field's place, such as `cardsInfo[0].cardName`."""

    def __init__(self, path: str, reason: str) -> None:
        super().__init__(f"{path}: {reason}" if path else reason)
        self.path = path
        self.reason = reason


class NotJson(WireError):
    """Text that is not JSON at all."""


class Wire(msgspec.Struct, frozen=True, rename="camel", omit_defaults=True):
    """An object of the protocol: snake_case in Python, camelCase on the wire."""


def parse(text: bytes | str, kind: type[T], path: str = "") -> T:
    """Validate JSON text as `kind`. Errors are located below `path`."""
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.ValidationError as error:
        raise _located(error, path) from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise NotJson(path, f"not valid JSON ({error})") from None
    except RecursionError:
        raise NotJson(path, "nested too deeply") from None


def convert(value: object, kind: type[T], path: str = "") -> T:
    """Validate any value as `kind`, by way of the JSON that it would be on the wire.

    Builders end with this, since constructors check neither types nor enums.
    """
    return parse(_to_json(value, path), kind, path)


def plain(value: object, path: str = "") -> Any:
    """`value` as the lists, dicts and scalars that go on the wire."""
    return msgspec.json.decode(_to_json(value, path))


def is_web_address(url: str) -> bool:
    """Whether `url` is an absolute http or https address."""
    try:
        parts = urlsplit(url)
        reachable = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return reachable and parts.scheme in ("http", "https") and not _UNSAFE_IN_URL.search(url)


def require_web_address(url: str | None, field: str) -> None:
    if url is not None and not (isinstance(url, str) and is_web_address(url)):
        raise WireError(field, "must be an http or https address")


def _to_json(value: object, path: str) -> bytes:
    try:
        return _encoder.encode(value)
    except (TypeError, UnicodeError, RecursionError) as error:
        raise WireError(path, f"cannot be sent as JSON ({error})") from None


def _located(error: msgspec.ValidationError, path: str) -> WireError:
    found = _LOCATED.fullmatch(str(error))
    assert found
    reason, field = found["reason"][:_LONGEST_REASON], ""
    if isinstance(error.__cause__, WireError):  # From a `__post_init__`, which knows only its own fields.
        reason, field = error.__cause__.reason, error.__cause__.path
    elif missing := _MISSING.fullmatch(reason):
        reason, field = "is required", missing[1]
    steps = ".".join(step for step in (path, found["path"], field) if step)
    return WireError(steps.replace(".[", "["), reason)
