"""Third parties' OAuth apps. No secret or token is shown."""

from typing import Any

from django.contrib.admin import display
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from oauth2_provider.models import Application, RefreshToken

from accounts.models import Player
from accounts.tokens import delete_apps, end_oauth_access
from challenges.oversight.moderation import audit
from dashboard import cells
from dashboard.acts import Act, Order
from dashboard.lists import ListAdmin
from dashboard.search import of_player_named, with_id


def _revoke(app: Application, order: Order) -> bool:
    if not end_oauth_access(application_id=app.pk):
        return False
    _audit("revoke app", app, order)
    return True


def _delete(app: Application, order: Order) -> bool:
    if not delete_apps(pk=app.pk):
        return False
    _audit("delete app", app, order)
    return True


def _audit(action: str, app: Application, order: Order) -> None:
    reason = f"“{app.name}”. {order.reason}".strip()
    audit(by=order.by, action=action, subject=f"app {app.pk}", player_id=app.user_id, reason=reason)


class Apps(ListAdmin):
    listed = Application
    slug = "apps"
    title = "OAuth apps"
    acts = (
        Act(
            name="revoke",
            label="Revoke tokens",
            effect="The app loses its access to every player, until they allow it again.",
            run=_revoke,
            operators_only=True,
        ),
        Act(
            name="delete",
            label="Delete",
            effect="The app and its tokens go for good.",
            run=_delete,
            operators_only=True,
            destructive=True,
            removes=True,
        ),
    )
    search_help_text = "Part of a name or URI, client id, or owner"
    list_display = ["app", "owned_by", "client_type", "client_id", "registered"]
    exported = {
        "name": "name",
        "owner_id": "user_id",
        "owner": "user__name",
        **{field: field for field in ("client_type", "client_id", "redirect_uris")},
        "created_at": "created",
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        apps: QuerySet[Any] = Application.objects.select_related("user")
        return apps

    def matching(self, term: str, viewer: Player) -> Q:
        own = Q(name__icontains=term) | Q(redirect_uris__icontains=term) | Q(client_id=term)
        return own | with_id("app", term) | of_player_named("user", term)

    def owner_of(self, row: Application) -> Player | None:
        owner: Player | None = row.user
        return owner

    def app(self, app: Application) -> str:
        return cells.link(self.slug, app.pk, str(app))

    @display(description="Owner")
    def owned_by(self, app: Application) -> str:
        return cells.player_link(app.user)

    @display(description="Registered (UTC)")
    def registered(self, app: Application) -> str:
        return cells.moment(app.created)

    def details(self, row: Application, viewer: Player) -> dict[str, Any]:
        live = RefreshToken.objects.filter(application=row, revoked=None)
        return {
            "template": "detail",
            "title": str(row),
            "facts": {
                "Id": row.pk,
                "Owner": self.owned_by(row),
                "Kind": row.get_client_type_display(),
                "Client id": row.client_id,
                "Redirect URIs": row.redirect_uris,
                "Players who allow it": live.values("user").distinct().count(),
                "Registered (UTC)": self.registered(row),
            },
        }
