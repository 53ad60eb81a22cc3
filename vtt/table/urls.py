from django.urls import path

from vtt.table.recap import views as recap
from vtt.table.talk import views as talk
from vtt.table.views import character_file, drawers, invent, join, links, play

urlpatterns = [
    path("bar-fight/", play.bar_fight, name="bar-fight"),
    path("table/<slug:key>/", play.table_page, name="table"),
    path("table/<slug:key>/agent/", join.another_agent, name="another-agent"),
    path("table/<slug:key>/characters/<slug:who>/", drawers.character, name="character-drawer"),
    path("table/<slug:key>/files/", drawers.files, name="files-drawer"),
    path("table/<slug:key>/effects/", drawers.effects, name="effects-drawer"),
    path("table/<slug:key>/missions/", drawers.missions, name="missions-drawer"),
    path("table/<slug:key>/recap/", recap.recap, name="recap"),
    path("table/<slug:key>/recap/pictures/<str:name>", recap.picture, name="recap-picture"),
    path("table/<slug:key>/characters/<slug:who>/record/", recap.service_record, name="service-record"),
    path("table/<slug:key>/last-roll/", drawers.last_roll, name="overrule-drawer"),
    path("table/<slug:key>/invitation.svg", links.invitation_code, name="invitation-code"),
    path("table/<slug:key>/characters/<slug:who>/file/", character_file.drawer, name="agent-file"),
    path("table/<slug:key>/photos/<str:name>", character_file.photo, name="photo"),
    path("table/<slug:key>/invent/", invent.drawer, name="invent"),
    path("table/<slug:key>/links/", links.drawer, name="links-drawer"),
    path("table/<slug:key>/links/renew/", links.renew_own, name="renew-own-link"),
    path("table/<slug:key>/handouts/<slug:handout>/", play.handout_drawer, name="handout"),
    path("table/<slug:key>/handouts/<slug:handout>/<str:name>", play.handout_picture, name="handout-picture"),
    path("table/<slug:key>/scenes/<slug:scene>/<str:name>", play.scene_picture, name="scene-picture"),
    path("table/<slug:key>/manifest.json", play.manifest, name="table-manifest"),
    path("table/<slug:key>/talk/", talk.tray, name="tray"),
    path("table/<slug:key>/talk/search/", talk.results, name="search-log"),
    path("join/<slug:token>/", join.join, name="join"),
    path("join/<slug:token>/photos/<str:name>", character_file.recruits_photo, name="recruits-photo"),
    path("seat/<slug:token>/", join.personal_link, name="seat"),
    path("watch/<slug:token>/", join.look_on, name="look-on"),
    path("watch/<slug:token>/tv/", join.look_on, {"screen": "tv"}, name="table-tv"),
    path("watch/<slug:token>/overlay/", join.look_on, {"screen": "overlay"}, name="table-overlay"),
]
