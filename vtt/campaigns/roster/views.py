from collections import defaultdict
from dataclasses import replace
from itertools import takewhile
from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.contrib.admin.views.decorators import staff_member_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_safe

from rules.bears.stats import Stat
from rules.refusal import Refusal
from rules.wording.lines import explain
from vtt.campaigns.access import campaigns_of
from vtt.campaigns.models import Campaign
from vtt.campaigns.roster import delimited, exporter, workbooks
from vtt.campaigns.roster.cast import Cast, labelled
from vtt.campaigns.roster.entries import Roster
from vtt.campaigns.roster.files import tables_in
from vtt.campaigns.roster.importer import Change, Difference, Plan, apply_plan, plan_for, stale
from vtt.campaigns.roster.reader import read_roster
from vtt.campaigns.roster.tables import MOST_BYTES, Budget, Table
from vtt.core import process_pool
from vtt.core.responses import download, plain_text
from vtt.uploads import store
from vtt.uploads.forms import received
from vtt.uploads.views import sender

PREVIEW_ROWS = 200
PREVIEW_LETTERS = 140
LETTERS_BEFORE_A_DIFFERENCE = 30
FORMATS = {
    "csv": (delimited.write, "text/csv; charset=utf-8"),
    "xlsx": (workbooks.write, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}
ENCODINGS = {
    "windows-1252": gettext_lazy("Western (Windows-1252)"),
    "windows-1251": gettext_lazy("Cyrillic (Windows-1251)"),
    "windows-1250": gettext_lazy("Central European (Windows-1250)"),
    "mac-roman": gettext_lazy("Western (Mac)"),
    "koi8-r": gettext_lazy("Cyrillic (KOI8-R)"),
    "cp866": gettext_lazy("Cyrillic (DOS)"),
}


@staff_member_required
@require_safe
def template(request: HttpRequest) -> HttpResponseBase:
    try:
        return _spreadsheet(request, exporter.template_lines(), _("roster template"))
    except Refusal as refusal:
        return plain_text(explain(refusal), 503)


@staff_member_required
@require_safe
def export(request: HttpRequest, pk: int) -> HttpResponseBase:
    campaign = get_object_or_404(campaigns_of(request), pk=pk)
    try:
        return _spreadsheet(request, exporter.lines_of(campaign), _("%(name)s roster") % {"name": campaign})
    except Refusal as refusal:
        messages.error(request, explain(refusal))
        return redirect("roster-import", pk)


@staff_member_required
@require_http_methods(["GET", "POST"])
def bring_in(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = get_object_or_404(campaigns_of(request), pk=pk)
    context = admin.site.each_context(request) | {
        "title": _("Import agents and bears"),
        "campaign": campaign,
        "kinds": labelled(campaign),
        "encodings": ENCODINGS,
        "most_bytes": MOST_BYTES,
        "most_pasted": settings.DATA_UPLOAD_MAX_MEMORY_SIZE * 3 // 4,
        "sent": request.POST,
    }
    if request.method == "POST":
        try:
            upload = context["upload"] = _sent(request)
            cast = Cast(campaign)
            roster = context["roster"] = _read(request, upload, cast, context)
            if roster.problems:
                context["problems"] = _problems(roster)
            else:
                plan = plan_for(roster, cast)
                context |= _preview(plan)
                if "confirm" in request.POST:
                    return _carry_out(request, campaign, plan, upload)
        except Refusal as refusal:
            context["fault"] = explain(refusal)
            context["ask_encoding"] = refusal.code in ("unknown_encoding", "bad_encoding")
    return render(request, "campaigns/roster/import.html", context)


def _spreadsheet(request: HttpRequest, lines: list[exporter.Line], title: str) -> HttpResponseBase:
    extension = request.GET.get("format", "xlsx")
    if extension not in FORMATS:
        raise Http404
    write, content_type = FORMATS[extension]
    return download(iter([process_pool.run(write, lines)]), title, extension, content_type)


def _sent(request: HttpRequest) -> store.Upload:
    """Pasted cells are held like a file, so that just what was previewed is imported, and only once."""
    if upload := received(request, MOST_BYTES):
        return upload
    if (pasted := request.POST.get("pasted", "")).strip():
        return store.hold(sender(request), pasted.encode())
    raise Refusal("nothing", "Choose a file, or paste some cells.")


def _read(request: HttpRequest, upload: store.Upload, cast: Cast, context: dict[str, Any]) -> Roster:
    encoding = given if (given := request.POST.get("encoding", "")) in ENCODINGS else ""
    with upload.open() as file:
        data = file.read()
    tables, guess = process_pool.run(tables_in, data, encoding)
    context["encoding"] = guess.encoding if guess else encoding
    context["ask_encoding"] = bool(context["encoding"])
    pasted = request.POST.get("pasted", "")
    # With no file, the upload is this very paste.
    if pasted.strip() and pasted.encode().splitlines() != data.splitlines():
        tables = _with_pasted(tables, pasted)
    return read_roster(tables, guess, cast)


def _with_pasted(tables: list[Table], pasted: str) -> list[Table]:
    """As one more sheet of the file."""
    try:
        [more], _guess = process_pool.run(tables_in, pasted.encode())
    except Refusal as refusal:
        raise Refusal("bad_paste", "In the pasted cells: %(cause)s", cause=explain(refusal)) from refusal
    both = [*(replace(one, sheet=one.sheet or _("file")) for one in tables), replace(more, sheet=_("pasted"))]
    Budget().take(row for table in both for row in table.rows)
    return both


def _carry_out(request: HttpRequest, campaign: Campaign, plan: Plan, upload: store.Upload) -> HttpResponse:
    if request.POST.get("previewed", plan.digest) != plan.digest:
        raise stale()
    apply_plan(campaign, plan, first=upload.use_up)
    counts = {"new": len(plan.new), "changed": len(plan.changed), "same": len(plan.same)}
    messages.success(request, _("Imported. New: %(new)s. Changed: %(changed)s. The same: %(same)s.") % counts)
    return redirect("admin:campaigns_campaign_change", campaign.pk)


def _problems(roster: Roster) -> list[tuple[str, str, str]]:
    """A slip that is made in a thousand rows is one line."""
    rows = defaultdict(list)
    for problem in roster.problems:
        rows[problem.column, problem.cause].append(problem.row)
    return [(", ".join(places), column, cause) for (column, cause), places in rows.items()]


def _preview(plan: Plan) -> dict[str, Any]:
    return {
        "plan": plan,
        "preview": [_newcomer(change, plan.cast) for change in plan.new[:PREVIEW_ROWS]],
        "changed": [
            {
                "name": change.entry.name,
                "picture": change.picture,
                "differences": [_in_brief(difference) for difference in change.differences],
            }
            for change in plan.changed[:PREVIEW_ROWS]
        ],
        "same": [change.entry.name for change in plan.same[:PREVIEW_ROWS]],
        "unshown": len(plan.new[PREVIEW_ROWS:]),
        "unshown_changed": len(plan.changed[PREVIEW_ROWS:]),
        "unshown_same": len(plan.same[PREVIEW_ROWS:]),
    }


def _newcomer(change: Change, cast: Cast) -> dict[str, Any]:
    entry = change.entry
    return {
        "entry": entry,
        "kind": cast.kinds.get(entry.kind_name),
        "picture": change.picture,
        "stats": [(_(stat.term), entry.full.get(stat), entry.skills.get(stat)) for stat in Stat],
    }


def _in_brief(difference: Difference) -> tuple[str, ...]:
    """Long texts are shown from just before their first difference."""
    texts = [difference.old, difference.new]
    if max(map(len, texts)) > PREVIEW_LETTERS:
        alike = list(takewhile(lambda pair: pair[0] == pair[1], zip(*texts, strict=False)))
        start = max(0, len(alike) - LETTERS_BEFORE_A_DIFFERENCE)
        texts = ["…" * bool(start) + Truncator(text[start:]).chars(PREVIEW_LETTERS) for text in texts]
    return difference.column, *texts
