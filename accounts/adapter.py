"""How django-allauth's pages and mails behave here."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest

from accounts.locks import lock_caller
from accounts.models import Player
from accounts.tokens import end_other_tokens
from core.errors import Refusal


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        # Accounts are made through the API, where a guest keeps their games.
        return False

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        try:
            return super().authenticate(request, **credentials)
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from refusal

    @transaction.atomic
    def set_password(self, user: Player, password: str, keep_token_id: int | None = None) -> None:
        user.set_password(password)
        lock_caller(user.pk, even_if_banned=True)
        user.save(update_fields=["password"])
        end_other_tokens(player_id=user.pk, keep_token_id=keep_token_id)

    def add_message(self, request: HttpRequest, *message: Any, **options: Any) -> None:
        if hasattr(request, "session"):  # The API has none, and no page to show it on.
            super().add_message(request, *message, **options)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        site = {"name": "Pyramid Daily", "domain": self.request.get_host()}
        super().send_mail(template_prefix, email, {**context, "current_site": site})
