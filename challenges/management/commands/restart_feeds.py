from typing import Any

from django.core.management.base import BaseCommand

from challenges.contests.models import StockedDeal
from events.notices import skip_lost_ids
from games.models import FeedEpoch


class Command(BaseCommand):
    help = "After restoring a database: restart clients' feeds, and the contests' stock of deals."

    def handle(self, *args: Any, **options: Any) -> None:
        FeedEpoch.objects.create()
        skip_lost_ids()
        # Contests since the backup may have taken these deals, and shown them.
        StockedDeal.objects.all().delete()
        self.stdout.write("Change feeds will start again from the first game.")
