from django.urls import path

from web import login_views, views

urlpatterns = [
    path("", views.page),
    path("worker.js", views.worker),
    path("manifest.json", views.manifest),
    path("daily/<slug:variant>/<slug:day>", views.shared_daily),
    path("join/<slug:code>", views.shared_invite),
    path("accounts/game/", login_views.game_login),
    path("accounts/signup/", login_views.sign_up),
]
