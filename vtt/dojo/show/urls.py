from django.urls import path

from vtt.dojo.show import views
from vtt.dojo.show.embeds import window

urlpatterns = [
    path("duels/<slug:key>/replay/", views.replay, name="replay"),
    path("duels/<slug:key>/replay/<int:number>/", views.reel, name="reel"),
    path("duels/<slug:key>/transcript.txt", views.transcript, name="transcript"),
    path("overlay/<slug:key>/", window, {"kind": "overlay"}, name="overlay"),
    path("embed/<slug:key>/", window, {"kind": "embed"}, name="embed"),
    path("previews/<slug:left>/<slug:right>.png", views.preview, name="duel-preview"),
]
