from django.urls import path

from vtt.discord import views

urlpatterns = [
    path("", views.status, name="discord-status"),
    path("connect/", views.connect, name="discord-connect"),
    path("test/", views.send_a_test, name="discord-test"),
    path("disconnect/", views.disconnect, name="discord-disconnect"),
]
