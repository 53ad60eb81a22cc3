from django.contrib import admin
from django.urls import path

from vtt.campaigns import print_views
from vtt.campaigns.adventures.views import make_copy
from vtt.campaigns.archive import views as archive
from vtt.campaigns.forecasts import tuning
from vtt.campaigns.forecasts import views as forecasts
from vtt.campaigns.notes import views as notes
from vtt.campaigns.roster import views as roster

urlpatterns = [
    path("adventures/<slug:slug>/copy/", make_copy, name="adventure-copy"),
    path("<int:pk>/forecast/", admin.site.admin_view(forecasts.campaign_page), name="campaign-forecast"),
    path("<int:pk>/forecast/run/", forecasts.run_card, name="run-forecast"),
    path("<int:pk>/forecast/table/", forecasts.table_card, name="table-forecast"),
    path("encounters/<int:pk>/forecast/", forecasts.encounter_card, name="encounter-forecast"),
    path("encounters/<int:pk>/forecast/shorter/", tuning.propose_shortening, name="propose-shortening"),
    path("encounters/<int:pk>/forecast/shorter/apply/", tuning.apply_shortening, name="apply-shortening"),
    path("encounters/<int:pk>/forecast/make-it-<slug:difficulty>/", tuning.propose_foes, name="propose-foes"),
    path("encounters/<int:pk>/forecast/apply/", tuning.apply_foes, name="apply-foes"),
    path("notes/", notes.new_campaign, name="paste-notes"),
    path("<int:pk>/notes/", notes.new_mission, name="paste-mission"),
    path("missions/<int:pk>/notes/", notes.more_scenes, name="paste-scenes"),
    path("notes/as-text/", notes.as_text, name="notes-as-text"),
    path("notes/forecast/", notes.fight_forecast, name="notes-forecast"),
    path("import/", archive.bring_in, name="campaign-import"),
    path("<int:pk>/missions/import/", archive.add_as_mission, name="mission-import"),
    path("<int:pk>/export/", archive.export, name="campaign-export"),
    path("roster-template/", roster.template, name="roster-template"),
    path("<int:pk>/roster/import/", roster.bring_in, name="roster-import"),
    path("<int:pk>/roster/export/", roster.export, name="roster-export"),
    path("<int:pk>/print/sheets/", print_views.sheets, name="print-sheets"),
    path("<int:pk>/print/run-sheet/", print_views.run_sheet, name="print-run-sheet"),
    path("<int:pk>/print/pictures/<slug:key>/", print_views.picture, name="print-picture"),
]
