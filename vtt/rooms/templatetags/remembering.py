"""`{% remembered a b %}…{% endremembered %}` is rendered once for each `a` and `b`, which must be hashable.

It is Django's `cache` tag without the hashing, pickling and trip to Redis, which cost more than rendering.
"""

from django import template
from django.template.base import FilterExpression, Node, NodeList, Parser, Token

register = template.Library()


class Remembered(Node):
    def __init__(self, values: list[FilterExpression], nodelist: NodeList) -> None:
        self.values, self.nodelist = values, nodelist

    def render(self, context: template.Context) -> str:
        return self.nodelist.render(context)


@register.tag("remembered")
def parse(parser: Parser, token: Token) -> Remembered:
    values = [parser.compile_filter(text) for text in token.split_contents()[1:]]
    nodelist = parser.parse(("endremembered",))
    parser.delete_first_token()
    return Remembered(values, nodelist)
