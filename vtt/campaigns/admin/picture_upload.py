"""The form and the admin page of a row that can have an uploaded picture."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.core import signing
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext_lazy as _

from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.campaigns import pictures
from vtt.campaigns.admin.forms import PartForm
from vtt.campaigns.admin.in_place import InPlaceAdmin
from vtt.core.zips import MB
from vtt.uploads.forms import PiecewiseFileInput, received

MOST_PICTURE_BYTES = 100 * MB
_signer = signing.Signer(salt="uploaded picture")


class PictureForm(PartForm):
    upload = forms.FileField(
        label=_("Picture"),
        required=False,
        help_text=_("PNG, JPEG, WebP, GIF or AVIF."),
        widget=PiecewiseFileInput(MOST_PICTURE_BYTES, "image/*"),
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

    @staticmethod
    def reencode(data: bytes) -> bytes:
        return pictures.reencode(data)

    @classmethod
    def data_from(cls, request: HttpRequest) -> QueryDict:
        """What was posted, with any upload stored. Slow: call it outside any transaction."""
        data = request.POST.copy()
        if "upload" in request.FILES or data.get("upload"):
            data.pop("upload", None)  # it is used up, should this form be sent again
            try:
                data["stored_upload"] = _signer.sign(_keep_picture(request, cls.reencode))
            except Refusal as refusal:
                data["upload_fault"] = explain(refusal)
        return data

    def set_picture(self, name: str) -> None:
        self.instance.picture = name
        self.instance.save(update_fields=["picture"])

    def _save_m2m(self) -> None:
        """Django calls this once the row is saved."""
        super()._save_m2m()  # type: ignore[misc]
        if self.cleaned_data.get("stored_upload") or self.cleaned_data.get("no_picture"):
            self.set_picture(self.cleaned_data["stored_upload"])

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


class PictureAdmin(InPlaceAdmin):
    form: type[PictureForm] = PictureForm

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method == "POST":  # before Django's view opens its transaction
            request.POST = self.form.data_from(request)  # type: ignore[assignment]
        return super().changeform_view(request, *args, **kwargs)
