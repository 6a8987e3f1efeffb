from django.urls import path
from django.views.generic import RedirectView

from web import login_views, notices, views

urlpatterns = [
    path("", views.page),
    path("worker.js", views.worker),
    path("manifest.json", views.manifest),
    path("daily/<slug:variant>/<slug:day>", views.shared_daily),
    path("join/<slug:code>", views.shared_invite),
    path("privacy", notices.privacy),
    path("terms", notices.terms),
    path("robots.txt", notices.robots),
    path("accounts/game/", login_views.game_login),
    path("accounts/signup/", login_views.sign_up),
    path("accounts/with/<slug:provider>/", login_views.sign_in_with),
    # A token alone opens the pages, so a first password is set in the game, which asks for more.
    path("accounts/password/set/", RedirectView.as_view(url="/#/account")),
]
