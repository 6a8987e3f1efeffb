from django.db import migrations, models
from django.db.models import Q


def fill_in_challenges(table):
    return migrations.RunSQL(
        f"""
        UPDATE {table} played SET challenge_id = challenge.id FROM challenges_challenge challenge
        WHERE challenge.variant = played.variant AND challenge.date = played.date
        """
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial"), ("challenges", "0002_kind_and_times")]

    operations = [
        migrations.RemoveIndex("game", "game_on_challenge"),
        migrations.AddField(
            "game",
            "challenge",
            models.ForeignKey("challenges.challenge", models.PROTECT, null=True, db_index=False),
        ),
        migrations.AddField(
            "save",
            "challenge",
            models.ForeignKey("challenges.challenge", models.SET_NULL, null=True),
        ),
        # A table with deferred checks pending cannot be altered.
        migrations.RunSQL("SET CONSTRAINTS ALL IMMEDIATE"),
        fill_in_challenges("games_game"),
        fill_in_challenges("games_save"),
        migrations.AddConstraint(
            "game",
            models.CheckConstraint(
                condition=Q(date=None) | Q(challenge__isnull=False),
                name="daily_game_names_its_challenge",
            ),
        ),
        migrations.AddIndex(
            "game",
            models.Index(
                fields=["challenge", "player", "cards_left", "move_count"],
                name="game_of_attempt",
                condition=Q(challenge__isnull=False),
            ),
        ),
        migrations.AddIndex(
            "game",
            models.Index(fields=["player", "date"], name="game_on_date", condition=~Q(date=None)),
        ),
        # Totals were lists by position. Null ones are counted from the games when next read.
        migrations.RemoveField("variantstats", "totals"),
        migrations.AddField("variantstats", "totals", models.JSONField(null=True)),
        migrations.RunSQL("ANALYZE games_game"),
    ]
