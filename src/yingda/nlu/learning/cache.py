"""Trained models on disk, named by everything that went into them."""

import hashlib
import logging
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec

from yingda.base import disk_cache

Model = TypeVar("Model", bound=msgspec.Struct)

log = logging.getLogger(__name__)

_MOST_FILES = 200


def cached(folder: Path | None, kind: type[Model], inputs: object, train: Callable[[], Model]) -> Model:
    """The model that `train` makes from `inputs`, read from `folder` if it was made before."""
    if folder is None:
        return train()
    digest = hashlib.sha256(_learner() + msgspec.msgpack.encode([kind.__name__, inputs])).hexdigest()
    path = folder / f"{digest[:32]}.model"
    if (model := disk_cache.recall(path, kind)) is not None:
        return model
    model = train()
    try:
        disk_cache.keep(path, model, _MOST_FILES)
    except OSError as error:
        log.warning("The trained model was not cached, so the next start trains it again: %s", error)
    return model


def clear(folder: Path) -> None:
    """A model holds pieces of the sentences that it learned from. Those in use are trained again when next loaded."""
    for path in folder.glob("*.model"):
        path.unlink(missing_ok=True)


@cache
def _learner() -> bytes:
    """A digest of the code and word lists that features come from, so that an upgrade trains anew."""
    here = Path(__file__).parent
    sources = [*here.glob("*.py"), *here.parent.glob("data/*.txt"), *here.parent.glob("phrases/*.yaml")]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(sources))).digest()
