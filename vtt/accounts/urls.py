from django.contrib.auth.views import LogoutView
from django.urls import path

from vtt.accounts import views

urlpatterns = [
    path("welcome/<slug:token>/", views.welcome, name="welcome"),
    path("new-password/<slug:token>/", views.new_password, name="new-password"),
    path("sign-up/", views.sign_up, name="sign-up"),
    path("add-password/", views.add_password, name="add-password"),
    path("account/", views.account, name="account"),
    path("sign-in/", views.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
]
