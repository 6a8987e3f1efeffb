from django.db import migrations, models

# Which candidate was turned down was not stored. A deal that is still there shows how far its
# date had come; for a withdrawn one only the audit log knows, so dealing skips far ahead.
NOTE_REPLACED_DEALS = """
    INSERT INTO challenges_replaceddeal (variant, date, candidate)
    SELECT variant, date, CASE
        WHEN deal.id IS NULL THEN 1000000
        WHEN replacement_wanted THEN candidate
        ELSE candidate - 1
    END
    FROM (
        SELECT split_part(subject, ' ', 1) AS variant, split_part(subject, ' ', 2)::date AS date
        FROM challenges_auditrecord WHERE action = 'replace deal'
        UNION SELECT variant, date FROM challenges_challenge WHERE replacement_wanted
    ) replaced
    LEFT JOIN challenges_challenge deal USING (variant, date)
"""


class Migration(migrations.Migration):
    dependencies = [("challenges", "0002_kind_and_times")]

    operations = [
        migrations.RemoveField("streak", "days"),
        migrations.AddField("streak", "tally", models.TextField(blank=True)),
        migrations.CreateModel(
            "ReplacedDeal",
            [
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "variant",
                        "date",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("variant", models.TextField()),
                ("date", models.DateField()),
                ("candidate", models.IntegerField()),
            ],
        ),
        migrations.RunSQL(NOTE_REPLACED_DEALS),
        migrations.RunSQL("DELETE FROM challenges_heartbeat WHERE name = 'today dealt'"),
    ]
