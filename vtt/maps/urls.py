from django.urls import include, path

from vtt.maps import views

urlpatterns = [
    path("", include("vtt.maps.importer.urls")),
    path("<slug:key>/", views.desk, name="map"),
    path("<slug:key>/tiles/<slug:picture>/<int:level>/<int:x>/<int:y>", views.tile, name="map-tile"),
    path("<slug:key>/veil", views.veil, name="map-veil"),
    path("<slug:key>/tokens/<slug:token>/", views.token_drawer, name="token-drawer"),
    path("<slug:key>/tokens/<slug:token>/upload/", views.upload_token_picture, name="token-upload"),
    path("<slug:key>/tokens/<slug:token>/<str:name>", views.token_picture, name="token-picture"),
]
