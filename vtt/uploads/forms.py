from typing import Any

from django import forms
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from vtt.uploads import store
from vtt.uploads.views import sender


class PiecewiseFileInput(forms.FileInput):
    """A file input that uploads in pieces. The view gets the file from `received`, not from the form."""

    def __init__(self, most_bytes: int, accept: str) -> None:
        super().__init__({"accept": accept})
        self.most_bytes = most_bytes

    def render(self, *args: Any, **kwargs: Any) -> SafeString:
        context = {"input": super().render(*args, **kwargs), "most_bytes": self.most_bytes}
        return render_to_string("uploads/head.html") + render_to_string("uploads/field.html", context)


def received(request: HttpRequest, most_bytes: int, name: str = "file") -> store.Upload | None:
    """The file of a form that includes `uploads/field.html`, whether it came in pieces or with the form."""
    if file := request.FILES.get(name):
        upload = store.hold(sender(request), file.read())
    elif key := request.POST.get("upload"):
        upload = store.find(sender(request), key)
    else:
        return None
    if upload.size > most_bytes:
        upload.discard()
    store.check_size(upload.size, most_bytes)
    return upload
