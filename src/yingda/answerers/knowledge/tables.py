"""From a grid of cells to rows that stand by themselves, each value beside the name of its column."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby, zip_longest
from pathlib import Path

from yingda.answerers.knowledge.blocks import CAPTION_LEVEL, Block, Heading, Paragraph, Row
from yingda.nlu.enquiry.vocabulary import read_sections
from yingda.zh.text import normalise

Cells = Sequence[str]

_LONGEST_NAME = 100
_LONGEST_LABEL = 20
_WIDEST_TABLE = 256
_SAMPLE = 20
_FIGURE = re.compile(r"\d+(?:[,.:/-]\d+)*")
_YEAR = re.compile(r"(?:19|20)\d\d(?!\d|元)")


def table_blocks(table: Iterable[Cells]) -> Iterator[Block]:
    """What stands above the header, such as a title, stays a paragraph. A blank or a title may part two tables."""
    tidy = cache(lambda cell: " ".join(cell.split()))  # A merged cell comes once for each place that it covers.
    cells = [list(map(tidy, row)) for row in table]
    rows: list[Cells] = []
    for place, row in enumerate(cells):
        parted = _width(row) < 2 and (not any(row) or sum(map(bool, row)) > 1)
        if parted and _opens_a_table(cells[place + 1 : place + 4], rows):
            yield from _blocks(rows)
            rows = []
        if any(row):
            rows.append(row)
    yield from _blocks(rows)


def _width(row: Cells) -> int:
    return len(set(row) - {""})


def _opens_a_table(rows: Sequence[Cells], above: Sequence[Cells]) -> bool:
    first = next((row for row in rows[:3] if _width(row) > 1), ())
    is_header = sum(map(_names_a_column, first)) >= 2 and not _FIGURE.search("".join(first))
    return is_header and sum(_width(row) > 1 for row in above[:_SAMPLE]) > 1


@cache
def _endings(kind: str) -> tuple[str, ...]:
    sections = read_sections(Path(__file__).with_name("column_names.txt"))
    return tuple(word for name, lines in sections.items() if kind in (name, "any") for line in lines for word in line)


def is_index(column: str) -> bool:
    return column.lower() in _endings("index")


def is_name(column: str) -> bool:
    return column.lower().endswith(_endings("name"))


def is_thing(column: str) -> bool:
    return is_name(column) or column.lower().endswith(_endings("thing"))


def _names_a_column(cell: str) -> bool:
    return len(cell) <= _LONGEST_LABEL and normalise(cell).partition("(")[0].strip().endswith(_endings("any"))


def _blocks(rows: Sequence[Cells]) -> Iterator[Block]:
    if len(set(map(len, rows))) == 1:  # A column that only continues the merged cells on its left says nothing.
        rows = list(zip(*(column for column, _ in groupby(zip(*rows, strict=True))), strict=True))
    widths = [_width(row) for row in rows[:_SAMPLE]]
    widest = max(widths, default=0)
    start = next((place for place, width in enumerate(widths) if width > 1 and width * 2 > widest), len(rows))
    if 0 < start < len(rows) - 1 and widths[start - 1] > 1 and _has_subheadings(rows[start - 1], rows[start]):
        start -= 1
    for row in rows[:start]:
        text = " ".join(dict.fromkeys(filter(None, row)))
        is_title = start < len(rows) and row is rows[0] and _is_label(text)
        yield Heading(CAPTION_LEVEL, text) if is_title else Paragraph(text)
    header, body = _split_header(rows[start:])
    for row in body:
        cells = list(filter(None, row))
        if (
            _width(row) == 1
            and len(header) > 1
            and ((len(cells) > 1 and not _FIGURE.fullmatch(cells[0])) or "：" in row[0])
        ):
            # It is written across the table: the title of the rows below, or a note.
            yield Heading(CAPTION_LEVEL + 1, cells[0]) if _is_label(cells[0]) else Paragraph(cells[0])
        elif not header:
            yield Row(_unnamed(cells))
        elif len(row) != len(header) or tuple(row) != tuple(header):  # Some repeat it on each page.
            named = dict.fromkeys(zip_longest(header[: len(row)], row, fillvalue=""))
            yield Row("；".join(f"{name[:_LONGEST_NAME]}：{cell}" if name else cell for name, cell in named if cell))


def record_blocks(records: Sequence[Cells]) -> Iterator[Block]:
    """Of things that were not drawn as a table, and so seldom have a header."""
    if all(map(_names_a_column, records[0])):
        return table_blocks(records)
    return (Row(_unnamed(record)) for record in records)


def _is_label(text: str) -> bool:
    return len(text) <= _LONGEST_LABEL and not re.search("[，。：:；]", text)


def _unnamed(cells: Cells) -> str:
    """A form has names and values side by side: 地址, …, 电话, …."""
    cells = [cell for cell, _ in groupby(cells)]
    names, values = cells[::2], cells[1::2]
    if len(cells) == 2 or (len(names) == len(values) and all(map(_names_a_column, names))):
        return "；".join(f"{name.rstrip('：:')}：{value}" for name, value in zip(names, values, strict=True))
    return "；".join(cells)


def _split_header(rows: Sequence[Cells]) -> tuple[Cells, Sequence[Cells]]:
    if len(rows) < 2 or _is_data(rows[0], rows[1:_SAMPLE]):
        return (), rows
    if len(rows) > 2 and _has_subheadings(rows[0], rows[1]):
        return _joined_header(rows[0], rows[1]), rows[2:]
    return rows[0], rows[1:]


def _is_data(first: Cells, below: Sequence[Cells]) -> bool:
    """Whether the first row is like those below it, so that the table has no header."""
    if all(map(_names_a_column, filter(None, first))):
        return False
    if _width(first) == 2 and sum(_names_a_column(row[0]) for row in (first, *below)) * 3 >= 2 * (len(below) + 1):
        return True
    alike = unlike = 0
    unnamed = not any(map(_names_a_column, first))
    for top, *column in zip_longest(first, *below, fillvalue=""):
        shapes = {_FIGURE.sub("0", cell) for cell in column}
        if _FIGURE.search(top) and not _YEAR.match(top):
            alike += _FIGURE.sub("0", top) in shapes
        elif top and all("0" in shape for shape in shapes - {""}) and any(shapes):
            unlike += not _FIGURE.search(top)
        else:
            alike += bool(top) and (top in column[1:] or top.endswith("。") or (unnamed and _ends_like(top, column)))
    return alike > unlike and not (_names_a_column(first[0]) and _width(first) > 2)


def _ends_like(top: str, column: Cells) -> bool:
    """财务部 is one of a kind with 人事部, while 医院 and 所在医院 only name a kind."""
    akin = all(cell.endswith(top[-1]) and abs(len(cell) - len(top)) < 2 for cell in column)
    return akin and len(top) > 2 and "一" <= top[-1] <= "鿿" and not top.startswith("所")


def _has_subheadings(header: Cells, below: Cells) -> bool:
    """Whether a cell of the header spans columns that the next row names, as 价格 does 零售 and 批发."""
    spans = any(
        any(header[place:]) and header[place] in ("", header[place - 1]) and below[place]
        for place in range(1, min(len(header), len(below)))
    )
    merged_down = any(upper and lower in ("", upper) for upper, lower in zip(header, below, strict=False))
    wider = _width(below) >= _width(header) and not all(header)
    has_values = any(_FIGURE.search(cell) for cell in below) and not (spans and merged_down and header[0] == below[0])
    return (spans or (merged_down and wider)) and not has_values and _width(below) > 1


def _joined_header(header: Cells, below: Cells) -> list[str]:
    spanning: list[str] = []
    for cell in header:
        spanning.append(cell or "".join(spanning[-1:]))
    pairs = zip_longest(spanning, below, fillvalue="")
    return [" ".join(dict.fromkeys(filter(None, pair))) for pair in pairs]


def spread_cells(rows: Iterable[Sequence[tuple[str, int, int]]]) -> Iterator[list[str]]:
    """A plain grid from cells given as text, columns spanned and rows spanned."""
    above: dict[int, tuple[str, int]] = {}  # By column: a text, and the last row that it covers.
    for number, row in enumerate(rows):
        grid = {column: text for column, (text, last) in above.items() if last >= number}
        column = 0
        for text, width, height in row:
            while column in grid:
                column += 1
            for covered in range(column, min(column + max(width, 1), _WIDEST_TABLE)):
                grid[covered], above[covered] = text, (text, number + height - 1)
        yield [grid.get(column, "") for column in range(max(grid, default=-1) + 1)]
