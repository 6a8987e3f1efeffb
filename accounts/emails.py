"""A player's email address, which django-allauth verifies."""

from time import monotonic, sleep
from typing import Any

from allauth.account.forms import ResetPasswordForm
from allauth.account.models import EmailAddress
from django.db import transaction
from django.http import HttpRequest

from accounts.models import Player
from core.limits import Limit

MAILS_PER_RECIPIENT = Limit("mails to this address", 5, 3600)
# Longer than writing a mail to the outbox takes, so the time tells nothing of an address.
RESET_TAKES_SECONDS = 0.1


class ResetForm(ResetPasswordForm):  # type: ignore[misc]
    """Once an account has a verified address, a mistyped new one cannot reset its password."""

    users: list[Player]

    def clean_email(self) -> str:
        self._answer_at = monotonic() + RESET_TAKES_SECONDS
        email: str = super().clean_email()
        self.users = [each for each in self.users if emails_of(each.pk)[0] in (None, email.lower())]
        return email

    def save(self, request: HttpRequest, **options: Any) -> str:
        email: str = super().save(request, **options)
        sleep(max(0, self._answer_at - monotonic()))
        return email


@transaction.atomic
def set_email(*, request: HttpRequest, player: Player, email: str | None) -> None:
    """Mail a link that verifies the address. A verified one stays in use until then."""
    addresses = EmailAddress.objects.filter(user=player)
    if not email:
        addresses.delete()
        Player.objects.filter(pk=player.pk).update(email="")
    elif addresses.filter(email=email.lower(), verified=True).exists():
        addresses.filter(verified=False).delete()  # Calls off a change.
    else:
        # A link names its row, so asking again keeps the row and the earlier links with it.
        waiting = addresses.filter(email=email.lower()).first()
        address = waiting or EmailAddress.objects.add_new_email(
            request, player, email.lower(), send_verification=False
        )
        # allauth's own sending needs Redis, and silently skips a second mail.
        address.send_confirmation(request)


def emails_of(player_id: int) -> tuple[str | None, str | None]:
    """The verified address, and the one that waits for its link to be followed."""
    found = dict(EmailAddress.objects.filter(user_id=player_id).values_list("verified", "email"))
    return found.get(True), found.get(False)
