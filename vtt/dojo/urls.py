from django.urls import include, path

from vtt.dojo import views
from vtt.dojo.fairness.views import dice_record

urlpatterns = [
    path("", views.hall, name="hall"),
    path("challenges/", views.open_challenges, name="open-challenges"),
    path("odds/<slug:key>/", views.odds, name="odds"),
    path("lakeside/", views.lakeside, name="lakeside"),
    path("duels/<slug:key>/", views.duel, name="duel"),
    path("duels/<slug:key>/dice.json", dice_record, name="dice-record"),
    path("", include("vtt.dojo.show.urls")),
]
