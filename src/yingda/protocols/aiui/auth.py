"""The three ways that AIUI requests are signed, for both ends."""

from __future__ import annotations

import hashlib
import hmac
import re
from base64 import b64decode, b64encode
from collections.abc import Mapping
from email.utils import formatdate, mktime_tz, parsedate_tz
from urllib.parse import unquote, urlencode, urlsplit

from msgspec import Struct

from yingda.protocols.aiui.codes import AiuiError, Code

MAX_SKEW_SECONDS = 300
_URL_SAFE = str.maketrans("-_ ", "+/+", "\r\n=")
_FIELD = re.compile(r'\b(\w{1,20})\s*=\s*"([^"]*)"')


def parse_query(query: str) -> dict[str, str]:
    """Keeps `+`, since several clients put base64 in the query without escaping it."""
    pairs = (pair.partition("=") for pair in query.split("&"))
    return {unquote(name): unquote(value) for name, _, value in pairs}


def loose_base64(text: str) -> bytes:
    """Base64 as clients write it: standard, URL-safe, wrapped or unpadded. Raises `ValueError`."""
    text = text.translate(_URL_SAFE)
    return b64decode(text + "=" * (-len(text) % 4), validate=True)


def _same(expected: str, given: str) -> bool:
    return hmac.compare_digest(expected.encode(), given.encode(errors="replace"))


def _signature(secret: str, host: str, date: str, request_line: str) -> str:
    text = f"host: {host}\ndate: {date}\n{request_line} HTTP/1.1"
    return b64encode(hmac.digest(secret.encode(), text.encode(errors="replace"), "sha256")).decode()


def sign_url(url: str, api_key: str, api_secret: str, now: float, method: str = "GET") -> str:
    """The address to open on v2 and v3, good for five minutes from `now` (Unix seconds)."""
    parts = urlsplit(url)
    date = formatdate(now, usegmt=True)
    signature = _signature(api_secret, parts.netloc, date, f"{method} {parts.path}")
    fields = f'api_key="{api_key}", algorithm="hmac-sha256", headers="host date request-line", signature="{signature}"'
    query = urlencode({"host": parts.netloc, "date": date, "authorization": b64encode(fields.encode())})
    return parts._replace(query=query).geturl()


class SignedUrl(Struct, frozen=True):
    """What a v2 or v3 request claims. Errors carry the HTTP status to refuse it with."""

    api_key: str
    signature: str
    host: str
    date: str

    @classmethod
    def read(cls, query: Mapping[str, str], now: float) -> SignedUrl:
        if not query.get("authorization"):
            raise AiuiError(401, "the query needs host, date and authorization")
        try:
            fields = dict(_FIELD.findall(loose_base64(query["authorization"]).decode()))
        except ValueError:
            raise AiuiError(401, "authorization is not base64") from None
        if "api_key" not in fields or "signature" not in fields or "host" not in query:
            raise AiuiError(401, "the query needs host, and authorization needs api_key and signature")
        if fields.get("algorithm", "hmac-sha256").lower() != "hmac-sha256":
            raise AiuiError(401, "the algorithm must be hmac-sha256")
        date = re.sub(r"\+(?!\d{4}$)", " ", query.get("date", ""))
        try:
            parsed = parsedate_tz(date)
            skew = None if parsed is None else abs(mktime_tz(parsed) - now)
        except (ValueError, OverflowError):
            skew = None
        if skew is None:
            raise AiuiError(403, "date must be in RFC 1123 form, in GMT")
        if skew > MAX_SKEW_SECONDS:
            raise AiuiError(403, _stale("date", skew))
        return cls(fields["api_key"], fields["signature"], query["host"], date)

    def is_signed_with(self, api_secret: str, method: str, path: str) -> bool:
        # Clients disagree on whether the port is part of the host, but each signs what it put in the query.
        return _same(_signature(api_secret, self.host, self.date, f"{method} {path}"), self.signature)


def checksum(key: str, first: str, second: str, signtype: str = "md5") -> str:
    """v1's digest: of key, time and param for a turn; of account key, nonce and time for entities."""
    if signtype.lower() not in ("md5", "sha256"):
        raise AiuiError(Code.BAD_VALUE, "signtype must be md5 or sha256")
    return hashlib.new(signtype.lower(), (key + first + second).encode(errors="replace")).hexdigest()


def checksum_matches(given: str, key: str, first: str, second: str, signtype: str = "md5") -> bool:
    return _same(checksum(key, first, second, signtype), given.lower())


def check_curtime(curtime: str, now: float) -> None:
    if not re.fullmatch(r"[0-9]{1,18}", curtime):
        raise AiuiError(Code.ILLEGAL_ACCESS, "illegal access|curtime must be Unix seconds")
    if (skew := abs(int(curtime) - now)) > MAX_SKEW_SECONDS:
        raise AiuiError(Code.ILLEGAL_ACCESS, f"illegal access|{_stale('curtime', skew)}")


def _stale(name: str, skew: float) -> str:
    return f"{name} is {skew:.0f} s from the server's clock; at most {MAX_SKEW_SECONDS} s is accepted"
