from django.urls import path

from vtt.maps import views
from vtt.maps.importer import views as importer

urlpatterns = [
    path("scenes/<int:pk>/", importer.add, name="map-add"),
    path("<slug:key>/grid/", importer.line_up, name="map-grid"),
    path("<slug:key>/remove/", importer.remove, name="map-remove"),
    path("<slug:key>/", views.desk, name="map"),
    path("<slug:key>/tiles/<slug:picture>/<int:level>/<int:x>/<int:y>", views.tile, name="map-tile"),
    path("<slug:key>/veil", views.veil, name="map-veil"),
    path("<slug:key>/sketch", views.sketch, name="map-sketch"),
    path("<slug:key>/tokens/<slug:token>/", views.token_drawer, name="token-drawer"),
    path("<slug:key>/tokens/<slug:token>/upload/", views.upload_token_picture, name="token-upload"),
    path("<slug:key>/tokens/<slug:token>/<str:name>", views.token_picture, name="token-picture"),
]
