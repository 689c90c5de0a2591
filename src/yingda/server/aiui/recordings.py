"""Links to spoken answers, for devices that can only play a URL."""

from starlette.requests import HTTPConnection
from starlette.requests import Request as HttpRequest
from starlette.responses import PlainTextResponse, Response

from yingda.request import Request
from yingda.runtime import Runtime
from yingda.store.recordings import load_recording, save_recording

PATH = "/aiui/audio/{name}.mp3"


def origin_of(connection: HTTPConnection) -> str:
    """How this client reached the server, which on a LAN is not the address that the server is bound to."""
    scheme = "https" if connection.scope["scheme"] in ("https", "wss") else "http"
    host = connection.headers.get("host")
    return f"{scheme}://{host}" if host else ""


async def publish(runtime: Runtime, request: Request, mp3: bytes, origin: str) -> str:
    seconds = runtime.settings.aiui.link_seconds
    name = await save_recording(runtime.db, request, mp3, seconds)
    base_url = None if runtime.settings.server.public_url else origin
    return (await runtime.links()).sign(PATH.format(name=name), seconds, base_url)


async def serve(runtime: Runtime, request: HttpRequest) -> Response:
    name = request.path_params["name"]
    if not (await runtime.links()).verify(PATH.format(name=name), request.query_params):
        return PlainTextResponse("this link has expired, or was not made here", 403)
    mp3 = await load_recording(runtime.db, name)
    if mp3 is None:
        return PlainTextResponse("this recording has been deleted", 404)
    return Response(mp3, media_type="audio/mpeg", headers={"Cache-Control": "private, no-store"})
