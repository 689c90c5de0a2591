"""AK/SK signatures. Incoming requests, the push webhook and the WebSocket link use the same one."""

import base64
import hmac

MAX_SKEW = 15 * 60
"""Seconds by which a signed time may differ from ours."""

MAX_SECRET = 64
"""The console cuts longer keys and secrets without a word."""

SESSION_HEADER = "agent-session-id"


def sign(secret: str, timestamp: str) -> str:
    """The signature of a time in epoch milliseconds. The body is not signed."""
    return base64.b64encode(hmac.digest(secret.encode(), timestamp.encode(), "sha256")).decode()


def signature_fault(secret: str, timestamp: str, signature: str, now: float) -> str | None:
    """Why a signature is unacceptable, or None if it is good. `now` is in epoch seconds."""
    if not (timestamp.isascii() and timestamp.isdigit() and len(timestamp) <= 16):
        return "ts must be the time in epoch milliseconds"
    if not hmac.compare_digest(sign(secret, timestamp).encode(), signature.encode()):
        return "sign does not match: it is Base64(HMAC-SHA256(secret, ts))"
    skew = abs(now - int(timestamp) / 1000)
    if skew >= MAX_SKEW:
        return f"ts is {skew:.0f} s from the server's clock; the limit is {MAX_SKEW} s"
    return None


def request_headers(access_key: str, secret: str, now: float) -> dict[str, str]:
    """What Xiaoyi sends to an Agent Server."""
    timestamp = str(int(now * 1000))
    return {"accessKey": access_key, "ts": timestamp, "sign": sign(secret, timestamp)}


def gateway_headers(access_key: str, secret: str, now: float) -> dict[str, str]:
    """What an Agent Server sends to Huawei."""
    timestamp = str(int(now * 1000))
    return {"x-access-key": access_key, "x-ts": timestamp, "x-sign": sign(secret, timestamp)}
