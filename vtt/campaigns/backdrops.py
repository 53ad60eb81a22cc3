"""The pictures that ship for scenes. Campaign archives store these names, so none may be renamed."""

from django.templatetags.static import static
from django.utils.translation import pgettext_lazy

PLAIN = ""
BACKDROPS = {
    PLAIN: pgettext_lazy("backdrop", "Anywhere"),
    "office": pgettext_lazy("backdrop", "Office"),
    "bar": pgettext_lazy("backdrop", "Bar"),
    "cellar": pgettext_lazy("backdrop", "Cellar"),
    "square": pgettext_lazy("backdrop", "Snowy square"),
    "park": pgettext_lazy("backdrop", "Birch wood"),
    "road": pgettext_lazy("backdrop", "Highway"),
    "railway": pgettext_lazy("backdrop", "Railway"),
    "warehouse": pgettext_lazy("backdrop", "Warehouse"),
    "sewer": pgettext_lazy("backdrop", "Sewer"),
    "boilers": pgettext_lazy("backdrop", "Boiler room"),
    "ballroom": pgettext_lazy("backdrop", "Ballroom"),
    "archive": pgettext_lazy("backdrop", "Secret archive"),
}
BRIEFING = "office"  # while no scene is open
# For an invitation with nothing of its own to show: places that any story might pass through.
POSTERS = (PLAIN, "office", "square", "road", "railway")


def backdrop_url(name: str) -> str:
    return static(f"art/backdrops/{name or 'plain'}.svg")
