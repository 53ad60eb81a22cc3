from django.contrib import admin
from django.urls import include, path

from vtt.admin_site.status import status
from vtt.backups.views import backups
from vtt.core import web_manifest
from vtt.core.health import healthz
from vtt.pages import views

handler400 = "vtt.core.error_pages.bad_request"
handler500 = "vtt.core.error_pages.server_error"

urlpatterns = [
    path("", views.home, name="home"),
    path("rules/", views.rules, name="rules"),
    path("credits/", views.credits, name="credits"),
    path("", include("vtt.accounts.urls")),
    path("", include("vtt.rooms.urls")),
    path("", include("vtt.table.urls")),
    path("", include("vtt.play_now.urls")),
    path("figures/", include("vtt.figures.urls")),
    path("maps/", include("vtt.maps.urls")),
    path("campaigns/", include("vtt.campaigns.urls")),
    path("campaigns/<int:pk>/discord/", include("vtt.discord.urls")),
    path("uploads/", include("vtt.uploads.urls")),
    path("dojo/", include("vtt.dojo.urls")),
    path("manifest.json", web_manifest.manifest, name="manifest"),
    path("service-worker.js", web_manifest.service_worker),
    path("", include("vtt.api.urls")),
    path("healthz", healthz, name="healthz"),
    path("admin/status/", status, name="status"),
    path("admin/backups/", backups, name="backups"),
    path("admin/", admin.site.urls),
]
