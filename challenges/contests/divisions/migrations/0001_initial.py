import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0003_session_salt"),
        ("contests", "0002_races_and_divisions"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Division",
            fields=[
                (
                    "contest",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="contests.contest",
                    ),
                ),
                ("monday", models.DateField()),
                ("tier", models.SmallIntegerField()),
                ("is_judged", models.BooleanField(default=False)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["monday", "tier"], name="division_of_week"),
                    models.Index(
                        models.F("monday"),
                        condition=models.Q(("is_judged", False)),
                        name="division_unjudged",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("tier", models.SmallIntegerField()),
                ("stays", models.BooleanField()),
                ("due", models.DateField(null=True)),
                ("lot", models.IntegerField(default=0)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("due__isnull", False)),
                        fields=["tier", "lot"],
                        name="member_due",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Placing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("monday", models.DateField()),
                (
                    "result",
                    models.TextField(
                        blank=True,
                        choices=[
                            ("promoted", "Promoted"),
                            ("stayed", "Stayed"),
                            ("relegated", "Relegated"),
                            ("absent", "Absent"),
                        ],
                    ),
                ),
                ("rank", models.SmallIntegerField(null=True)),
                ("players", models.SmallIntegerField(null=True)),
                ("next_tier", models.SmallIntegerField(null=True)),
                (
                    "division",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="placings",
                        to="divisions.division",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "monday"), name="one_group_a_week")
                ],
            },
        ),
    ]
