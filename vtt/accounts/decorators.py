from functools import wraps

from django.contrib.admin.views.decorators import staff_member_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase

from vtt.core.threads import View


def host_only(view: View) -> View:
    """A stranger is asked to sign in, as anywhere in the admin, and a GM is refused."""

    @wraps(view)
    def checked(request: HttpRequest) -> HttpResponseBase:
        if not getattr(request.user, "is_host", False):
            raise PermissionDenied
        return view(request)

    return staff_member_required(checked)
