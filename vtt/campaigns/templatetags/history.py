"""The admin's History. Django's own sentences are ungrammatical in Russian, and leave labels in English."""

import json
from functools import cache

from django import template
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.db.models import Model
from django.utils import translation
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

register = template.Library()


@register.filter
def what_changed(entry: LogEntry, row: Model) -> str:
    if not entry.change_message.startswith("["):
        return entry.get_change_message()
    labels, sentences = _labels(type(row)), []
    for message in json.loads(entry.change_message):
        ((verb, what),) = message.items()
        fields = ", ".join(str(labels.get(one.lower()) or _(one)) for one in what.get("fields", ()))
        if "object" in what:  # one of the rows inside the form
            fields = f"{what['object']} ({fields})" if fields else what["object"]
        words = {
            "added": _("New: %(what)s."),
            "changed": _("Changes: %(what)s."),
            "deleted": _("Gone: %(what)s."),
        }
        sentences.append(words[verb] % {"what": fields or entry.object_repr})
    return " ".join(sentences) or _("Saved with no changes.")


@cache
def _labels(own: type[Model]) -> dict[str, StrOrPromise]:
    """By the English that Django stores. Where two models share a word, the row's own has the say."""
    with translation.override(None):
        fields = (field for model in (*apps.get_models(), own) for field in model._meta.fields)
        return {str(field.verbose_name).lower(): field.verbose_name for field in fields}
