"""A code or a refresh token works once, and a second use ends all that came from it."""

from hashlib import sha256
from typing import Any
from uuid import NAMESPACE_OID, UUID, uuid5

from django.db.models import QuerySet
from oauth2_provider.models import Application, Grant, RefreshToken
from oauth2_provider.oauth2_validators import OAuth2Validator

from accounts.locks import lock_players
from core import sql


class GrantValidator(OAuth2Validator):  # type: ignore[misc]
    """The toolkit checks with no lock held, so two requests at once would both pass."""

    def validate_code(
        self, client_id: str, code: str, client: Application, *more: Any, **options: Any
    ) -> bool:
        _lock(Grant.objects.filter(application=client, code=code), client)
        if super().validate_code(client_id, code, client, *more, **options):
            return True
        family = _family_of(code, client)
        _lock(RefreshToken.objects.filter(token_family=family, revoked=None), client)
        RefreshToken.revoke_family(family)
        return False

    def validate_refresh_token(
        self, refresh_token: str, client: Application, *more: Any, **options: Any
    ) -> bool:
        _lock(_stored(refresh_token), client)
        return bool(super().validate_refresh_token(refresh_token, client, *more, **options))

    def save_bearer_token(
        self, token: dict[str, Any], request: Any, *more: Any, **options: Any
    ) -> None:
        super().save_bearer_token(token, request, *more, **options)
        if request.grant_type == "authorization_code":
            family = _family_of(request.code, request.client)
            _stored(token["refresh_token"]).update(token_family=family)


def lock_grant_parties(*, player_id: int, client_id: str) -> bool:
    """Lock the player, and keep the app from being deleted. False if either is gone."""
    app = "SELECT 1 FROM oauth2_provider_application WHERE client_id = %(id)s FOR KEY SHARE"
    return bool(lock_players([player_id]) and sql.row(app, id=client_id))


def _lock(credentials: QuerySet[Any], client: Application) -> None:
    if player_id := credentials.values_list("user_id", flat=True).first():
        lock_grant_parties(player_id=player_id, client_id=client.client_id)
        list(credentials.select_for_update())


def _family_of(code: str, client: Application) -> UUID:
    """A code is deleted once used, and this still leads from it to its tokens."""
    return uuid5(NAMESPACE_OID, f"{client.client_id} {code}")


def _stored(refresh_token: str) -> QuerySet[Any]:
    checksum = sha256(refresh_token.encode()).hexdigest()
    return RefreshToken.objects.filter(token_checksum=checksum)  # type: ignore[no-any-return]
