from collections import defaultdict
from itertools import islice
from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.contrib.admin.views.decorators import staff_member_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_safe

from rules.bears.stats import Stat
from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt import workshop
from vtt.campaigns.access import campaigns_of
from vtt.campaigns.models import Campaign, Kind
from vtt.campaigns.roster import delimited, kinds, listing, workbooks
from vtt.campaigns.roster.decoding import CYRILLIC, WESTERN
from vtt.campaigns.roster.enlisting import enlist, pictured
from vtt.campaigns.roster.entries import Roster
from vtt.campaigns.roster.files import tables_in
from vtt.campaigns.roster.reading import read_roster
from vtt.campaigns.roster.tables import MOST_BYTES
from vtt.uploads import store
from vtt.uploads.forms import received
from vtt.uploads.views import sender
from vtt.web.downloads import download

PREVIEW_ROWS = 200
FORMATS = {
    "csv": (delimited.write, "text/csv; charset=utf-8"),
    "xlsx": (workbooks.write, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}
ENCODINGS = {
    WESTERN: gettext_lazy("Western (Windows-1252)"),
    CYRILLIC: gettext_lazy("Cyrillic (Windows-1251)"),
    "windows-1250": gettext_lazy("Central European (Windows-1250)"),
    "mac-roman": gettext_lazy("Western (Mac)"),
    "koi8-r": gettext_lazy("Cyrillic (KOI8-R)"),
    "cp866": gettext_lazy("Cyrillic (DOS)"),
}


@staff_member_required
@require_safe
def template(request: HttpRequest) -> HttpResponseBase:
    return _spreadsheet(request, listing.template_lines(), _("roster template"))


@staff_member_required
@require_safe
def export(request: HttpRequest, pk: int) -> HttpResponseBase:
    campaign = get_object_or_404(campaigns_of(request), pk=pk)
    try:
        return _spreadsheet(request, listing.lines_of(campaign), _("%(name)s roster") % {"name": campaign})
    except Refusal as refusal:
        messages.error(request, explain(refusal))
        return redirect("roster-import", pk)


@staff_member_required
@require_http_methods(["GET", "POST"])
def bring_in(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = get_object_or_404(campaigns_of(request), pk=pk)
    labels = kinds.labelled(campaign)
    context = admin.site.each_context(request) | {
        "title": _("Import agents and bears"),
        "campaign": campaign,
        "kinds": labels,
        "encodings": ENCODINGS,
        "most_bytes": MOST_BYTES,
        "most_pasted": settings.DATA_UPLOAD_MAX_MEMORY_SIZE * 3 // 4,
        "sent": request.POST,
    }
    if request.method == "POST":
        try:
            upload = context["upload"] = _sent(request)
            roster = _read(upload, request.POST.get("encoding", ""), labels, context)
            if "confirm" in request.POST and not roster.problems:
                enlist(campaign, roster, labels, first=upload.use_up)
                counts = {"agents": len(roster.agents), "bears": len(roster.bears)}
                messages.success(request, _("Imported. Agents: %(agents)s. Bears: %(bears)s.") % counts)
                return redirect("admin:campaigns_campaign_change", pk)
            context |= _problems(roster) if roster.problems else _preview(campaign, roster, labels)
        except Refusal as refusal:
            context["fault"] = explain(refusal)
            context["ask_encoding"] = refusal.code in ("unknown_encoding", "bad_encoding")
    return render(request, "campaigns/roster/import.html", context)


def _spreadsheet(request: HttpRequest, lines: list[listing.Line], title: str) -> HttpResponseBase:
    extension = request.GET.get("format", "csv")
    if extension not in FORMATS:
        raise Http404
    write, content_type = FORMATS[extension]
    return download(iter([workshop.run(write, lines)]), title, extension, content_type)


def _sent(request: HttpRequest) -> store.Upload:
    """Pasted cells are held like a file, so that just what was previewed is imported, and only once."""
    if upload := received(request, MOST_BYTES):
        return upload
    if (pasted := request.POST.get("pasted", "")).strip():
        return store.hold(sender(request), pasted.encode())
    raise Refusal("nothing", "Choose a file, or paste some cells.")


def _read(upload: store.Upload, encoding: str, labels: dict[str, Kind], context: dict[str, Any]) -> Roster:
    encoding = encoding if encoding in ENCODINGS else ""
    with upload.open() as file:
        tables, guess = workshop.run(tables_in, file.read(), encoding)
    context["encoding"] = guess.encoding if guess else encoding
    context["ask_encoding"] = bool(context["encoding"])
    return read_roster(tables, guess, kinds.as_rules(labels))


def _problems(roster: Roster) -> dict[str, Any]:
    """A slip that is made in a thousand rows is one line."""
    rows = defaultdict(list)
    for problem in roster.problems:
        rows[problem.column, problem.cause].append(problem.row)
    lines = [(", ".join(places), column, cause) for (column, cause), places in rows.items()]
    return {"roster": roster, "problems": lines}


def _preview(campaign: Campaign, roster: Roster, labels: dict[str, Kind]) -> dict[str, Any]:
    known = set(campaign.cast.filter(extra=False).values_list("name", flat=True))
    preview = [
        {
            "entry": entry,
            "kind": labels[entry.kind_name] if entry.kind else None,
            "picture": f"art/{picture}.svg",
            "stats": [(_(stat.term), entry.full.get(stat), entry.skills.get(stat)) for stat in Stat],
            "known": entry.name in known,
        }
        for entry, picture in islice(pictured(roster, labels), PREVIEW_ROWS)
    ]
    return {
        "roster": roster,
        "preview": preview,
        "unshown": len(roster.entries) - len(preview),
        "known": sum(entry.name in known for entry in roster.entries),
    }
