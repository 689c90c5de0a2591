"""A phrase file, as it is written."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from yingda.base.disk_cache import in_user_cache
from yingda.errors import BadInput

Texts = str | list[str]


class Rule(Struct, forbid_unknown_fields=True):
    say: Texts
    takes: Texts
    refuses: Texts = msgspec.field(name="not")


class Pages(Struct, forbid_unknown_fields=True):
    classes: dict[str, str | dict[str, str]] = {}
    """Words with spaces between them, or such lists by meaning."""
    shared: str = ""
    """Words that are meant to be in two classes."""
    given: str = ""
    """Kinds of word that the code finds and hands in, such as times or the user's own devices."""
    skip: str = ""
    """Classes whose words are left out before any rule is tried."""
    rules: dict[str, Rule] = {}
    data: dict[str, Any] = {}
    """Replies and tables."""


def read_pages(paths: Iterable[Path]) -> Pages:
    """Several files, and each file of a folder, as one."""
    whole = Pages()
    for file in (file for path in paths for file in (sorted(path.glob("*.yaml")) if path.is_dir() else [path])):
        pages = _read(file)
        if again := {*pages.rules, *pages.classes} & {*whole.rules, *whole.classes} or {*pages.rules} & {
            *pages.classes
        }:
            raise BadInput(f"{file}: the name {min(again)!r} is used twice")
        whole = Pages(
            whole.classes | pages.classes,
            f"{whole.shared} {pages.shared}",
            f"{whole.given} {pages.given}",
            f"{whole.skip} {pages.skip}",
            whole.rules | pages.rules,
            whole.data | pages.data,
        )
    return whole


def _read(file: Path) -> Pages:
    """Loading a YAML parser takes a tenth of a command's start, so what it has read is kept in the user's cache."""
    source = file.read_bytes()

    def parse() -> dict[str, Any]:
        import yaml

        try:
            page, root = yaml.load(source, yaml.CBaseLoader), yaml.compose(source, yaml.CBaseLoader)
        except yaml.YAMLError as error:
            raise BadInput(f"{file}: {error}") from None
        whole = msgspec.convert(page, dict[str, Any])
        # YAML lets the second of two equal keys win.
        for section in (node for _, node in (root.value if root else ()) if isinstance(node, yaml.MappingNode)):
            if again := [name for name, count in Counter(key.value for key, _ in section.value).items() if count > 1]:
                raise BadInput(f"{file}: the name {again[0]!r} is used twice")
        return whole

    try:
        return msgspec.convert(in_user_cache("phrases", source, dict[str, Any], parse), Pages)
    except msgspec.ValidationError as error:
        raise BadInput(f"{file}: {error}") from None


def listed(texts: Texts) -> list[str]:
    return [texts] if isinstance(texts, str) else texts
