from django.urls import path
from django.views.generic import RedirectView

from vtt.api import token_pages
from vtt.api.reference import reference
from vtt.api.routes import api

urlpatterns = [
    path("tokens/", token_pages.tokens, name="api-tokens"),
    path("tokens/<slug:key>/revoke/", token_pages.revoke, name="revoke-api-token"),
    path("api/v1/", RedirectView.as_view(pattern_name="api-docs")),
    path("api/v1/docs", reference, name="api-docs"),
    path("api/v1/", api.urls),
]
