from django import template

from vtt.figures.addresses import face_url

register = template.Library()
register.filter(face_url)
