from django import template

from rules.wording.stock import stock_name

register = template.Library()
register.filter(stock_name)
