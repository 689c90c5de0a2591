"""Reading files as people save them."""

import csv
import io
import zipfile
from pathlib import Path

from yingda.errors import BadInput, TooLarge

MOST_UNPACKED_BYTES = 256 * 2**20
MOST_ZIP_MEMBERS = 10_000
_SPREADSHEETS = {".xlsx", ".xlsm", ".xls", ".ods"}
_SEPARATORS = "\t,;|"


def decode_text(data: bytes, name: str = "the file") -> str:
    """UTF-8, GBK or UTF-16, with or without a byte-order mark, and with any line ends."""
    from charset_normalizer import from_bytes

    # Among so few encodings, one that decodes at all is right, however odd the text looks.
    found = from_bytes(data, cp_isolation=["utf_8", "utf_16", "gb18030"], threshold=10, preemptive_behaviour=False)
    by_name = {encoding: match for match in found for encoding in match.could_be_from_charset}
    best = by_name.get("utf_8") or found.best()
    if best is None or "\0" in (text := str(best)):
        raise BadInput(f"{name} is not text in UTF-8, GBK or UTF-16")
    return io.StringIO(text.removeprefix("\ufeff"), newline=None).read()


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from error


def read_text(path: Path) -> str:
    return decode_text(read_bytes(path), str(path))


def open_zip(data: bytes, name: str) -> zipfile.ZipFile:
    """Open a zip, docx or xlsx, refusing one that would unpack too large."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError) as error:
        raise BadInput(f"{name} is damaged, encrypted or not what its name says: {error}") from error
    members = archive.infolist()
    if len(members) > MOST_ZIP_MEMBERS:
        raise TooLarge(f"{name} holds {len(members)} files; the limit is {MOST_ZIP_MEMBERS}")
    if (size := sum(member.file_size for member in members)) > MOST_UNPACKED_BYTES:
        raise TooLarge(f"{name} unpacks to {size >> 20} MiB; the limit is {MOST_UNPACKED_BYTES >> 20} MiB")
    if any(member.flag_bits & 1 for member in members):
        raise BadInput(f"{name} is encrypted")
    return archive


def read_rows(path: Path) -> list[list[str]]:
    """The rows of a csv file, or of every sheet of a spreadsheet."""
    return [row for rows in parse_sheets(read_bytes(path), str(path)).values() for row in rows]


def parse_sheets(data: bytes, name: str) -> dict[str, list[list[str]]]:
    """Trimmed text cells by sheet name; a csv file is one sheet named "". Empty rows stay, to keep the numbering."""
    if Path(name).suffix.lower() in _SPREADSHEETS:
        return _parse_workbook(data, name)
    text = decode_text(data, name)
    declared = text.startswith("sep=") and text[5:6] == "\n"  # Excel's own hint
    separator = text[4] if declared else max(_SEPARATORS, key=lambda each: _regularity(text, each))
    try:
        rows = [[cell.strip() for cell in row] for row in _csv_rows(text, separator)]
    except csv.Error as error:
        raise BadInput(f"{name} is not a readable table: {error}") from error
    return {"": [[], *rows[1:]] if declared else rows}


def _csv_rows(text: str, separator: str) -> list[list[str]]:
    return list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))


def _regularity(text: str, separator: str) -> tuple[int, bool]:
    """How many of the first rows this separator cuts. `csv.Sniffer` is misled by titles and ragged rows."""
    cut = sum(len(row) > 1 for row in _csv_rows(text[:20_000], separator))
    if separator == "|" and cut:
        cut -= 1  # also a separator within cells, so it must cut more rows than any other
    return cut, separator == "," and not cut


def _parse_workbook(data: bytes, name: str) -> dict[str, list[list[str]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    if data.startswith(b"PK"):
        open_zip(data, name).close()
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {title: workbook.get_sheet_by_name(title) for title in workbook.sheet_names}
    except CalamineError as error:
        raise BadInput(f"{name} is encrypted, damaged or not a spreadsheet: {error}") from error
    return {
        title: [[_cell(cell) for cell in row] for row in sheet.iter_rows()]
        for title, sheet in sheets.items()
        if sheet.start
    }


def _cell(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
