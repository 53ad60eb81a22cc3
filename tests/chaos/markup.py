"""Just enough of a DOM to read a page and fill in its forms."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

VOID = {"area", "br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}


@dataclass
class Element:
    tag: str = ""
    attrs: dict = field(default_factory=dict)
    content: list = field(default_factory=list)

    @property
    def children(self):
        return [part for part in self.content if isinstance(part, Element)]

    @property
    def text(self):
        return "".join(part if isinstance(part, str) else part.text for part in self.content)

    def all(self, tag=None, **attrs):
        for child in self.children:
            if tag in (None, child.tag) and attrs.items() <= child.attrs.items():
                yield child
            yield from child.all(tag, **attrs)

    def first(self, tag=None, **attrs):
        return next(self.all(tag, **attrs), None)

    def fields(self):
        """What this form would send untouched, when its first button is pressed."""
        inputs = [
            one
            for one in self.all("input")
            if one.attrs.get("type") not in ("radio", "checkbox") or "checked" in one.attrs
        ]
        buttons = [one for one in self.all("button") if "disabled" not in one.attrs][:1]
        named = [one.attrs for one in inputs + buttons if "name" in one.attrs]
        return {one["name"]: one.get("value", "") for one in named}


class _Builder(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element()]

    def handle_starttag(self, tag, attrs):
        self.handle_startendtag(tag, attrs)
        if tag not in VOID:
            self.open.append(self.open[-1].content[-1])

    def handle_startendtag(self, tag, attrs):
        self.open[-1].content.append(Element(tag, dict(attrs)))

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag, f"</{tag}> closes nothing."

    def handle_data(self, data):
        self.open[-1].content.append(data)


def parse(html):
    builder = _Builder()
    builder.feed(html)
    builder.close()
    return builder.open[0]
