"""Web pages: the main content, with its headings and tables."""

from collections.abc import Iterator

from lxml import etree, html

from yingda.answerers.knowledge.blocks import Block, Heading, Paragraph
from yingda.answerers.knowledge.readers.html_styles import unseen_elements
from yingda.answerers.knowledge.readers.inline import raised
from yingda.answerers.knowledge.tables import spread_cells, table_blocks
from yingda.base.files import decode_text
from yingda.errors import TooLarge

_CLUTTER = {"script", "style", "noscript", "template", "svg", "select", "button", "nav", "aside", "footer", "rt", "rp"}
_STRUCK = {"del", "s", "strike"}
_INLINE = {"a", "abbr", "b", "big", "cite", "code", "em", "font", "i", "img", "ins", "kbd", "label", *_STRUCK}
_INLINE |= {"mark", "q", "small", "span", "strong", "sub", "sup", "time", "u", "wbr", "ruby", "rt", "rp"}
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_LINE_END = "\u2028"


def read_html(data: bytes) -> Iterator[Block]:
    return html_blocks(decode_text(data, "it"))


def html_blocks(source: str) -> Iterator[Block]:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    page = etree.fromstring(source.encode(), parser)
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise TooLarge("the page is nested more than 255 deep, or has over 10 MB of text in one piece")
    if page is None:
        return
    try:
        _drop_unseen(page)
    except (RecursionError, SyntaxError):
        raise TooLarge("the page's styles are nested too deep") from None
    _spell_out(page)
    if title := page.findtext("head/title"):
        yield Heading(0, title)
    articles = page.findall(".//article")
    for content in page.findall(".//main") or (articles if len(articles) == 1 else page.findall("body")):
        text = ""
        for piece in _walk(content):
            if isinstance(piece, str):
                text += piece
                continue
            yield from (Paragraph(" ".join(line.split())) for line in text.split(_LINE_END))
            text = ""
            if piece is not None:
                yield piece


def _drop_unseen(page: html.HtmlElement) -> None:
    marked = page.xpath("body//*[@hidden or @role='navigation'] | body//dialog[not(@open)]")
    by_tag = [element for body in page.findall("body") for element in body.iter(*_CLUTTER, *_STRUCK)]
    for element in (*unseen_elements(page), *marked, *by_tag):
        element.clear(keep_tail=True)


def _spell_out(page: html.HtmlElement) -> None:
    """Put into the text what a browser draws by itself."""
    for line_break in page.iter("br"):
        line_break.text = _LINE_END
    for element in page.xpath("//sup/descendant-or-self::*[text()]"):
        element.text = raised(element.text or "")
    for element in page.xpath("//pre/descendant-or-self::*[text()]"):
        element.text = (element.text or "").replace("\n", _LINE_END)
    for listing in page.iter("ol"):
        start = listing.get("start", "")[:9]
        items = [item for item in listing.iterchildren("li") if item.text_content().strip()]
        for number, item in enumerate(items, int(start) if start.isdecimal() else 1):
            opening = item[0] if len(item) and item[0].tag == "p" and not (item.text or "").strip() else item
            opening.text = f"{number}. {opening.text or ''}"


def _walk(element: html.HtmlElement) -> Iterator[str | Block | None]:
    """Text as it flows, None where a line ends, and the blocks that are whole by themselves."""
    if element.tag in _HEADINGS:
        yield Heading(_HEADINGS[element.tag], " ".join(element.text_content().split()))
    elif element.tag == "p" and _is_bold(element):
        yield Paragraph(" ".join(element.text_content().split()), prominent=True)
    elif element.tag == "table" and not element.xpath(".//table|.//h1|.//h2|.//h3"):  # Else it is layout.
        yield from (Paragraph(caption.text_content()) for caption in element.iter("caption"))
        rows = ([_cell(cell) for cell in row.iter("td", "th")] for row in element.iter("tr"))
        yield from table_blocks(spread_cells(rows))
    else:
        edge = [] if element.tag in _INLINE or element.tag == "br" else [None]
        yield from edge
        yield element.text or ""
        for child in element:
            yield from _walk(child)
            yield child.tail or ""
        yield from edge


def _is_bold(paragraph: html.HtmlElement) -> bool:
    only = paragraph[0] if len(paragraph) == 1 else None
    return only is not None and only.tag in ("b", "strong") and not f"{paragraph.text or ''}{only.tail or ''}".strip()


def _cell(cell: html.HtmlElement) -> tuple[str, int, int]:
    columns, rows = (cell.get(name, "")[:4] for name in ("colspan", "rowspan"))
    for block in cell.iter("p", "div", "li"):
        block.tail = f" {block.tail or ''}"
    return cell.text_content(), int(columns) if columns.isdecimal() else 1, int(rows) if rows.isdecimal() else 1
