from django.urls import path

from vtt.rooms import views
from vtt.rooms.views import dice_chart, export

urlpatterns = [
    path("rooms/<slug:key>/do/<slug:name>/", views.do, name="do"),
    path("rooms/<slug:key>/log/", views.earlier, name="earlier"),
    path("rooms/<slug:key>/log.html", export, {"extension": "html"}, name="log-html"),
    path("rooms/<slug:key>/log.json", export, {"extension": "json"}, name="log-json"),
    path("rooms/<slug:key>/dice-chart/", dice_chart, name="dice-chart"),
]
