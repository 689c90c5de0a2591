"""Expiring signed links, for things that a client fetches with no credential."""

import hmac
import time
from collections.abc import Mapping
from urllib.parse import quote


class Links:
    def __init__(self, key: str, base_url: str) -> None:
        self._key = key.encode()
        self._base_url = base_url.rstrip("/")

    def sign(self, path: str, seconds: float, base_url: str | None = None) -> str:
        expires = str(int(time.time() + seconds))
        signature = self._signature(path, expires)
        return f"{base_url or self._base_url}{quote(path)}?expires={expires}&signature={signature}"

    def verify(self, path: str, query: Mapping[str, str]) -> bool:
        expires = query.get("expires", "")
        genuine = hmac.compare_digest(self._signature(path, expires).encode(), query.get("signature", "").encode())
        return genuine and int(expires) >= time.time()

    def _signature(self, path: str, expires: str) -> str:
        return hmac.digest(self._key, f"{expires}\n{path}".encode(), "sha256")[:16].hex()
