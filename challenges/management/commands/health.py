from dataclasses import asdict
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from challenges.oversight.health import measure_health


class Command(BaseCommand):
    help = "Report on the background work. Exits 1 if no job from beat has run for five minutes."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        health = measure_health()
        for name, value in asdict(health).items():
            self.stdout.write(f"{name}: {value}")
        if health.beat_is_late:
            raise CommandError("Beat, the daily worker or Redis is not running.")
