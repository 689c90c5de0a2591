"""Reading a request's body, up to a limit."""

from starlette.types import Receive

from yingda.errors import BadInput, TooLarge


async def read_body(receive: Receive, limit: int) -> bytes:
    chunks, size = [], 0
    while (event := await receive())["type"] == "http.request":
        chunks.append(event.get("body", b""))
        size += len(chunks[-1])
        if size > limit:
            raise TooLarge(f"the request is over the limit of {limit} bytes")
        if not event.get("more_body"):
            return b"".join(chunks)
    raise BadInput("the request was cut short")
