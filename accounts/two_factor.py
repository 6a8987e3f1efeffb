"""What django-allauth's two-factor login lacks: a limit on codes, and ending older logins."""

import secrets
from typing import Any

from allauth.mfa.base.forms import AuthenticateForm, ReauthenticateForm
from allauth.mfa.models import Authenticator
from allauth.mfa.signals import authenticator_added
from django.contrib.auth import update_session_auth_hash
from django.core.exceptions import ValidationError
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.browser import change_tie, tied_token_id
from accounts.locks import lock_caller
from accounts.models import Player, Token
from core.errors import Refusal
from core.limits import Limit

WRONG_CODES = Limit("wrong codes", 10, 900, guards_password=True)


class CodeForm(AuthenticateForm):  # type: ignore[misc]
    def clean_code(self) -> str:
        try:
            WRONG_CODES.spend(self.user.pk)
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from refusal
        code: str = super().clean_code()
        WRONG_CODES.refund(self.user.pk)
        return code


class CodeAgainForm(ReauthenticateForm, CodeForm):  # type: ignore[misc]
    """For one who is logged in, before a sensitive change."""


@receiver(authenticator_added)
@transaction.atomic
def _end_other_logins(
    request: HttpRequest, user: Player, authenticator: Authenticator, **signal: Any
) -> None:
    if authenticator.type != Authenticator.Type.TOTP:
        return
    lock_caller(user.pk, even_if_banned=True)
    user.session_salt = secrets.token_hex(16)
    user.save(update_fields=["session_salt"])
    update_session_auth_hash(request, user)
    own_token_id = tied_token_id(request)
    user.tokens.filter(kind=Token.Kind.DEVICE).exclude(pk=own_token_id or 0).delete()
    if own_token_id is None:  # Any token that this browser's game held is gone too.
        change_tie(request, awaits_game=True)
