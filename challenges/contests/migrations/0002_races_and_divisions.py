from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("contests", "0001_contests"),
    ]

    operations = [
        migrations.AddField(
            model_name="contest",
            name="from_queue",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="contest",
            name="rated",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="contest",
            name="seats_closed",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="contest",
            name="kind",
            field=models.TextField(
                choices=[
                    ("duel", "Duel"),
                    ("tournament", "Tournament"),
                    ("race", "Race"),
                    ("division", "Division"),
                ]
            ),
        ),
    ]
