from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from challenges.oversight.rebuild import rebuild


class Command(BaseCommand):
    help = "Rebuild boards, counts, points, stats and streaks from the games."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--check", action="store_true", help="Only report differences; exit 1 if there are any."
        )

    def handle(self, *args: Any, check: bool, **options: Any) -> None:
        found = 0
        for difference in rebuild(repair=not check):
            self.stdout.write(difference)
            found += 1
        if found and check:
            raise CommandError(f"{found} differences. Run without --check to repair them.")
        self.stdout.write(f"Repaired {found} differences." if found else "No differences.")
