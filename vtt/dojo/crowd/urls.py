from django.urls import path

from vtt.dojo.crowd import views

urlpatterns = [
    path("tv/", views.tv, name="tv"),
    path("order/<slug:key>/", views.moderation_drawer, name="stewards-desk"),
]
