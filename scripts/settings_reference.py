"""Writes docs/settings.md from the settings' own docstrings. A test checks that the page is current."""

import ast
import inspect
import json
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import msgspec
from msgspec import inspect as types

from yingda.settings import Settings

PAGE = Path(__file__).parent.parent / "docs" / "settings.md"
INTRODUCTION = """\
# Settings

Yingda runs with none. To change one, name a TOML file in `YINGDA_CONFIG`, or set a variable, which wins:

```toml
[model]
url = "http://127.0.0.1:11434/v1"
name = "qwen2.5"
```

```sh
YINGDA_MODEL_URL=http://127.0.0.1:11434/v1 YINGDA_MODEL_NAME=qwen2.5 yingda serve
```

A variable is `YINGDA_` and the setting's path in capitals, joined by `_`. In one, a list is separated by commas, and
an array of tables or a mapping is JSON. Paths in the file are relative to the file. A misspelt name is an error with
a suggestion.
"""


def render() -> str:
    return "\n".join([INTRODUCTION, *_tables(types.type_info(Settings), "", "## Top level", {})])


def _tables(table: types.StructType, path: str, heading: str, seen: dict[type, str]) -> Iterator[str]:
    if table.cls in seen:
        yield f"{heading}\n\nThe same keys as `[{seen[table.cls]}]`.\n"
        return
    seen[table.cls] = path
    notes, rows, nested = _docstrings(table.cls), [], []
    for field in table.fields:
        name = f"{path}.{field.name}".lstrip(".")
        if inner := _inner_table(field.type, name):
            nested.append((*inner, notes.get(field.name)))
        else:
            rows.append(f"| `{field.name}` | {_default(field)} | {notes[field.name]} |")
    yield "\n".join([heading, "", "| Key | Default | Meaning |", "|---|---|---|", *rows, ""])
    for inner_table, inner_path, title, note in nested:
        yield from _tables(inner_table, inner_path, f"## `{title}`" + (f"\n\n{note}" if note else ""), seen)


def _inner_table(kind: types.Type, name: str) -> tuple[types.StructType, str, str] | None:
    match kind:
        case types.StructType():
            return kind, name, f"[{name}]"
        case types.CollectionType(item_type=types.StructType() as item):
            return item, name, f"[[{name}]]"
        case types.DictType(value_type=types.StructType() as value):
            return value, f"{name}.NAME", f"[{name}.NAME]"
    return None


def _default(field: types.Field) -> str:
    if field.required:
        return "required"
    value = field.default
    return "" if value in (msgspec.NODEFAULT, None, "", ()) else f"`{json.dumps(value, ensure_ascii=False)}`"


def _docstrings(section: type) -> dict[str, str]:
    found = {}
    for owner in reversed([base for base in section.__mro__ if base.__module__.startswith("yingda")]):
        for field, following in pairwise(ast.parse(inspect.getsource(owner)).body[0].body):
            if isinstance(field, ast.AnnAssign) and isinstance(following, ast.Expr):
                found[field.target.id] = " ".join(following.value.value.split()).replace("|", "\\|")
    return found


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8")
