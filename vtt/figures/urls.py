from django.urls import path

from vtt.figures.views import figure

urlpatterns = [
    path("<slug:code>/face.svg", figure, {"view": "face"}, name="figure-face"),
    path("<slug:code>/body.svg", figure, {"view": "body"}, name="figure-body"),
]
