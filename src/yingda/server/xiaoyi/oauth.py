"""The token URL of the console's OAuth mode (client credentials, RFC 6749 section 4.4)."""

import base64
import io
from urllib.parse import parse_qsl, unquote

from python_multipart import parse_form
from python_multipart.multipart import Field
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from yingda.errors import Unavailable
from yingda.server.bodies import read_body
from yingda.server.xiaoyi.credentials import Credentials

_BODY_BYTES = 16 * 1024
_NO_STORE = {"Cache-Control": "no-store"}


async def grant_token(credentials: Credentials, lifetime: int, request: Request) -> Response:
    try:
        form = _read_form(await read_body(request.receive, _BODY_BYTES))
        scheme, _, encoded = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "basic":
            client_id, _, secret = base64.b64decode(encoded).decode().partition(":")
            form |= {"client_id": unquote(client_id), "client_secret": unquote(secret)}
        app = await credentials.client(form.get("client_id", ""), form.get("client_secret", ""))
    except ValueError as error:
        return _refusal(400, "invalid_request", str(error))
    except Unavailable as error:
        return _refusal(503, "temporarily_unavailable", str(error))
    if app is None:
        return _refusal(401, "invalid_client", "client_id and client_secret must be an app's API key and secret")
    if form.get("grant_type") != "client_credentials":
        return _refusal(400, "unsupported_grant_type", "grant_type must be client_credentials")
    grant = {"access_token": credentials.issue(app, "oauth"), "token_type": "Bearer", "expires_in": lifetime}
    return JSONResponse(grant, headers=_NO_STORE)


def _read_form(body: bytes) -> dict[str, str]:
    """By its look, not its Content-Type: the vendor's sample declares one encoding and sends the other."""
    if not body.startswith(b"--"):
        return dict(parse_qsl(body.decode()))
    fields: list[Field] = []
    boundary = body.splitlines()[0][2:]
    headers = {"Content-Type": b'multipart/form-data; boundary="' + boundary + b'"'}
    parse_form(headers, io.BytesIO(body), fields.append, lambda file: file.close())
    return {(field.field_name or b"").decode(): (field.value or b"").decode() for field in fields}


def _refusal(status: int, error: str, description: str) -> Response:
    return JSONResponse({"error": error, "error_description": description}, status, _NO_STORE)
