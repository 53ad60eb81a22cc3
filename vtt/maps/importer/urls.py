from django.urls import path

from vtt.maps.importer import views

urlpatterns = [
    path("scenes/<int:pk>/", views.add, name="map-add"),
    path("<slug:key>/grid/", views.line_up, name="map-grid"),
    path("<slug:key>/remove/", views.remove, name="map-remove"),
]
