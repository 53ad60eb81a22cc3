from functools import partial

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import AuthenticationForm
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from vtt.accounts.forms import AccountForm, PasswordForm, RemovalForm
from vtt.accounts.models import AccountLink, Door, Person
from vtt.accounts.removal import consequences, remove
from vtt.accounts.throttles import SignInForm, throttle_signup
from vtt.accounts.visitors import keeping_passes, sign_in
from vtt.core.responses import dead_end

ACCESS_REVIEW = "admin:campaigns_campaign_access"


@require_http_methods(["GET", "POST"])
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    links = AccountLink.objects.usable().filter(token=token, person=None)
    link = links.first()
    if not link:
        return _link_expired(request)
    is_host = link.purpose == AccountLink.Purpose.HOST
    form = AccountForm(request.POST or None)
    # Checked under the write lock, so that two people can't take one link or one name.
    with transaction.atomic():
        if not form.is_valid():
            return render(request, "accounts/welcome.html", {"form": form, "is_host": is_host})
        if not links.delete()[0]:
            return _link_expired(request)
        person = _make_gm(request, form, is_host)
    sign_in(request, person)
    return redirect("home" if is_host else "admin:index")


@require_http_methods(["GET", "POST"])
def sign_up(request: HttpRequest) -> HttpResponse:
    if not Door.is_open():
        return dead_end(request, _("Sign-up is closed"), _("Ask the host for an invitation."), 403)
    form = AccountForm(request.POST or None)
    page = partial(render, request, "accounts/welcome.html", {"form": form})
    with transaction.atomic():
        if not form.is_valid():
            return page()
        if refused := throttle_signup("sign-up", form, page):
            return refused
        person = _make_gm(request, form)
    sign_in(request, person)
    return redirect("admin:index")


@require_http_methods(["GET", "POST"])
def new_password(request: HttpRequest, token: str) -> HttpResponse:
    links = AccountLink.objects.usable().filter(token=token, person__is_active=True)
    link = links.first()
    if not link or not link.person:
        return _link_expired(request)
    form = PasswordForm(request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/new_password.html", {"form": form, "person": link.person})
    with transaction.atomic():
        if not links.delete()[0]:
            return _link_expired(request)
        form.apply_to(link.person)
    sign_in(request, link.person)
    link.person.refresh_from_db()
    return redirect(ACCESS_REVIEW if link.person.should_review_access and link.person.is_staff else "home")


@require_http_methods(["GET", "POST"])
def add_password(request: HttpRequest) -> HttpResponse:
    """A guest becomes somebody who can sign in. They stay the same person, with no new powers."""
    form = AccountForm(request.POST if request.method == "POST" else None)
    with transaction.atomic():
        guest = Person.objects.filter(pk=request.user.pk or 0, username=None).first()
        if guest is None:
            advice = _("This is for guests who have bowed in at the dojo, and have no password yet.")
            return dead_end(request, _("There is no guest's record to keep"), advice, status=403)
        if not form.is_valid():
            return render(request, "accounts/add_password.html", {"form": form})
        form.apply_to(guest)
    sign_in(request, guest)
    messages.success(request, _("Your record is safe. Sign in as %(name)s anywhere.") % {"name": guest})
    return redirect("hall")


def _make_gm(request: HttpRequest, form: AccountForm, is_host: bool = False) -> Person:
    """A guest stays the same person, and so keeps their place in the dojo."""
    person = Person.objects.filter(pk=request.user.pk or 0, username=None).first() or Person()
    person.is_gm, person.is_host = True, is_host
    form.apply_to(person)
    return person


def _link_expired(request: HttpRequest) -> HttpResponse:
    return dead_end(
        request,
        _("This link has been used, or has run out"),
        _("If it was you who used it, sign in. If not, ask the host for a new one."),
    )


class SignIn(auth_views.LoginView):
    template_name = "accounts/sign_in.html"
    extra_context = {"sign_up_open": Door.is_open}
    form_class = SignInForm

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        assert isinstance(form, SignInForm)
        return form.mark_if_throttled(super().form_invalid(form))

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        sign_in(self.request, form.get_user())
        return HttpResponseRedirect(self.get_success_url())


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def account(request: HttpRequest) -> HttpResponse:
    """The person's own account page. A POST removes the account."""
    if not request.user.is_authenticated:
        advice = _("If you have one, sign in first. A seat at a table needs none: leave it from the table.")
        return dead_end(request, _("This browser has no account here"), advice, status=403)
    person = request.user
    if person.is_host:
        return render(request, "accounts/account.html", status=403 if request.method == "POST" else 200)
    form = RemovalForm(request, person)
    if not form.is_valid():
        context = {"form": form, "consequences": consequences(person)}
        return form.mark_if_throttled(render(request, "accounts/account.html", context))
    remove(person)
    with keeping_passes(request):
        logout(request)
    messages.success(request, _("Your account is removed. Thank you for playing."))
    return redirect("home")
