"""Where the game and the server's pages meet, so that a browser has one login."""

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from accounts.browser import tied_token_id
from accounts.models import Player
from accounts.sharing import share_login
from core.errors import Refusal
from core.limits import Limit, address_of

LOGIN_CHECKS = Limit("requests for the browser’s login", 3000, 60)


class GameLogin(forms.Form):
    """The account that the game holds, if any. The password comes when it was just typed."""

    token = forms.CharField(required=False, max_length=100)
    player = forms.IntegerField(required=False)
    password = forms.CharField(required=False, strip=False, max_length=256)
    device = forms.RegexField(r"^[A-Za-z ]+\Z", required=False, max_length=40)


@require_http_methods(["GET", "POST"])
@sensitive_post_parameters()
@never_cache
@ensure_csrf_cookie
def game_login(request: HttpRequest) -> HttpResponse:
    """The game says who it is logged in as, and learns what to change. GET only sets the cookie."""
    if request.method == "GET":
        return HttpResponse(status=204)
    LOGIN_CHECKS.spend(address_of(request))
    form = GameLogin(request.POST)
    if not form.is_valid():
        raise Refusal("invalid", f"Cannot read {', '.join(form.errors)}.")
    game = form.cleaned_data
    secret = share_login(
        request, secret=game["token"], password=game["password"], device=game["device"]
    )
    player = {"id": str(request.user.pk), "name": str(request.user), "guest": False}
    is_erased = game["player"] and not Player.objects.filter(pk=game["player"]).exists()
    return JsonResponse(
        {
            "pages_open": request.user.is_authenticated,
            "needs_password": not request.user.is_authenticated and bool(tied_token_id(request)),
            "new_account": secret and {"token": secret, "player": player},
            "erased": bool(is_erased),
        }
    )


@require_safe
def sign_up(request: HttpRequest) -> HttpResponse:
    """Accounts are made in the game, so that a guest's games come along."""
    query = urlencode({"next": request.GET["next"]}) if request.GET.get("next") else ""
    return HttpResponseRedirect(f"/#/account?{query}".removesuffix("?"))
