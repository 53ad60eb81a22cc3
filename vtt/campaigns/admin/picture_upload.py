"""The form and the admin page of a row that can have an uploaded picture."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.campaigns import pictures
from vtt.campaigns.admin.forms import PartForm
from vtt.campaigns.admin.owned import PartAdmin
from vtt.core.zips import MB
from vtt.uploads.forms import PiecewiseFileInput, received

MOST_PICTURE_BYTES = 100 * MB
_signer = signing.Signer(salt="uploaded picture")


class PictureForm(PartForm):
    upload = forms.FileField(
        label=_("Picture"),
        required=False,
        help_text=_("PNG, JPEG or WebP."),
        widget=PiecewiseFileInput(MOST_PICTURE_BYTES, "image/png,image/jpeg,image/webp"),
    )
    no_picture = forms.BooleanField(label=_("Take the picture away"), required=False)
    # An upload that is already stored, so that a fault elsewhere in the form doesn't lose it.
    stored_upload = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.data.get("stored_upload"):
            self.fields["upload"].help_text = _(
                "Your picture has arrived. There is no need to choose it again."
            )

    def clean_upload(self) -> None:
        if fault := self.data.get("upload_fault"):
            raise forms.ValidationError(fault)

    def clean_stored_upload(self) -> str:
        signed = self.cleaned_data["stored_upload"]
        try:
            return _signer.unsign(signed) if signed else ""
        except signing.BadSignature:
            self.add_error("upload", _("The picture was lost on the way. Choose it again."))
            return ""


def _keep_picture(request: HttpRequest, reencode: Callable[[bytes], bytes]) -> str:
    upload = received(request, MOST_PICTURE_BYTES, "upload")
    assert upload
    try:
        with upload.open() as file:
            return pictures.keep(reencode(file.read()))
    finally:
        upload.discard()


class PictureAdmin(PartAdmin):
    form = PictureForm

    def reencode(self, data: bytes) -> bytes:
        return pictures.reencode(data)

    def set_picture(self, row: Any, name: str) -> None:
        row.picture = name
        row.save(update_fields=["picture"])

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # Re-encoding is slow, so it is done before Django's view opens its transaction.
        if "upload" in request.FILES or request.POST.get("upload"):
            data = request.POST.copy()
            data.pop("upload", None)  # it is used up, should this form be sent again
            try:
                data["stored_upload"] = _signer.sign(_keep_picture(request, self.reencode))
            except Refusal as refusal:
                data["upload_fault"] = explain(refusal)
            request.POST = data  # type: ignore[assignment]
        return super().changeform_view(request, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if form.cleaned_data["stored_upload"] or form.cleaned_data["no_picture"]:
            self.set_picture(obj, form.cleaned_data["stored_upload"])
