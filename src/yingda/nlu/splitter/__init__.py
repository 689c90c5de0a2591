"""Cutting compound speech into requests that each stand alone."""

import re
from collections.abc import Sequence

_BOUNDARY = re.compile("(?<=..)(?<![把将给我请])(?=打开|关闭)")


def split(text: str, verbatim: Sequence[tuple[int, int]] = ()) -> list[str]:
    """The requests in an utterance, in order. No cut falls inside a `verbatim` span."""
    found = (boundary.start() for boundary in _BOUNDARY.finditer(text, 0, len(text) - 1))
    cuts = [cut for cut in found if not any(begin < cut < end for begin, end in verbatim)]
    return [text[begin:end] for begin, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]
