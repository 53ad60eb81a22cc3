"""Other people's work that comes with Bearpit: every folder of static/vendor."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Credit:
    name: str
    use: StrOrPromise
    licence: str
    licence_file: str  # in static/vendor
    author: str = ""  # as the licence names them


VENDORED = (
    Credit("htmx 4.0.1", _("Keeps the pages live."), "0BSD", "htmx/LICENSE"),
    Credit(
        "js-sha256 1.1.0",
        _("Checks a duel's dice in your browser."),
        "MIT",
        "js-sha256/LICENSE.txt",
        "Chen, Yi-Cyuan",
    ),
    Credit(
        "Popover polyfill 0.7.3",
        _("Opens menus in older browsers."),
        "BSD 3-Clause",
        "popover-polyfill/LICENSE",
        "OddBird",
    ),
    Credit(
        "Oswald",
        _("The lettering of the bear table."),
        "SIL OFL 1.1",
        "oswald/LICENSE",
        "The Oswald Project Authors",
    ),
    Credit(
        "Philosopher",
        _("The lettering of the dojo."),
        "SIL OFL 1.1",
        "philosopher/LICENSE",
        "The Philosopher Project Authors",
    ),
)
