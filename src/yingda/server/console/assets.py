"""The page's files, served from memory. There is no build step, so the little that one would do is done here."""

import gzip
import hashlib
import posixpath
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path, PurePosixPath

from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response

STATIC = Path(__file__).parent / "static"

# Not from `mimetypes`: Windows may say that a script is text/plain, and a browser then refuses it.
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
}
_IMPORT = re.compile(rb'from ?"(\.[\w./-]+)"')


async def serve_asset(request: Request) -> Response:
    name = request.path_params.get("name", "index.html")
    if request.path_params and name in ("", "index.html"):
        return RedirectResponse("../")  # the page's addresses are relative to the root
    if name not in _files():
        return PlainTextResponse("Not Found", 404)
    packed, etag = _packed(name)
    headers = {"etag": etag, "vary": "accept-encoding"}
    if etag in request.headers.get("if-none-match", ""):
        return Response(None, 304, headers)
    media_type = _TYPES[PurePosixPath(name).suffix]
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(packed, 200, headers | {"content-encoding": "gzip"}, media_type)
    return Response(_files()[name], 200, headers, media_type)


@cache
def _files() -> Mapping[str, bytes]:
    paths = (path for path in STATIC.rglob("*") if path.suffix in _TYPES)
    files = {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in paths}
    # Left to itself, a browser would find each layer of imports only when the one above had arrived.
    files["style.css"] = re.sub(rb'@import "(.+?)";', lambda found: files[found[1].decode()], files["style.css"])
    preloads = "".join(f'<link rel="modulepreload" href="console/{name}" />' for name in _first_modules(files))
    files["index.html"] = files["index.html"].replace(b"</head>", f"{preloads}</head>".encode())
    return files


def _first_modules(files: Mapping[str, bytes]) -> list[str]:
    names = ["js/main.js"]
    for name in names:  # which grows
        for relative in _IMPORT.findall(files[name]):
            imported = posixpath.normpath(f"{name}/../{relative.decode()}")
            if imported not in names:
                names.append(imported)
    return names


@cache
def _packed(name: str) -> tuple[bytes, str]:
    content = _files()[name]
    return gzip.compress(content, 6), f'W/"{hashlib.sha256(content).hexdigest()[:16]}"'
