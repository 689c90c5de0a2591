"""What a page's own styles hide. Linked style sheets are not fetched."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

import cssselect2
import tinycss2
from lxml import html

Style = dict[str, str]

_TELLING = (
    *("display", "visibility", "opacity", "color", "background", "font-size", "text-decoration", "text-indent"),
    *("text-shadow", "position", "left", "top", "height", "max-height", "width", "overflow", "animation"),
)
_ZERO = re.compile(r"0*\.?0+[a-z%]*")
_FAR_OFF = re.compile(r"-\d{3,}(?:em|rem)|-(?:999|\d{4,})px")
_WHITE = re.compile(r"white|#fff(?:fff)?|rgb\(255,255,255\)")
_ATTRIBUTES = {"color": "color", "bgcolor": "background", "background": "background"}


def unseen_elements(page: html.HtmlElement) -> list[html.HtmlElement]:
    styles = _cascade(page)
    is_all_known = not page.xpath("//link[@rel='stylesheet']")

    def is_white_on_white(element: html.HtmlElement) -> bool:
        if len(element) or not (is_all_known and _WHITE.fullmatch(styles[element].get("color", ""))):
            return False
        return not any(_has_backdrop(styles.get(each, {})) for each in (element, *element.iterancestors()))

    return [
        element
        for element, style in styles.items()
        # A page whose whole body is hidden shows it by a script.
        if element.tag not in ("html", "body") and (_hides(style, bool(len(element))) or is_white_on_white(element))
    ]


def _hides(style: Style, has_children: bool) -> bool:
    def is_zero(*names: str) -> bool:
        return any(_ZERO.fullmatch(style.get(name, "")) for name in names)

    offsets = ("text-indent", "left", "top") if style.get("position", "static") != "static" else ("text-indent",)
    return (
        style.get("display") == "none"
        or style.get("visibility") in ("hidden", "collapse")
        or "line-through" in style.get("text-decoration", "")
        or (style.get("color") == "transparent" and not _has_backdrop(style))
        or (is_zero("opacity") and not any(name.startswith("animation") for name in style))
        or (is_zero("font-size") and not has_children)  # Around other elements, it is a trick of layout.
        or (is_zero("height", "max-height", "width") and style.get("overflow") == "hidden")
        or any(_FAR_OFF.fullmatch(style.get(name, "")) for name in offsets)
    )


def _has_backdrop(style: Style) -> bool:
    painted = any(name.startswith("background") and not _WHITE.fullmatch(value) for name, value in style.items())
    return painted or "position" in style or "text-shadow" in style


def _cascade(page: html.HtmlElement) -> dict[html.HtmlElement, Style]:
    """Each styled element's own properties."""
    matcher = cssselect2.Matcher()
    for selector, declared in _rules(page):
        matcher.add_selector(selector, declared)
    inline = cache(_declared)
    styles = {}
    for wrapped in cssselect2.ElementWrapper.from_html_root(page).iter_subtree():
        element = wrapped.etree_element
        # The matches come from the least specific to the most. Text in ::before is not the element's.
        layers = [declared for _, _, pseudo, declared in matcher.match(wrapped) if not pseudo]
        usual, important = zip(*layers, inline(element.get("style", "")), strict=True)
        style = {name: element.get(old).lower() for old, name in _ATTRIBUTES.items() if element.get(old)}
        for layer in (*usual, *important):
            style |= layer
        if style:
            styles[element] = style
    return styles


def _rules(page: html.HtmlElement) -> Iterator[tuple[Any, tuple[Style, Style]]]:
    """Those under @media hold only on some screens, or on paper, and are left out."""
    sheets = (style.text or "" for style in page.iter("style") if style.get("media") != "print")
    for rule in tinycss2.parse_stylesheet("\n".join(sheets)):
        if rule.type == "qualified-rule" and any(declared := _declared(rule.content)):
            with suppress(cssselect2.SelectorError):  # A browser skips such a rule too.
                yield from ((selector, declared) for selector in cssselect2.compile_selector_list(rule.prelude))


def _declared(source: Any) -> tuple[Style, Style]:
    """The usual properties, and the important ones."""
    declared: tuple[Style, Style] = {}, {}
    for each in tinycss2.parse_blocks_contents(source):
        if each.type == "declaration" and each.lower_name.startswith(_TELLING):
            value = "".join(tinycss2.serialize(each.value).lower().split())
            declared[each.important][each.lower_name.removesuffix("-line")] = value
    return declared
