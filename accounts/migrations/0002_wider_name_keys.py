from django.db import migrations, models

from accounts.lookalikes import look_key
from accounts.names import name_key, spelling_key


def _not_plain(apps):
    """Only a name outside ASCII, or with a backtick, has keys that differ from its spelling."""
    players = apps.get_model("accounts", "Player").objects
    return players, players.filter(name__regex=r"[^ -_a-~]").order_by("pk").values_list(
        "pk", "name"
    )


def widen_keys(apps, schema_editor):
    """A key stays with its holder, or goes to the oldest claimant. The others keep their spelling."""
    players, names = _not_plain(apps)
    for pk, name in names.iterator():
        player, key, look = players.filter(pk=pk), name_key(name), look_key(name)
        if key != spelling_key(name) and not players.filter(name_key=key).exists():
            player.update(name_key=key)
        player.exclude(name_key=look).update(look_key=look)


def narrow_keys(apps, schema_editor):
    players, names = _not_plain(apps)
    for pk, name in names.iterator():
        players.filter(pk=pk).update(name_key=spelling_key(name))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="look_key",
            field=models.TextField(db_default="", editable=False),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                models.F("look_key"),
                condition=models.Q(("look_key", ""), _negated=True),
                name="player_look",
            ),
        ),
        migrations.RunPython(widen_keys, narrow_keys),
    ]
