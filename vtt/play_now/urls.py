from django.urls import path

from vtt.play_now import views

urlpatterns = [
    path("play/<slug:slug>/", views.play, name="play-now"),
    path("table/<slug:key>/adopt/", views.adopt, name="adopt"),
]
