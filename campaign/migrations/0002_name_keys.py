from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from campaign import name_keys
from campaign.text import searchable
from rulebook import names

BATCH = 1_000


def key_accounts(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    accounts = apps.get_model("campaign", "User").objects.using(schema_editor.connection.alias)
    users = list(accounts.all())
    for user, key in zip(users, name_keys.keys_for([user.name for user in users]), strict=True):
        accounts.filter(pk=user.pk).update(name_key=key, sort_key=names.sort_key(user.name))


def index_events(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    events = apps.get_model("campaign", "Event").objects.using(schema_editor.connection.alias)
    last = 0
    while batch := list(
        events.filter(pk__gt=last).order_by("pk").values_list("pk", "summary", "search")[:BATCH]
    ):
        changed = [(new, pk) for pk, summary, old in batch if (new := searchable(summary)) != old]
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany("UPDATE campaign_event SET search = %s WHERE id = %s", changed)
        last = batch[-1][0]


class Migration(migrations.Migration):
    dependencies = [("campaign", "0001_initial")]

    operations = [
        migrations.AddField("user", "sort_key", models.BinaryField(default=b"")),
        migrations.RunPython(key_accounts),
        migrations.RunPython(index_events),
    ]
