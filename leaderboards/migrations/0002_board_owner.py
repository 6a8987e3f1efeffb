from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="board",
            name="owner",
            field=models.TextField(default="challenges"),
            preserve_default=False,
        ),
    ]
