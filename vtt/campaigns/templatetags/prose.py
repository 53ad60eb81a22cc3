from functools import lru_cache

from django import template
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

HEADING_DROP = 2  # prose sits under a page's own h1 and h2

register = template.Library()
# No pictures: they would be fetched from other sites. Line breaks are kept, as people expect of a text box.
_markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).disable("image")


@register.filter
@lru_cache(maxsize=256)
def prose(text: str) -> SafeString:
    """Markdown as HTML. Any HTML in it stays text."""
    tokens = _markdown.parse(text)
    outline: list[str] = []  # a heading's level is its depth in this, so that none is skipped
    for token in tokens:
        if token.type == "heading_open":
            outline = [*(above for above in outline if above < token.tag), token.tag]
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(6, len(outline) + HEADING_DROP)}"
    return mark_safe(f'<div class="prose">{_markdown.renderer.render(tokens, _markdown.options, {})}</div>')
