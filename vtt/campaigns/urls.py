from django.urls import URLPattern, URLResolver, include, path

from vtt.campaigns import print_views
from vtt.campaigns.adventures.views import make_copy

urlpatterns: list[URLPattern | URLResolver] = [
    path("adventures/<slug:slug>/copy/", make_copy, name="adventure-copy"),
    path("", include("vtt.campaigns.forecasts.urls")),
    path("", include("vtt.campaigns.archive.urls")),
    path("", include("vtt.campaigns.roster.urls")),
    path("<int:pk>/print/sheets/", print_views.sheets, name="print-sheets"),
    path("<int:pk>/print/run-sheet/", print_views.run_sheet, name="print-run-sheet"),
    path("<int:pk>/print/pictures/<slug:key>/", print_views.picture, name="print-picture"),
]
