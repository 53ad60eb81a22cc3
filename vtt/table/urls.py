from django.urls import include, path

from vtt.table.views import alone, handouts, home_screen, join, links, play

urlpatterns = [
    path("bar-fight/", play.bar_fight, name="bar-fight"),
    path("table/<slug:key>/", play.table_page, name="table"),
    path("table/<slug:key>/agent/", join.another_agent, name="another-agent"),
    path("table/<slug:key>/characters/<slug:who>/", play.character_drawer, name="character-drawer"),
    path("table/<slug:key>/links/", links.drawer, name="links-drawer"),
    path("table/<slug:key>/links/renew/", links.renew_own, name="renew-own-link"),
    path("table/<slug:key>/handouts/<slug:handout>/", handouts.drawer, name="handout"),
    path("table/<slug:key>/handouts/<slug:handout>/<str:name>", handouts.picture, name="handout-picture"),
    path("table/<slug:key>/manifest.json", home_screen.manifest, name="table-manifest"),
    path("table/<slug:key>/talk/", include("vtt.table.talk.urls")),
    path("campaigns/<int:pk>/alone/", alone.try_campaign, name="try-alone"),
    path("adventures/<slug:slug>/alone/", alone.try_adventure, name="try-adventure"),
    path("join/<slug:token>/", join.join, name="join"),
    path("seat/<slug:token>/", join.personal_link, name="seat"),
    path("watch/<slug:token>/", join.look_on, name="look-on"),
]
