import datetime

from django.db import migrations, models
from django.db.models import F, Q

TIMES = ("opens_at", "closes_at", "final_at")
FILL_IN_TIMES = """
    UPDATE challenges_challenge SET
        opens_at = date::timestamp AT TIME ZONE 'UTC',
        closes_at = (date + interval '24 hours') AT TIME ZONE 'UTC',
        final_at = (date + interval '24 hours 30 minutes') AT TIME ZONE 'UTC'
"""


class Migration(migrations.Migration):
    dependencies = [("challenges", "0001_initial"), ("leaderboards", "0002_board_owner")]

    operations = [
        migrations.AddField(
            "challenge",
            "kind",
            models.TextField(choices=[("daily", "Daily")], default="daily"),
            preserve_default=False,
        ),
        migrations.AddField(
            "challenge", "play", models.TextField(choices=[("open", "Open")], default="open")
        ),
        *(
            migrations.AddField("challenge", name, models.DateTimeField(null=True))
            for name in TIMES
        ),
        migrations.RunSQL(FILL_IN_TIMES),
        *(migrations.AlterField("challenge", name, models.DateTimeField()) for name in TIMES),
        migrations.AlterField("challenge", "date", models.DateField(blank=True, null=True)),
        migrations.AlterField("challenge", "candidate", models.IntegerField(default=0)),
        *(
            migrations.AlterField(
                "challenge",
                name,
                models.OneToOneField(
                    "leaderboards.board", models.PROTECT, null=True, related_name="+"
                ),
            )
            for name in ("moves_board", "time_board")
        ),
        migrations.AddConstraint(
            "challenge",
            models.CheckConstraint(
                name="only_a_daily_has_a_date",
                condition=Q(kind="daily", date__isnull=False) | (~Q(kind="daily") & Q(date=None)),
            ),
        ),
        migrations.AddConstraint(
            "challenge",
            models.CheckConstraint(
                name="challenge_times_in_order",
                condition=Q(opens_at__lt=F("closes_at"), closes_at__lte=F("final_at")),
            ),
        ),
        migrations.AddConstraint(
            "challenge",
            models.CheckConstraint(
                name="only_a_short_challenge_has_boards",
                condition=Q(moves_board=None, time_board=None)
                | Q(final_at__lte=F("opens_at") + datetime.timedelta(hours=68)),
            ),
        ),
    ]
