from django.contrib import admin
from django.urls import include, path

from vtt import pages
from vtt.backstage.status import status
from vtt.backups.views import backups
from vtt.health import healthz
from vtt.web import home_screen

handler400 = "vtt.outages.answers.bad_request"
handler500 = "vtt.outages.answers.server_error"

urlpatterns = [
    path("", pages.home, name="home"),
    path("rules/", pages.rules, name="rules"),
    path("credits/", pages.credits, name="credits"),
    path("", include("vtt.accounts.urls")),
    path("", include("vtt.rooms.urls")),
    path("", include("vtt.table.urls")),
    path("maps/", include("vtt.maps.urls")),
    path("campaigns/", include("vtt.campaigns.urls")),
    path("campaigns/<int:pk>/discord/", include("vtt.discord.urls")),
    path("uploads/", include("vtt.uploads.urls")),
    path("dojo/", include("vtt.dojo.urls")),
    path("dojo/", include("vtt.dojo.crowd.urls")),
    path("dojo/tournaments/", include("vtt.dojo.tournaments.urls")),
    path("dojo/fighters/", include("vtt.dojo.records.urls")),
    path("manifest.json", home_screen.manifest, name="manifest"),
    path("service-worker.js", home_screen.service_worker),
    path("", include("vtt.api.urls")),
    path("healthz", healthz, name="healthz"),
    path("admin/status/", status, name="status"),
    path("admin/backups/", backups, name="backups"),
    path("admin/", admin.site.urls),
]
