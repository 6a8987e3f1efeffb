import os
from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.management.base import CommandError

from accounts.models import Player
from accounts.names import clean_player_name, name_key
from accounts.passwords import check_strength
from challenges.oversight.moderation import audit
from core.errors import Refusal


class Command(createsuperuser.Command):
    help = "Make an operator of the dashboard."

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["interactive"]:
            _check_password_variable()
        self.accepted_key = ""
        super().handle(*args, **options)
        if made := Player.objects.filter(name_key=self.accepted_key).first():
            audit(by=None, action="make operator", subject=f"player {made.pk}", player_id=made.pk)

    def _validate_username(self, username: str, *_: object) -> str | None:
        """Django's hook, which would let a bad name fail only after the password is typed."""
        try:
            key = name_key(clean_player_name(username))
        except Refusal as refusal:
            return str(refusal)
        if holder := Player.objects.filter(name_key=key).first():
            return (
                f"The name “{holder.name}” is taken. Choose another or, if that account is "
                "yours, run `manage role NAME operator`."
            )
        self.accepted_key = key
        return None


def _check_password_variable() -> None:
    # Django would make an operator who cannot log in, or whose password is weak.
    password = os.environ.get("DJANGO_SUPERUSER_PASSWORD")
    if not password:
        raise CommandError("With --noinput, give the password in DJANGO_SUPERUSER_PASSWORD.")
    try:
        check_strength(password, Player())
    except Refusal as refusal:
        raise CommandError(str(refusal)) from refusal
