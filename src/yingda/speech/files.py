"""Whole sound files."""

import io
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from yingda.errors import BadInput
from yingda.speech.codecs import BYTES_PER_SECOND, SAMPLE_RATE, Converter, Decoder, as_bad_input

if TYPE_CHECKING:
    from av.container import InputContainer


def read_audio(path: Path) -> Iterator[bytes]:
    """A sound file in any common format, in pieces of PCM at `SAMPLE_RATE`. Raises `BadInput`.

    A file named `.pcm` or `.raw` is taken to be such PCM already.
    """
    with as_bad_input(f"{path} cannot be read as audio"), path.open("rb") as file:
        if path.suffix.lower() in (".pcm", ".raw"):
            yield from map(Decoder("raw").feed, iter(lambda: file.read(BYTES_PER_SECOND), b""))
            return
        with _open(file) as container:
            yield from _decode(container, SAMPLE_RATE)


def decode_clip(data: bytes) -> tuple[bytes, int]:
    """The PCM and rate of a short sound file. Raises `BadInput`."""
    with as_bad_input("it is not a sound file"), _open(io.BytesIO(data)) as container:
        rate = container.streams.audio[0].rate
        return b"".join(_decode(container, rate)), rate


def to_wav(pcm: bytes, sample_rate: int = SAMPLE_RATE) -> bytes:
    """A whole clip as a WAV file."""
    layout = struct.pack("<4sIHHIIHH", b"fmt ", 16, 1, 1, sample_rate, 2 * sample_rate, 2, 16)
    body = b"WAVE" + layout + struct.pack("<4sI", b"data", len(pcm))
    return struct.pack("<4sI", b"RIFF", len(body) + len(pcm)) + body + pcm


def _open(file: BinaryIO) -> "InputContainer":
    import av

    # With no protocol allowed, a playlist cannot make FFmpeg open other files or addresses.
    container = av.open(file, "r", options={"protocol_whitelist": "none"}, metadata_errors="ignore")
    if not container.streams.audio:
        container.close()
        raise BadInput("it has no sound track")
    return container


def _decode(container: "InputContainer", rate: int) -> Iterator[bytes]:
    converter = Converter(rate)
    for frame in container.decode(audio=0):
        yield converter.convert([frame])
    yield converter.flush()
