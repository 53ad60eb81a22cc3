"""Lets templates translate the names that the games come with."""

from django import template
from django.template.defaultfilters import stringfilter

from rules.wording.bots import bot_name
from rules.wording.stock import stock_name

register = template.Library()
register.filter(stock_name)
register.filter("bot_name", stringfilter(bot_name))
