"""From the HTML that Google Docs, Word or a web page puts on the clipboard, to Markdown. Needs no Django.

markdownify does the converting. Word processors say with styles what HTML has tags for, so those come first.
"""

import re

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PreformattedString
from markdownify import ATX, MarkdownConverter

from rules.refusal import Large, Refusal

MOST_TAGS = 50_000
MOST_DEPTH = 100
LONGEST_NUMBERED_LIST = 500  # markdownify counts afresh for each item
HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"]
_BOLD = re.compile(r"font-weight:(bold|[6-9]00)")
_INDENTED = re.compile(r"margin-left:[0.]*[1-9]")
_BOXED = re.compile(r"margin-right:[0.]*[1-9]|border-left:solid")
_WORD_LIST = re.compile(r"mso-list:l\d+level(\d)")


def as_markdown(html: str) -> str:
    if html.count("<") > MOST_TAGS:
        raise Refusal(
            "too_many_tags",
            "That has over %(most)s HTML tags. Bring it in parts, or as plain text.",
            most=Large(MOST_TAGS),
        )
    soup = _parsed(html)
    _remove_what_is_not_text(soup)
    _mark_headings(soup)
    _mark_quotations(soup)
    _mark_emphasis(soup)
    _mark_lists(soup)
    text = MarkdownConverter(heading_style=ATX, bullets="-").convert_soup(soup)
    text = re.sub(r"(?m)^[ \xa0]+$", "", text)
    text = re.sub(r"(?m)^(\*+)> *", r"> \1", text)  # a “>” that was typed in italics
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"


def _parsed(html: str) -> BeautifulSoup:
    soup = BeautifulSoup(re.sub(r"<!\[[^<>]*>?", "", html), "html.parser")  # Word's <![if …]> is not HTML
    depths = {id(soup): 0}
    for tag in soup.find_all():
        depths[id(tag)] = depths[id(tag.parent)] + 1
        if depths[id(tag)] > MOST_DEPTH:
            raise Refusal("too_deep", "That HTML is nested too deeply. Paste it as plain text.")
        for number in ("start", "colspan"):  # markdownify trusts them
            if not re.fullmatch(r"[0-9]{1,2}", str(tag.get(number))):
                del tag[number]
    return soup


def _style(tag: Tag) -> str:
    return re.sub(r"\s", "", str(tag.get("style", ""))).lower()


def _named_style(paragraph: Tag) -> str:
    """Word has the style's name in a class, and Word for the web on a span."""
    span = paragraph.find("span", attrs={"data-ccp-parastyle": True})
    name = str(span["data-ccp-parastyle"]) if span else " ".join(paragraph.get_attribute_list("class"))
    return name.lower().removeprefix("mso")


def _remove_what_is_not_text(soup: BeautifulSoup) -> None:
    for tag in soup.find_all(["title", "style", "script", "xml"]):
        tag.extract()
    for picture in soup.find_all("img"):
        picture.replace_with("" if picture.find_parent("li") else str(picture.get("alt", "")))
    for text in [one for one in soup.descendants if isinstance(one, NavigableString)]:
        if isinstance(text, PreformattedString):  # comments and the like
            text.extract()
        elif "\n" in text and _is_in_a_line(text):  # Word wraps its HTML in mid-sentence
            text.replace_with(" ".join(re.split(r"[\r\n]+", text)))


def _is_in_a_line(text: NavigableString) -> bool:
    between_paragraphs = isinstance(text.previous_sibling, Tag) and text.previous_sibling.name == "p"
    return not between_paragraphs and not text.find_parent("pre")


def _mark_headings(soup: BeautifulSoup) -> None:
    titles = []
    for paragraph in soup.find_all("p"):
        level = f"h{paragraph.get('aria-level')}"
        if paragraph.get("role") == "heading" and level in HEADINGS:
            paragraph.name = level
        # Google Docs tells its Title style by nothing but the size.
        elif paragraph.get_text().strip() and (
            _named_style(paragraph).startswith("title") or _is_all(paragraph, "font-size:26pt")
        ):
            titles.append(paragraph)
    if titles and soup.h1:
        for heading in soup.find_all(HEADINGS[:-1]):
            heading.name = HEADINGS[HEADINGS.index(heading.name) + 1]
    for title in titles:
        title.name = "h1"


def _mark_quotations(soup: BeautifulSoup) -> None:
    """Google Docs has no style for one. Players will see it, so an indent alone is not enough."""
    for paragraph in soup.find_all("p"):
        style = _style(paragraph)
        set_off = _INDENTED.search(style) and (
            _BOXED.search(style) or _is_all(paragraph, "font-style:italic")
        )
        is_listed = _WORD_LIST.search(style) or paragraph.find_parent(["li", "blockquote"])
        is_typed = paragraph.get_text().lstrip().startswith(">")
        if (set_off or "quote" in _named_style(paragraph)) and not is_listed and not is_typed:
            paragraph.name = "blockquote"


def _is_all(paragraph: Tag, style: str) -> bool:
    return all(text.parent and style in _style(text.parent) for text in _texts(paragraph))


def _texts(tag: Tag) -> list[NavigableString]:
    return [one for one in tag.descendants if isinstance(one, NavigableString) and one.strip()]


def _mark_emphasis(soup: BeautifulSoup) -> None:
    for tag in soup.find_all("b"):
        if "font-weight:normal" in _style(tag):  # Google Docs wraps the whole paste in one
            tag.name = "span"
    for span in soup.find_all("span"):
        style = _style(span)
        if not span.find_parent(HEADINGS):
            marks = {
                "b": _BOLD.search(style),
                "i": "font-style:italic" in style,
                "s": "line-through" in style,
            }
            for name in filter(marks.get, marks):
                span.wrap(soup.new_tag(name))
    # Two runs of bold that touch would be written **one****two**.
    for tag in soup.find_all(["b", "i", "s"]):
        before = tag.previous_sibling
        if isinstance(before, Tag) and before.name == tag.name:
            before.extend(list(tag.extract().contents))


def _mark_lists(soup: BeautifulSoup) -> None:
    # Google Docs puts an inner list beside its item, not in it.
    for inner in soup.select(":is(ul, ol) > :is(ul, ol)"):
        if item := inner.find_previous_sibling("li"):
            item.append(inner)
    for paragraph in soup.select("li > p:only-of-type"):
        paragraph.unwrap()
    # Word has no lists, only paragraphs with a level and a drawn bullet.
    items: list[Tag] = []  # the latest at each level
    for paragraph in soup.find_all(["p", *HEADINGS]):
        level = _WORD_LIST.search(_style(paragraph))
        if not level or paragraph.name != "p" or paragraph.find_parent("li"):
            items = []
            continue
        bullets = [span.extract() for span in paragraph.find_all("span") if "mso-list:ignore" in _style(span)]
        depth = min(max(int(level[1]) - 1, 0), len(items))
        if depth < len(items):
            items[depth].insert_after(paragraph)
        else:
            is_numbered = any(character.isdigit() for one in bullets for character in one.get_text())
            holder = paragraph.wrap(soup.new_tag("ol" if is_numbered else "ul"))
            if items:
                items[-1].append(holder)
        paragraph.name = "li"
        items[depth:] = [paragraph]
    for numbered in soup.find_all("ol"):
        if len(numbered) > LONGEST_NUMBERED_LIST:
            numbered.name = "ul"
