"""Model files, from a folder or a hub. A download resumes where it stopped, even in a later process."""

import copy
import hashlib
import os
import re
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from yingda.errors import Unavailable

if TYPE_CHECKING:
    import httpx

_REPOSITORY = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
_ATTEMPTS = 5
_WORTH_A_BAR = 4 << 20


class Models:
    """Blocks, so it is used from the thread that loads an engine. Raises `Unavailable`."""

    def __init__(self, folder: Path | None = None) -> None:
        from platformdirs import user_cache_path

        self.folder = folder or user_cache_path("yingda", appauthor=False) / "models"
        self.progress = ""
        """What is being downloaded now, and how far it has got."""
        self._offline = os.environ.get("HF_HUB_OFFLINE", "").lower() in ("1", "true", "yes", "on")
        self._stop = threading.Event()

    def offline(self) -> "Models":
        """The same files, with no download."""
        other = copy.copy(self)
        other._offline = True
        return other

    def stop(self) -> None:
        """Ends a download in progress, from any thread."""
        self._stop.set()

    @property
    def stopped(self) -> bool:
        return self._stop.is_set()

    def locate(self, source: str) -> Path:
        """The folder that `source` names, or the one that its downloads go to."""
        if (given := Path(source).expanduser()).is_dir():
            return given
        if not _REPOSITORY.fullmatch(source):
            raise Unavailable(f"{source} is neither a folder nor a hub repository such as owner/name")
        return self.folder / source.replace("/", "--")

    def fetch(self, source: str, name: str) -> Path:
        """One file of a folder or repository."""
        path = self.locate(source) / name
        if not path.is_file():
            if Path(source).expanduser().is_dir():
                raise Unavailable(f"{source} has no {name}")
            if self._offline:
                raise Unavailable(f"{name} of {source} is not downloaded, and the hub is not to be used")
            with self._building(path) as missing:
                if missing:
                    self._download(source, name, path)
        return path

    def derive(self, source: str, names: Sequence[str], kind: str, make: Callable[[Path, Path], None]) -> Path:
        """The folder that `make(files, folder)` fills, once, from some files of `source`.

        Downloaded files are deleted after it. A user's own are left alone, and used again if they change.
        """
        folder, own = self.locate(source), Path(source).expanduser().is_dir()
        target = folder / kind
        if own:
            files = [(str(path.resolve()), path.stat().st_mtime) for path in (self.fetch(source, n) for n in names)]
            target = self.folder / f"local--{hashlib.sha256(repr(files).encode()).hexdigest()[:16]}" / kind
        with self._building(target) as missing:
            if missing:
                paths = [self.fetch(source, name) for name in names]
                with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
                    draft = Path(scratch, kind)
                    draft.mkdir()
                    make(folder, draft)
                    draft.rename(target)
                for path in () if own else paths:
                    path.unlink()
        return target

    @contextmanager
    def _building(self, path: Path) -> Iterator[bool]:
        """Keeps other processes from making `path` too, and tells whether it is still missing."""
        from filelock import FileLock, Timeout

        if path.exists():
            yield False
            return
        lock = FileLock(f"{path}.lock")
        while not lock.is_locked:
            try:
                lock.acquire(timeout=0.5)
            except Timeout:
                self._check_stop()
        try:
            yield not path.exists()
        finally:
            lock.release()

    def _download(self, repository: str, name: str, path: Path) -> None:
        import httpx

        hub = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
        headers = {"Accept-Encoding": "identity"}
        if token := os.environ.get("HF_TOKEN"):
            headers["Authorization"] = f"Bearer {token}"
        url, what = f"{hub}/{repository}/resolve/main/{name}", f"{name} of {repository}"
        try:
            with httpx.Client(headers=headers, follow_redirects=True, timeout=httpx.Timeout(30, connect=5)) as client:
                self._transfer(client, url, path, what)
        except httpx.HTTPStatusError as error:
            raise Unavailable(f"the hub answered HTTP {error.response.status_code} for {what}") from None
        except httpx.HTTPError as error:
            advice = "set HF_ENDPOINT to a mirror, or name a folder in the settings"
            raise Unavailable(f"{what} could not be downloaded ({type(error).__name__}); {advice}") from None
        finally:
            self.progress = ""

    def _transfer(self, client: "httpx.Client", url: str, path: Path, what: str) -> None:
        import httpx

        head = client.head(url).raise_for_status()
        # The hub redirects a large file to a store whose own tag is not the file's SHA-256.
        hub_headers = [hop.headers for hop in (*head.history, head) if hop.url.host == httpx.URL(url).host]
        tag = re.sub(r"\W", "", hub_headers[-1].get("x-linked-etag") or hub_headers[-1].get("etag", ""))
        size = int(head.headers.get("content-length", 0))
        part = path.with_name(f"{path.name}.{tag[:16]}.part")
        for stale in set(path.parent.glob(f"{path.name}.*.part")) - ({part} if tag else set()):
            stale.unlink()
        part.touch()
        failures, furthest = 0, 0
        while True:
            try:
                self._append(client, url, part, size, what)
                break
            except httpx.TransportError:
                # A link that keeps dropping is good enough, so long as each attempt gets further.
                reached = part.stat().st_size
                failures, furthest = 1 if reached > furthest else failures + 1, max(reached, furthest)
                if failures == _ATTEMPTS:
                    raise
                self._stop.wait(0.2 * failures)
        with part.open("rb") as file:
            intact = len(tag) != 64 or hashlib.file_digest(file, "sha256").hexdigest() == tag
        if not intact or size not in (0, part.stat().st_size):
            part.unlink()
            raise Unavailable(f"{what} arrived damaged; it will be downloaded again")
        part.replace(path)

    def _append(self, client: "httpx.Client", url: str, part: Path, size: int, what: str) -> None:
        from tqdm import tqdm

        self._check_stop()
        have = part.stat().st_size
        if 0 < size <= have:
            return
        with client.stream("GET", url, headers={"Range": f"bytes={have}-"} if have else {}) as response:
            have = have if response.raise_for_status().status_code == 206 else 0
            bar = tqdm(
                desc=what,
                total=size,
                initial=have,
                unit="B",
                unit_scale=True,
                mininterval=1,
                disable=size < _WORTH_A_BAR,
            )
            with bar, part.open("ab" if have else "wb") as file:
                for data in response.iter_bytes():
                    self._check_stop()
                    have += file.write(data)
                    bar.update(len(data))
                    self.progress = f"downloading {what}, {have / max(size, have, 1):.0%}"
                file.flush()
                os.fsync(file.fileno())

    def _check_stop(self) -> None:
        if self.stopped:
            raise Unavailable("the download was stopped")
