from django import template

from vtt.accounts.links import shareable

register = template.Library()
register.filter("shared_by", shareable)
