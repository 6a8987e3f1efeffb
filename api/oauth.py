"""OAuth 2 for third-party apps: the authorization code flow with PKCE, and nothing else."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.contrib.auth.decorators import login_required
from django.db import DataError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from oauth2_provider import views
from oauth2_provider.models import Application, RefreshToken

from accounts.tokens import end_oauth_access
from api.access import REQUESTS_PER_ADDRESS
from core.limits import address_of

MAX_APPS = 10
_LOOPBACK = ("127.0.0.1", "::1", "localhost")


class AppForm(forms.ModelForm[Any]):
    name = forms.CharField(
        max_length=60, help_text="Players see it when they are asked to allow it."
    )
    client_type = forms.ChoiceField(
        label="Kind",
        choices=[
            (Application.CLIENT_PUBLIC, "Public: runs on a player's device, with no secret"),
            (Application.CLIENT_CONFIDENTIAL, "Confidential: runs on your server, with a secret"),
        ],
    )
    redirect_uris = forms.CharField(
        label="Redirect URIs",
        max_length=2000,
        widget=forms.Textarea({"rows": 3}),
        help_text="One on each line. Use https, or http on 127.0.0.1 for a native app.",
    )

    class Meta:
        model = Application
        fields = ["name", "client_type", "redirect_uris"]

    def clean_redirect_uris(self) -> str:
        uris = self.cleaned_data["redirect_uris"].split()
        for uri in uris:
            try:
                parts = urlsplit(uri)
            except ValueError as error:
                raise forms.ValidationError(f"{uri} is not a URI: {error}.") from error
            if parts.scheme != "https" and not (
                parts.scheme == "http" and parts.hostname in _LOOPBACK
            ):
                raise forms.ValidationError(f"{uri} needs https: plain http is for loopback only.")
        return " ".join(uris)


@login_required
def list_apps(request: HttpRequest) -> HttpResponse:
    apps = Application.objects.filter(user=request.user).order_by("pk")
    return render(request, "oauth/apps.html", {"apps": apps})


@never_cache
@login_required
def edit_app(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    """Register an app, or change one."""
    own = Application.objects.filter(user=request.user)
    if pk is None:
        grant = Application.GRANT_AUTHORIZATION_CODE
        app = Application(user=request.user, authorization_grant_type=grant)
    else:
        app = get_object_or_404(own, pk=pk)
    form = AppForm(request.POST or None, instance=app)
    # The secret is hashed when it is stored, so an app's kind cannot change afterwards.
    form.fields["client_type"].disabled = pk is not None
    if form.is_valid() and pk is None and own.count() >= MAX_APPS:
        form.add_error(None, f"You may register {MAX_APPS} apps. Delete one first.")
    if not form.is_valid():
        return render(request, "oauth/app_form.html", {"form": form, "app": pk and app})
    secret = app.client_secret if app.client_type == Application.CLIENT_CONFIDENTIAL else None
    form.save()
    if pk is not None:
        return redirect("oauth2_provider:list")
    return render(request, "oauth/app_registered.html", {"app": app, "secret": secret})


@require_POST
@login_required
def delete_app(request: HttpRequest, pk: int) -> HttpResponse:
    get_object_or_404(Application, user=request.user, pk=pk).delete()
    return redirect("oauth2_provider:list")


@login_required
def list_allowed_apps(request: HttpRequest) -> HttpResponse:
    live = RefreshToken.objects.filter(user=request.user, revoked=None)
    apps = Application.objects.filter(pk__in=live.values("application_id")).order_by("name")
    return render(request, "oauth/allowed_apps.html", {"apps": apps})


@require_POST
@login_required
def revoke_app(request: HttpRequest, pk: int) -> HttpResponse:
    end_oauth_access(user_id=request.user.pk, application_id=pk)
    return redirect("oauth2_provider:allowed")


def _guarded(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Limit one of the toolkit's views, and answer the bad input that it would fail on."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponseBase:
        REQUESTS_PER_ADDRESS.spend(address_of(request))
        if request.POST.get("grant_type") not in (None, "authorization_code", "refresh_token"):
            return JsonResponse({"error": "unsupported_grant_type"}, status=400)
        try:
            return view(request)
        except (ValueError, DataError):  # A broken escape, or NUL in the client's credentials.
            return JsonResponse({"error": "invalid_request"}, status=400)

    return guarded


app_name = "oauth2_provider"
urlpatterns = [
    path("authorize/", _guarded(views.AuthorizationView.as_view()), name="authorize"),
    path("token/", _guarded(views.TokenView.as_view()), name="token"),
    path("revoke_token/", _guarded(views.RevokeTokenView.as_view()), name="revoke-token"),
    path("applications/", list_apps, name="list"),
    path("applications/register/", edit_app, name="register"),
    path("applications/<int:pk>/", edit_app, name="update"),
    path("applications/<int:pk>/delete/", delete_app, name="delete"),
    path("allowed/", list_allowed_apps, name="allowed"),
    path("allowed/<int:pk>/revoke/", revoke_app, name="revoke-app"),
]
