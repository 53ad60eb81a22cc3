from django.urls import path

from vtt.dojo import fairness, views
from vtt.dojo.show import views as show

urlpatterns = [
    path("", views.hall, name="hall"),
    path("challenges/", views.open_challenges, name="open-challenges"),
    path("odds/<slug:key>/", views.odds, name="odds"),
    path("me/", views.my_fighter, name="my-fighter"),
    path("lakeside/", views.lakeside, name="lakeside"),
    path("tv/", views.tv, name="tv"),
    path("order/<slug:key>/", views.moderation_drawer, name="stewards-desk"),
    path("tournaments/<slug:key>/", views.tournament, name="tournament"),
    path("fighters/<slug:key>/", views.fighter, name="fighter"),
    path("duels/<slug:key>/", views.duel, name="duel"),
    path("duels/<slug:key>/dice.json", fairness.dice_record, name="dice-record"),
    path("duels/<slug:key>/replay/", show.replay, name="replay"),
    path("duels/<slug:key>/replay/<int:number>/", show.reel, name="reel"),
    path("duels/<slug:key>/transcript.txt", show.transcript, name="transcript"),
    path("series/<slug:key>/", show.series, name="series"),
    path("overlay/<slug:key>/", show.window, {"kind": "overlay"}, name="overlay"),
    path("embed/<slug:key>/", show.window, {"kind": "embed"}, name="embed"),
    path("previews/<slug:left>/<slug:right>.png", show.preview, name="duel-preview"),
]
