import re
from functools import lru_cache

from django import template
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from vtt.core.links import NEW_TAB, address_finder, with_links

HEADING_DROP = 2  # prose sits under a page's own h1 and h2

# Stars with no space round them, beside a number or between brackets: 2d6*10, level*2, (a+b)*(c+d).
_TIMES = re.compile(r"(?<=[\d%])\*+(?=[^\W_]|\()|(?<=[^\W_]|[)\]])\*+(?=\(*[dдк]?\d)|(?<=\))\*(?=\()", re.I)
_ELSEWHERE = re.compile(r"https?:|//", re.I)


def _times_sign(state: StateInline, silent: bool) -> bool:
    """An inline rule that takes a multiplication's star as text, before emphasis can have it."""
    stars = _TIMES.match(state.src, state.pos, state.posMax)
    if stars is None:
        return False
    if not silent:
        state.pending += stars[0]
    state.pos = stars.end()
    return True


register = template.Library()
register.filter(with_links)
# No pictures: they would be fetched from other sites. Line breaks are kept, as people expect of a text box.
_markdown = MarkdownIt("commonmark", {"html": False, "breaks": True, "linkify": True}).disable("image")
_markdown.enable("linkify").linkify = address_finder
_markdown.inline.ruler.before("emphasis", "times_sign", _times_sign)


@register.filter
@lru_cache(maxsize=256)
def prose(text: str) -> SafeString:
    """Markdown as HTML. Any HTML in it stays text, and each block runs in the direction of its own words."""
    tokens = _markdown.parse(text)
    outline: list[str] = []  # a heading's level is its depth in this, so that none is skipped
    for token in tokens:
        if token.type == "heading_open":
            outline = [*(above for above in outline if above < token.tag), token.tag]
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(6, len(outline) + HEADING_DROP)}"
        if token.level == 0 and token.nesting == 1:
            token.attrSet("dir", "auto")
        for child in token.children or ():
            if child.type == "link_open" and _ELSEWHERE.match(str(child.attrs["href"])):
                child.attrs.update(NEW_TAB)
                if child.info == "auto":  # its text is the address
                    child.attrSet("dir", "ltr")
    return mark_safe(f'<div class="prose">{_markdown.renderer.render(tokens, _markdown.options, {})}</div>')
