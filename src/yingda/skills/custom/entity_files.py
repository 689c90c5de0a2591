"""Word lists in the two forms that AIUI imports."""

from collections.abc import Sequence

from yingda.errors import BadInput
from yingda.nlu.entities import Words, merged

_HEADINGS = {"词条", "词条名", "词条名称", "主词条", "标准词", "实体", "实体名", "名称", "name", "word", "canonical"}
_MOST_TITLE_ROWS = 10


def words_from_text(text: str, name: str) -> Words:
    """A canonical word alone on a line, or `alias<TAB>canonical`."""
    rows = []
    for number, line in enumerate(text.split("\n"), 1):
        cells = [cell.strip() for cell in line.split("\t") if cell.strip()]
        if len(cells) > 2:
            raise BadInput(f"{name}:{number}: write a word alone, or an alias, a tab and its word")
        rows += [(cells[-1], cells[:-1])] if cells else []
    return Words(merged(rows))


def words_from_sheets(sheets: Sequence[list[list[str]]]) -> Words:
    """A canonical word in the first column, and its aliases after it. A header is optional."""
    rows = []
    for sheet in sheets:
        filled = [cells for row in sheet if (cells := [cell for cell in row if cell])]
        headers = [n for n, row in enumerate(filled[:_MOST_TITLE_ROWS]) if row[0].lower() in _HEADINGS]
        for word, *others in filled[headers[0] + 1 if headers else 0 :]:
            rows.append((word, [alias.strip() for cell in others for alias in cell.split("|")]))
    return Words(merged(rows))
